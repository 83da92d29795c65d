#include "learner/record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "learner/given.hpp"
#include "status.hpp"

namespace tutor::learner {

const TestReport* Finding::first_failure() const {
  const TestReport* hole = nullptr;
  for (const TestReport& test : tests) {
    if (test.failure.empty()) continue;
    if (test.hole.empty()) return &test;
    if (hole == nullptr) hole = &test;
  }
  return hole;
}

Record::Record(const Course& course) : course_(course), workspace_(open_workspace(course)) {
  for (const Chapter& chapter : course.chapters) {
    if (!workspace_.counts(chapter.name)) continue;
    for (const Exercise& exercise : load_exercises(course, chapter)) exercises_.push_back(exercise);
  }
}

Exercises Record::exercises_of(const std::string& chapter) const {
  Exercises found = exercises_;
  std::erase_if(found, [&](const Exercise& exercise) { return exercise.chapter != chapter; });
  return found;
}

Exercises Record::named(const std::string& name) const {
  const fs::path path = fs::weakly_canonical(fs::current_path() / name);
  Exercises by_file;
  for (const Exercise& exercise : exercises_) {
    if (is_one_of(name, {exercise.name, exercise.id()})) return {exercise};
    for (const std::string& file : exercise.files) {
      if (path == workspace_.root / exercise.path_of(file)) return {exercise};
      if (name == fs::path(file).filename() || name == fs::path(file).stem()) by_file = {exercise};
    }
  }
  Chapters chapters;
  try {
    chapters = select_chapters(course_, name);
  } catch (const UsageError&) {
    if (!by_file.empty()) return by_file;
    if (contains(name, "..") && !contains(name, "/")) throw;
    Strings names;
    const Chapter& current = current_chapter();
    for (const Exercise& exercise : exercises_of(current.name)) names.push_back(exercise.name);
    throw UsageError("you have no exercise or chapter '" + name + "'. Those of " + current.name +
                     " are " + join(names, ", ") + ".");
  }
  Exercises found;
  for (const Chapter& chapter : chapters) {
    for (const Exercise& exercise : exercises_of(chapter.name)) found.push_back(exercise);
  }
  if (!found.empty()) return found;
  const Chapter& last = chapters.back();
  throw UsageError(last.name + (workspace_.counts(last.name) ? " has no exercises."
                                                             : " comes solved in this workspace."));
}

Files Record::work_of(const Exercise& exercise) const {
  Files work;
  for (const std::string& path : exercise.paths()) {
    std::vector<fs::path> sources = helpers_of(workspace_.root / path);
    sources.push_back(workspace_.root / path);
    for (const fs::path& source : sources) {
      if (!fs::is_regular_file(source)) continue;
      work[source.lexically_relative(workspace_.root)] = read_file(source);
    }
  }
  return work;
}

bool Record::is_begun(const Exercise& exercise) const {
  return std::any_of(exercise.files.begin(), exercise.files.end(), [&](const std::string& file) {
    return fingerprint_of(workspace_.root / exercise.path_of(file)) !=
           fingerprint(starter_in(course_, workspace_, exercise, file));
  });
}

bool Record::is_to_mend(const Exercise& exercise) const {
  return std::none_of(exercise.files.begin(), exercise.files.end(), [&](const std::string& file) {
    return contains(starter_in(course_, workspace_, exercise, file), "todo(");
  });
}

void Record::note_borrowing(const Exercise& exercise, bool borrows) const {
  const fs::path file = workspace_.own("progress") / (exercise.name + ".borrows");
  borrows ? write_file(file, "") : (void)fs::remove(file);
}

Exercises Record::tried_with(const Exercise& exercise) const {
  const bool borrows = fs::exists(workspace_.own("progress") / (exercise.name + ".borrows"));
  if (!is_handout() && !borrows) return {exercise};
  const Chapter& chapter = find_chapter(course_, exercise.chapter);
  Exercises found = is_handout() ? exercises_ : exercises_of(chapter.name);
  std::erase_if(found, [&](const Exercise& other) {
    return other.name != exercise.name &&
           !(builds_on(course_, chapter, other.chapter) && is_begun(other));
  });
  return found;
}

Exercises Record::needed_by(const Exercise& exercise) const {
  Exercises found = is_handout() ? exercises_ : Exercises();
  std::erase_if(found,
                [&](const Exercise& other) { return !is_one_of(other.name, exercise.needs); });
  return found;
}

Finding Record::or_waiting(const Exercise& exercise, const Finding& finding) const {
  const TestReport* first = finding.first_failure();
  const auto is_own = [&](const TestReport& test) { return test.hole == exercise.name; };
  if (first == nullptr || first->hole.empty() ||
      std::any_of(finding.tests.begin(), finding.tests.end(), is_own)) {
    return finding;
  }
  return {State::waiting, "waiting for " + first->hole};
}

Finding Record::finding(const Exercise& exercise) const {
  for (const std::string& path : exercise.paths()) {
    if (fs::is_regular_file(workspace_.root / path)) continue;
    return {State::failing,
            "  " + path + " is missing. To bring it back: ./gradus reset " + path + "\n"};
  }
  if (!is_begun(exercise)) {
    return {State::not_started, is_to_mend(exercise) ? "to mend" : "not started"};
  }
  const std::string outside = is_handout() ? outside_include(work_of(exercise)) : "";
  if (!outside.empty()) return {State::failing, outside};
  for (const Exercise& needed : needed_by(exercise)) {
    const Finding found = finding(needed);
    if (!found.culprit.empty()) return found;  // nothing builds, and that may be this one's fault
    if (found.state != State::done) return {State::waiting, "waiting for " + needed.name};
  }
  return or_waiting(exercise, recall(exercise.name, key(exercise.chapter, tried_with(exercise))));
}

bool Record::is_finished(const std::string& chapter) const {
  const Exercises exercises = exercises_of(chapter);
  return exercises.empty() ||
         (focus(exercises) == nullptr && recall(chapter, "").state == State::done);
}

const Chapter& Record::current_chapter() const {
  if (exercises_.empty()) throw UsageError("this workspace has no exercises");
  const Exercise* last = last_exercise();
  const Chapter* skipped = nullptr;
  for (const Chapter& chapter : course_.chapters) {
    if (is_finished(chapter.name)) continue;
    if (last == nullptr || chapter.name >= last->chapter) return chapter;
    for (const Exercise& exercise : exercises_of(chapter.name)) {
      if (finding(exercise).state == State::unchecked) return chapter;
    }
    if (skipped == nullptr) skipped = &chapter;
  }
  return skipped != nullptr ? *skipped : find_chapter(course_, exercises_.back().chapter);
}

const Exercise* Record::focus(const Exercises& exercises) const {
  const Exercise* first = nullptr;
  for (const Exercise& exercise : exercises) {
    const State state = finding(exercise).state;
    if (state == State::failing || state == State::unchecked) return &exercise;
    if (state != State::done && first == nullptr) first = &exercise;
  }
  return first;
}

std::string Record::last_checked() const {
  const fs::path file = workspace_.own("progress/last-checked");
  return fs::exists(file) ? trimmed(read_file(file)) : "";
}

const Exercise* Record::last_exercise() const {
  const auto last =
      std::find_if(exercises_.begin(), exercises_.end(),
                   [name = last_checked()](const Exercise& other) { return other.name == name; });
  return last == exercises_.end() ? nullptr : &*last;
}

void Record::note_checked(const std::string& name) const {
  write_file(workspace_.own("progress/last-checked"), name + "\n");
}

const std::string& Record::code_of(const std::string& folder) const {
  if (code_.contains(folder)) return code_[folder];
  std::set<std::string> prints;
  for (const char* part : {"gradus", "gradus/simd", "extras/gradus", "practice", "tests"}) {
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(course_.root / folder / part, absent)) {
      if (file.extension().string().ends_with("pp")) prints.insert(fingerprint_of(file));
    }
  }
  return code_[folder] = fingerprint(join({prints.begin(), prints.end()}, ""));
}

std::string Record::key(const std::string& chapter, const Exercises& exercises) const {
  std::string all = code_of("src/support");
  for (const Chapter& other : course_.chapters) {
    if (builds_on(course_, find_chapter(course_, chapter), other.name)) {
      all += code_of("chapters/" + other.name);
    }
  }
  for (const Exercise& exercise : exercises) all += join(exercise.suites, " ");
  return fingerprint(all) + work_in(exercises);
}

std::string Record::work_in(const Exercises& exercises) const {
  std::string all;
  for (const Exercise& exercise : exercises) {
    for (const std::string& path : exercise.paths()) {
      all += fingerprint_of(workspace_.root / path);
      for (const fs::path& helper : helpers_of(workspace_.root / path))
        all += fingerprint_of(helper);
    }
  }
  return fingerprint(all);
}

bool Record::has_passed(const Exercise& exercise) const {
  return recall(exercise.name, work_in(tried_with(exercise))).state == State::done;
}

Finding Record::recall(const std::string& name, const std::string& key) const {
  const fs::path file = workspace_.own("progress") / (name + ".json");
  if (!fs::exists(file)) return {};
  try {
    const auto json = nlohmann::json::parse(read_file(file));
    if (!json.at("key").get<std::string>().ends_with(key)) return {};
    Finding finding{json.at("done") == true ? State::done : State::failing, json.at("obstacle")};
    json.at("culprit").get_to(finding.culprit);
    for (const auto& test : json.at("tests")) {
      finding.tests.push_back({test.at("name"), test.at("failure"), test.value("was_run", true),
                               test.value("hole", "")});
    }
    return finding;
  } catch (const nlohmann::json::exception&) {
    return {};  // a merge may have damaged it, and checking again mends that
  }
}

void Record::remember(const std::string& name, const std::string& key,
                      const Finding& finding) const {
  nlohmann::json json = {{"key", key},
                         {"done", finding.state == State::done},
                         {"obstacle", finding.obstacle},
                         {"culprit", finding.culprit},
                         {"tests", nlohmann::json::array()}};
  for (const TestReport& test : finding.tests) {
    json["tests"].push_back({{"name", test.name},
                             {"failure", test.failure},
                             {"was_run", test.was_run},
                             {"hole", test.hole}});
  }
  write_file(workspace_.own("progress") / (name + ".json"),
             json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace tutor::learner
