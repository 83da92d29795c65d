// The published GPT-2, and its relatives, from a folder in Hugging Face's layout.
#pragma once

#include <filesystem>
#include <gradus/formats.hpp>
#include <gradus/gpt.hpp>
#include <optional>

namespace gradus {

/// Reads the folder's `config.json`. A setting that would make the model compute something other
/// than what `nn::GPT` does is refused by name. Its rates of dropout are not read.
GPTConfig load_gpt2_config(const std::filesystem::path& folder);

/// The tokens that end a text: the `eos_token_id` of the folder's `generation_config.json`, or else
/// of its `config.json`. Nothing if neither has that setting.
std::optional<std::vector<int64_t>> load_end_tokens(const std::filesystem::path& folder);

/// Some way to read a safetensors file.
using SafetensorsReader = StateDict(const std::filesystem::path&);

/// The tensors in the folder's `model.safetensors`, or else in all the shards that its
/// `model.safetensors.index.json` lists.
StateDict load_published_weights(const std::filesystem::path& folder,
                                 SafetensorsReader* read = load_safetensors);

/// The model in the folder's `config.json` and weights, in `float32` and in `eval` mode. `dropout`
/// matters only if it is trained further. Any fault in the files is a `FileError`.
nn::GPT load_gpt2(const std::filesystem::path& folder, double dropout = 0);

}  // namespace gradus
