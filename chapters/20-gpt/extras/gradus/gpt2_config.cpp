// Hugging Face's config.json.
#include <gradus/gpt2.hpp>
#include <private/model_settings.hpp>

namespace gradus {
namespace {

using detail::count_in;
using detail::refuse_setting;
using detail::require_setting;
using nlohmann::json;

Gelu activation_in(const json& settings) {
  const std::string name = "activation_function";
  if (!settings.contains(name)) return Gelu::tanh;
  const json& form = settings[name];
  if (form == "gelu") return Gelu::exact;
  if (form == "gelu_new" || form == "gelu_fast" || form == "gelu_pytorch_tanh") return Gelu::tanh;
  refuse_setting(settings, name, "gelu or gelu_new");
}

// A setting that is left out has GPT-2's own value.
GPTConfig config_from(const json& settings) {
  require_setting(settings, "model_type", "gpt2");
  require_setting(settings, "tie_word_embeddings", true);
  require_setting(settings, "scale_attn_weights", true);
  require_setting(settings, "scale_attn_by_inverse_layer_idx", false);
  require_setting(settings, "add_cross_attention", false);
  require_setting(settings, "pruned_heads", json::object());
  detail::require_unset(settings, "quantization_config");
  detail::require_unset(settings, "auto_map");  // which names a model in code of its own
  const GPTConfig config{.vocab_size = count_in(settings, "vocab_size"),
                         .context = count_in(settings, "n_positions"),
                         .layers = count_in(settings, "n_layer"),
                         .heads = count_in(settings, "n_head"),
                         .width = count_in(settings, "n_embd"),
                         .gelu = activation_in(settings),
                         .eps = detail::number_in(settings, "layer_norm_epsilon", 1e-5)};
  config.validate();
  if (settings.contains("n_inner") && !settings["n_inner"].is_null()) {
    require_setting(settings, "n_inner", 4 * config.width);
  }
  return config;
}

// None, one, or a list.
std::vector<int64_t> end_tokens_in(const json& settings) {
  std::vector<int64_t> ids;
  for (const json& id : settings["eos_token_id"]) {
    if (!id.is_number_integer()) refuse_setting(settings, "eos_token_id", "an id or a list of ids");
    ids.push_back(id.get<int64_t>());
  }
  return ids;
}

}  // namespace

GPTConfig load_gpt2_config(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / "config.json";
  const json settings = detail::read_json_object(path);
  return detail::in_context("cannot read " + path.string(), [&] { return config_from(settings); });
}

std::optional<std::vector<int64_t>> load_end_tokens(const std::filesystem::path& folder) {
  for (const auto& path : {folder / "generation_config.json", folder / "config.json"}) {
    if (path.filename() != "config.json" && !detail::is_there(path)) continue;
    const json settings = detail::read_json_object(path);
    if (!settings.contains("eos_token_id")) continue;
    return detail::in_context("cannot read " + path.string(),
                              [&] { return end_tokens_in(settings); });
  }
  return std::nullopt;
}

}  // namespace gradus
