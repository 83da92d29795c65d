#include "grading/sandbox.hpp"

#include <algorithm>
#include <cstdlib>

#include "copies.hpp"
#include "status.hpp"

namespace tutor {
namespace {

bool is_inside(const fs::path& path, const fs::path& folder) {
  return (path.string() + "/").starts_with(folder.string() + "/");
}

// Where programs and libraries are installed under `prefix`. The rest of it may be anybody's.
void add_installation(const fs::path& prefix, Strings& folders) {
  for (const char* name : {"bin", "include", "lib", "lib64", "libexec"}) {
    if (!is_one_of((prefix / name).string(), folders)) folders.push_back(prefix / name);
  }
}

void mirror_headers(const Course& course, const fs::path& folder, const fs::path& mirror) {
  fs::create_directories(mirror / folder);
  if (!fs::is_directory(course.root / folder)) return;
  for (const auto& entry : fs::directory_iterator(course.root / folder)) {
    if (entry.path().extension() != ".hpp") continue;
    fs::copy_file(entry.path(), mirror / folder / entry.path().filename());
  }
}

}  // namespace

void require_sandbox(Sandbox sandbox) {
  if (sandbox == Sandbox::none) return;
  const TemporaryFolder folder;
  const Outcome outcome = capture(confined({{"/bin/sh", "-c", ":"}}, folder.path()));
  if (outcome.ok()) return;
  throw UsageError(
      "students' code runs inside bubblewrap, which does not work here:\n" +
      excerpt(outcome.lines, 2) +
      "It needs Linux, the package bubblewrap, and user namespaces (see notes/grading.md).\n"
      "--no-sandbox runs their code with all your rights: use it only on a disposable machine.");
}

Command confined(const Command& command, const fs::path& folder, const Strings& also_visible) {
  const char* search_path = std::getenv("PATH");
  Strings words = {"env", "-i", "TMPDIR=" + folder.string(), "CCACHE_DISABLE=1",
                   std::string("PATH=") + (search_path != nullptr ? search_path : "/usr/bin:/bin")};
  const auto add = [&](const Strings& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  for (const auto& [name, value] : command.environment) add({join({name, value}, "=")});
  add({"bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"});
  add({"--dev", "/dev", "--bind", folder, folder, "--chdir", folder});

  Strings visible = {"/etc/alternatives", "/etc/ld.so.cache"};
  for (const char* prefix : {"/", "/usr", "/usr/local"}) add_installation(prefix, visible);
  visible.insert(visible.end(), also_visible.begin(), also_visible.end());
  for (const std::string& argument : command.arguments) {
    std::error_code no_file;
    if (!argument.starts_with('/') || !fs::is_regular_file(argument, no_file)) continue;
    visible.push_back(argument);
    if (argument.ends_with(".hpp")) visible.push_back(argument + ".gch");
  }
  Strings mounted = {folder};
  for (const std::string& path : visible) {
    const auto covers = [&](const std::string& above) { return is_inside(path, above); };
    if (std::any_of(mounted.begin(), mounted.end(), covers)) continue;
    add({"--ro-bind-try", path, path});
    mounted.push_back(path);
  }
  add({"--remount-ro", "/dev", "--remount-ro", "/", "--"});
  add(command.arguments);
  return {words, folder, {}, command.limits};
}

Confinement confine_workbench(const Course& course, const Chapter& chapter,
                              const fs::path& mirror) {
  mirror_headers(course, "src/support/gradus", mirror);
  for (const Chapter& earlier : chapters_up_to(course, chapter)) {
    for (const char* part : {"gradus", "simd", "practice"}) {
      mirror_headers(course, fs::path("chapters") / earlier.name / part, mirror);
    }
  }
  const Recipe recipe = load_recipe(course, chapter.name);
  Strings tools;
  add_installation(fs::canonical(recipe.compiler).parent_path().parent_path(), tools);
  for (const Strings& libraries : {recipe.libraries, recipe.gtest}) {
    for (const fs::path library : libraries) {
      if (contains(library.filename().string(), ".so")) tools.push_back(library.parent_path());
    }
  }
  return [root = course.root, mirror, tools](Command command, const fs::path& folder) {
    Strings visible = tools;
    for (std::string& argument : command.arguments) {
      if (!argument.starts_with("-I")) continue;
      const fs::path headers = argument.substr(2);
      if (is_inside(headers, root / "chapters") || is_inside(headers, root / "src")) {
        argument = "-I" + (mirror / headers.lexically_relative(root)).string();
      }
      visible.push_back(argument.substr(2));
    }
    return confined(command, folder, visible);
  };
}

}  // namespace tutor
