#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <gradus/llama_folder.hpp>
#include <gradus/mapped_file.hpp>
#include <gradus/safetensors_header.hpp>

namespace gradus {
namespace {

// The first `size` bytes of the file.
Array mapped(const std::filesystem::path& path, int64_t size) {
  detail::require_room_for_model(size);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool is_whole = file >= 0 && lseek(file, 0, SEEK_END) == size;
  void* first =
      is_whole ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0) : nullptr;
  const std::string problem = std::strerror(errno);
  close(file);  // the mapping does not need it
  if (!is_whole) throw FileError("it changed while it was being read");
  if (first == MAP_FAILED) throw FileError("it cannot be mapped into memory: {}", problem);
  const Memory memory(static_cast<std::byte*>(first), [size](std::byte* at) { munmap(at, size); });
  return {std::make_shared<Storage>(size, memory), uint8, {size}, {1}, 0};
}

std::optional<DType> float_named(std::string_view name) {
  if (name == "F32") return float32;
  if (name == "F16") return float16;
  return name == "BF16" ? std::optional(bfloat16) : std::nullopt;
}

}  // namespace

Array map_file(const std::filesystem::path& path) {
  return detail::parse_file(
      path, [&](const detail::FileInput& file) { return mapped(path, file.left()); });
}

StateDict map_safetensors(const std::filesystem::path& path) {
  return detail::parse_file(path, [&](detail::FileInput file) {
    const int64_t size = file.left();
    const detail::SafetensorsHeader header = detail::read_safetensors_header(file);
    const Array bytes = mapped(path, size);
    StateDict state;
    for (const detail::TensorPlace& place : header.places) {
      const int64_t start = size - file.left() + place.begin;
      const std::optional<DType> dtype = float_named(place.type->safetensors);
      if (dtype && start % place.type->width == 0) {
        state[place.name] = Array(bytes.storage(), *dtype, place.shape,
                                  contiguous_strides(place.shape), start / place.type->width);
      } else {
        detail::FileInput rest = file.after(place.begin);
        state[place.name] = place.type->read(rest, place.shape, std::endian::little);
      }
    }
    return state;
  });
}

}  // namespace gradus
