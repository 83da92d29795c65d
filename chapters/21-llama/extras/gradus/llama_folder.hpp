// A published Llama, from a folder in Hugging Face's layout.
#pragma once

#include <gradus/gpt2.hpp>
#include <gradus/llama.hpp>
#include <gradus/paired_model.hpp>

namespace gradus {

/// Reads the folder's `config.json`. A setting that would make the model compute something other
/// than what `nn::Llama` does is refused by name.
LlamaConfig load_llama_config(const std::filesystem::path& folder);

/// The model in the folder's `config.json` and weights, in `float32`. Any fault in the files is a
/// `FileError`, and a model that the machine cannot hold is a `MemoryError`.
nn::Llama load_llama(const std::filesystem::path& folder);

namespace detail {

// Whether `path` is a folder with a Llama. It refuses one with neither that nor a GPT-2.
bool is_llama_folder(const std::filesystem::path& path);

// `load_llama`, with another way to read the files, and to make a part of each tensor.
nn::Llama load_llama(const std::filesystem::path& folder, SafetensorsReader* read,
                     std::shared_ptr<nn::Part> (*make)(const Tensor& numbers, double eps));

// The network, with the folder's tokenizer, end tokens and chat template.
PairedModel paired_in(const std::filesystem::path& folder, nn::Llama network);

// A part whose weights are these numbers in `float32`, ready for training.
std::shared_ptr<nn::Part> trainable_part(const Tensor& numbers, double eps);

// Throws a MemoryError if the machine has less.
void require_room_for_model(double bytes);

}  // namespace detail

}  // namespace gradus
