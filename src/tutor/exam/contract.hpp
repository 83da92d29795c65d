// What a student must be shown of the code around a function.
#pragma once

#include "exam/excerpt.hpp"
#include "files.hpp"

namespace tutor::exam {

// Of the chapter's own headers that the source includes, and those that they include in turn.
Excerpts declarations_for(const fs::path& chapter, const std::string& source);

// What the function uses of its file and of those headers, with no other function's solution, and
// last what it promises itself.
Strings contract_of(const Excerpt& function, const Excerpts& neighbours, const Excerpts& declared,
                    bool is_shader);

}  // namespace tutor::exam
