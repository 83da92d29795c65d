// Reading exercises.yaml and its like. Whatever is refused becomes a UsageError with its line.
#pragma once

#include <yaml-cpp/yaml.h>

#include <functional>

#include "exercises/exercise.hpp"
#include "files.hpp"

namespace tutor {

void read_yaml(const fs::path& file, const std::function<void(const YAML::Node&)>& read);
void for_each_item(const fs::path& file, const std::function<void(const YAML::Node&)>& read);

[[noreturn]] void refuse(const YAML::Node& node, const std::string& why);
void allow_keys(const YAML::Node& node, const Strings& keys);
std::string text_at(const YAML::Node& node, const std::string& key);
int count_at(const YAML::Node& node, const std::string& key);

// A list that is left out is empty.
std::vector<YAML::Node> items_at(const YAML::Node& node, const std::string& key);
Strings texts_at(const YAML::Node& node, const std::string& key);

// An edit is for the first of `files`, unless it names another.
std::vector<Edit> edits_at(const YAML::Node& node, const std::string& key, const Strings& files);
Mistake read_mistake(const YAML::Node& node, const Strings& files);

}  // namespace tutor
