#include <zlib.h>

#include <algorithm>
#include <array>
#include <gradus/input.hpp>

namespace gradus::detail {
namespace {

class Inflater : public Input {
 public:
  explicit Inflater(FileInput packed) : packed_(std::move(packed)) {
    left_ = packed_.left() * best_deflation;
    if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) {
      throw MemoryError("there is no memory left to decompress it");
    }
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() override { inflateEnd(&stream_); }

  std::uint64_t read_some(char* out, std::uint64_t most) override {
    const auto room = static_cast<uInt>(std::min<std::uint64_t>(most, 1 << 30));
    stream_.next_out = reinterpret_cast<Bytef*>(out);
    stream_.avail_out = room;
    while (!ended_ && stream_.avail_out == room) step();
    left_ -= room - stream_.avail_out;
    return room - stream_.avail_out;
  }

 private:
  void step() {
    if (stream_.avail_in == 0) {
      stream_.next_in = reinterpret_cast<Bytef*>(buffer_.data());
      stream_.avail_in = packed_.read_some(buffer_.data(), buffer_.size());
    }
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_STREAM_END) {
      // Several gzip files laid end to end count as one.
      ended_ = stream_.avail_in + packed_.left() == 0;
      inflateReset(&stream_);
    } else if (status == Z_BUF_ERROR) {
      throw FileError("it is cut short: the compressed data ends too soon");
    } else if (status != Z_OK) {
      throw FileError("its compressed data is damaged ({})",
                      stream_.msg != nullptr ? stream_.msg : zError(status));
    }
  }

  FileInput packed_;
  z_stream stream_{};
  std::array<char, 1 << 16> buffer_{};
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Input> inflated(const FileInput& packed) {
  return std::make_unique<Inflater>(packed);
}

}  // namespace gradus::detail
