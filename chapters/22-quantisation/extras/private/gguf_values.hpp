// How a GGUF file spells numbers, texts and lists.
#pragma once

#include <gradus/gguf.hpp>
#include <gradus/input.hpp>

namespace gradus::detail {

inline constexpr int64_t gguf_alignment = 32;

inline int64_t rounded_up(int64_t size, int64_t unit) { return (size + unit - 1) / unit * unit; }

// Reads on from the four letters at the start of a file, and never past its end.
class GgufHeader {
 public:
  explicit GgufHeader(const Array& file);

  std::uint64_t number(int width);
  std::string text();
  GgufValue value();  // with its type before it
  [[nodiscard]] int64_t position() const { return static_cast<int64_t>(position_); }

 private:
  std::string_view take(std::uint64_t count);
  GgufValue single(std::uint64_t type);
  template <class T>
  std::vector<T> list(std::uint64_t type, std::uint64_t count);

  std::string_view bytes_;
  std::uint64_t position_ = 0;
};

// The other way.
std::string gguf_text(const std::string& text);
std::string gguf_value(const GgufValue& value);

}  // namespace gradus::detail
