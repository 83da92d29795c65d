#include <gradus/elements.hpp>
#include <gradus/formats.hpp>

namespace gradus {
namespace {

// Two zero bytes, a code for the type, the rank, the extents, the elements. All are big-endian.
Array read_idx(detail::Input& input) {
  static const std::map<std::uint64_t, std::string_view> types = {
      {0x08, "u1"}, {0x09, "i1"}, {0x0B, "i2"}, {0x0C, "i4"}, {0x0D, "f4"}, {0x0E, "f8"}};
  const auto type = types.find(input.number(3, std::endian::big));
  if (type == types.end()) throw FileError("it is not an IDX file");

  Shape shape;
  for (std::uint64_t rank = input.number(1); rank > 0; --rank) {
    shape.push_back(static_cast<int64_t>(input.number(4, std::endian::big)));
  }
  Array result = detail::find_npy_type(type->second)->read(input, shape, std::endian::big);
  input.expect_end();  // which is also where gzip keeps its checksum
  return result;
}

}  // namespace

Tensor load_idx(const std::filesystem::path& path) {
  return detail::parse_file(path, [](detail::FileInput file) {
    if (file.starts_with("\x1F\x8B")) return read_idx(*inflated(file));
    if (!file.starts_with({"\0\0", 2})) file.refuse_as("an IDX file");
    return read_idx(file);
  });
}

}  // namespace gradus
