#include "learner/workspace.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "status.hpp"

namespace tutor {
namespace {

constexpr int workspace_format = 1;

}  // namespace

std::optional<Workspace> workspace_of(const Course& course) {
  const fs::path above = course.root.parent_path();
  if (course.root.filename() != "course" || above.filename() != ".gradus") return std::nullopt;
  return read_workspace(above.parent_path());
}

Workspace read_workspace(const fs::path& root) {
  const fs::path file = root / ".gradus/workspace.json";
  if (!fs::is_regular_file(file)) {
    throw UsageError(root.string() + " is no workspace: it has no .gradus/workspace.json");
  }
  try {
    const auto json = nlohmann::json::parse(read_file(file));
    if (const int format = json.at("format"); format > workspace_format) {
      throw UsageError(
          fmt::format("{} has format {}, and this course knows only {}. It needs a newer course.",
                      file.string(), format, workspace_format));
    }
    return {root, json.value("from", ""), json.value("handout", ""), json.value("origin", ""),
            json.value("empty", false)};
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(file.string() + " is damaged: " + error.what());
  }
}

void write_workspace(const Workspace& workspace) {
  const nlohmann::json json = {{"format", workspace_format},
                               {"from", workspace.from},
                               {"handout", workspace.handout},
                               {"origin", workspace.origin.string()},
                               {"empty", workspace.empty}};
  write_file(workspace.own("workspace.json"), json.dump(2) + "\n");
}

}  // namespace tutor
