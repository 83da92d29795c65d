#include <gradus/array.hpp>

namespace gradus {
namespace {

// Reads `source` row after row, wherever its strides lead, and writes straight ahead.
template <class From, class To>
void copy_rows(const Array& source, To* out) {
  // EXERCISE: Write each element of `source` to `out` as convert<To>(element). There is at least
  // | one axis and one element, and source.read<From>() points to the first.
  const From* first = source.read<From>();
  const Strides& strides = source.strides();
  const int64_t length = source.shape().back();
  const int64_t step = strides.back();

  Shape rows = source.shape();
  rows.back() = 1;  // the index visits only the start of each row
  Ints index(rows.size(), 0);
  do {
    const From* row = first + offset_of(index, strides);
    for (int64_t i = 0; i < length; ++i) *out++ = convert<To>(row[i * step]);
  } while (next_index(index, rows));
  // END EXERCISE
}

}  // namespace

Array plain_copy(const Array& source, DType dtype) {
  // EXERCISE: Make the result with empty(shape, dtype), and have copy_rows fill it through
  // | result.write<To>(). dispatch(dtype, [&]<class T>() { ... }) turns a dtype into a type T.
  Array result = empty(source.shape(), dtype);
  if (source.numel() == 0) return result;
  // A contiguous array is one long row.
  const Array one_row(source.storage(), source.dtype(), {source.numel()}, {1}, source.offset());
  const Array& rows = source.is_contiguous() ? one_row : source;
  dispatch(source.dtype(), [&]<class From>() {
    dispatch(dtype, [&]<class To>() { copy_rows<From>(rows, result.write<To>()); });
  });
  return result;
  // END EXERCISE
}

}  // namespace gradus
