// A GPT's weights, for a file that another program will read.
#pragma once

#include <gradus/gpt.hpp>
#include <private/part_names.hpp>

namespace gradus::detail {

// `renamed` for a name that ends in ".weight" or ".bias".
inline std::string renamed_weight(const PartNames& names, const std::string& ours) {
  const size_t dot = ours.rfind('.');
  return renamed(names, ours.substr(0, dot)) + ours.substr(dot);
}

// Its `state_dict`, with zeros for the biases that it lacks: GPT-2 has them all.
inline StateDict with_biases(const nn::GPT& model) {
  StateDict state = model.state_dict();
  for (const auto& [name, weight] : model.state_dict()) {
    if (name == "table.weight" || name == "positions.weight") continue;
    state.emplace(name.substr(0, name.rfind('.')) + ".bias",
                  zeros({weight.size(0)}, weight.dtype()));
  }
  return state;
}

}  // namespace gradus::detail
