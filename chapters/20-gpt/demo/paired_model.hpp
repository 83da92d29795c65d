// A network with the tokenizer that it was trained for. Neither is any use without the other.
#pragma once

#include <demo/arguments.hpp>
#include <gradus/checkpoint.hpp>
#include <gradus/gpt.hpp>
#include <gradus/tokenizer.hpp>
#include <optional>

namespace gradus::demo {

inline constexpr const char* default_checkpoint = "gpt.safetensors";
inline constexpr const char* end_of_text = "<|endoftext|>";

struct PairedModel {
  std::unique_ptr<nn::LanguageModel> network;
  std::unique_ptr<Tokenizer> tokenizer;
  std::vector<int64_t> end_tokens;  // any of which ends what it writes

  [[nodiscard]] int64_t context() const { return network->sizes().context; }
  // What a checkpoint needs, beside the weights, to make this model again.
  [[nodiscard]] Metadata notes() const;
};

// Refuses two that do not fit. Unless told otherwise, a text ends at the tokenizer's `end_of_text`,
// or else at its first special token.
PairedModel paired(std::unique_ptr<nn::LanguageModel> network, std::unique_ptr<Tokenizer> tokenizer,
                   const std::optional<std::vector<int64_t>>& end_tokens = {});

// Reads a checkpoint, and refuses one that this tool did not write.
Checkpoint load_run(const std::string& path);

// The model in a checkpoint, which errors call `path`. It keeps its rate of dropout unless told.
PairedModel model_in(const Checkpoint& saved, const std::string& path,
                     std::optional<double> dropout = {});

// `name` is a checkpoint, a folder in Hugging Face's layout, or a published model.
PairedModel open_model(const std::string& name, bool may_download, double dropout = 0);

// The option that gives such a name.
Parameter model_parameter();

}  // namespace gradus::demo
