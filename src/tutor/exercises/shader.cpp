#include "exercises/shader.hpp"

#include <fmt/format.h>

#include <regex>

namespace tutor {
namespace {

// The first todo() that the shader still has, with its place.
std::string call_of_todo(const fs::path& source) {
  static const std::regex hole(R"(todo\(("[\w-]{1,99}")\);)");
  const Strings lines = lines_of(read_file(source));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string line = trimmed(lines[i]);
    std::smatch found;
    if (!std::regex_search(line, found, hole, std::regex_constants::match_continuous)) continue;
    return fmt::format("todo({}, \"{}\", {});", found.str(1), source.filename().string(), i + 1);
  }
  return "";
}

// "ERROR: file:7: 'x' : undeclared identifier" as "file:7: error: 'x' : undeclared identifier".
Outcome reworded(Outcome outcome) {
  static const std::regex error(R"(^ERROR: (.{1,500}?:\d+): )");
  for (std::string& line : outcome.lines) line = std::regex_replace(line, error, "$1: error: ");
  std::erase_if(outcome.lines, [](const std::string& line) {
    return contains_any(line, {"compilation terminated", "No code generated", "Missing entry"});
  });
  return outcome;
}

}  // namespace

Outcome compile_shader(const Course& course, const Compiler& compiler, const fs::path& source,
                       const fs::path& object) {
  const std::string name = source.stem();
  const fs::path folder = object.parent_path();
  const fs::path words = folder / (name + ".words");
  const std::string hole = call_of_todo(source);
  if (!hole.empty()) {
    write_file(words, "0\n");
  } else {
    Strings command = {"glslangValidator", "--quiet", "--target-env", "vulkan1.1", "-x", source};
    for (const std::string& flag : compiler.command()) {
      if (flag.starts_with("-I")) command.push_back(flag);
    }
    append(command, {"-o", words});
    fs::remove(words);
    if (const Outcome outcome = compiler.run(command, folder); !outcome.ok()) {
      return reworded(outcome);
    }
  }
  const std::string frame = read_file(course.root / "src/cmake/shader.cpp.in");
  write_file(folder / (name + ".comp.cpp"),
             replaced(replaced(frame, "@name@", name), "@hole@", hole));
  return compiler.compile(folder / (name + ".comp.cpp"), object, "");
}

}  // namespace tutor
