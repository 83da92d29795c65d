// This chapter's shaders, and the little that the host does around them.
#pragma once

#include <gradus/array.hpp>
#include <gradus/gpu.hpp>

// Each lists its arrays, and after a semicolon its constants. The first array is written. Those
// that are not products run in groups of 256 threads.
namespace gradus::shaders {

/// result, a, b; count. The sum of two rows of `count` numbers.
gpu::Code add();
/// result, a, b; rows, columns, the two strides of a, the two of b. The sum of two views of a
/// matrix's shape, as a contiguous matrix.
gpu::Code add_views();
/// result, x. Each group writes its own 256 numbers backwards.
gpu::Code reverse();
/// sums, x; count. Each group adds up those of its own 256 numbers that exist, and writes one.
gpu::Code tree_sum();
/// result, x; width. Each group does one row, which may have any width from 1 up.
gpu::Code softmax();

/// result, a, b; as in matrices.glsl. A group of 16 by 16 threads finds as many elements.
gpu::Code matmul_naive();
/// The same, through tiles in shared memory.
gpu::Code matmul_tiled();
/// The same, but each thread finds R by R elements. R is the variant.
gpu::Code matmul_registers();

}  // namespace gradus::shaders

namespace gradus::gpu {

/// How many groups of `size` it takes to cover `count` things.
inline int64_t groups_for(int64_t count, int64_t size) { return (count + size - 1) / size; }

/// A new buffer with the numbers of `x`, as contiguous float32.
Buffer upload(const Array& x);

/// The first floats of a buffer, as an array of this shape.
Array download(const Buffer& buffer, const Shape& shape);

/// The sum of the first `count` floats, of which there are from 1 to 256 times `most_groups`.
float total(Buffer numbers, int64_t count);

/// A shader for products, and how many rows and columns each of its threads finds.
struct Rung {
  Shader shader;  ///< one of the three
  int each = 1;   ///< more only for `matmul_registers`
};

/// Queues [n, k] times [k, m] into `result`. All three matrices are contiguous.
void multiply(Rung rung, const Buffer& result, const Buffer& a, const Buffer& b, int n, int k,
              int m);

}  // namespace gradus::gpu
