// The check that a gradient rule which reads no numbers keeps none alive.
#pragma once

#include <tests/gradients.hpp>

namespace gradus::test {

// Calls `function` on an input of `shape`, and then drops everything but the graph.
inline testing::AssertionResult lets_go_of_its_input(FunctionRef<Tensor(const Tensor&)> function,
                                                     const Shape& shape) {
  Tensor x = random_leaf(shape);
  const std::weak_ptr<Storage> numbers = x.data().storage();
  const std::shared_ptr<TensorNode> graph = function(x).node();
  x = Tensor();
  if (numbers.expired()) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "The input and the result are gone, but the graph still keeps the input's numbers.";
}

}  // namespace gradus::test
