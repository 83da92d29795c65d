#include <algorithm>
#include <gradus/copy_loop.hpp>
#include <gradus/dispatch_floats.hpp>
#include <simd/fast.hpp>

namespace gradus {
namespace {

// Once it knows the steps, the compiler can vectorise a loop as simple as this by itself.
template <class From, class To>
void convert_run(Run run) {
  using Byte = std::conditional_t<std::same_as<From, bool>, uint8_t, From>;  // but not on bools
  const Byte* in = run.data<Byte>(1);
  To* out = run.data<To>(0);
  if (run.step[0] == 1 && run.step[1] == 0) {
    std::fill_n(out, run.count, convert<To>(*in));
  } else if (run.step[0] != 1 || run.step[1] != 1) {
    for (int64_t i = 0; i < run.count; ++i) out[i * run.step[0]] = convert<To>(in[i * run.step[1]]);
  } else if constexpr (std::same_as<From, To>) {
    std::copy_n(run.data<From>(1), run.count, out);
  } else {
    for (int64_t i = 0; i < run.count; ++i) out[i] = convert<To>(in[i]);
  }
}

// A loop along the rows of a transposed matrix uses one number of each cache line that it fetches.
// Tiles that fit in the cache use them all.
template <class T>
void copy_in_tiles(const Array& source, const Array& result) {
  constexpr int64_t side = 64;
  const int64_t rows = source.size(-2);
  const int64_t columns = source.size(-1);
  const int64_t bands = (rows + side - 1) / side;
  const T* in = source.read<T>();
  T* out = result.write<T>();
  fast::for_each_row(source.numel() / (rows * columns) * bands, side * columns, [&](int64_t band) {
    const int64_t top = band % bands * side;
    const int64_t first = (band / bands * rows + top) * columns;
    const Matrix<const T> from{in + offset_of(index_at(first, source.shape()), source.strides()),
                               rows - top, columns, 1, source.strides().back()};
    for (int64_t j = 0; j < columns; j += side) {
      fast::loops_for<T>().copy_matrix(from.block(0, j, side, side), out + first + j, columns);
    }
  });
}

bool is_transposed(const Array& x) {
  return x.ndim() >= 2 && x.size(-2) >= 8 && x.strides()[x.ndim() - 2] == 1 && !x.is_contiguous();
}

}  // namespace

InnerLoop* detail::copy_loop(DType from, DType to) {
  return dispatch(from, [&]<class From>() {
    return dispatch(to, []<class To>() -> InnerLoop* { return convert_run<From, To>; });
  });
}

Array fast::copy(const Array& source, DType dtype) {
  if (source.numel() < 64) return slots::copy.plain()(source, dtype);  // not worth a plan
  Array result = empty(source.shape(), dtype);
  if (dtype != source.dtype() || !is_floating(dtype) || !is_transposed(source)) {
    for_each_run(result, {&source, 1}, detail::copy_loop(source.dtype(), dtype));
  } else {
    dispatch_floats(dtype, [&]<class T>() { copy_in_tiles<T>(source, result); });
  }
  return result;
}

void fast::assign(const Array& target, const Array& values) {
  for_each_run(target, {&values, 1}, detail::copy_loop(values.dtype(), target.dtype()));
}

}  // namespace gradus
