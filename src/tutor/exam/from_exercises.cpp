// Bugs to find and code to write, made from an exercise's solution and its typical mistakes.
#include <fmt/format.h>

#include <algorithm>

#include "exam/contract.hpp"
#include "exam/problem.hpp"
#include "exercises/shader.hpp"
#include "exercises/source.hpp"
#include "exercises/yaml.hpp"

namespace tutor::exam {
namespace {

constexpr std::size_t longest_listing = 20;
constexpr std::size_t longest_given = 26;
constexpr std::size_t longest_mend = 2;
constexpr std::size_t longest_code = 9;

// A function, cut at the comments that mark its region.
struct Function {
  Strings before{};
  Strings task{};
  Strings region{};
  Strings after{};
  int regions = 0;
};

Function cut_at_region(const Excerpt& definition) {
  Function function;
  Strings* part = &function.before;
  for (const std::string& line : definition.code) {
    const std::string bare = trimmed(line);
    if (bare.starts_with("// EXERCISE: ") || bare.starts_with("// |")) {
      function.task.push_back(trimmed(bare.substr(bare[3] == '|' ? 4 : 13)));
      function.regions += bare[3] == '|' ? 0 : 1;
      part = &function.region;
    } else if (bare == "// END EXERCISE") {
      part = &function.after;
    } else {
      part->push_back(line);
    }
  }
  return function;
}

// The whole message of the test that reports the mistake.
Strings message_with(const fs::path& tests, const std::string& part) {
  for (const fs::path& file : files_under(tests)) {
    const std::string text = read_file(tests / file);
    if (!contains(text, part.substr(0, 8))) continue;
    std::string message;
    for (const std::string& token : tokens_of(text)) {
      if (token[0] == '"') {
        message += token.substr(1, token.size() - 2);
      } else if (contains(message, part) && message.size() > 25 && !contains(message, "{}")) {
        message.erase(0, message.find_first_not_of(".,;: "));
        return {replaced(replaced(message, "\\n", " "), "\\", "")};
      } else {
        message.clear();
      }
    }
  }
  return {};
}

// The function's lines with the mistake made, or none unless all of its edits fall there.
Strings mistaken(const Strings& lines, const std::string& file, const Mistake& mistake) {
  std::string text = join(lines, "\n") + "\n";
  for (const Edit& edit : mistake.edits) {
    if (edit.file != file || !contains(text, edit.replace)) return {};
    text = replaced(text, edit.replace, edit.with);
  }
  return without_comments(lines_of(text));
}

// Those in `code` that the student would have to know by heart.
Strings names_not_in(const Strings& shown, const Strings& code) {
  const Strings known = names_in(shown);
  Strings names = names_in(code);
  std::erase_if(names, [&](const std::string& name) { return is_one_of(name, known); });
  return names;
}

// False unless a small change in one place mends it, with names that are on the paper.
bool plant_bug(Problem& problem, const Strings& right, const Strings& wrong) {
  const auto same = [](const auto& a, const auto& b) { return trimmed(a) == trimmed(b); };
  const auto [bad, good] =
      std::mismatch(wrong.begin(), wrong.end(), right.begin(), right.end(), same);
  const auto [bad_end, good_end] = std::mismatch(wrong.rbegin(), std::make_reverse_iterator(bad),
                                                 right.rbegin(), std::reverse_iterator(good), same);
  const std::size_t first = bad - wrong.begin() + 1;
  const std::size_t count = bad_end.base() - bad;
  problem.kind = Kind::bug;
  problem.listing = wrong;
  problem.answer.assign(good, good_end.base());
  problem.size = tokens_of(join(right, "\n")).size();
  problem.place = count == 0   ? fmt::format("Something is missing after line {}", first - 1)
                  : count == 1 ? fmt::format("Line {}", first)
                               : fmt::format("Lines {} and {}", first, first + 1);
  const std::string words = replaced(replaced(problem.text(), "//", ""), "'", " ");
  // Some mistakes keep a name in use in a way that nobody would, and that points at the line.
  const bool is_contrived =
      contains_any(join({bad, bad_end.base()}, " "), {" 0 * ", "(0 * ", "{0 * ", "void("});
  return wrong != right && wrong.size() <= longest_listing && count <= longest_mend &&
         problem.answer.size() <= longest_mend && !is_contrived &&
         names_not_in({words}, problem.answer).empty();
}

// What the code calls, or takes from elsewhere, apart from the methods of a std::vector.
Strings names_to_offer(const Strings& code, const Problem& problem) {
  const std::string spaced = " " + join(tokens_of(join(code, "\n")), " ");
  Strings shown = problem.given;
  append(shown, problem.listing);
  Strings names = names_not_in(shown, code);
  std::erase_if(names, [&](const std::string& name) {
    const std::string made = " " + name + " (";
    const bool is_local =
        !contains(spaced, "- >" + made) &&
        contains_any(spaced, {" " + name + " = ", "& " + name + " ",
                              " " + name + " ] =", " > " + name + " ;", "> " + name + " {",
                              " >" + made, "Shape" + made, "Strides" + made, "Ints" + made});
    const bool is_foreign = contains_any(spaced, {made, ". " + name + " "}) || contains(name, "_");
    return is_local || !is_foreign || contains(problem.text(), name + "(") ||
           is_one_of(name,
                     {"Ints", "back", "begin", "end", "front", "insert", "push_back", "size"});
  });
  std::sort(names.begin(), names.end());
  return names;
}

// False unless the region is a few lines that need little of the library by heart.
bool leave_gap(Problem& problem, const Function& function) {
  const Strings code = without_comments(function.region);
  problem.listing = function.before;
  problem.listing.emplace_back();
  append(problem.listing, function.after);
  problem.answer = function.region;
  problem.names = names_to_offer(code, problem);
  problem.size = tokens_of(join(code, "\n")).size();
  return function.regions == 1 && code.size() <= longest_code && problem.names.size() <= 4 &&
         problem.size >= 35 && problem.size <= 130 &&
         problem.listing.size() + code.size() <= longest_listing;
}

}  // namespace

Problems problems_from(const Course& course, const Exercise& exercise) {
  const fs::path chapter = course.root / "chapters" / exercise.chapter;
  Strings left_out;
  read_yaml(course.root / "src/tutor/exam/left_out.yaml",
            [&](const YAML::Node& lists) { left_out = texts_at(lists, exercise.name); });
  Problems problems;
  for (const std::string& file : exercise.files) {
    const std::string source = read_source(chapter / file);
    const Excerpts definitions = definitions_in(source);
    const Excerpts declared = declarations_for(chapter, source);
    for (const Excerpt& definition : definitions) {
      const Function function = cut_at_region(definition);
      if (function.regions == 0 || definition.names().empty()) continue;
      const std::string name = definition.names()[0];
      if (is_one_of(name, left_out)) continue;
      Problem frame{Kind::code, exercise.chapter, exercise.name, exercise.title, exercise.task};
      frame.task = "`" + name + "`: " + join(function.task, " ");
      if (contains_any(frame.task, {" above.", " above,", ": The same"})) continue;
      // It covers what our code uses, and what the mistaken code does.
      const auto add_contract = [&](Problem& problem, const Strings& wrong) {
        Excerpt both = definition;
        append(both.code, wrong);
        problem.given = contract_of(both, definitions, declared, is_shader(file));
        // A helper of the solution's own is known to no student.
        return problem.given.size() <= longest_given && !contains(problem.text(), "EXERCISE");
      };

      Strings lines = definition.code;
      std::erase_if(lines, [](auto& line) { return contains_any(line, {"EXERCISE", "// |"}); });
      Problem to_write = frame;
      for (const Mistake& mistake : exercise.mistakes) {
        const Strings wrong = mistaken(lines, file, mistake);
        if (wrong.empty()) continue;
        to_write.remarks.push_back(mistake.what);
        Problem bug = frame;
        if (is_one_of(mistake.what, left_out) || !add_contract(bug, wrong)) continue;
        if (!plant_bug(bug, without_comments(lines), wrong)) continue;
        bug.why = mistake.what;
        bug.remarks = message_with(chapter / "tests", mistake.says);
        problems.push_back(bug);
      }
      if (add_contract(to_write, {}) && leave_gap(to_write, function)) problems.push_back(to_write);
    }
  }
  return problems;
}

}  // namespace tutor::exam
