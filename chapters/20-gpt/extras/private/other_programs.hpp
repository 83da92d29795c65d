// The job that a download leaves to another program.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace gradus::detail {

// Has curl add what `file` still lacks of the `bytes` at `url`, and calls `meanwhile` every few
// milliseconds. If either fails, what has arrived stays.
void fetch_rest(const std::string& url, const std::filesystem::path& file, std::uintmax_t bytes,
                const std::function<void()>& meanwhile);

}  // namespace gradus::detail
