// The tech tree as text.
#pragma once

#include <map>
#include <string>

#include "course.hpp"

namespace tutor {

// One chapter a row, in course order. A line runs down from each chapter to the last one that
// builds on it, and a chapter reaches sideways to the lines of the others that it needs:
//
//   ●    07-cat-stack
//   │
//   ├─●  08-indexing
//   │ │
//   ● │  09-higher-order
//   ╭─╯
//   ●    10-networks
//
// A dashed line is a FASTER_WITH. `progress` has a few words to put beside a chapter's name.
std::string draw_tree(const Chapters& chapters,
                      const std::map<std::string, std::string>& progress = {});

// The first part as it is, and each later one as if it were a single chapter.
Chapters by_parts(const Chapters& chapters);

}  // namespace tutor
