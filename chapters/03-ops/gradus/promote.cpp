#include <gradus/promote.hpp>

namespace gradus {

DType promote_types(DType a, DType b) {
  const DType later = std::max(is_half(a) ? float32 : a, is_half(b) ? float32 : b);
  if (later > float64) refuse_dtype(later);  // whose place in the list would say nothing
  return later;
}

DType result_type(std::span<const Array> operands) {
  // EXERCISE: Return the dtype in which the operands meet. There is at least one.
  std::optional<DType> with_axes;
  DType without_axes = boolean;
  for (const Array& operand : operands) {
    if (operand.ndim() > 0) {
      with_axes = promote_types(with_axes.value_or(boolean), operand.dtype());
    } else {
      without_axes = promote_types(without_axes, operand.dtype());
    }
  }
  return with_axes && kind_of(*with_axes) >= kind_of(without_axes) ? *with_axes : without_axes;
  // END EXERCISE
}

DType floating_type(DType dtype) {
  return is_floating(dtype) ? promote_types(dtype, float32) : default_dtype();
}

Array number_for(DType dtype, Scalar number) {
  // EXERCISE: Return `number` as an array of rank 0, made by full({}, number, its dtype).
  const bool fits = number.kind() <= kind_of(dtype);
  return full({}, number, fits ? dtype : literal_dtype(number.kind()));
  // END EXERCISE
}

}  // namespace gradus
