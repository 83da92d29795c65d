// Fetching the published models.
#pragma once

#include <filesystem>
#include <string>

namespace gradus::demo {

// The model's folder in the user's cache, whose files have been found to be the published ones. If
// it is not there, it is downloaded, provided that the user has `agreed` or agrees when asked.
std::filesystem::path published_folder(const std::string& name, bool agreed);

}  // namespace gradus::demo
