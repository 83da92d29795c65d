// GGUF, the file of llama.cpp: a model's settings, its tokenizer and its packed weights, together.
#pragma once

#include <gradus/packed.hpp>
#include <gradus/paired_model.hpp>
#include <variant>

namespace gradus {

/// A setting. Whole numbers of any width become `int64_t`, and floats become `double`.
using GgufValue = std::variant<bool, int64_t, double, std::string, std::vector<int64_t>,
                               std::vector<double>, std::vector<std::string>>;

/// All that a file holds. A tensor with one axis is a matrix of one row.
struct Gguf {
  std::map<std::string, GgufValue> settings;
  std::map<std::string, PackedMatrix> tensors;
};

/// Reads a file of version 2 or 3, whose settings may take 100,000,000 bytes. The tensors are
/// mapped, and not copied. Those of the types Q4_1, Q5_0, Q5_1, Q4_K, Q5_K and Q6_K are repacked as
/// `q8_0`, and any other type is refused by name. Every failure is a `FileError`.
Gguf load_gguf(const std::filesystem::path& path);

/// Writes version 3, and replaces the file atomically.
void save_gguf(const std::filesystem::path& path, const Gguf& file);

/// A Llama or a GPT as such a file, with each matrix packed as `packing_for` says.
Gguf to_gguf(const PairedModel& model, Packing wanted);

/// The model in such a file. A Llama stays packed unless it is to be trained.
PairedModel from_gguf(Gguf file, const OpenOptions& options = {});

}  // namespace gradus
