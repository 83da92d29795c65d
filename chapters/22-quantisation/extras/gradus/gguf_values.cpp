#include <gradus/elements.hpp>
#include <private/gguf_values.hpp>

namespace gradus::detail {
namespace {

// The types of a setting, in the order of their numbers.
enum ValueType : std::uint8_t {
  u8,
  i8,
  u16,
  i16,
  u32,
  i32,
  f32,
  flag,
  string,
  many,
  u64,
  i64,
  f64
};
constexpr std::array value_widths = {1, 1, 2, 2, 4, 4, 4, 1, 8, 12, 8, 8, 8};  // at the least
constexpr std::uint64_t gguf_header_limit = 100'000'000;

std::string spelt_as(ValueType type, int64_t x) { return little_endian(x, value_widths[type]); }
std::string spelt_as(ValueType /*type*/, const std::string& x) { return gguf_text(x); }
std::string spelt_as(ValueType /*type*/, double x) {
  return little_endian(std::bit_cast<std::uint32_t>(static_cast<float>(x)), 4);
}

// llama.cpp wants a lone count as u32, and a list of whole numbers as i32.
ValueType type_for(int64_t x) { return x >= 0 && x <= UINT32_MAX ? u32 : i64; }
ValueType type_for(double /*x*/) { return f32; }
ValueType type_for(const std::string& /*x*/) { return string; }

std::string with_type(bool x) { return little_endian(flag, 4) + little_endian(x, 1); }

template <class T>
std::string with_type(const T& x) {
  return little_endian(type_for(x), 4) + spelt_as(type_for(x), x);
}

template <class T>
std::string with_type(const std::vector<T>& list) {
  ValueType type = type_for(T());
  if constexpr (std::integral<T>) {
    const auto fits = [](int64_t x) { return x >= INT32_MIN && x <= INT32_MAX; };
    type = std::all_of(list.begin(), list.end(), fits) ? i32 : i64;
  }
  std::string bytes =
      little_endian(many, 4) + little_endian(type, 4) + little_endian(list.size(), 8);
  for (const T& x : list) bytes += spelt_as(type, x);
  return bytes;
}

}  // namespace

GgufHeader::GgufHeader(const Array& file) : bytes_(bytes_of(file)) { take(4); }

std::string_view GgufHeader::take(std::uint64_t count) {
  if (count > bytes_.size() - position_) throw FileError("the file is cut short, in its header");
  if (count > gguf_header_limit - position_) {
    throw FileError("its header is longer than the limit of 100,000,000 bytes");
  }
  return bytes_.substr(std::exchange(position_, position_ + count), count);
}

std::uint64_t GgufHeader::number(int width) {
  return decode_unsigned(take(width), std::endian::little);
}

std::string GgufHeader::text() { return std::string(take(number(8))); }

GgufValue GgufHeader::single(std::uint64_t type) {
  if (type == string) return text();
  if (type == many) throw FileError("it is a list of lists");
  if (type > f64) throw FileError("it has the unknown type {}", type);
  const std::uint64_t bits = number(value_widths[type]);
  if (type == flag) return bits != 0;
  if (type == f32) return double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))};
  if (type == f64) return std::bit_cast<double>(bits);
  const int spare = type == i8 || type == i16 || type == i32 ? 64 - 8 * value_widths[type] : 0;
  return static_cast<int64_t>(bits << spare) >> spare;  // which carries a sign down
}

template <class T>
std::vector<T> GgufHeader::list(std::uint64_t type, std::uint64_t count) {
  std::vector<T> items;
  while (items.size() < count) items.push_back(std::get<T>(single(type == flag ? +u8 : type)));
  return items;
}

GgufValue GgufHeader::value() {
  if (const std::uint64_t type = number(4); type != many) return single(type);
  const std::uint64_t type = number(4);
  const std::uint64_t count = number(8);
  if (type == string) return list<std::string>(type, count);
  if (type == f32 || type == f64) return list<double>(type, count);
  return list<int64_t>(type, count);
}

std::string gguf_text(const std::string& text) { return little_endian(text.size(), 8) + text; }

std::string gguf_value(const GgufValue& value) {
  return std::visit([](const auto& held) { return with_type(held); }, value);
}

}  // namespace gradus::detail
