// One student's mark on its way through grade: whose work it is for, and what the teacher decided.
#pragma once

#include <optional>

#include "grading/roster.hpp"
#include "marking/marker.hpp"

namespace tutor {

// From adjustments.csv.
struct Decisions {
  std::map<std::string, double> marks{};  // by exercise, or under "" for the whole
  std::optional<double> oral{};
  std::optional<double> days_late{};
  std::optional<double> extension{};
  bool excused = false;
  bool released = false;
  std::string partner{};  // their label
  Strings comments{};
};

// The same for everybody.
struct Policy {
  int points = 0;        // of the exercises
  int oral = 0;          // points more
  int late = 0;          // per cent for each day begun
  std::int64_t due = 0;  // in seconds since 1970, if it is known

  int out_of() const { return points + oral; }
};

struct Paper {
  Student student;
  const Delivery* own = nullptr;   // what they handed in, if anything
  const Delivery* work = nullptr;  // what is marked, which may be their partner's
  bool doubtful = false;           // whether another paper may be the same student's
  Decisions decided{};
  Marks marks{};        // the tests' verdict, if there is one
  std::string held{};   // why the teacher must read the work first
  std::string fault{};  // why there is no verdict

  // With any mark that was set by hand.
  std::optional<double> score(const std::string& exercise) const;
  // Beyond any extension.
  double days_late(const Policy& policy) const;
  // Why there can be no total yet, if there cannot.
  std::string obstacle(const Policy& policy) const;
  std::optional<double> total(const Policy& policy) const;
};

using Papers = std::vector<Paper>;

// One for each student or member of a team. Of two deliveries by one student, the later counts.
Papers papers_for(const std::map<std::string, Delivery>& deliveries);

// Whether this is their name, id, login or email address.
bool answers_to(const Student& student, const std::string& name);

// Gives both the later of their two deliveries.
void pair_up(Paper& a, Paper& b);

}  // namespace tutor
