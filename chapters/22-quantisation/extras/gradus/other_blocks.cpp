// Even in a file that it calls Q4_0 or IQ4_NL, llama.cpp keeps some tensors in other types. We have
// no kernels for those. Each function here gives 32 weights, number `part`, from one block.
#include <algorithm>
#include <private/other_blocks.hpp>

namespace gradus::detail {
namespace {

float half_at(const uint8_t* p) { return from_float16(p[0] | p[1] << 8); }
int bit_at(const uint8_t* p, int i) { return (p[i / 8] >> (i % 8)) & 1; }
int nibble_at(const uint8_t* p, int i) { return (p[i % 16] >> (i / 16 * 4)) & 15; }

template <class Weight>
Weights each_weight(Weight weight) {
  Weights weights{};
  for (int i = 0; i < block_size; ++i) weights[i] = weight(i);
  return weights;
}

// A scale, the least value, and 4 bits each.
Weights from_q4_1(const uint8_t* p, int /*part*/) {
  const float scale = half_at(p), least = half_at(p + 2);
  return each_weight([&](int i) { return scale * nibble_at(p + 4, i) + least; });
}

// A scale, the fifth bits, and the lower 4.
Weights from_q5_0(const uint8_t* p, int /*part*/) {
  const float scale = half_at(p);
  return each_weight(
      [&](int i) { return scale * (nibble_at(p + 6, i) + 16 * bit_at(p + 2, i) - 16); });
}

Weights from_q5_1(const uint8_t* p, int /*part*/) {
  const float scale = half_at(p), least = half_at(p + 2);
  return each_weight(
      [&](int i) { return scale * (nibble_at(p + 8, i) + 16 * bit_at(p + 4, i)) + least; });
}

// 256 weights in eight parts. Each part has a scale and a drop of 6 bits, which are themselves
// scaled.
template <bool has_fifth_bit>
Weights from_q45_k(const uint8_t* p, int part) {
  const uint8_t* six = p + 4 + part;
  const int scale = part < 4 ? six[0] & 63 : (six[4] & 15) | (six[-4] >> 6 << 4);
  const int drop = part < 4 ? six[4] & 63 : (six[4] >> 4) | (six[0] >> 6 << 4);
  const float step = half_at(p) * scale, least = -half_at(p + 2) * drop;
  const uint8_t* low = p + (has_fifth_bit ? 48 : 16) + part / 2 * 32;
  return each_weight([&](int i) {
    const int fifth = has_fifth_bit ? (p[16 + i] >> part) & 1 : 0;
    return step * (((low[i] >> (part % 2 * 4)) & 15) + 16 * fifth) + least;
  });
}

// The lower 4 bits, the upper 2, a byte of scale for every 16 weights, and the scale of those.
Weights from_q6_k(const uint8_t* p, int part) {
  const uint8_t* low = p + part / 4 * 64 + part % 2 * 32;
  const uint8_t* high = p + 128 + part / 4 * 32;
  const float scale = half_at(p + 208);
  return each_weight([&](int i) {
    const int number = ((low[i] >> (part % 4 / 2 * 4)) & 15) | ((high[i] >> (part % 4 * 2)) & 3)
                                                                   << 4;
    return scale * static_cast<std::int8_t>(p[192 + 2 * part + i / 16]) * (number - 32);
  });
}

struct OtherType {
  std::uint64_t number;
  int weights, bytes;  // in a block
  Weights (*read)(const uint8_t* block, int part);
};

const OtherType& other_type(std::uint64_t number) {
  static constexpr OtherType types[] = {
      {3, 32, 20, from_q4_1},           {6, 32, 22, from_q5_0},
      {7, 32, 24, from_q5_1},           {12, 256, 144, from_q45_k<false>},
      {13, 256, 176, from_q45_k<true>}, {14, 256, 210, from_q6_k}};
  for (const OtherType& type : types) {
    if (type.number == number) return type;
  }
  const std::map<std::uint64_t, std::string> names = {
      {10, "Q2_K"},  {11, "Q3_K"},  {16, "IQ2_XXS"}, {17, "IQ2_XS"}, {18, "IQ3_XXS"},
      {19, "IQ1_S"}, {21, "IQ3_S"}, {22, "IQ2_S"},   {23, "IQ4_XS"}, {29, "IQ1_M"},
      {34, "TQ1_0"}, {35, "TQ2_0"}, {39, "MXFP4"}};
  throw FileError("its type is {}, which Gradus lacks",
                  names.contains(number) ? names.at(number) : "number " + std::to_string(number));
}

std::optional<Packing> packing_numbered(std::uint64_t type) {
  for (const Packing packing : packings) {
    if (static_cast<std::uint64_t>(packing) == type) return packing;
  }
  return std::nullopt;
}

}  // namespace

int64_t gguf_row_bytes(std::uint64_t type, int64_t columns) {
  const std::optional<Packing> ours = packing_numbered(type);
  const int unit = !ours ? other_type(type).weights : has_blocks(*ours) ? block_size : 1;
  if (columns % unit != 0)
    throw FileError("its rows of {} are not whole blocks of {}", columns, unit);
  return ours ? row_bytes(*ours, columns) : columns / unit * other_type(type).bytes;
}

PackedMatrix as_packed(std::uint64_t type, int64_t rows, int64_t columns, const Array& bytes) {
  if (const std::optional<Packing> ours = packing_numbered(type))
    return {*ours, rows, columns, bytes};
  const OtherType& other = other_type(type);
  const Array repacked = empty({rows * row_bytes(Packing::q8_0, columns)}, uint8);
  auto* out = reinterpret_cast<Block8*>(repacked.write<std::byte>());
  for (int64_t at = 0; at < bytes.numel(); at += other.bytes) {
    for (int part = 0; part < other.weights / block_size; ++part) {
      const Weights weights = other.read(bytes.read<uint8_t>() + at, part);
      if (!std::all_of(weights.begin(), weights.end(), [](float w) { return std::isfinite(w); })) {
        throw FileError("it has a weight that is NaN or infinite");
      }
      *out++ = pack8(weights);
    }
  }
  return {Packing::q8_0, rows, columns, repacked};
}

}  // namespace gradus::detail
