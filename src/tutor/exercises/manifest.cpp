#include "exercises/manifest.hpp"

#include <map>

#include "files.hpp"

namespace tutor {

// The file has one "key value" on each line, so that a path needs no quoting.
Manifest load_manifest(const Course& course, const std::string& name) {
  std::map<std::string, Strings> lists;
  for (const std::string& line :
       lines_of(read_file(course.build / "workbench" / (name + ".txt")))) {
    const std::size_t space = line.find(' ');
    if (space + 1 < line.size()) lists[line.substr(0, space)].push_back(line.substr(space + 1));
  }
  Strings flags = lists["flag"];
  for (const std::string& macro : lists["define"]) flags.push_back("-D" + macro);
  for (const std::string& folder : lists["include"]) {
    // Naming a folder that is searched anyway would upset the standard library's own order.
    if (!is_one_of(folder, lists["implicit"])) flags.push_back("-I" + folder);
  }
  return {lists["compiler"].at(0), flags,         lists["library"], lists["practice"],
          lists["tests"],          lists["demo"], lists["link"],    lists["gtest"]};
}

}  // namespace tutor
