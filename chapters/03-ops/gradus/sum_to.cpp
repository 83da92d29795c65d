#include <gradus/broadcast.hpp>
#include <gradus/fold.hpp>

namespace gradus {

Array sum_to(const Array& x, const Shape& shape) {
  if (!broadcasts_to(shape, x.shape())) {
    throw ShapeError("sum_to: cannot sum {} to {}, which does not broadcast to it\n{}", x.shape(),
                     shape, draw_shapes(x.shape(), shape));
  }
  // EXERCISE: Sum `x` down to exactly `shape`. `add_up(array, extents)` does the adding, in the
  // | dtype of `array`, but it wants one extent for each axis and refuses an empty axis.
  // | is_floating(dtype) tells the floats from the rest.
  const DType dtype = is_floating(x.dtype()) ? x.dtype() : int64;
  if (x.numel() == 0) return zeros(shape, dtype);

  // Put back the axes that broadcasting would add on the left. Then every 1 marks an axis to sum.
  Shape padded = shape;
  while (std::ssize(padded) < x.ndim()) padded.insert(padded.begin(), 1);
  return add_up(x.to(dtype), padded).reshape(shape);
  // END EXERCISE
}

}  // namespace gradus
