#include <gradus/broadcast.hpp>
#include <gradus/matmul.hpp>

namespace gradus {

Shape detail::batch_of(const Shape& shape) {
  return shape.size() < 2 ? Shape() : Shape(shape.begin(), shape.end() - 2);
}

Shape matmul_shape(const Shape& a, const Shape& b) {
  if (a.empty() || b.empty()) {
    throw ShapeError("matmul: cannot multiply {} by {}; to scale by a number, use *", a, b);
  }
  const auto clash = [&](int64_t columns, int64_t rows) {
    return ShapeError(
        "matmul: cannot multiply {} by {}: the inner extents {} and {} differ. Is a T() missing?",
        a, b, columns, rows);
  };
  // EXERCISE: Return the shape of the product. If the inner extents differ, throw clash(that of a,
  // | that of b). For its errors, give broadcast_shapes the name "matmul (batch axes)".
  const int64_t rows_of_b = b.size() == 1 ? b[0] : b[b.size() - 2];
  if (a.back() != rows_of_b) throw clash(a.back(), rows_of_b);
  Shape shape = broadcast_shapes(detail::batch_of(a), detail::batch_of(b), "matmul (batch axes)");
  if (a.size() > 1) shape.push_back(a[a.size() - 2]);
  if (b.size() > 1) shape.push_back(b.back());
  return shape;
  // END EXERCISE
}

}  // namespace gradus
