// The check that a gradient rule reads no numbers that it has not saved().
#pragma once

#include <tests/gradients.hpp>

namespace gradus::test {

// Overwrites each input of `function` in turn, and then its result, between the forward and the
// backward pass. Backward may refuse or give the gradients it gave before, but never other ones.
inline testing::AssertionResult safe_from_overwriting(const TensorFunction& function,
                                                      const Tensors& inputs) {
  for (size_t victim = 0; victim <= inputs.size(); ++victim) {
    Tensors leaves, before;
    for (const Tensor& x : inputs) {
      leaves.push_back(tensor(x.data(), RequiresGrad{x.requires_grad()}));
    }
    const Tensor y = function(leaves);
    const Tensor upstream = random_leaf(y.shape(), 1, 2);
    y.backward(upstream);
    for (const Tensor& x : leaves) {
      before.push_back(x.grad());
      x.zero_grad();
    }

    const Array numbers = victim < inputs.size() ? leaves[victim].data() : y.data();
    Tensor(numbers).assign_(numbers.dtype() == boolean ? logical_not(numbers) : numbers * -3);
    try {
      y.backward(upstream);
    } catch (const GradError&) {
      continue;
    }
    for (size_t i = 0; i < leaves.size(); ++i) {
      if (!before[i].defined() || same(leaves[i].grad(), before[i])) continue;
      return testing::AssertionFailure()
             << "Overwriting "
             << (victim < inputs.size() ? "input " + std::to_string(victim) : "the result")
             << " silently changed the gradient of input " << i
             << ". Does the rule capture what it reads through saved()?";
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace gradus::test
