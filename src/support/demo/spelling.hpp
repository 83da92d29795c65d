// One spelling for a name, however it was typed.
#pragma once

#include <string>
#include <string_view>

namespace gradus::demo {

// Small letters, with their accents joined to them. Invisible characters go, odd spaces and
// apostrophes become plain, and a run of spaces becomes one. Beyond ASCII that takes utf8proc's
// tables, and a build without them throws ValueError.
std::string standard_spelling(std::string_view text);

}  // namespace gradus::demo
