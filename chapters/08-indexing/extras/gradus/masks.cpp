#include <gradus/masks.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

Tensor masked_fill(const Tensor& x, const Tensor& mask, Scalar value) {
  if (mask.dtype() != boolean) {
    throw DTypeError("masked_fill: the mask is {}, not bool; make one by comparing", mask.dtype());
  }
  if (!broadcasts_to(mask.shape(), x.shape())) {
    throw ShapeError("masked_fill: cannot stretch a mask of {} to {}\n{}", mask.shape(), x.shape(),
                     draw_shapes(mask.shape(), x.shape()));
  }
  check_strictness("masked_fill", mask.shape(), x.shape());
  return where(mask, full({}, value, x.dtype()), x);
}

Tensor nonzero(const Tensor& x) {
  std::vector<int64_t> found;
  int64_t count = 0;
  Ints index(x.ndim(), 0);
  for (const bool is_set : x.to_vector<bool>()) {
    if (is_set) found.insert(found.end(), index.begin(), index.end());
    count += is_set ? 1 : 0;
    next_index(index, x.shape());
  }
  return array(found).reshape({count, x.ndim()});
}

}  // namespace gradus
