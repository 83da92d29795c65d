// A GPT's layers cannot be packed, so its file is smaller, but it computes in floats.
#include <gradus/llama_folder.hpp>
#include <private/gguf_models.hpp>
#include <private/gpt_names.hpp>

namespace gradus::detail {
namespace {

const PartNames gpt_in_gguf = {{"table", "token_embd"},
                               {"positions", "position_embd"},
                               {".norm1", "blk.#.attn_norm"},
                               {".attention.qkv", "blk.#.attn_qkv"},
                               {".attention.out", "blk.#.attn_output"},
                               {".norm2", "blk.#.ffn_norm"},
                               {".up", "blk.#.ffn_up"},
                               {".down", "blk.#.ffn_down"},
                               {"norm", "output_norm"}};

GPTConfig gpt_config_in(const Gguf& file) {
  const auto count = [&](const std::string& name) {
    return gguf_setting<int64_t>(file, "gpt2." + name);
  };
  int64_t weights = 0;
  for (const auto& [name, tensor] : file.tensors) weights += tensor.rows * tensor.columns;
  if (!file.tensors.contains("token_embd.weight")) throw FileError("it has no token_embd.weight");
  const GPTConfig config{
      .vocab_size = file.tensors.at("token_embd.weight").rows,
      .context = count("context_length"),
      .layers = count("block_count"),
      .heads = count("attention.head_count"),
      .width = count("embedding_length"),
      .gelu = gguf_setting(file, "gradus.exact_gelu", false) ? Gelu::exact : Gelu::tanh,
      .eps = gguf_setting<double>(file, "gpt2.attention.layer_norm_epsilon")};
  if (weights < config.parameter_count()) {
    throw FileError("it has {} weights, but its settings call for {}", weights,
                    config.parameter_count());
  }
  require_room_for_model(12.0 * weights);  // while they are copied into place
  return config;
}

}  // namespace

void put_gpt(Gguf& file, const nn::GPT& model, Packing wanted) {
  const GPTConfig& config = model.config();
  file.settings = {{"general.architecture", std::string("gpt2")},
                   {"gpt2.vocab_size", config.vocab_size},
                   {"gpt2.context_length", config.context},
                   {"gpt2.block_count", config.layers},
                   {"gpt2.embedding_length", config.width},
                   {"gpt2.feed_forward_length", 4 * config.width},
                   {"gpt2.attention.head_count", config.heads},
                   {"gpt2.attention.layer_norm_epsilon", config.eps},
                   {"gradus.exact_gelu", config.gelu == Gelu::exact}};
  for (const auto& [name, weight] : with_biases(model)) {
    file.tensors[renamed_weight(gpt_in_gguf, name)] =
        pack_part(name, weight.data(), name == "positions.weight" ? Packing::f32 : wanted);
  }
}

std::shared_ptr<nn::LanguageModel> take_gpt(Gguf& file, const OpenOptions& options) {
  const GPTConfig config = gpt_config_in(file);
  StateDict state = [&] {
    const Scope scope = nn::blank_weights();
    return nn::GPT(config).state_dict();
  }();
  for (auto& [name, weight] : state) {
    const Shape shape = weight.shape();
    weight = unpack(take_tensor(file, renamed_weight(gpt_in_gguf, name), shape)).reshape(shape);
  }
  return slots::network_from(to_string(config), state, options.dropout);
}

}  // namespace gradus::detail
