#include <gradus/join.hpp>

namespace gradus {

Tensor detail::record_cat(const Array& whole, const Tensors& pieces, int64_t axis) {
  Ints sizes;
  for (const Tensor& piece : pieces) sizes.push_back(piece.size(axis));
  // Each piece gets back the stretch of the gradient that it filled.
  return record("cat", whole, pieces, [=](const Tensor& grad) { return split(grad, sizes, axis); });
}

}  // namespace gradus
