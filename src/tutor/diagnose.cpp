#include "diagnose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace tutor {
namespace {

namespace fs = std::filesystem;

// As GNU ld, lld and Apple's linker put it.
bool is_link_error(const std::string& line) {
  return contains_any(line, {"undefined reference", "undefined symbol", "referenced from"});
}

bool is_error(const std::string& line) {
  return is_link_error(line) || contains_any(line, {"error:", "CMake Error"});
}

bool is_from_build_tool(const std::string& line) {
  return line.starts_with('[') || line.starts_with("ninja:") || contains(line, "]: ***");
}

// What stands between `opening` and `closing`, in the first line that has the former.
std::string text_after(const Strings& output, const std::string& opening, const char* closing) {
  for (const std::string& line : output) {
    if (!contains(line, opening)) continue;
    const std::size_t start = line.find(opening) + opening.size();
    return line.substr(start, line.find_first_of(closing, start) - start);
  }
  return "";
}

// A method that a class declares and a later chapter defines.
struct Shorthand {
  std::string method;
  std::string symbol;  // how the linker's name for it begins: "gradus::Tensor::sum"
  std::string chapter;
};

// The word before the first `mark`: "sum" in "Tensor sum(Axes axes) const;".
std::string word_before(const std::string& line, char mark) {
  const std::string head = line.substr(0, line.find(mark));
  return head.substr(head.find_last_of(" &*") + 1);
}

// A block of shorthands runs from "// Defined in 06-reductions." to the next blank line.
void read_shorthands(const fs::path& header, std::vector<Shorthand>& shorthands) {
  const std::string label = "// Defined in ";
  std::ifstream stream(header);
  std::string owner;
  std::string chapter;
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("class ") && contains(line, "{")) {
      const std::size_t start = line.find(' ') + 1;
      owner = line.substr(start, line.find(' ', start) - start);
    } else if (contains(line, label)) {
      const std::size_t start = line.find(label) + label.size();
      chapter = line.substr(start, line.find_first_of(".,: ", start) - start);
    } else if (line.empty()) {
      chapter.clear();
    } else if (!chapter.empty() && line.find('(') < line.find("//")) {
      const std::string method = word_before(line, '(');
      shorthands.push_back({method, fmt::format("gradus::{}::{}", owner, method), chapter});
    }
  }
}

std::vector<Shorthand> all_shorthands(const Course& course) {
  std::vector<Shorthand> shorthands;
  for (const Chapter& chapter : course.chapters) {
    const fs::path folder = course.root / "chapters" / chapter.name / "gradus";
    if (!fs::is_directory(folder)) continue;
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.path().extension() == ".hpp") read_shorthands(entry.path(), shorthands);
    }
  }
  return shorthands;
}

// The chapter whose tests or demo failed to link, if any.
const Chapter* failed_chapter(const Course& course, const Strings& output) {
  for (const std::string& line : output) {
    if (!contains_any(line, {"FAILED: ", "]: ***"})) continue;
    for (const Chapter& chapter : course.chapters) {
      if (contains_any(line, {"bin/test-" + chapter.name, "bin/" + chapter.demo()}))
        return &chapter;
    }
  }
  return nullptr;
}

}  // namespace

std::string first_error(const Strings& output) {
  constexpr std::ptrdiff_t shown = 10;
  const auto first = std::find_if(output.begin(), output.end(), is_error);
  if (first == output.end()) {
    return excerpt(Strings(output.end() - std::min(shown, std::ssize(output)), output.end()),
                   shown);
  }
  const auto last = std::find_if(first + 1, output.end(), [](const std::string& line) {
    return is_error(line) || is_from_build_tool(line);
  });
  return excerpt(Strings(first, last), shown);
}

std::string undefined_name(const Strings& output) {
  std::string name = text_after(output, "undefined reference to `", "'");  // GNU ld
  if (name.empty()) name = text_after(output, "undefined symbol: ", "");   // lld
  if (name.empty() && is_link_error(join(output, ""))) name = text_after(output, "  \"", "\"");
  return name;
}

std::string first_error_in(const fs::path& theirs, const Strings& output) {
  if (const std::string name = undefined_name(output); !name.empty()) {
    const std::string what = replaced("`" + name + "`", "`vtable for ", "A virtual function of `");
    return "  " + what + " is declared, but not defined.\n";
  }
  if (const std::string name = text_after(output, "multiple definition of `", "'"); !name.empty()) {
    return "  `" + name + "` is defined in two files. If that is in a header, mark it inline.\n";
  }
  const std::string error = first_error(output);
  const std::string headline = error.substr(0, error.find('\n'));
  // A deleted function's comment says what to write. The compiler quotes it, among much else.
  const std::string advice = text_after(output, "= delete;  // ", "");
  if (contains(headline, "deleted function") && !advice.empty()) {
    const Strings lines = lines_of(error);
    return fmt::format("{}: error: {}\n{}\n", headline.substr(0, headline.find(": error")), advice,
                       lines.size() > 1 ? lines[1] : "");
  }
  for (const std::string& line : output) {
    if (trimmed(headline).starts_with(theirs.string())) break;
    const bool leads_there = contains_any(line, {"required from here", "requested here"});
    if (!leads_there || !line.starts_with(theirs.string())) continue;
    return "  " + line.substr(0, line.find(": ")) + ": this line leads to an error:\n" + error;
  }
  return error;
}

std::string explain_early_calls(const Course& course, const Strings& output) {
  const Chapter* caller = failed_chapter(course, output);
  return caller == nullptr ? "" : explain_early_calls(course, *caller, output);
}

std::string explain_early_calls(const Course& course, const Chapter& caller,
                                const Strings& output) {
  std::string explanation;
  for (const Shorthand& shorthand : all_shorthands(course)) {
    const bool missed = std::any_of(output.begin(), output.end(), [&](const std::string& line) {
      return is_link_error(line) &&
             contains_any(line, {shorthand.symbol + "(", shorthand.symbol + "[abi:"});
    });
    if (!missed || builds_on(course, caller, shorthand.chapter)) continue;
    const std::string sentence =
        fmt::format("{} arrives in chapter {}, and {} does not require {}.\n", shorthand.method,
                    shorthand.chapter.substr(0, 2), caller.name, shorthand.chapter);
    if (!contains("\n" + explanation, "\n" + sentence)) explanation += sentence;
  }
  return explanation;
}

}  // namespace tutor
