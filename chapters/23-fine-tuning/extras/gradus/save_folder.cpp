#include <unistd.h>

#include <gradus/atomic_file.hpp>
#include <gradus/llama.hpp>
#include <gradus/modes.hpp>
#include <gradus/reductions.hpp>
#include <gradus/save_folder.hpp>
#include <private/gpt_names.hpp>
#include <private/json_files.hpp>

namespace gradus {
namespace {

using nlohmann::json;

const detail::PartNames gpt_in_transformers = {{"table", "transformer.wte"},
                                               {"positions", "transformer.wpe"},
                                               {".norm1", "transformer.h.#.ln_1"},
                                               {".attention.qkv", "transformer.h.#.attn.c_attn"},
                                               {".attention.out", "transformer.h.#.attn.c_proj"},
                                               {".norm2", "transformer.h.#.ln_2"},
                                               {".up", "transformer.h.#.mlp.c_fc"},
                                               {".down", "transformer.h.#.mlp.c_proj"},
                                               {"norm", "transformer.ln_f"}};

struct Published {
  json config;
  StateDict weights{};

  void add(const std::string& name, const Tensor& numbers, DType dtype) {
    weights[name] = numbers.to(dtype);
    if (!std::isfinite(max(abs(weights[name])).item())) {
      throw ValueError("{} has a weight that {} cannot hold", name, dtype);
    }
  }
};

Published published_llama(const nn::Llama& model, DType dtype) {
  const LlamaConfig& config = model.config();
  Published result{{{"architectures", {"LlamaForCausalLM"}},
                    {"model_type", "llama"},
                    {"vocab_size", config.vocab_size},
                    {"max_position_embeddings", config.context},
                    {"num_hidden_layers", config.layers},
                    {"num_attention_heads", config.heads},
                    {"num_key_value_heads", config.key_heads},
                    {"hidden_size", config.width},
                    {"head_dim", config.head_width},
                    {"intermediate_size", config.hidden},
                    {"hidden_act", "silu"},
                    {"rope_theta", config.base},
                    {"rms_norm_eps", config.eps},
                    {"tie_word_embeddings", config.tied}}};
  for (const auto& [name, part] : model.parts()) {
    result.add(detail::renamed(detail::llama_in_transformers, name) + ".weight", part->numbers(),
               dtype);
  }
  return result;
}

Published published_gpt(const nn::GPT& model, DType dtype) {
  const GPTConfig& config = model.config();
  Published result{{{"architectures", {"GPT2LMHeadModel"}},
                    {"model_type", "gpt2"},
                    {"vocab_size", config.vocab_size},
                    {"n_positions", config.context},
                    {"n_layer", config.layers},
                    {"n_head", config.heads},
                    {"n_embd", config.width},
                    {"activation_function", config.gelu == Gelu::exact ? "gelu" : "gelu_new"},
                    {"layer_norm_epsilon", config.eps},
                    {"embd_pdrop", config.dropout},
                    {"resid_pdrop", config.dropout},
                    {"attn_pdrop", 0.0}}};
  for (const auto& [name, weight] : detail::with_biases(model)) {
    const Tensor theirs = name.starts_with("blocks.") ? weight.T() : weight;  // [in, out]
    result.add(detail::renamed_weight(gpt_in_transformers, name), theirs, dtype);
  }
  return result;
}

Published published_form(const nn::LanguageModel& network, DType dtype) {
  const Scope scope = no_grad();
  if (const auto* llama = dynamic_cast<const nn::Llama*>(&network))
    return published_llama(*llama, dtype);
  if (const auto* gpt = dynamic_cast<const nn::GPT*>(&network)) return published_gpt(*gpt, dtype);
  throw ValueError("only a Llama or a GPT can be written as a folder");
}

void save_json(const std::filesystem::path& path, const json& object) {
  AtomicFile file(path);
  file.write(object.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
  file.commit();
}

json tokenizer_config_of(const PairedModel& model, const BpeTokenizer& tokenizer) {
  json config = {{"tokenizer_class", "PreTrainedTokenizerFast"},
                 {"model_max_length", model.context()},
                 {"clean_up_tokenization_spaces", false}};
  if (!model.chat_template.empty()) config["chat_template"] = model.chat_template;
  for (const AddedToken& added : tokenizer.rules().added) {
    if (added.special && !model.end_tokens.empty() && added.id == model.end_tokens[0]) {
      config["eos_token"] = added.spelling;
    }
  }
  return config;
}

void fill_folder(const std::filesystem::path& folder, const PairedModel& model, DType dtype) {
  Published published = published_form(*model.network, dtype);
  published.config["torch_dtype"] = to_string(dtype);
  published.config["bos_token_id"] = nullptr;
  published.config["eos_token_id"] = model.end_tokens.empty() ? json() : json(model.end_tokens);
  save_json(folder / "config.json", published.config);
  save_safetensors(folder / "model.safetensors", published.weights, {{"format", "pt"}});
  model.tokenizer->save(folder);
  if (const auto* bpe = dynamic_cast<const BpeTokenizer*>(model.tokenizer.get())) {
    save_json(folder / "tokenizer_config.json", tokenizer_config_of(model, *bpe));
  }
}

}  // namespace

void save_folder(const std::filesystem::path& folder, const PairedModel& model, DType dtype) {
  namespace fs = std::filesystem;
  if (dtype != float32 && !is_half(dtype)) {
    throw DTypeError("a folder's weights are float32, float16 or bfloat16, and not {}", dtype);
  }
  if (fs::exists(folder))
    throw FileError("{} exists, and will not be overwritten", folder.string());
  const fs::path whole = folder.has_filename() ? folder : folder.parent_path();
  const fs::path draft = whole.string() + ".partial-" + std::to_string(getpid());
  std::error_code problem;
  if (!fs::create_directory(draft, problem)) {
    throw FileError("cannot make {}: {}", draft.string(),
                    problem ? problem.message() : "it exists");
  }
  try {
    fill_folder(draft, model, dtype);
    fs::rename(draft, whole);
  } catch (...) {
    fs::remove_all(draft, problem);
    throw;
  }
}

}  // namespace gradus
