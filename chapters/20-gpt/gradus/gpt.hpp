// Our language model.
//
// The letters in shapes are B for the batch, T for positions, C for the width and V for the size of
// the vocabulary.
#pragma once

#include <gradus/language_model.hpp>

namespace gradus {

/// All that decides what a GPT computes, apart from its weights.
struct GPTConfig {
  int64_t vocab_size = 0;         ///< how many different tokens there are
  int64_t context = 64;           ///< the most tokens that it can read at once
  int64_t layers = 4;             ///< how many transformer blocks
  int64_t heads = 4;              ///< in each block; they must divide the width
  int64_t width = 128;            ///< how many numbers stand at each position
  nn::Bias bias = nn::Bias::yes;  ///< in the linear layers and the layer norms
  Gelu gelu = Gelu::exact;        ///< the form of the activation
  double dropout = 0;             ///< of the embeddings, and of what each half of a block adds
  double eps = 1e-5;              ///< of the layer norms

  /// Throws a `ValueError` that names the first setting that makes no sense.
  void validate() const;
  /// How many weights a GPT of this shape has.
  int64_t parameter_count() const;
  /// The sizes that any language model has.
  ModelSizes sizes() const { return {vocab_size, context, layers, width, parameter_count()}; }
  /// Whether every setting is the same.
  bool operator==(const GPTConfig&) const = default;
};

/// One line, such as "vocab_size=65 context=64 layers=4 ...", to keep beside the weights.
std::string to_string(const GPTConfig& config);
/// Reads that line back, and validates it. Every setting must be there once.
GPTConfig parse_gpt_config(std::string_view text);

namespace nn {

/// Embeddings, a stack of causal transformer blocks, a layer norm, and the embeddings again.
///
/// Matrices start with a deviation of 0.02, or 0.02 / √(2 layers) for the two in each block that
/// write to the residual stream. Biases start at 0.
class GPT : public LanguageModel {
  GPTConfig config_;  // first, because the layers are made from it

 public:
  explicit GPT(const GPTConfig& config);

  /// What every language model does.
  Tensor forward(const Tensor& tokens) override;
  Tensor next_logits(const Tensor& tokens, GPTCache* cache = nullptr) override;
  ModelSizes sizes() const override { return config_.sizes(); }
  std::string settings() const override { return to_string(config_); }

  /// The settings that it was made from.
  const GPTConfig& config() const { return config_; }
  /// One of the blocks; -1 is the last.
  TransformerBlock& block(int64_t i) const { return static_cast<TransformerBlock&>(blocks[i]); }

  Embedding& table;              ///< [V, C], which reads the tokens and also scores them
  PositionEmbedding& positions;  ///< [context, C]
  Dropout& drop;                 ///< after the two are added
  Sequential& blocks;            ///< the transformer blocks
  LayerNorm& norm;               ///< after the last of them

 private:
  void start_weights();
  void check(const Tensor& tokens, const GPTCache* cache) const;
  Tensor stream(const Tensor& tokens, GPTCache* cache);  // from [B, T] to [B, T, C]
  Tensor scores(const Tensor& x);                        // from [..., C] to [..., V]
};

}  // namespace nn

}  // namespace gradus
