#include "learner/program.hpp"

#include <fmt/format.h>

#include "build.hpp"
#include "files.hpp"

namespace tutor::learner {
namespace {

void add_new(Strings& list, const Strings& more) {
  for (const std::string& item : more) {
    if (!is_one_of(item, list)) list.push_back(item);
  }
}

// It goes on through the learner's own headers, which lie beside the file.
void add_headers(const fs::path& file, Strings& headers) {
  for (const std::string& line : lines_of(read_file(file))) {
    const std::size_t start = line.find_first_of("<\"") + 1;
    if (!trimmed(line).starts_with("#") || start == 0) continue;
    const std::string header = line.substr(start, line.find_first_of(">\"", start) - start);
    if (is_one_of(header, headers)) continue;
    headers.push_back(header);
    const fs::path own = file.parent_path() / header;
    if (line[start - 1] == '"' && fs::is_regular_file(own)) add_headers(own, headers);
  }
}

}  // namespace

Ingredients ingredients_of(const Course& course, const fs::path& file, const Chapter& home) {
  Strings headers;
  add_headers(file, headers);
  Ingredients found;
  Chapters owners = {home};
  for (const std::string& header : headers) {
    for (const Chapter& chapter : course.chapters) {
      const bool owns = fs::is_regular_file(course.root / "chapters" / chapter.name / header);
      if (owns || header == "gradus/gradus.hpp") owners.push_back(chapter);
      if (!owns || header.starts_with("gradus/")) continue;
      add_new(header.starts_with("practice/") ? found.with_practice : found.with_demo,
              {chapter.name});
    }
  }
  for (const Chapter& chapter : course.chapters) {
    const auto links_it = [&](const Chapter& owner) {
      return demo_links(course, owner, chapter.name);
    };
    if (std::any_of(owners.begin(), owners.end(), links_it)) found.linked.push_back(chapter);
  }
  return found;
}

Recipe recipe_for(const Course& course, const Ingredients& ingredients) {
  Recipe whole;
  Strings targets = {"gradus-demo-support"};
  for (const Chapter& chapter : ingredients.linked) {
    const Recipe part = load_recipe(course, chapter.name);
    targets.push_back("workbench-library-" + chapter.name);
    if (whole.flags.empty()) whole = {part.compiler, part.flags, {}, {}, {}, {}, {}, {}};
    add_new(whole.flags, part.flags);
    add_new(whole.library, part.library);
    add_new(whole.libraries, part.libraries);
    if (is_one_of(chapter.name, ingredients.with_practice)) {
      targets.push_back("practice-parts-" + chapter.name);
      append(whole.practice, part.practice);
    }
    const bool with_demo = is_one_of(chapter.name, ingredients.with_demo);
    for (const std::string& object : part.demo) {
      const bool is_helper = with_demo && contains(object, "/demo-objects-") &&
                             !contains_any(object, {"/demo.cpp.o", "-kernels.cpp.o"});
      if (is_helper) add_new(targets, {"workbench-demo-" + chapter.name});
      if (is_helper || contains(object, "/gradus-demo-support.dir/")) add_new(whole.demo, {object});
    }
  }
  whole.flags.push_back("-I" + (course.build / "src/gradus/include").string());
  build(course, targets);
  return whole;
}

std::string kernels_source(const Ingredients& ingredients) {
  std::string declarations;
  std::string calls;
  for (const Chapter& chapter : ingredients.linked) {
    if (chapter.kernels.empty()) continue;
    declarations += "void " + chapter.kernels + "();\n";
    calls += chapter.kernels + "();\n";
  }
  return fmt::format("namespace gradus {{\n{}void install_kernels() {{\n{}}}\n}}\n", declarations,
                     calls);
}

}  // namespace tutor::learner
