// The text that a user names on the command line.
#pragma once

#include <demo/arguments.hpp>
#include <gradus/error.hpp>
#include <gradus/text.hpp>

namespace gradus::demo {

inline Parameter encoding_parameter() {
  return {"--encoding NAME", "how that file was saved, such as windows-1252 or UTF-16 (UTF-8)"};
}

// What the file of --data holds, or else `fallback`.
inline std::string users_text(const Arguments& arguments, std::string_view fallback) {
  if (arguments.has("--data")) {
    return read_text(arguments.text("--data"), arguments.text("--encoding", "UTF-8"));
  }
  if (arguments.has("--encoding")) throw ValueError("--encoding is that of --data FILE. Give both");
  return std::string(fallback);
}

}  // namespace gradus::demo
