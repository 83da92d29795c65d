#include "grading/likeness.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "exercises/starter.hpp"
#include "stages/step.hpp"

namespace tutor {
namespace {

// The tokens, with every name made the same.
Strings outline_of(const Files& files) {
  static const Strings keywords = {"if",     "else",  "for",      "while", "do",
                                   "return", "break", "continue", "throw", "switch"};
  std::vector<Strings> each;
  for (const auto& [path, text] : files) {
    Strings lines = lines_of(text);
    std::erase_if(lines, [](const std::string& line) { return trimmed(line).starts_with('#'); });
    for (std::string& token : each.emplace_back(tokens_of(join(lines, "\n")))) {
      const bool is_name =
          std::isalpha(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_';
      if (token[0] == '"' || (is_name && !is_one_of(token, keywords))) token = "_";
    }
  }
  std::sort(each.begin(), each.end());  // since files have names too
  Strings all;
  for (const Strings& tokens : each) append(all, tokens);
  return all;
}

// For each piece of work, the first paper of those who handed it in.
std::vector<std::size_t> authors(const Papers& papers) {
  std::set<const Delivery*> seen = {nullptr};
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < papers.size(); ++i) {
    if (papers[i].work == papers[i].own && seen.insert(papers[i].work).second) found.push_back(i);
  }
  return found;
}

// Compares the files in `ours`, or on the empty-file track all that there are.
void compare(const Results& results, const std::string& name, const Files& ours, const Files& given,
             std::vector<Likeness>& found) {
  std::map<Strings, Strings> groups;
  for (const std::size_t i : authors(results.papers)) {
    Files theirs = results.papers[i].work->submission.sources;
    std::erase_if(theirs, [&](auto& file) {
      return !results.assignment.empty && !ours.contains(file.first);
    });
    if (!results.assignment.empty) theirs.insert(given.begin(), given.end());
    groups[outline_of(theirs)].push_back(results.papers[i].student.label());
  }
  const Strings start = outline_of(given);
  const Strings solution = outline_of(ours);
  for (const auto& [outline, students] : groups) {
    if (outline.size() <= start.size() && (outline == start || outline.empty())) continue;
    if (outline != solution && students.size() < 2) continue;
    found.push_back({name, outline.size() - std::min(start.size(), outline.size()),
                     outline == solution, students});
  }
}

// Our answer up to the chapter of that name, or up to just before the one of that number.
Files answer_to(const Assignment& assignment, const std::string& end) {
  const TemporaryFolder folder;
  stages::write_answer_up_to(assignment.course, end, folder.path());
  Files files;
  for (const fs::path& file : files_under(folder.path()))
    files[file] = read_file(folder.path() / file);
  return files;
}

// What a student may begin with.
Files given_files(const Assignment& assignment) {
  return assignment.empty ? answer_to(assignment, assignment.chapters.front().number())
                          : assignment.starters;
}

}  // namespace

std::vector<Likeness> find_likenesses(const Results& results) {
  const Assignment& assignment = results.assignment;
  std::vector<Likeness> found;
  if (assignment.empty) {
    compare(results, "mine/", answer_to(assignment, assignment.chapters.back().name),
            given_files(assignment), found);
  }
  for (const Exercise& exercise : assignment.exercises) {
    if (assignment.empty || !exercise.bugs.empty()) continue;  // a program is mended in one way
    Files ours;
    Files given;
    for (const std::string& file : exercise.files) {
      ours[exercise.path_of(file)] = solution_text(assignment.course, exercise, file);
      given[exercise.path_of(file)] = assignment.starters.at(exercise.path_of(file));
    }
    compare(results, exercise.name, ours, given, found);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](auto& a, auto& b) { return a.tokens > b.tokens; });
  return found;
}

Files files_to_compare(const Results& results) {
  Files files;
  const auto add = [&](const std::string& folder, const Files& texts) {
    for (const auto& [path, text] : texts) {
      std::string name = replaced(folder + fs::path(path).filename().string(), " ", "_");
      while (!files.emplace(name, text).second) name.insert(name.rfind('/') + 1, "_");
    }
  };
  add("starter/", given_files(results.assignment));
  const Strings names = results.file_names();
  for (const std::size_t i : authors(results.papers)) {
    add("students/" + names[i] + "/", results.papers[i].work->submission.sources);
  }
  return files;
}

}  // namespace tutor
