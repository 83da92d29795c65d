// The pieces of a GGUF file, spelt out from the format's description.
#pragma once

#include <gradus/gguf.hpp>
#include <tests/binary_files.hpp>

namespace gradus::test {

using Strings = std::vector<std::string>;
using Integers = std::vector<int64_t>;

inline std::string gguf_string(const std::string& text) { return in_memory(text.size(), 8) + text; }

inline std::string setting_entry(const std::string& name, int type, const std::string& value) {
  return gguf_string(name) + in_memory(type, 4) + value;
}

inline std::string list_entry(const std::string& name, int type, int count,
                              const std::string& items) {
  return setting_entry(name, 9, in_memory(type, 4) + in_memory(count, 8) + items);
}

// The length of a row is the first of the `extents`.
inline std::string tensor_entry(const std::string& name, const Integers& extents, int type,
                                int64_t offset = 0) {
  std::string bytes = gguf_string(name) + in_memory(extents.size(), 4);
  for (const int64_t extent : extents) bytes += in_memory(extent, 8);
  return bytes + in_memory(type, 4) + in_memory(offset, 8);
}

inline std::string gguf_header(const Strings& settings, const Strings& tensors = {}) {
  std::string bytes =
      "GGUF" + in_memory(3, 4) + in_memory(tensors.size(), 8) + in_memory(settings.size(), 8);
  for (const std::string& entry : settings) bytes += entry;
  for (const std::string& entry : tensors) bytes += entry;
  return bytes;
}

inline std::string aligned(std::string bytes, size_t alignment = 32) {
  bytes.append((alignment - bytes.size() % alignment) % alignment, '\0');
  return bytes;
}

inline std::string file_of_tensor(const Integers& extents, int type, const std::string& data = "") {
  return aligned(gguf_header({}, {tensor_entry("w", extents, type)})) + data;
}

inline Gguf gguf_in(const std::string& bytes) { return load_gguf(TestFile().holding(bytes)); }

}  // namespace gradus::test
