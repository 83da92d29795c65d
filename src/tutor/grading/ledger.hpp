// What grade remembers between runs: its options, what each student handed in, each mark so far,
// and which files are its own.
#pragma once

#include <set>

#include "grading/roster.hpp"
#include "marking/marker.hpp"

namespace tutor {

// A short name that changes when any of the parts does.
std::string joint_fingerprint(const Strings& parts);
std::string fingerprint(const Submission& submission);

// The file has one JSON object on each line and only grows, so an interruption loses nothing.
class Ledger {
 public:
  explicit Ledger(fs::path file);

  // By name, such as "--seed".
  const Files& options() const { return options_; }
  void set_options(const Files& options);

  // By the sender's label. It is empty in a ledger from 5897b3a, which did not keep them.
  const std::map<std::string, Delivery>& deliveries() const { return deliveries_; }
  bool has_seen(const std::string& print) const { return prints_.contains(print); }
  void keep(const Delivery& delivery);

  // `key` is a fingerprint of all that the marks depend on. There are none if it is unknown.
  Marks find(const std::string& key) const {
    return marks_.contains(key) ? marks_.at(key) : Marks();
  }
  void add(const std::string& key, const Marks& marks);

  // Whether a mark in a gradebook may have come from us, and not from the teacher's hand.
  bool has_entered(const std::string& cell) const { return written_.contains("cell " + cell); }
  void note_entered(const std::string& cell) { note_written("cell " + cell); }

  // Throws a UsageError if the file exists, and is not as write() left it.
  void require_own(const fs::path& output) const;
  void write(const fs::path& output, const std::string& bytes);
  // The same for many, which takes away what it wrote there before.
  void write_folder(const fs::path& folder, const Files& files);

 private:
  bool is_own(const fs::path& output) const;
  void note_written(const std::string& key);
  void append(const std::string& line);

  fs::path file_;
  Files options_;
  std::map<std::string, Delivery> deliveries_;
  std::set<std::string> prints_;
  std::map<std::string, Marks> marks_;
  std::set<std::string> written_;
};

}  // namespace tutor
