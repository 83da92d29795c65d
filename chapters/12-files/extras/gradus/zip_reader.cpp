#include <zlib.h>

#include <algorithm>
#include <gradus/zip.hpp>

namespace gradus::detail {
namespace {

struct ZipEntry {
  std::string name;
  std::uint64_t flags = 0, method = 0, checksum = 0, packed_size = 0, size = 0, offset = 0;
};

// At most `size` bytes of another input, and their CRC-32.
class Checksummed : public Input {
 public:
  Checksummed(Input& source, std::uint64_t size) : source_(source) {
    source.require(size, "its contents");
    left_ = size;
  }

  std::uint64_t read_some(char* out, std::uint64_t most) override {
    if (left_ == 0) return 0;
    const std::uint64_t got = source_.read_some(out, std::min(most, left_));
    checksum_ = crc32_z(checksum_, reinterpret_cast<const Bytef*>(out), got);
    left_ -= got;
    return got;
  }

  std::uint64_t checksum() const { return checksum_; }

 private:
  Input& source_;
  uLong checksum_ = 0;
};

// The record that begins here, after its magic and the `ignored` bytes that follow.
FileInput open_record(const FileInput& input, std::string_view magic, int ignored) {
  if (!input.starts_with(magic)) throw FileError("its zip directory is damaged");
  return input.after(magic.size() + ignored);
}

FileInput find_directory(const FileInput& archive) {
  // The last record has 22 bytes, and then a comment of up to 65,535.
  const std::uint64_t reach = std::min<std::uint64_t>(archive.left(), 22 + 65535);
  const std::string tail = archive.after(archive.left() - reach).bytes(reach);
  const std::size_t found = reach < 22 ? std::string::npos : tail.rfind(zip_end_magic, reach - 22);
  if (found == std::string::npos) {
    if (!archive.starts_with(zip_file_magic)) archive.refuse_as("an npz file");
    throw FileError("it is cut short: the directory at the end of the archive is missing");
  }

  const std::uint64_t at = archive.left() - reach + found;
  const bool zip64 = at >= 20 && archive.after(at - 20).starts_with(zip64_locator_magic);
  FileInput end =
      zip64 ? open_record(archive.after(archive.after(at - 12).number(8)), zip64_end_magic, 36)
            : open_record(archive.after(at), zip_end_magic, 8);
  const std::uint64_t size = end.number(zip64 ? 8 : 4);
  const std::uint64_t offset = end.number(zip64 ? 8 : 4);
  if (offset + size != (zip64 ? archive.after(at - 12).number(8) : at)) {
    throw FileError("its zip directory is damaged");
  }
  return archive.after(offset).first(size);
}

void read_zip64_fields(FileInput extensions, ZipEntry& entry) {
  while (extensions.left() >= 4) {
    const std::uint64_t kind = extensions.number(2);
    const std::uint64_t length = extensions.number(2);
    FileInput fields = extensions.first(length);
    for (std::uint64_t* field : {&entry.size, &entry.packed_size, &entry.offset}) {
      if (kind == 1 && *field == UINT32_MAX) *field = fields.number(8);
    }
    extensions = extensions.after(length);
  }
}

ZipEntry next_entry(FileInput& directory) {
  ZipEntry entry;
  directory = open_record(directory, zip_entry_magic, 4);
  entry.flags = directory.number(2);
  entry.method = directory.number(2);
  directory = directory.after(4);  // the time and the date
  entry.checksum = directory.number(4);
  entry.packed_size = directory.number(4);
  entry.size = directory.number(4);
  const std::uint64_t name_length = directory.number(2);
  const std::uint64_t extensions_length = directory.number(2);
  const std::uint64_t comment_length = directory.number(2);
  directory = directory.after(8);  // the disk and the attributes
  entry.offset = directory.number(4);
  entry.name = directory.bytes(name_length);
  read_zip64_fields(directory.first(extensions_length), entry);
  directory = directory.after(extensions_length + comment_length);
  return entry;
}

void read_entry(const FileInput& archive, const ZipEntry& entry,
                FunctionRef<void(const std::string&, Input&)> visit) {
  if (entry.flags % 2 == 1) throw FileError("it is encrypted");
  if (entry.method != 0 && entry.method != Z_DEFLATED) {
    throw FileError("it is compressed by zip's method {}, and we know only deflate", entry.method);
  }
  FileInput header = open_record(archive.after(entry.offset), zip_file_magic, 22);
  const std::uint64_t name_length = header.number(2);
  const std::uint64_t extensions_length = header.number(2);
  if (header.bytes(name_length) != entry.name) throw FileError("its name is damaged");

  FileInput packed = header.after(extensions_length).first(entry.packed_size);
  const auto unpacked = entry.method == Z_DEFLATED ? inflated(packed, Wrapping::bare) : nullptr;
  Checksummed contents(unpacked ? *unpacked : packed, entry.size);
  visit(entry.name, contents);
  contents.expect_end();
  if (contents.checksum() != entry.checksum)
    throw FileError("it is damaged: its checksum is wrong");
}

}  // namespace

void read_zip(const FileInput& archive, FunctionRef<void(const std::string&, Input&)> visit) {
  std::uint64_t unclaimed = archive.left();  // entries that overlapped could multiply the data
  for (FileInput directory = find_directory(archive); directory.left() > 0;) {
    const ZipEntry entry = next_entry(directory);
    if (entry.packed_size > unclaimed) throw FileError("its files claim more bytes than it has");
    unclaimed -= entry.packed_size;
    in_context(excerpt(entry.name), [&] { read_entry(archive, entry, visit); });
  }
}

}  // namespace gradus::detail
