#include "learner/program.hpp"

#include <fmt/format.h>

#include "build.hpp"
#include "exercises/source.hpp"

namespace tutor::learner {
namespace {

void add_new(Strings& list, const Strings& more) {
  for (const std::string& item : more) {
    if (!is_one_of(item, list)) list.push_back(item);
  }
}

}  // namespace

Ingredients ingredients_of(const Course& course, const fs::path& file, const Chapter& home) {
  Strings headers = includes_in(read_file(file));
  for (const fs::path& helper : helpers_of(file)) append(headers, includes_in(read_file(helper)));
  for (std::string& header : headers) header = header.substr(1, header.size() - 2);
  Ingredients found;
  Chapters owners = {home};
  for (const std::string& header : headers) {
    for (const Chapter& chapter : course.chapters) {
      const fs::path folder = course.root / "chapters" / chapter.name;
      const bool owns = fs::is_regular_file(folder / header) ||
                        fs::is_regular_file(folder / "extras" / header) ||
                        (header.starts_with("simd/") && fs::exists(folder / "gradus" / header));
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

Manifest manifest_for(const Course& course, const Ingredients& ingredients) {
  Manifest whole;
  Strings targets = {"gradus-demo-support"};
  for (const Chapter& chapter : ingredients.linked) {
    const Manifest part = load_manifest(course, chapter.name);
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
      const bool is_helper = with_demo &&
                             contains_any(object, {"/demo-objects-", "/demo-parts-"}) &&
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
