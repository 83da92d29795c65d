#include <gradus/shaders.hpp>

namespace gradus::gpu {

Buffer upload(const Array& x) {
  const Array flat = x.to(float32).contiguous();
  Buffer buffer(4 * flat.numel());
  buffer.upload(std::as_bytes(std::span(flat.read<float>(), flat.numel())));
  return buffer;
}

Array download(const Buffer& buffer, const Shape& shape) {
  Array x = empty(shape, float32);
  buffer.download(std::as_writable_bytes(std::span(x.write<float>(), x.numel())));
  return x;
}

float total(Buffer numbers, int64_t count) {
  while (count > 1) {
    const int64_t groups = groups_for(count, 256);
    const Buffer sums(4 * groups);
    dispatch(shaders::tree_sum, {groups}, {sums, numbers}, {static_cast<int>(count)});
    numbers = sums;
    count = groups;
  }
  return download(numbers, {}).item<float>();
}

void multiply(Rung rung, const Buffer& result, const Buffer& a, const Buffer& b, int n, int k,
              int m) {
  const int64_t side = int64_t{16} * rung.each;
  // Each layout is where a matrix starts, and its strides for batches, rows and columns.
  dispatch(rung.shader, {groups_for(m, side), groups_for(n, side)}, {result, a, b},
           {n, k, m, /*adds*/ 0, /*result*/ 0, 0, m, 1, /*a*/ 0, 0, k, 1, /*b*/ 0, 0, m, 1},
           rung.each);
}

}  // namespace gradus::gpu
