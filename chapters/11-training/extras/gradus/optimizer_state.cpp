#include <algorithm>
#include <gradus/optimizer.hpp>

namespace gradus::optim {
namespace {

std::string key_of(size_t number, const std::string& name) {
  return std::to_string(number) + "." + name;
}

std::string group_key(size_t number, const std::string& name) {
  return "group." + key_of(number, name);
}

}  // namespace

StateDict Optimizer::state_dict() const {
  StateDict state;
  for (const auto& [number, memory] : memories_) {
    for (const auto& [name, value] : memory) state[key_of(number, name)] = value.data().copy();
  }
  for (const auto& [name, value] : settings()) state[name] = full({}, value, float64);
  return state;
}

void Optimizer::load_state_dict(const StateDict& state) {
  StateDict unused = state;
  std::map<size_t, StateDict> memories = take_memories(unused);
  Settings wanted = settings();
  for (const auto& [name, value] : unused) {
    if (!wanted.contains(name)) {
      throw ValueError("load_state_dict: this optimiser has no '{}'", name);
    }
    if (value.ndim() != 0) {
      throw ShapeError("load_state_dict: '{}' is one number, not {}", name, value.shape());
    }
    wanted[name] = value.item();
  }
  set_settings(wanted);
  memories_ = std::move(memories);
}

std::map<size_t, StateDict> Optimizer::take_memories(StateDict& state) const {
  const Tensors weights = parameters();
  std::map<size_t, StateDict> memories;
  for (size_t number = 0; number < weights.size(); ++number) {
    StateDict& memory = memories[number];
    for (const std::string& name : names_) {
      const auto found = state.extract(key_of(number, name));
      if (found.empty()) continue;
      const Tensor& value = found.mapped();
      const Tensor like = name == "step" ? zeros({}, int64) : weights[number].data();
      if (value.shape() != like.shape()) {
        throw ShapeError("load_state_dict: '{}' has shape {}, but this optimiser's has {}",
                         found.key(), value.shape(), like.shape());
      }
      if (name == "step" && !(value.item() >= 0 && value.item() < 0x1p53)) {
        throw ValueError("load_state_dict: '{}' counts steps, and cannot be {}", found.key(),
                         value.item());
      }
      memory[name] = tensor(value.data().to(like.dtype()).to(like.device()));
    }
    if (!memory.empty() && memory.size() != names_.size()) {
      throw ValueError("load_state_dict: part of the state of weight {} is missing", number);
    }
  }
  return memories;
}

Optimizer::Settings Optimizer::settings() const {
  Settings all = own_settings();
  all["lr_factor"] = lr_factor_;
  for (size_t i = 0; i < groups_.size(); ++i) {
    all[group_key(i, "size")] = static_cast<double>(groups_[i].params.size());
    all[group_key(i, "lr")] = groups_[i].lr.value_or(NAN);
    all[group_key(i, "weight_decay")] = groups_[i].weight_decay.value_or(NAN);
  }
  return all;
}

void Optimizer::set_settings(const Settings& settings) {
  ParamGroups groups = groups_;
  for (size_t i = 0; i < groups.size(); ++i) {
    const double size = settings.at(group_key(i, "size"));
    if (size != static_cast<double>(groups[i].params.size())) {
      throw ValueError("load_state_dict: group {} had {} weights, but this optimiser's has {}", i,
                       size, groups[i].params.size());
    }
    groups[i].lr = settings.at(group_key(i, "lr"));
    groups[i].weight_decay = settings.at(group_key(i, "weight_decay"));
  }
  SGD(groups).set_lr_factor(settings.at("lr_factor"));  // for the checks that every kind makes
  set_own_settings(settings);
  std::copy(groups.begin(), groups.end(), groups_.begin());  // references to them stay good
  lr_factor_ = settings.at("lr_factor");
}

Optimizer::Settings SGD::own_settings() const {
  return {{"momentum", options_.momentum}, {"nesterov", options_.nesterov ? 1 : 0}};
}

// This and Adam's go through a constructor, which has the checks.
void SGD::set_own_settings(const Settings& settings) {
  const SGDOptions wanted{.momentum = settings.at("momentum"),
                          .nesterov = settings.at("nesterov") != 0};
  options_ = SGD(parameters(), wanted).options_;
}

Optimizer::Settings Adam::own_settings() const {
  return {{"beta1", options_.betas[0]}, {"beta2", options_.betas[1]}, {"eps", options_.eps}};
}

void Adam::set_own_settings(const Settings& settings) {
  const AdamOptions wanted{.betas = {settings.at("beta1"), settings.at("beta2")},
                           .eps = settings.at("eps")};
  options_ = Adam(parameters(), wanted).options_;
}

}  // namespace gradus::optim
