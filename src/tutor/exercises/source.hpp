// What can be told of a student's C++ without compiling it.
#pragma once

#include <map>

#include "files.hpp"
#include "strings.hpp"

namespace tutor {

// Texts, by their paths in a workspace.
using Files = std::map<std::string, std::string>;

// Each header that a line includes, with its brackets or its quotes.
Strings includes_in(const std::string& text);

// Where the helpers that a source includes in quotes would be, were the source at `path`.
std::vector<fs::path> helper_paths(const fs::path& path, const std::string& text);

// Those that are there, and theirs in turn.
std::vector<fs::path> helpers_of(const fs::path& source);

// A sentence if one of these includes a file outside the workspace, which cannot be handed in.
std::string outside_include(const Files& files);

// Names, numbers, literals and single signs, without the comments.
Strings tokens_of(std::string text);

}  // namespace tutor
