// Saying what is wrong with a file, and where.
#pragma once

#include <gradus/error.hpp>

namespace gradus::detail {

/// A file's own words, in quotes, made short and safe enough for a message.
std::string excerpt(std::string_view text);

/// Calls `action`. If that throws an `Error`, throws a `FileError` with `context` in front.
template <class Action>
auto in_context(const std::string& context, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw FileError("{}: {}", context, error.what());
  }
}

}  // namespace gradus::detail
