// What other programs call the parts of our models.
#pragma once

#include <map>
#include <string>

namespace gradus::detail {

// A # in their name stands for the number of the block, which in ours follows "blocks.".
using PartNames = std::map<std::string, std::string>;

inline std::string renamed(const PartNames& names, const std::string& ours) {
  if (!ours.starts_with("blocks.")) return names.at(ours);
  const size_t number = ours.find('.') + 1;
  const size_t dot = ours.find('.', number);
  std::string theirs = names.at(ours.substr(dot));
  return theirs.replace(theirs.find('#'), 1, ours.substr(number, dot - number));
}

inline const PartNames llama_in_transformers = {
    {"table", "model.embed_tokens"},
    {".norm1", "model.layers.#.input_layernorm"},
    {".query", "model.layers.#.self_attn.q_proj"},
    {".key", "model.layers.#.self_attn.k_proj"},
    {".value", "model.layers.#.self_attn.v_proj"},
    {".out", "model.layers.#.self_attn.o_proj"},
    {".norm2", "model.layers.#.post_attention_layernorm"},
    {".gate", "model.layers.#.mlp.gate_proj"},
    {".up", "model.layers.#.mlp.up_proj"},
    {".down", "model.layers.#.mlp.down_proj"},
    {"norm", "model.norm"},
    {"head", "lm_head"}};

}  // namespace gradus::detail
