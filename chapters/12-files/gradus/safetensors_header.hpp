// The JSON at the start of a safetensors file.
#pragma once

#include <gradus/elements.hpp>
#include <gradus/formats.hpp>

namespace gradus::detail {

/// The most bytes that the JSON may have, as the format's own library has it.
inline constexpr std::uint64_t safetensors_header_limit = 100'000'000;

/// Where one tensor lies, counting from the first byte after the header.
struct TensorPlace {
  std::string name;
  const ElementType* type = nullptr;
  Shape shape;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// All that the JSON says.
struct SafetensorsHeader {
  std::vector<TensorPlace> places;
  Metadata metadata;
};

/// Reads the JSON, and checks only that each field has the right form.
SafetensorsHeader header_from_json(const std::string& text);
/// Reads a file up to its first tensor, and checks that the tensors tile the rest.
SafetensorsHeader read_safetensors_header(FileInput& file);
/// Writes the JSON.
std::string header_to_json(const SafetensorsHeader& header);

}  // namespace gradus::detail
