// Sizes and offsets always go in zip64 extensions, so that a huge archive is no special case.
#include <zlib.h>

#include <algorithm>
#include <gradus/zip.hpp>

namespace gradus::detail {
namespace {

constexpr int zip64_version = 45;

std::string u16(std::uint64_t number) {
  return little_endian(std::min<std::uint64_t>(number, UINT16_MAX), 2);
}
std::string u32(std::uint64_t number) {
  return little_endian(std::min<std::uint64_t>(number, UINT32_MAX), 4);
}
std::string u64(std::uint64_t number) { return little_endian(number, 8); }

}  // namespace

void ZipWriter::add(const std::string& name, const std::vector<std::string_view>& pieces) {
  std::uint64_t size = 0;
  uLong checksum = 0;
  for (const std::string_view piece : pieces) {
    size += piece.size();
    checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(piece.data()), piece.size());
  }
  // The name is UTF-8, nothing is compressed, and the date is always 1 January 1980.
  const std::string common = u16(zip64_version) + u16(1 << 11) + u16(0) + u16(0) + u16(33) +
                             u32(checksum) + u32(UINT32_MAX) + u32(UINT32_MAX) + u16(name.size());
  const std::string sizes = u64(size) + u64(size);

  directory_ += std::string(zip_entry_magic) + u16(zip64_version) + common + u16(28) +
                std::string(10, '\0') + u32(UINT32_MAX) + name + u16(1) + u16(24) + sizes +
                u64(file_.size());
  ++count_;
  file_.write(std::string(zip_file_magic) + common + u16(20) + name + u16(1) + u16(16) + sizes);
  for (const std::string_view piece : pieces) file_.write(piece);
}

void ZipWriter::commit() {
  const std::uint64_t offset = file_.size();
  const std::uint64_t size = directory_.size();
  file_.write(directory_);
  if (count_ > 0) {  // NumPy knows an empty archive by its beginning with the last record
    file_.write(std::string(zip64_end_magic) + u64(44) + u16(zip64_version) + u16(zip64_version) +
                u64(0) + u64(count_) + u64(count_) + u64(size) + u64(offset));
    file_.write(std::string(zip64_locator_magic) + u32(0) + u64(offset + size) + u32(1));
  }
  file_.write(std::string(zip_end_magic) + u32(0) + u16(count_) + u16(count_) + u32(size) +
              u32(offset) + u16(0));
  file_.commit();
}

}  // namespace gradus::detail
