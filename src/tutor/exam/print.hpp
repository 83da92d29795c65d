// Papers and their key, as pages of HTML that need no other file.
#pragma once

#include "exam/problem.hpp"

namespace tutor::exam {

int points_of(const Problems& paper);
int minutes_of(const Problems& paper);

// `range` is that of the chapters.
std::string paper_page(const std::string& range, std::size_t version, const Problems& paper);
std::string key_page(const std::string& range, std::int64_t seed,
                     const std::vector<Problems>& papers);
// Each question with its answer, for a teacher to read through.
std::string bank_page(const std::string& range, const Problems& bank);

}  // namespace tutor::exam
