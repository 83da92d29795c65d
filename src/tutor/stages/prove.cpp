// A stage is sound if an empty file fails each step for want of a name, our answer passes, and each
// typical mistake fails its step with a message that points at the cause.
#include <fmt/format.h>

#include "exercises/starter.hpp"
#include "parallel.hpp"
#include "stages/judge.hpp"
#include "stages/stages.hpp"

namespace tutor::stages {
namespace {

struct Claim {
  std::string what;
  Steps answered;  // the library is our answer to these
  std::vector<Edit> edits;
  Steps judged;
  std::string says;  // part of the report, or nothing if it must pass
  std::string found{};
};

std::string objection_to(const Claim& claim, const Judge& judge) {
  const TemporaryFolder folder;
  const fs::path mine = folder.path() / "mine";
  write_answer(claim.answered, mine);
  for (const Edit& edit : claim.edits) {
    write_file(mine / edit.file,
               edited(read_file(mine / edit.file), claim.what, edit.file, {edit}));
  }
  const Verdict verdict = judge.judge(mine, claim.judged, folder.path());
  if (claim.says.empty()) return verdict.report();
  if (verdict.passed()) return "No test catches it.\n";
  if (verdict.obstacle.empty() && contains(verdict.report(), claim.says)) return "";
  return fmt::format("The first failure does not say '{}':\n{}", claim.says, verdict.report());
}

bool prove_stage(const Course& course, const Judge& judge, const Steps& all, const Steps& stage) {
  const std::string& chapter = stage.front().chapter;
  const Steps before = those(all, [&](const Step& step) { return step.chapter < chapter; });
  const Steps so_far = those(all, [&](const Step& step) { return step.chapter <= chapter; });
  const std::string brief = read_file(course.root / stage.front().brief());
  std::vector<Claim> claims = {
      {"the empty file", {}, {}, stage, "is missing"},
      {"the stage before", before, {}, {stage.front()}, stage.front().adds.at(0)},
      {"our answer", so_far, {}, stage, ""}};
  std::string report;
  for (const Step& step : stage) {
    if (step.hints.size() < 2) report += step.name + " has fewer than two hints\n";
    for (const std::string& signature : step.adds) {
      if (!contains(brief, signature + ";")) report += "the brief lacks " + signature + "\n";
    }
    for (const Mistake& mistake : step.mistakes) {
      claims.push_back({step.name + ", the mistake '" + mistake.what + "'",
                        so_far,
                        mistake.edits,
                        {step},
                        mistake.says});
    }
  }
  const std::size_t mistakes = claims.size() - 3;
  if (mistakes < 4) report += "it has fewer than four typical mistakes\n";
  in_parallel(claims.size(),
              [&](std::size_t i) { claims[i].found = objection_to(claims[i], judge); });
  for (const Claim& claim : claims) {
    if (!claim.found.empty()) report += fmt::format("{}:\n{}\n", claim.what, claim.found);
  }
  fmt::print("{:<4}  {:<20} {} steps, {} typical mistakes\n{}", report.empty() ? "ok" : "FAIL",
             "stage " + stage.front().stage(), stage.size(), mistakes, report);
  return report.empty();
}

}  // namespace

bool prove_stages(const Course& course, const Chapters& chapters) {
  const Steps all = load_steps(course);
  std::optional<Judge> judge;
  bool sound = true;
  for (const Chapter& chapter : chapters) {
    const Steps stage = those(all, [&](const Step& step) { return step.chapter == chapter.name; });
    if (stage.empty()) continue;
    if (!judge) judge.emplace(course);
    sound = prove_stage(course, *judge, all, stage) && sound;
  }
  return sound;
}

}  // namespace tutor::stages
