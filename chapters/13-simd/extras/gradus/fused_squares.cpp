#include <gradus/clip.hpp>
#include <simd/fast.hpp>

namespace gradus {

Tensor fast::sum_of_squares(const Tensor& x, DType dtype) {
  if (x.dtype() != float32 || dtype != float64 || x.device() != cpu) {
    return slots::sum_of_squares.plain()(x, dtype);
  }
  constexpr int64_t piece = 16384;
  const Array flat = x.data().contiguous();
  const Array sums = empty({(x.numel() + piece - 1) / piece}, float64);
  const float* in = flat.read<float>();
  auto* out = sums.write<double>();
  for_each_row(sums.numel(), piece, [&](int64_t i) {
    out[i] = table->sum_of_squares(in + i * piece, std::min(piece, x.numel() - i * piece));
  });
  return sum_to(sums, {});
}

}  // namespace gradus
