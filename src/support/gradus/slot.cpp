#include <algorithm>
#include <cstdlib>
#include <gradus/error.hpp>
#include <gradus/scope.hpp>
#include <gradus/slot.hpp>

namespace gradus {
namespace {

struct Registry {
  std::vector<std::string> names = {"reference"};
  std::vector<std::pair<std::string, std::function<void()>>> offers;
  std::vector<std::function<void()>> undo;
  std::string current = "reference";
  bool installing = false;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

bool is_offered(std::string_view name) {
  return std::count(registry().names.begin(), registry().names.end(), name) > 0;
}

void switch_to(std::string_view name) {
  Registry& state = registry();
  if (!is_offered(name)) {
    std::string known;
    for (const std::string& other : state.names) known += (known.empty() ? "" : ", ") + other;
    throw ValueError("no kernels are called '{}'; GRADUS_KERNELS and set_kernels take: {}", name,
                     known);
  }
  for (const auto& undo : std::exchange(state.undo, {})) undo();
  for (const auto& [offered, fill_slots] : state.offers) {
    if (offered == name) fill_slots();
  }
  state.current = name;
}

}  // namespace

bool detail::choose_first_kernels() {
  // A bad GRADUS_KERNELS throws, and the next op comes here again: install only the first time.
  [[maybe_unused]] static const bool installed = [] {
    const Scope scope(registry().installing, true);
    install_kernels();
    return true;
  }();
  const char* wanted = std::getenv("GRADUS_KERNELS");
  switch_to(wanted != nullptr && *wanted != '\0' ? wanted : registry().names.back());
  return true;
}

void detail::on_next_switch(std::function<void()> undo) {
  registry().undo.push_back(std::move(undo));
}

std::string kernels() {
  detail::ensure_kernels_chosen();
  return registry().current;
}

std::vector<std::string> available_kernels() {
  detail::ensure_kernels_chosen();
  return registry().names;
}

void set_kernels(std::string_view name) {
  detail::ensure_kernels_chosen();
  switch_to(name);
}

void offer_kernels(std::string_view name, std::function<void()> fill_slots) {
  if (!is_offered(name)) registry().names.emplace_back(name);
  registry().offers.emplace_back(name, std::move(fill_slots));
}

void wrap_kernels(const std::function<void()>& fill_slots) {
  Registry& state = registry();
  if (!state.installing) detail::ensure_kernels_chosen();
  for (const std::string& name : state.names) state.offers.emplace_back(name, fill_slots);
  if (!state.installing) fill_slots();
}

}  // namespace gradus
