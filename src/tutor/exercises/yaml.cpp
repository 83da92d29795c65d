#include "exercises/yaml.hpp"

#include <fmt/format.h>

#include <gradus/text.hpp>

#include "status.hpp"

namespace tutor {

void read_yaml(const fs::path& file, const std::function<void(const YAML::Node&)>& read) {
  try {
    read(YAML::Load(gradus::read_text(file)));
  } catch (const YAML::Exception& error) {
    throw UsageError(fmt::format("{}:{}: {}", file.string(), error.mark.line + 1, error.msg));
  }
}

void for_each_item(const fs::path& file, const std::function<void(const YAML::Node&)>& read) {
  read_yaml(file, [&](const YAML::Node& list) {
    if (!list.IsSequence()) refuse(list, "expected a list");
    for (const YAML::Node& node : list) read(node);
  });
}

void refuse(const YAML::Node& node, const std::string& why) {
  throw YAML::Exception(node.Mark(), why);
}

void allow_keys(const YAML::Node& node, const Strings& keys) {
  if (!node.IsMap()) refuse(node, "expected the keys " + join(keys, ", "));
  for (const auto& entry : node) {
    const std::string& key = entry.first.Scalar();
    if (!is_one_of(key, keys)) refuse(entry.first, "'" + key + "' is none of " + join(keys, ", "));
  }
}

std::string text_at(const YAML::Node& node, const std::string& key) {
  if (!node[key] || !node[key].IsScalar()) refuse(node, "'" + key + "' needs a text");
  return node[key].Scalar();
}

int count_at(const YAML::Node& node, const std::string& key) {
  const int count = node[key] ? node[key].as<int>(0) : 0;
  if (count < 1) refuse(node, "'" + key + "' needs a whole number above 0");
  return count;
}

std::vector<YAML::Node> items_at(const YAML::Node& node, const std::string& key) {
  if (!node[key]) return {};
  if (!node[key].IsSequence()) refuse(node[key], "'" + key + "' needs a list");
  return node[key].as<std::vector<YAML::Node>>();
}

Strings texts_at(const YAML::Node& node, const std::string& key) {
  Strings texts;
  for (const YAML::Node& item : items_at(node, key)) {
    if (!item.IsScalar()) refuse(item, "this item of '" + key + "' needs quotes");
    texts.push_back(trimmed(item.Scalar()));
  }
  return texts;
}

Edit read_edit(const YAML::Node& node, const Strings& files) {
  const std::string file = node["file"] ? text_at(node, "file") : files.front();
  if (!is_one_of(file, files)) refuse(node, file + " is not among the files to edit");
  return {file, text_at(node, "replace"), text_at(node, "with")};
}

std::vector<Edit> edits_at(const YAML::Node& node, const std::string& key, const Strings& files) {
  std::vector<Edit> edits;
  for (const YAML::Node& item : items_at(node, key)) {
    allow_keys(item, {"file", "replace", "with"});
    edits.push_back(read_edit(item, files));
  }
  return edits;
}

Mistake read_mistake(const YAML::Node& node, const Strings& files) {
  allow_keys(node, {"what", "file", "replace", "with", "and", "says"});
  Mistake mistake{text_at(node, "what"), edits_at(node, "and", files), text_at(node, "says")};
  mistake.edits.insert(mistake.edits.begin(), read_edit(node, files));
  if (trimmed(mistake.says).empty()) refuse(node, "'says' needs a text");
  return mistake;
}

}  // namespace tutor
