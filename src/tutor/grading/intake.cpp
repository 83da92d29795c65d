#include "grading/intake.hpp"

#include <algorithm>

#include "grading/papers.hpp"

namespace tutor {
namespace {

// A folder or a zip that the teacher has named, and not a platform.
bool is_plain(const Delivery& delivery) {
  return delivery.from.id.empty() && delivery.reply.empty() && delivery.team.empty();
}

// The one student from a platform whom this name means, if there is one.
const Delivery* known_as(const std::string& name, const Intake& intake) {
  const Delivery* found = nullptr;
  for (const auto& [label, kept] : intake.deliveries) {
    if (!kept.team.empty() || !answers_to(kept.from, name)) continue;
    if (found != nullptr) return nullptr;
    found = &kept;
  }
  return found != nullptr && !is_plain(*found) ? found : nullptr;
}

// Sending one forgotten file loses none of the others. Returns whether any was missing.
bool fill_gaps(Submission& later, const Submission& earlier, const Assignment& assignment) {
  const auto is_missing = [&](const auto& starter) {
    const std::string& path = starter.first;
    return earlier.sources.contains(path) && !later.sources.contains(path) &&
           !later.problems.contains(path);
  };
  if (std::none_of(assignment.starters.begin(), assignment.starters.end(), is_missing))
    return false;
  for (const auto& file : earlier.sources) {
    if (!later.problems.contains(file.first)) later.sources.insert(file);
  }
  return true;
}

}  // namespace

Intake take_in(std::vector<Delivery> found, const Ledger& ledger, const Assignment& assignment,
               const Gradebook* gradebook, const std::string& only) {
  Intake intake{ledger.deliveries()};
  std::int64_t arrival = 1;
  for (auto& [label, kept] : intake.deliveries) {
    arrival = std::max(arrival, kept.arrival + 1);
    if (gradebook != nullptr) gradebook->complete(kept);
  }
  for (Delivery& delivery : found) {
    const bool plain = is_plain(delivery);
    delivery.arrival = arrival;
    delivery.print =
        joint_fingerprint({delivery.from.label(), delivery.reply, std::to_string(delivery.time),
                           fingerprint(delivery.submission)});
    if (const Delivery* known = plain ? known_as(delivery.from.name, intake) : nullptr) {
      delivery.from = known->from;
      delivery.reply = known->reply;
    }
    if (gradebook != nullptr) gradebook->complete(delivery);
    const std::string label = delivery.from.label();
    const auto [place, is_first] = intake.deliveries.try_emplace(label, delivery);
    Delivery& kept = place->second;
    if (!is_first && kept.print == delivery.print) continue;
    if (!is_first && answers_to(kept.from, only)) {
      kept = delivery;
    } else if (!is_first && (ledger.has_seen(delivery.print) || !replaces(delivery, kept))) {
      intake.passed_over.push_back(label);
    } else {
      if (fill_gaps(delivery.submission, kept.submission, assignment))
        intake.completed.push_back(label);
      if (plain && delivery.time == 0 && arrival > 1) {  // it is at least as late as the last
        intake.undated.push_back(label);
        delivery.time = kept.time;
        delivery.flagged_late = kept.flagged_late;
      }
      kept = delivery;
    }
  }
  return intake;
}

}  // namespace tutor
