#include "grading/ledger.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "status.hpp"

namespace tutor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, exercise, score, points, feedback, failed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Student, name, id, email, row)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Submission, sources, problems, unopened)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Delivery, from, team, reply, flagged_late, days_late, time,
                                   serial, arrival, print, submission)

namespace {

constexpr std::string_view ledger_heading = R"({"gradus grade ledger":1})";

// A comment in a source may be in any encoding.
std::string line_of(const nlohmann::json& entry) {
  return entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

[[noreturn]] void refuse_to_overwrite(const fs::path& file) {
  throw UsageError(file.string() +
                   " is in the way: grade did not write it, or it has been changed since.\n"
                   "Move it, or choose another --out. Your own marks and comments go in "
                   "adjustments.csv.");
}

}  // namespace

std::string joint_fingerprint(const Strings& parts) {
  std::string each;
  for (const std::string& part : parts) each += fingerprint(part);
  return fingerprint(each);
}

std::string fingerprint(const Submission& submission) { return fingerprint(line_of(submission)); }

Ledger::Ledger(fs::path file) : file_(std::move(file)) {
  if (!fs::exists(fs::symlink_status(file_))) return;
  const std::string text = fs::is_regular_file(file_) ? read_file(file_) : "";
  if (!text.starts_with(ledger_heading)) refuse_to_overwrite(file_);
  for (const std::string& line : lines_of(text)) {
    // A line that was cut short contains nothing.
    auto entry = nlohmann::json::parse(line, nullptr, false);
    if (entry.contains("seed")) options_["--seed"] = entry["seed"].dump();
    if (entry.contains("options")) entry["options"].get_to(options_);
    if (entry.contains("wrote")) written_.insert(entry["wrote"].get<std::string>());
    if (entry.contains("key")) {
      for (auto& mark : entry.at("marks")) mark.emplace("failed", Strings());
      marks_[entry["key"]] = entry["marks"].get<Marks>();
    }
    if (entry.contains("delivery")) {
      const auto delivery = entry["delivery"].get<Delivery>();
      deliveries_[delivery.from.label()] = delivery;
      prints_.insert(delivery.print);
    }
  }
}

void Ledger::append(const std::string& line) {
  if (!fs::exists(file_)) write_file(file_, ledger_heading);
  std::ofstream stream(file_, std::ios::app);
  stream << '\n' << line;
  if (!stream.flush()) throw std::runtime_error("cannot write " + file_.string());
}

void Ledger::set_options(const Files& options) {
  if (options != options_) append(line_of({{"options", options}}));
  options_ = options;
}

void Ledger::keep(const Delivery& delivery) {
  Delivery& kept = deliveries_[delivery.from.label()];
  if (line_of(kept) != line_of(delivery)) append(line_of({{"delivery", delivery}}));
  kept = delivery;
}

void Ledger::add(const std::string& key, const Marks& marks) {
  append(line_of({{"key", key}, {"marks", marks}}));
  marks_[key] = marks;
}

void Ledger::note_written(const std::string& key) {
  if (written_.insert(key).second) append(line_of({{"wrote", key}}));
}

bool Ledger::is_own(const fs::path& output) const {
  return fs::is_regular_file(fs::symlink_status(output)) &&
         written_.contains(joint_fingerprint({output.filename(), read_file(output)}));
}

void Ledger::require_own(const fs::path& output) const {
  const fs::path folder = output.parent_path();
  if (fs::exists(fs::symlink_status(folder)) && !fs::is_directory(folder))
    refuse_to_overwrite(folder);
  if (fs::exists(fs::symlink_status(output)) && !is_own(output)) refuse_to_overwrite(output);
}

void Ledger::write(const fs::path& output, const std::string& bytes) {
  require_own(output);
  note_written(joint_fingerprint({output.filename(), bytes}));
  write_file(output, bytes);
}

void Ledger::write_folder(const fs::path& folder, const Files& files) {
  for (const auto& [name, bytes] : files) require_own(folder / name);
  for (const fs::path& name : files_under(folder)) {
    if (files.contains(name) || !is_own(folder / name)) continue;
    fs::remove(folder / name);
    if (name.has_parent_path() && fs::is_empty(folder / name.parent_path()))
      fs::remove(folder / name.parent_path());
  }
  for (const auto& [name, bytes] : files) write(folder / name, bytes);
}

}  // namespace tutor
