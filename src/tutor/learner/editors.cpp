// compile_commands.json, which leads an editor to the workspace's own copies of the headers.
#include <nlohmann/json.hpp>

#include "exercises/manifest.hpp"
#include "learner/given.hpp"

namespace tutor {

void tell_editors(const Course& course, const Workspace& workspace) {
  const fs::path root = fs::weakly_canonical(fs::absolute(workspace.root));
  const fs::path sources = root / ".gradus/course/src";
  nlohmann::json entries = nlohmann::json::array();
  const auto add = [&](const fs::path& file, Strings command) {
    command.insert(command.end(), {"-c", file});
    entries.push_back({{"directory", root}, {"file", file}, {"arguments", command}});
  };

  Strings command;
  Strings all_headers;
  for (const Chapter& chapter : course.chapters) {
    const fs::path folder = root / "chapters" / chapter.name;
    // There is no manifest until GoogleTest has been installed.
    if (!fs::exists(course.build / "workbench" / (chapter.name + ".txt"))) return;
    if (!fs::is_directory(folder)) continue;
    const Manifest manifest = load_manifest(course, chapter.name);
    command = {manifest.compiler, "-include", sources / "support/exercise/standard.hpp"};
    for (const std::string& flag : manifest.flags) {
      const std::string ours = "-I" + course.root.string();
      command.push_back(replaced(replaced(flag, ours + "/src", "-I" + sources.string()),
                                 ours + "/chapters", "-I" + (root / "chapters").string()));
    }
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
      if (file.extension() == ".cpp") add(file, command);
    }
    append(all_headers, {"-I" + folder.string(), "-I" + (folder / "extras").string()});
  }
  command.insert(command.end(), all_headers.begin(), all_headers.end());
  append(command, {"-I" + (root / "mine").string(),
                   "-I" + (root / ".gradus/course/build/src/gradus/include").string()});
  add(root / "scratch.cpp", command);

  const fs::path file = root / "compile_commands.json";
  const std::string text = entries.dump(1) + "\n";
  if (!fs::exists(file) || read_file(file) != text) write_file(file, text);
}

}  // namespace tutor
