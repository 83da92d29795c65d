// From a matrix of floats to a packed one, and back.
#include <algorithm>
#include <gradus/packed.hpp>
#include <gradus/parallel.hpp>

namespace gradus {
namespace {

template <class Block, class PackOne>
Array blocks_of(const Array& floats, PackOne pack_one) {
  const int64_t count = floats.numel() / block_size;
  Array bytes = empty({count * int64_t{sizeof(Block)}}, uint8);
  const float* in = floats.read<float>();
  auto* out = reinterpret_cast<Block*>(bytes.write<std::byte>());
  parallel_for(count, 256, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      Weights weights{};
      std::copy_n(in + i * block_size, block_size, weights.begin());
      out[i] = pack_one(weights);
    }
  });
  return bytes;
}

Array packed_bytes(const Array& floats, Packing packing) {
  if (packing == Packing::f32) return floats.copy();
  if (!has_blocks(packing)) return floats.to(dtype_for(packing));
  if (packing == Packing::q8_0) return blocks_of<Block8>(floats, pack8);
  const Levels& levels = packing == Packing::q4_0 ? even_levels : bell_levels;
  return blocks_of<Block4>(floats, [&](const Weights& weights) {
    return pack4(weights, best_scale(weights, levels), levels);
  });
}

void check_packable(const Array& floats, Packing packing) {
  if (floats.ndim() != 2 || floats.numel() == 0) {
    throw ShapeError("pack: needs a matrix with something in it, not {}", floats.shape());
  }
  if (has_blocks(packing) && floats.size(1) % block_size != 0) {
    throw ShapeError("pack: a row of {} weights cannot be cut into blocks of 32", floats.size(1));
  }
  const bool has_range = packing == Packing::f32 || packing == Packing::bf16;
  const float most = has_range ? 3.38e38f : 65504;  // of a float16, which a scale is too
  const float* first = floats.read<float>();
  for (const float* weight = first; weight != first + floats.numel(); ++weight) {
    if (!(std::abs(*weight) <= most)) throw ValueError("pack: {} cannot hold {}", packing, *weight);
  }
}

}  // namespace

PackedMatrix pack(const Array& matrix, Packing packing) {
  const Array floats = matrix.to(float32).contiguous();
  check_packable(floats, packing);
  return {packing, floats.size(0), floats.size(1), packed_bytes(floats, packing)};
}

Array unpack(const PackedMatrix& matrix) {
  Array floats = empty({matrix.rows, matrix.columns}, float32);
  slots::unpack_rows(matrix.all(), floats.write<float>());
  return floats;
}

}  // namespace gradus
