// Cutting C++ into pieces that fit on paper. This goes by the layout that clang-format gives.
#pragma once

#include "strings.hpp"

namespace tutor::exam {

// A function or a type in a source file, or some declarations under one comment in a header.
struct Excerpt {
  Strings comment{};
  Strings code{};
  std::string owner{};  // the class that it is a member of

  Strings names() const;  // those that it declares
  Strings whole() const;
  // Its comment and, of a function, only the signature.
  Strings promise() const;
};

using Excerpts = std::vector<Excerpt>;

Excerpts definitions_in(const std::string& source);
Excerpts declarations_in(const std::string& header);

// And without the lines that are then blank.
Strings without_comments(const Strings& lines);

// The identifiers, apart from C++'s own and those after `std::`.
Strings names_in(const Strings& lines);

}  // namespace tutor::exam
