// .gradus/given.txt has the fingerprint of each file as it was given, which is how an edited file
// is told from one that is only out of date. It is written last, so an interrupted run can be
// repeated.
#include <fmt/format.h>

#include "learner/given.hpp"

namespace tutor {
namespace {

std::map<std::string, std::string> given_before(const Workspace& workspace) {
  std::map<std::string, std::string> fingerprints;
  if (!fs::exists(workspace.own("given.txt"))) return fingerprints;
  for (const std::string& line : lines_of(read_file(workspace.own("given.txt")))) {
    const std::size_t space = line.find(' ');
    fingerprints[line.substr(space + 1)] = line.substr(0, space);
  }
  return fingerprints;
}

// A file that the learner has begun, and whose starter has changed.
void carry_over(const Workspace& workspace, const std::string& path, const GivenFile& given) {
  const std::string theirs = read_file(workspace.root / path);
  std::string text = theirs;
  for (const Edit& edit : given.renamed) {
    if (path.ends_with(edit.file)) text = replaced(text, edit.replace, edit.with);
  }
  if (text == theirs) return fmt::print("Kept your {}, though its starter has changed.\n", path);
  fmt::print("Your {} has the library's new names now. As it was, it is {}\n", path,
             keep_copy(workspace, path));
  write_file(workspace.root / path, text);
}

void renew(const Workspace& workspace, const std::string& path, const GivenFile& given,
           const std::string& before) {
  const std::string now = fingerprint_of(workspace.root / path);
  const std::string wanted = fingerprint(given.text);
  if (now == wanted) return;
  const bool edited = !now.empty() && now != before;
  if (edited && given.learners) {
    if (wanted != before && path.starts_with("chapters/")) carry_over(workspace, path, given);
    return;
  }
  if (edited) fmt::print("You had edited {}. Yours is now {}\n", path, keep_copy(workspace, path));
  write_file(workspace.root / path, given.text);
}

void withdraw(const Workspace& workspace, const std::string& path, const std::string& before) {
  const std::string now = fingerprint_of(workspace.root / path);
  const bool ours =
      (path.starts_with("chapters/") || path.starts_with("notes/")) && !contains(path, "..");
  if (now.empty() || !ours) return;
  if (now != before) {
    fmt::print("{} has left the course. Yours is now {}\n", path, keep_copy(workspace, path));
  }
  fs::remove(workspace.root / path);
}

}  // namespace

void lay_out(const Course& course, const Workspace& workspace) {
  write_workspace(workspace);
  const GivenFiles files = given_in(course, workspace);
  std::map<std::string, std::string> before = given_before(workspace);
  std::string record;
  for (const auto& [path, given] : files) {
    renew(workspace, path, given, before[path]);
    record += fingerprint(given.text) + " " + path + "\n";
  }
  for (const auto& [path, print] : before) {
    if (!files.contains(path)) withdraw(workspace, path, print);
  }
  fs::permissions(workspace.root / "gradus",
                  fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
  write_file(workspace.own("given.txt"), record);
  tell_editors(course, workspace);
}

}  // namespace tutor
