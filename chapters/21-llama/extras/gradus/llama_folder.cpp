#include <fmt/format.h>

#include <gradus/chat_format.hpp>
#include <gradus/llama_folder.hpp>
#include <gradus/machine.hpp>
#include <gradus/reductions.hpp>
#include <private/model_settings.hpp>
#include <private/part_names.hpp>
#include <private/take_weight.hpp>

namespace gradus {
namespace {

using detail::count_in;
using detail::require_setting;
using detail::setting;
using nlohmann::json;

// Older files have `rope_theta` and `rope_scaling`, and newer ones put both in `rope_parameters`.
double base_in(const json& settings) {
  double base = detail::number_in(settings, "rope_theta", 10000);
  for (const char* name : {"rope_scaling", "rope_parameters"}) {
    detail::in_context(std::string("in its ") + name, [&] {
      const json& rope = setting(settings, name);
      for (const char* kind : {"rope_type", "type"}) require_setting(rope, kind, "default");
      require_setting(rope, "partial_rotary_factor", 1);
      base = detail::number_in(rope, "rope_theta", base);
    });
  }
  return base;
}

// A setting that is left out has the value that `transformers` gives it.
LlamaConfig llama_config_from(const json& settings) {
  require_setting(settings, "model_type", "llama");
  require_setting(settings, "hidden_act", "silu");
  require_setting(settings, "partial_rotary_factor", 1);
  for (const char* name : {"attention_bias", "mlp_bias", "rope_interleaved", "sliding_window",
                           "quantization_config", "auto_map"}) {
    detail::require_unset(settings, name);
  }
  const auto count_or = [&](const char* name, int64_t usual) {
    return setting(settings, name).is_null() ? usual : count_in(settings, name);
  };
  const int64_t heads = count_in(settings, "num_attention_heads");
  const int64_t width = count_in(settings, "hidden_size");
  const LlamaConfig config{.vocab_size = count_in(settings, "vocab_size"),
                           .context = count_or("max_position_embeddings", 2048),
                           .layers = count_in(settings, "num_hidden_layers"),
                           .heads = heads,
                           .key_heads = count_or("num_key_value_heads", heads),
                           .width = width,
                           .head_width = count_or("head_dim", width / heads),
                           .hidden = count_in(settings, "intermediate_size"),
                           .base = base_in(settings),
                           .eps = detail::number_in(settings, "rms_norm_eps", 1e-6),
                           .tied = detail::flag_in(settings, "tie_word_embeddings", false)};
  config.validate();
  return config;
}

// Some files have the speeds of the turns, or repeat the table. Anything else we would ignore.
void expect_no_more_weights(const StateDict& left, const nn::Part& table) {
  for (const auto& [name, weight] : left) {
    if (name.ends_with(".rotary_emb.inv_freq")) continue;
    if (name != "lm_head.weight") {
      throw FileError("it has {}, for which config.json has no place", detail::excerpt(name));
    }
    const Tensor tied = table.numbers();
    if (weight.shape() != tied.shape() || !all(weight == tied).item<bool>()) {
      throw FileError("its lm_head.weight is not its table, though tie_word_embeddings is true");
    }
  }
}

}  // namespace

LlamaConfig load_llama_config(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / "config.json";
  const json settings = detail::read_json_object(path);
  return detail::in_context("cannot read " + path.string(),
                            [&] { return llama_config_from(settings); });
}

nn::Llama load_llama(const std::filesystem::path& folder) {
  detail::require_room_for_model(4.0 * load_llama_config(folder).parameter_count());
  return detail::load_llama(folder, load_safetensors, detail::trainable_part);
}

nn::Llama detail::load_llama(const std::filesystem::path& folder, SafetensorsReader* read,
                             std::shared_ptr<nn::Part> (*make)(const Tensor&, double)) {
  const LlamaConfig config = load_llama_config(folder);
  StateDict file = load_published_weights(folder, read);
  return in_context("cannot use the weights in " + folder.string(), [&] {
    nn::Llama model(config, [&](const std::string& name, const Shape& shape) {
      const std::string theirs = renamed(llama_in_transformers, name) + ".weight";
      return make(detail::take_weight(file, theirs, shape), config.eps);
    });
    expect_no_more_weights(file, model.table);
    return model;
  });
}

bool detail::is_llama_folder(const std::filesystem::path& path) {
  if (!is_there(path / "config.json")) return false;
  const json settings = read_json_object(path / "config.json");
  const json& kind = setting(settings, "model_type");
  if (kind.is_null() || kind == "gpt2") return false;
  in_context("cannot read " + (path / "config.json").string(), [&] {
    if (kind != "llama") refuse_setting(settings, "model_type", "gpt2 or llama");
  });
  return true;
}

PairedModel detail::paired_in(const std::filesystem::path& folder, nn::Llama network) {
  PairedModel model = paired(std::make_shared<nn::Llama>(std::move(network)),
                             load_tokenizer(folder), load_end_tokens(folder));
  model.chat_template = load_chat_template(folder);
  return model;
}

std::shared_ptr<nn::Part> detail::trainable_part(const Tensor& numbers, double eps) {
  const Tensor weight = numbers.data().to(float32);
  weight.set_requires_grad(requires_grad);
  return nn::plain_part(weight, eps);
}

void detail::require_room_for_model(double bytes) {
  if (bytes <= available_memory()) return;
  throw MemoryError(
      fmt::format("the model needs about {:.1f} GB, but there is only {:.1f} GB of memory",
                  bytes / 1e9, available_memory() / 1e9));
}

}  // namespace gradus
