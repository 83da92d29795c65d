// ./gradus gradescope: the zip of an autograder, and the marking that it does once it is there.
// The format is at https://gradescope-autograders.readthedocs.io/en/latest/specs/
#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <random>

#include "copies.hpp"
#include "grading/submission.hpp"
#include "handout/handout.hpp"
#include "handout/private.hpp"
#include "marking/marker.hpp"
#include "marking/suspicion.hpp"
#include "status.hpp"

namespace tutor {
namespace {

int write_results(const Marks& marks, const std::string& held, const fs::path& file) {
  nlohmann::json tests = nlohmann::json::array();
  bool full = held.empty();
  for (const Mark& mark : marks) {
    full = full && mark.score >= mark.points;
    // As "text", whatever a student's code has printed cannot become HTML.
    tests.push_back({{"name", mark.exercise},
                     {"score", mark.score},
                     {"max_score", mark.points},
                     {"output", mark.feedback},
                     {"output_format", "text"}});
    fmt::print("{}: {:g} of {}\n", mark.exercise, mark.score, mark.points);
  }
  nlohmann::json results = {{"tests", tests}};
  if (!held.empty()) {
    results.update(
        {{"score", 0},
         {"output", "The mark is held for your teacher, because " + held +
                        ". Take that out and submit again, or tell them why you need it."},
         {"output_format", "text"}});
  }
  write_file(file, results.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  return full ? exit_done : exit_failed;
}

// Earlier results may be replaced, and so may those that run_autograder leaves in case we fail.
bool may_hold_results(const fs::path& file) {
  if (!fs::exists(fs::symlink_status(file))) return true;
  if (!fs::is_regular_file(fs::symlink_status(file))) return false;
  auto results = nlohmann::json::parse(read_file(file), nullptr, false);
  if (!results.is_object()) return false;
  const bool has_marks = results.contains("/tests/0/max_score"_json_pointer) ||
                         (results.contains("score") && results.contains("output"));
  for (const char* key : {"tests", "score", "output", "output_format"}) results.erase(key);
  return has_marks && results.empty();
}

int mark_submission(const Course& course, const Assignment& assignment, std::int64_t seed,
                    const fs::path& folder, const fs::path& out) {
  if (!fs::is_directory(folder)) throw UsageError("there is no folder " + folder.string());
  if (out.extension() != ".json") throw UsageError("with --mark, --out names a .json file");
  if (!may_hold_results(out)) {
    throw UsageError(out.string() + " exists, and holds no earlier results. Name another file.");
  }
  const Sandbox sandbox(assignment, geteuid() == 0 ? Isolation::users : Isolation::none);
  const Submission submission =
      find_submission(assignment, Unpacker(course, sandbox), files_in_folder(folder));
  const Marker marker(assignment, seed,
                      [&](Command command) { return sandbox.confined(std::move(command)); });
  return write_results(marker.mark(submission), reason_to_hold(assignment, submission.sources),
                       out);
}

void pack_autograder(const Assignment& assignment, std::int64_t seed, const fs::path& archive) {
  const Course& course = assignment.course;
  const TemporaryFolder folder;
  copy_course(course, chapters_behind(assignment), folder.path() / "course");
  for (const char* script : {"setup.sh", "run_autograder"}) {
    fs::copy(course.root / "src/tutor/handout/autograder" / script, folder.path());
    fs::permissions(folder.path() / script, fs::perms{0755});
  }
  // What setup.sh marks.
  for (const auto& [path, starter] : assignment.starters)
    write_file(folder.path() / "solution" / path, read_file(course.root / path));
  if (assignment.empty)
    stages::write_answer_up_to(course, assignment.chapters.back().name,
                               folder.path() / "solution/mine");
  // The copy lacks other chapters, whose names the teacher's own file may have.
  Strings dropped;
  Strings points;
  for (const Exercise& exercise : assignment.exercises)
    points.push_back(fmt::format("{}: {}", exercise.name, exercise.points));
  for (const Exercise& exercise :
       load_assignment(course, assignment.name(), assignment.empty).exercises) {
    if (!contains(" " + join(points, " "), " " + exercise.name + ":"))
      dropped.push_back(exercise.name);
  }
  write_file(folder.path() / "private" / shape_file,
             fmt::format("drop: [{}]\npoints: {{{}}}\n", join(dropped, ", "), join(points, ", ")));
  write_file(folder.path() / "settings",
             fmt::format("set -- gradescope {} --seed {}{}\n", assignment.name(), seed,
                         assignment.empty ? " --empty" : ""));
  zip_folder(course, folder.path(), archive, "gradescope");
}

}  // namespace

int gradescope_command(const Course& course, const Arguments& arguments) {
  const fs::path out = arguments.text("--out");
  const std::int64_t seed =
      arguments.integer("--seed", std::random_device()(), 0, 999'999'999'999'999);
  const Assignment assignment = chosen_assignment(course, arguments, Hidden::included);
  if (arguments.has("--mark"))
    return mark_submission(course, assignment, seed, arguments.text("--mark"), out);
  pack_autograder(assignment, seed, out);
  fmt::print(
      "Upload {} as the autograder of an assignment worth {} points.\n"
      "It holds the solutions, so keep it from students. To repeat a mark, grade with --seed {}.\n",
      out.string(), assignment.points(), seed);
  return exit_done;
}

}  // namespace tutor
