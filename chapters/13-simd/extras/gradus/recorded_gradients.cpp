#include <gradus/backward.hpp>
#include <gradus/record.hpp>
#include <simd/fast.hpp>

namespace gradus {

Tensors fast::recorded_gradients(const Tensor& grad, Tensors inputs,
                                 FunctionRef<Tensor(const Tensors&)> plain) {
  // One input may be another, or have been computed from it. The engine will add up those paths,
  // so each gets a stand-in that the others do not depend on.
  const Scope lenient = lenient_broadcasting();
  for (Tensor& input : inputs) {
    input = record("alias", input.data(), wrt(input, [](const Tensor& same) { return same; }));
  }
  return detail::gradients(plain(inputs), grad, inputs, create_graph);
}

}  // namespace gradus
