// The one reader of users' text files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gradus {

/// The most bytes that are read. Some limit is needed, since a pipe or a device may never end.
inline constexpr std::size_t default_text_limit = std::size_t{256} * 1024 * 1024;

/// A file or pipe as UTF-8, with LF line ends and no byte-order mark. `encoding` is the one that it
/// was saved in, by a name that `iconv -l` lists. Throws FileError if it is missing, unreadable,
/// empty, not text in that encoding, or longer than `max_bytes`.
std::string read_text(const std::filesystem::path& path, const std::string& encoding = "UTF-8",
                      std::size_t max_bytes = default_text_limit);

/// The same for bytes that are already in memory. Errors call them `source`.
std::string decode_text(std::string_view bytes, const std::string& source,
                        const std::string& encoding = "UTF-8");

/// Views into `text`, without their LF. A final LF does not start another line.
std::vector<std::string_view> split_lines(std::string_view text);

}  // namespace gradus
