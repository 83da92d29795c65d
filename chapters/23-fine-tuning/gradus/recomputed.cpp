#include <gradus/derivatives.hpp>
#include <gradus/record.hpp>
#include <gradus/tuning.hpp>
#include <private/replaying.hpp>

namespace gradus {
namespace {

using Function = std::function<Tensor(const Tensor&)>;

// The gradients of x, which is the first of `inputs`, and of the weights, which are the others.
// `upstream` is that of function(x).
Tensors gradients_by_running_again(const Function& function, Tensors inputs,
                                   const Tensor& upstream) {
  // EXERCISE: A rule runs with recording off, so turn it on. In place of inputs[0], put a new
  // | leaf with the same numbers. Run the function on it, and ask chapter 9's
  // | grad(outputs, inputs, seeds) for the rest.
  const Scope recording = enable_grad();
  inputs[0] = tensor(inputs[0].data(), requires_grad);  // so that the pass stops here
  return grad({function(inputs[0])}, inputs, {upstream});
  // END EXERCISE
}

}  // namespace

Tensor recomputed(const Function& function, const Tensor& x, const Tensors& weights) {
  if (!is_grad_enabled()) return function(x);
  Tensors inputs = {x};
  for (const Tensor& weight : weights) {
    const auto is_it = [&](const Tensor& other) { return other.node() == weight.node(); };
    if (weight.requires_grad() && std::none_of(inputs.begin() + 1, inputs.end(), is_it))
      inputs.push_back(weight);
  }
  const detail::Replay replay(inputs);
  const Tensor y = function(x.detach());
  detail::require_only_inputs(y, {inputs.begin() + 1, inputs.end()});
  // Only the numbers of y go on, so its graph dies here.
  return record("recomputed", y.data(), inputs, [=](const Tensor& upstream) {
    return replay([&] { return gradients_by_running_again(function, inputs, upstream); });
  });
}

}  // namespace gradus
