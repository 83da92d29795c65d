// Telling the students apart in a folder or a bulk download.
#pragma once

#include "grading/sent_files.hpp"

namespace tutor {

struct Student {
  std::string name;
  std::string id{};     // Canvas's, Moodle's or Gradescope's; empty for a plain folder or zip
  std::string email{};  // Gradescope's
  // What the last gradebook had in the one row that is theirs: its id first, then their other
  // names.
  Strings row{};

  std::string label() const { return id.empty() ? name : trimmed(name + " (" + id + ")"); }
};

// What one student or team handed in. A number that is not known is 0.
struct Delivery {
  Student from;
  std::vector<Student> team{};  // if there is one, those whose work it is
  std::string reply{};          // the name under which Canvas or Moodle takes feedback
  bool flagged_late = false;    // by Canvas, which does not say how late
  int days_late = 0;            // by Moodle's worksheet
  std::int64_t time = 0;        // in seconds since 1970
  std::int64_t serial = 0;      // Canvas's number for its last file
  std::int64_t arrival = 0;     // higher for one that a later run of grade was the first to see
  std::string print{};          // a fingerprint of it, as it arrived
  Submission submission{};

  bool is_later_than(const Delivery& other) const;
};

// Whether `a` is the one to mark: the later, unless nothing in it can be marked.
inline bool replaces(const Delivery& a, const Delivery& b) {
  const bool usable = !a.submission.sources.empty();
  return usable == b.submission.sources.empty() ? usable : a.is_later_than(b);
}

struct Roster {
  std::vector<Delivery> deliveries;
  Strings strays;  // loose files that are nobody's
};

// `source` is a folder or an archive. What lies in one of the `outputs` is passed over. Finding no
// student is a UsageError.
Roster read_roster(const Assignment& assignment, const Unpacker& unpacker, const fs::path& source,
                   const std::vector<fs::path>& outputs);

}  // namespace tutor
