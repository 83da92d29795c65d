#include <zip.h>

#include <algorithm>
#include <gradus/atomic_file.hpp>
#include <gradus/zip.hpp>
#include <tuple>

namespace gradus::detail {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

class Contents : public Input {
 public:
  Contents(zip_t* archive, const zip_stat_t& entry)
      : file_(zip_fopen_index(archive, entry.index, 0), zip_fclose) {
    if (entry.encryption_method != ZIP_EM_NONE) throw FileError("it is encrypted");
    if (entry.comp_method != ZIP_CM_STORE && entry.comp_method != ZIP_CM_DEFLATE) {
      throw FileError("it is compressed by zip's method {}, and not by deflate", entry.comp_method);
    }
    if (!file_) throw FileError("it is damaged: {}", zip_strerror(archive));
    left_ = entry.comp_size * (entry.comp_method == ZIP_CM_STORE ? 1 : best_deflation);
    require(entry.size, "its contents");
    left_ = entry.size;
  }

  std::uint64_t read_some(char* out, std::uint64_t most) override {
    const zip_int64_t got = zip_fread(file_.get(), out, std::min<std::uint64_t>(most, 1 << 30));
    if (got < 0) throw FileError("it is damaged: {}", zip_file_strerror(file_.get()));
    left_ -= std::min<std::uint64_t>(got, left_);
    return got;
  }

 private:
  std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file_;
};

// libzip's own way to replace a file does not wait for the disk, so it writes to an AtomicFile.
struct Output {
  AtomicFile file;
  std::exception_ptr failure{};  // which must not pass through C

  static zip_int64_t obey(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) try {
    AtomicFile& file = static_cast<Output*>(self)->file;
    if (command == ZIP_SOURCE_WRITE) file.write({static_cast<const char*>(data), size});
    if (command == ZIP_SOURCE_SEEK_WRITE)
      file.seek(static_cast<zip_source_args_seek_t*>(data)->offset);
    if (command == ZIP_SOURCE_ERROR) std::fill_n(static_cast<int*>(data), 2, ZIP_ER_WRITE);
    if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_WRITABLE;
    if (command == ZIP_SOURCE_TELL_WRITE) return file.position();
    return command == ZIP_SOURCE_WRITE || command == ZIP_SOURCE_ERROR ? size : 0;
  } catch (...) {
    static_cast<Output*>(self)->failure = std::current_exception();
    return -1;
  }
};

bool add_entry(zip_t* archive, const ZipEntry& entry) {
  std::vector<zip_buffer_fragment_t> pieces;
  for (const std::string_view piece : entry.pieces) {
    pieces.push_back(
        {reinterpret_cast<zip_uint8_t*>(const_cast<char*>(piece.data())), piece.size()});
  }
  zip_source_t* source = zip_source_buffer_fragment(archive, pieces.data(), pieces.size(), 0);
  const zip_int64_t index = zip_file_add(archive, entry.name.c_str(), source, ZIP_FL_ENC_UTF_8);
  if (index < 0) zip_source_free(source);
  // Always 1 January 1980, so that the same arrays give the same bytes.
  return index >= 0 && zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0 &&
         zip_file_set_dostime(archive, index, 0, 33, 0) == 0;
}

}  // namespace

void read_zip(const std::filesystem::path& path, const FileInput& archive,
              FunctionRef<void(const std::string&, Input&)> visit) {
  if (!archive.starts_with("PK")) archive.refuse_as("an npz file");
  int error = 0;
  const Archive open(zip_open(path.c_str(), ZIP_RDONLY | ZIP_CHECKCONS, &error), zip_discard);
  if (error == ZIP_ER_EXISTS) throw FileError("a name is in the archive twice");
  if (!open) throw FileError("it is cut short, or its zip directory is damaged");
  std::uint64_t unclaimed = archive.left();  // entries that overlapped could multiply the data
  for (zip_int64_t i = 0; i < zip_get_num_entries(open.get(), 0); ++i) {
    zip_stat_t entry;
    if (zip_stat_index(open.get(), i, ZIP_FL_ENC_RAW, &entry) != 0 || entry.comp_size > unclaimed) {
      throw FileError("its files claim more bytes than it has");
    }
    unclaimed -= entry.comp_size;
    in_context(excerpt(entry.name), [&] {
      Contents contents(open.get(), entry);
      visit(entry.name, contents);
      contents.expect_end();
    });
  }
}

void write_zip(const std::filesystem::path& path, const std::vector<ZipEntry>& entries) {
  Output output{AtomicFile(path)};
  zip_source_t* sink = zip_source_function_create(Output::obey, &output, nullptr);
  Archive archive(zip_open_from_source(sink, ZIP_TRUNCATE, nullptr), zip_discard);
  if (!archive) throw std::bad_alloc();
  const auto add = [&](const ZipEntry& entry) { return add_entry(archive.get(), entry); };
  if (entries.empty()) {  // libzip would write nothing, where NumPy wants the last record
    output.file.write("PK\5\6" + std::string(18, '\0'));
  } else if (std::all_of(entries.begin(), entries.end(), add) && zip_close(archive.get()) == 0) {
    std::ignore = archive.release();  // which closing has freed
  } else {
    if (output.failure) std::rethrow_exception(output.failure);
    throw FileError("cannot write {}: {}", path.string(), zip_strerror(archive.get()));
  }
  output.file.commit();
}

}  // namespace gradus::detail
