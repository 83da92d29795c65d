#include <gradus/join.hpp>
#include <gradus/record.hpp>

namespace gradus {

Tensor detail::record_cat(const Array& whole, const Tensors& pieces, int64_t axis) {
  const auto tracked = [](const Tensor& piece) { return piece.requires_grad(); };
  if (!is_grad_enabled() || std::none_of(pieces.begin(), pieces.end(), tracked)) {
    return record("cat", whole);  // a constant needs no rule
  }
  // EXERCISE: Record `whole` as "cat", with one rule that gives a gradient for every piece.
  Ints sizes;
  for (const Tensor& piece : pieces) sizes.push_back(piece.size(axis));
  // Each piece gets back the stretch of the gradient that it filled.
  return record("cat", whole, pieces, [=](const Tensor& grad) { return split(grad, sizes, axis); });
  // END EXERCISE
}

}  // namespace gradus
