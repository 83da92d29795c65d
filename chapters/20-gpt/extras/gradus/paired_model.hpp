// A network with the tokenizer that it was trained for. Neither is any use without the other.
#pragma once

#include <gradus/checkpoint.hpp>
#include <gradus/gpt.hpp>
#include <gradus/published.hpp>
#include <gradus/tokenizer.hpp>
#include <optional>

namespace gradus {

/// The marker that GPT-2 has between documents.
inline constexpr const char* end_of_text = "<|endoftext|>";

/// All that it takes to go from text to text. Its copies share the network.
struct PairedModel {
  std::shared_ptr<nn::LanguageModel> network;
  std::shared_ptr<Tokenizer> tokenizer;
  std::vector<int64_t> end_tokens;  ///< any of which ends what it writes
  std::string chat_template{};      ///< how it lays out a conversation, if it has learned to

  /// The most tokens that it can read at once.
  [[nodiscard]] int64_t context() const { return network->sizes().context; }
  /// What a checkpoint needs, beside the weights, to make this model again.
  [[nodiscard]] Metadata notes() const;
};

/// Refuses two that do not fit. Unless told otherwise, a text ends at the tokenizer's
/// `end_of_text`, or else at its first special token.
PairedModel paired(std::shared_ptr<nn::LanguageModel> network, std::shared_ptr<Tokenizer> tokenizer,
                   const std::optional<std::vector<int64_t>>& end_tokens = {});

/// What a model is wanted for.
struct OpenOptions {
  bool to_train = false;       ///< its weights must then be `float32`, however they are stored
  double dropout = 0;          ///< in that training
  DownloadOptions download{};  ///< for a published model
};

/// `name` is a checkpoint, a folder in Hugging Face's layout, a published model, or whatever else
/// the chapters in the program can read.
PairedModel open_model(const std::string& name, const OpenOptions& options = {});

/// Reads a checkpoint, and refuses one that `./gradus lm train` did not write.
Checkpoint load_run(const std::string& path);

/// The model in a checkpoint, which errors call `path`. It keeps its rate of dropout unless told.
PairedModel model_in(const Checkpoint& saved, const std::string& path,
                     std::optional<double> dropout = {});

namespace slots {

/// `open_model` for a file or folder that exists.
extern Slot<PairedModel(const std::filesystem::path& path, const OpenOptions& options)> open_path;

/// The network with these `settings()` and this `state_dict()`.
extern Slot<std::shared_ptr<nn::LanguageModel>(
    const std::string& settings, const StateDict& weights, std::optional<double> dropout)>
    network_from;

}  // namespace slots

}  // namespace gradus
