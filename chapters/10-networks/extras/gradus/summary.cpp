#include <cxxabi.h>
#include <fmt/format.h>

#include <gradus/module.hpp>

namespace gradus::nn {

std::string Module::describe() const {
  const std::unique_ptr<char, void (*)(void*)> readable(
      abi::__cxa_demangle(typeid(*this).name(), nullptr, nullptr, nullptr), std::free);
  std::string name = readable ? readable.get() : "Module";
  name = name.substr(0, name.find('<'));
  return name.substr(name.rfind(':') + 1);
}

void Module::summarise(const std::string& name, int depth,
                       std::vector<std::array<std::string, 3>>& rows) const {
  rows.push_back(
      {std::string(2 * depth, ' ') + name, describe(), std::to_string(parameter_count())});
  for (const Child& child : children_) child.module->summarise(child.name, depth + 1, rows);
}

std::string Module::summary() const {
  std::vector<std::array<std::string, 3>> rows = {{"name", "module", "weights"}};
  summarise("(all)", 0, rows);
  std::array<size_t, 3> widths{};
  for (const auto& row : rows) {
    for (size_t i = 0; i < 3; ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string table;
  for (const auto& row : rows) {
    table += fmt::format("{}{:<{}}  {:<{}}  {:>{}}", table.empty() ? "" : "\n", row[0], widths[0],
                         row[1], widths[1], row[2], widths[2]);
  }
  return table;
}

}  // namespace gradus::nn
