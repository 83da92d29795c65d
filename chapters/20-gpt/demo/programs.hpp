// The two jobs that a download leaves to other programs.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace gradus::demo {

// Has curl add what `file` still lacks of the `bytes` at `url`, and calls `meanwhile` every few
// milliseconds. After an error or an interruption, what has arrived stays.
void fetch_rest(const std::string& url, const std::filesystem::path& file, std::uintmax_t bytes,
                const std::function<void()>& meanwhile);

// In hexadecimal, as computed by CMake, which whoever built this tool has.
std::string sha256_of(const std::filesystem::path& file);

}  // namespace gradus::demo
