#include "grading/sandbox.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "seccomp.hpp"
#include "status.hpp"

namespace tutor {
namespace {

constexpr const char* apparmor_advice = R"(On Ubuntu, AppArmor is what stops it. This allows it:

  sudo tee /etc/apparmor.d/bwrap <<'END'
abi <abi/4.0>,
include <tunables/global>
profile bwrap /usr/bin/bwrap flags=(unconfined) {
  userns,
}
END
  sudo apparmor_parser -r /etc/apparmor.d/bwrap)";

constexpr const char* other_advice =
    "It needs Linux, the package bubblewrap, and user namespaces (see notes/marking.md).\n"
    "--no-sandbox runs their code with all your rights: use it only on a disposable machine.";

bool is_inside(const fs::path& path, const fs::path& folder) {
  return (path.string() + "/").starts_with(folder.string() + "/");
}

bool names_a_file(const std::string& argument) {
  std::error_code no_file;
  return argument.starts_with('/') && fs::is_regular_file(argument, no_file);
}

// Without any of our own environment but PATH.
Strings in_bare_environment(const Command& command) {
  const char* search_path = std::getenv("PATH");
  Strings words = {"env", "-i", "TMPDIR=" + command.directory.string(), "CCACHE_DISABLE=1",
                   std::string("PATH=") + (search_path != nullptr ? search_path : "/usr/bin:/bin")};
  for (const auto& [name, value] : command.environment) words.push_back(join({name, value}, "="));
  return words;
}

}  // namespace

Sandbox::Sandbox(const Assignment& assignment, Isolation isolation)
    : root_(assignment.course.root), isolation_(isolation) {
  if (isolation == Isolation::none) return;
  for (const char* part : {"chapters", "src/support"}) {
    for (const fs::path& file : files_under(root_ / part)) {
      if (!is_one_of(file.extension().string(), {".hpp", ".glsl"}) ||
          contains(file.string(), "/answer/"))
        continue;
      write_file(headers_.path() / part / file, read_file(root_ / part / file));
    }
  }
  write_file(headers_.path() / "filter", childless_filter());

  const Manifest manifest = load_manifest(assignment.course, assignment.chapters.back().name);
  const fs::path compiler = fs::canonical(manifest.compiler).parent_path().parent_path();
  for (const fs::path& prefix : std::vector<fs::path>{"/", "/usr", "/usr/local", compiler}) {
    for (const char* name : {"bin", "include", "lib", "lib64", "libexec"})
      tools_.push_back(prefix / name);
  }
  for (const Strings& libraries : {manifest.libraries, manifest.gtest}) {
    for (const fs::path library : libraries) {
      if (contains(library.filename().string(), ".so")) tools_.push_back(library.parent_path());
    }
  }

  const TemporaryFolder folder;
  const Outcome outcome = capture(confined({{"sh", "-c", ":"}, folder.path(), {}, {5, 50}}));
  if (outcome.ok()) return;
  const std::string words = excerpt(outcome.lines, 2);
  // Only the first of these shows when there is a network to set up.
  const bool apparmor = contains_any(words, {"RTM_NEWADDR", "uid map: Permission denied"});
  throw UsageError("students' code runs inside a sandbox, which does not work here:\n" + words +
                   (apparmor ? apparmor_advice : other_advice));
}

Command Sandbox::confined(Command command) const {
  if (isolation_ == Isolation::none) return command;
  for (std::string& argument : command.arguments) {
    if (!argument.starts_with("-I")) continue;
    const fs::path folder = argument.substr(2);
    if (is_inside(folder, root_ / "chapters") || is_inside(folder, root_ / "src")) {
      argument = "-I" + (headers_.path() / folder.lexically_relative(root_)).string();
    }
  }
  return isolation_ == Isolation::users ? as_another_user(command) : in_bubblewrap(command);
}

Command Sandbox::in_bubblewrap(const Command& command) const {
  const fs::path& folder = command.directory;
  Strings words = in_bare_environment(command);
  // Bubblewrap has to start a process itself, so it is given the filter to put on that one.
  const bool filter = command.limits.childless && !childless_filter().empty();
  if (filter) append(words, {"sh", "-c", R"(exec "$@" 9<"$0")", headers_.path() / "filter"});
  append(words,
         {"bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"});
  if (filter) append(words, {"--seccomp", "9"});
  append(words, {"--dev", "/dev", "--proc", "/proc", "--bind", folder, folder, "--chdir", folder});

  Strings visible = {"/etc/alternatives", "/etc/ld.so.cache", "/usr/share/vulkan"};
  append(visible, tools_);
  for (const std::string& argument : command.arguments) {
    if (argument.starts_with("-I")) visible.push_back(argument.substr(2));
    if (names_a_file(argument)) visible.push_back(argument);
    if (argument.ends_with(".hpp")) visible.push_back(argument + ".gch");
  }
  Strings mounted = {folder};
  for (const std::string& path : visible) {
    const auto covers = [&](const std::string& above) { return is_inside(path, above); };
    if (std::any_of(mounted.begin(), mounted.end(), covers)) continue;
    append(words, {"--ro-bind-try", path, path});
    mounted.push_back(path);
  }
  append(words, {"--remount-ro", "/dev", "--remount-ro", "/proc", "--remount-ro", "/", "--"});
  append(words, command.arguments);
  Limits limits = command.limits;
  limits.childless = false;
  return {words, folder, {}, limits};
}

// The tools are one user and the student's program another, which cannot enter their folders.
Command Sandbox::as_another_user(Command command) const {
  const fs::path& folder = command.directory;
  command.limits.user = command.limits.childless ? 65534 : 65533;
  fs::permissions(headers_.path(), fs::perms{0755});
  for (std::string& argument : command.arguments) {
    if (!names_a_file(argument) || is_inside(argument, folder)) continue;
    const auto is_tool = [&](const std::string& tools) { return is_inside(argument, tools); };
    if (std::any_of(tools_.begin(), tools_.end(), is_tool)) continue;
    const std::string copy = folder / ".lent" / fs::path(argument).relative_path();
    fs::create_directories(fs::path(copy).parent_path());
    for (const char* ending : {"", ".gch"}) {
      if (!names_a_file(argument + ending)) continue;
      fs::copy_file(argument + ending, copy + ending, fs::copy_options::skip_existing);
      fs::permissions(copy + ending, fs::perms{0755});
    }
    argument = copy;
  }
  if (chown(folder.c_str(), command.limits.user, command.limits.user) != 0) {
    throw NoVerdict("cannot give " + folder.string() + " to another user");
  }
  Strings words = in_bare_environment(command);
  append(words, command.arguments);
  return {words, folder, {}, command.limits};
}

}  // namespace tutor
