#include <algorithm>
#include <gradus/elements.hpp>
#include <gradus/unicode.hpp>

namespace gradus::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "big-endian machines are not supported");

template <class Stored, class Wide>
Wide same_value(Stored x) {
  return static_cast<Wide>(x);
}

int64_t if_it_fits(std::uint64_t x) {
  if (x > INT64_MAX) throw FileError("it holds the uint64 {}, which is too large for int64", x);
  return static_cast<int64_t>(x);
}

template <class Stored>
Stored with_bytes_reversed(Stored x) {
  auto bytes = std::bit_cast<std::array<char, sizeof x>>(x);
  std::reverse(bytes.begin(), bytes.end());
  return std::bit_cast<Stored>(bytes);
}

// A block at a time, so that the file and the array are never both in memory.
template <class Stored, class Wide = Stored, Wide (*widen)(Stored) = same_value<Stored, Wide>>
Array read_as(Input& input, const Shape& shape, std::endian order) {
  const int64_t count = numel(shape);
  input.require(count * sizeof(Stored), "an array of shape " + to_string(shape));
  Array result = empty(shape, dtype_of<Wide>());
  Wide* out = result.write<Wide>();

  std::vector<Stored> block;
  for (int64_t done = 0; done < count; done += std::ssize(block)) {
    block.resize(std::min<int64_t>(count - done, 1 << 15));
    input.read(reinterpret_cast<char*>(block.data()), block.size() * sizeof(Stored));
    if (order != std::endian::native) {
      for (Stored& x : block) x = with_bytes_reversed(x);
    }
    for (const Stored x : block) *out++ = widen(x);
  }
  return result;
}

// The first six are our own dtypes, in their order.
constexpr std::array<ElementType, 13> element_types = {{
    {"b1", "BOOL", 1, read_as<uint8_t, bool>},
    {"u1", "U8", 1, read_as<uint8_t>},
    {"i4", "I32", 4, read_as<int32_t>},
    {"i8", "I64", 8, read_as<int64_t>},
    {"f4", "F32", 4, read_as<float>},
    {"f8", "F64", 8, read_as<double>},
    {"i1", "I8", 1, read_as<std::int8_t, int32_t>},
    {"i2", "I16", 2, read_as<std::int16_t, int32_t>},
    {"u2", "U16", 2, read_as<std::uint16_t, int32_t>},
    {"u4", "U32", 4, read_as<std::uint32_t, int64_t>},
    {"u8", "U64", 8, read_as<std::uint64_t, int64_t, if_it_fits>},
    {"f2", "F16", 2, read_as<std::uint16_t, float, from_float16>},
    {"", "BF16", 2, read_as<std::uint16_t, float, from_bfloat16>},
}};

const ElementType* find_type(std::string_view ElementType::*column, std::string_view name) {
  for (const ElementType& type : element_types) {
    if (!name.empty() && type.*column == name) return &type;
  }
  return nullptr;
}

}  // namespace

const ElementType* find_npy_type(std::string_view name) {
  return find_type(&ElementType::npy, name);
}

const ElementType* find_safetensors_type(std::string_view name) {
  return find_type(&ElementType::safetensors, name);
}

const ElementType& element_type(DType dtype) {
  if (is_half(dtype)) return *find_safetensors_type(dtype == float16 ? "F16" : "BF16");
  if (dtype > float64) refuse_dtype(dtype);  // the other entries are types that we only read
  return element_types.at(static_cast<int>(dtype));
}

std::string_view bytes_of(const Array& array) {
  if (array.numel() == 0) return "";
  return {reinterpret_cast<const char*>(array.read<std::byte>()),
          static_cast<std::size_t>(array.numel() * item_size(array.dtype()))};
}

void check_savable(const std::string& name, const Tensor& x) {
  if (!x.defined()) throw FileError("the tensor {} is undefined", excerpt(name));
  for (std::size_t position = 0; position < name.size();) {
    if (!next_code_point(name, position))
      throw FileError("the name {} is not UTF-8", excerpt(name));
  }
}

}  // namespace gradus::detail
