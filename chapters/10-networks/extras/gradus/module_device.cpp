#include <algorithm>
#include <gradus/module.hpp>

namespace gradus::nn {

void Module::to(Device device) {
  std::vector<std::pair<Tensor, Tensor>> moved;
  move_to(device, moved);
}

// `moved` pairs each tensor so far with its copy, so that tied weights stay tied.
void Module::move_to(Device device, std::vector<std::pair<Tensor, Tensor>>& moved) {
  for (Entry& entry : entries_) {
    Tensor& own = entry.tensor;
    if (!own.defined() || own.device() == device) continue;
    auto pair = std::find_if(moved.begin(), moved.end(),
                             [&](const auto& other) { return is_same(other.first, own); });
    if (pair == moved.end()) {
      pair = moved.emplace(pair, own, own.data().to(device));
      pair->second.set_requires_grad(RequiresGrad{own.requires_grad()});
    }
    own = pair->second;
  }
  for (const Child& child : children_) child.module->move_to(device, moved);
}

}  // namespace gradus::nn
