#include <gradus/atomic_file.hpp>
#include <private/gguf_values.hpp>

namespace gradus {

void save_gguf(const std::filesystem::path& path, const Gguf& file) {
  using detail::gguf_alignment, detail::gguf_text;
  auto settings = file.settings;
  settings.erase("general.alignment");  // ours is the usual one
  std::string header = "GGUF" + little_endian(3, 4) + little_endian(file.tensors.size(), 8) +
                       little_endian(settings.size(), 8);
  for (const auto& [name, value] : settings) header += gguf_text(name) + detail::gguf_value(value);
  int64_t offset = 0;
  for (const auto& [name, tensor] : file.tensors) {
    header += gguf_text(name) + little_endian(tensor.rows > 1 ? 2 : 1, 4);
    header +=
        little_endian(tensor.columns, 8) + little_endian(tensor.rows, tensor.rows > 1 ? 8 : 0);
    header += little_endian(static_cast<int>(tensor.packing), 4) + little_endian(offset, 8);
    offset = detail::rounded_up(offset + tensor.size(), gguf_alignment);
  }

  AtomicFile out(path);
  const auto write_padded = [&](std::string_view bytes) {
    out.write(bytes);
    out.write(std::string(detail::rounded_up(out.size(), gguf_alignment) - out.size(), '\0'));
  };
  write_padded(header);
  for (const auto& [name, tensor] : file.tensors) {
    write_padded(
        {reinterpret_cast<const char*>(tensor.all().first), static_cast<size_t>(tensor.size())});
  }
  out.commit();
}

}  // namespace gradus
