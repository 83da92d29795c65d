#include <gradus/module.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus::nn {
namespace {

// A tied weight can take only one value, and the other would be lost without a word.
void check_ties(const NamedTensors& own, const StateDict& state) {
  std::map<const Array*, std::string> first_names;
  for (const auto& [name, target] : own) {
    const auto [first, is_new] = first_names.emplace(&target.data(), name);
    if (is_new) continue;
    const Tensor &a = state.at(first->second), &b = state.at(name);
    // NOLINTNEXTLINE(misc-redundant-expression): only NaN differs from itself
    if (!logical_and(a != b, logical_or(a == a, b == b)).any().item<bool>()) continue;
    throw ValueError(
        "load_state_dict: the model ties '{}' to '{}', but their values differ. Untie them, or "
        "give both names the same value",
        name, first->second);
  }
}

}  // namespace

NamedTensors Module::named_tensors() const {
  NamedTensors all;
  for (const Entry& entry : entries()) all.emplace_back(entry.name, entry.tensor);
  return all;
}

StateDict Module::state_dict() const {
  StateDict state;
  for (const Entry& entry : entries()) state[entry.name] = entry.tensor.detach();
  return state;
}

void Module::load_state_dict(const StateDict& state) const {
  const StateDict own = state_dict();
  for (const auto& [name, target] : own) {
    if (!state.contains(name)) throw ValueError("load_state_dict: '{}' is missing", name);
    if (state.at(name).shape() != target.shape()) {
      throw ShapeError("load_state_dict: '{}' has shape {}, but the model's has {}", name,
                       state.at(name).shape(), target.shape());
    }
  }
  for (const auto& [name, source] : state) {
    if (!own.contains(name)) throw ValueError("load_state_dict: the model has no '{}'", name);
  }
  check_ties(named_tensors(), state);
  // `state` may be this module's own numbers under other names, so read it all before writing.
  StateDict copies;
  for (const auto& [name, source] : state) copies[name] = source.data().copy();
  for (const auto& [name, target] : own) target.assign_(copies.at(name));
}

}  // namespace gradus::nn
