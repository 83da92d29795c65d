// "GGUF", a version, the settings, a list of the tensors, and then their bytes.
#include <gradus/gguf.hpp>
#include <gradus/mapped_file.hpp>
#include <private/gguf_values.hpp>
#include <private/other_blocks.hpp>

namespace gradus {
namespace {

using detail::excerpt;
using detail::in_context;

struct Listed {
  std::string name;
  int64_t rows = 1, columns = 1;
  std::uint64_t type = 0, offset = 0;
};

Listed read_listed(detail::GgufHeader& header) {
  Listed tensor{header.text()};
  const std::uint64_t axes = header.number(4);
  if (axes < 1 || axes > 4) throw FileError("{} has {} axes", excerpt(tensor.name), axes);
  for (std::uint64_t axis = 0; axis < axes; ++axis) {  // the last of ours comes first
    const std::uint64_t extent = header.number(8);
    if (extent < 1 || extent > (std::uint64_t{1} << 48) / tensor.rows / tensor.columns) {
      throw FileError("{} has an extent of {}", excerpt(tensor.name), extent);
    }
    (axis == 0 ? tensor.columns : tensor.rows) *= static_cast<int64_t>(extent);
  }
  tensor.type = header.number(4);
  tensor.offset = header.number(8);
  return tensor;
}

int64_t alignment_in(const Gguf& file) {
  if (!file.settings.contains("general.alignment")) return detail::gguf_alignment;
  const auto* bytes = std::get_if<int64_t>(&file.settings.at("general.alignment"));
  if (bytes == nullptr || *bytes < 8 || *bytes > 1 << 20 || *bytes % 8 != 0) {
    throw FileError("its general.alignment is not a small multiple of 8");
  }
  return *bytes;
}

// Each tensor follows the one before, at the next multiple of the alignment.
void place_tensors(Gguf& file, const std::vector<Listed>& list, const Array& bytes, int64_t start) {
  const int64_t alignment = alignment_in(file);
  start = detail::rounded_up(start, alignment);
  int64_t reached = 0;
  for (const Listed& tensor : list) {
    in_context(excerpt(tensor.name), [&] {
      const int64_t size = tensor.rows * detail::gguf_row_bytes(tensor.type, tensor.columns);
      if (tensor.offset != static_cast<std::uint64_t>(reached)) {
        throw FileError("it does not start where the tensor before it ends");
      }
      if (start + reached + size > bytes.numel()) {
        throw FileError("the file is cut short: it has {} bytes, and this tensor ends at {}",
                        bytes.numel(), start + reached + size);
      }
      if (file.tensors.contains(tensor.name)) throw FileError("it comes twice");
      file.tensors[tensor.name] = detail::as_packed(tensor.type, tensor.rows, tensor.columns,
                                                    bytes.narrow(0, start + reached, size));
      reached = detail::rounded_up(reached + size, alignment);
    });
  }
}

Gguf parse_gguf(const Array& bytes) {
  detail::GgufHeader header(bytes);
  if (const std::uint64_t version = header.number(4); version != 2 && version != 3) {
    throw FileError("it is GGUF of version {}, and Gradus reads 2 and 3, little-endian", version);
  }
  const std::uint64_t tensors = header.number(8);
  const std::uint64_t settings = header.number(8);
  Gguf file;
  // The counts are not trusted: a false one runs into the end of the file.
  for (std::uint64_t i = 0; i < settings; ++i) {
    const std::string name = header.text();
    if (file.settings.contains(name)) throw FileError("it has {} twice", excerpt(name));
    file.settings[name] = in_context(excerpt(name), [&] { return header.value(); });
  }
  std::vector<Listed> list;
  for (std::uint64_t i = 0; i < tensors; ++i) list.push_back(read_listed(header));
  place_tensors(file, list, bytes, header.position());
  return file;
}

}  // namespace

Gguf load_gguf(const std::filesystem::path& path) {
  detail::parse_file(path, [](const detail::FileInput& file) {
    if (!file.starts_with("GGUF")) file.refuse_as("a GGUF file");
  });
  const Array bytes = map_file(path);
  return in_context("cannot read " + path.string(), [&] { return parse_gguf(bytes); });
}

}  // namespace gradus
