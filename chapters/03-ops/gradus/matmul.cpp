#include <gradus/broadcast.hpp>
#include <gradus/matmul.hpp>
#include <gradus/parallel.hpp>
#include <gradus/promote.hpp>

namespace gradus {
namespace {

using detail::batch_of;

Shape stack_of(Shape batch, int64_t rows, int64_t columns) {
  batch.push_back(rows);
  batch.push_back(columns);
  return batch;
}

template <class T>
void multiply_each(const Array& a, const Array& b, const Array& result) {
  const int64_t n = a.size(-2);
  const int64_t k = a.size(-1);
  const int64_t m = b.size(-1);
  const T* left = a.read<T>();
  const T* right = b.read<T>();
  T* out = result.write<T>();
  parallel_for(result.numel() / (n * m), grain_for(n * k * m), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      multiply_matrices(left + i * n * k, right + i * k * m, out + i * n * m, n, k, m);
    }
  });
}

Array plain_matmul(const Array& a, const Array& b) {
  Array result = zeros(stack_of(batch_of(a.shape()), a.size(-2), b.size(-1)), a.dtype());
  if (result.numel() == 0) return result;
  dispatch(a.dtype(), [&]<class T>() {
    if constexpr (!std::same_as<T, bool>) multiply_each<T>(a.contiguous(), b.contiguous(), result);
  });
  return result;
}

Array multiply_batches(const Array& a, const Array& b) {
  const DType dtype = promote_types(a.dtype(), b.dtype());
  if (dtype == boolean) throw DTypeError("matmul: does not work on bool; convert with to(int64)");
  if (a.ndim() == 2 && b.ndim() == 2) return slots::matmul(a.to(dtype), b.to(dtype));
  const Shape batch = broadcast_shapes(batch_of(a.shape()), batch_of(b.shape()));
  return slots::matmul(broadcast_to(a.to(dtype), stack_of(batch, a.size(-2), a.size(-1))),
                       broadcast_to(b.to(dtype), stack_of(batch, b.size(-2), b.size(-1))));
}

}  // namespace

constinit Slot<Array(const Array&, const Array&)> slots::matmul = plain_matmul;

Array matmul(const Array& a, const Array& b) {
  return detail::with_matrices(a, b, multiply_batches);
}

}  // namespace gradus
