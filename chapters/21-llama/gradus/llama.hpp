// A language model of the Llama family.
#pragma once

#include <gradus/language_model.hpp>
#include <gradus/llama_ops.hpp>
#include <gradus/parts.hpp>

namespace gradus {

/// All that decides what a Llama computes, apart from its weights.
struct LlamaConfig {
  int64_t vocab_size = 0;             ///< V, how many different tokens there are
  int64_t context = 64;               ///< the most tokens that it is to read at once
  int64_t layers = 4;                 ///< how many blocks
  int64_t heads = 4;                  ///< H, of queries in each block
  int64_t key_heads = heads;          ///< G, of keys and values, which must divide H
  int64_t width = 128;                ///< C, how many numbers stand at each position
  int64_t head_width = usual_head();  ///< D, which must be even
  int64_t hidden = usual_hidden();    ///< how wide each block's network is inside
  double base = 10000;                ///< of the rotary positions
  double eps = 1e-5;                  ///< of the norms
  bool tied = true;                   ///< whether the table also scores the tokens

  /// The width, shared among the heads.
  constexpr int64_t usual_head() const { return heads > 0 ? width / heads : 0; }
  /// Eight thirds of the width, rounded up to a multiple of 32.
  constexpr int64_t usual_hidden() const { return (8 * width + 95) / 96 * 32; }
  /// Throws a `ValueError` that names the first setting that makes no sense.
  void validate() const;
  /// How many weights a Llama of this shape has.
  int64_t parameter_count() const;
  /// The sizes that any language model has.
  ModelSizes sizes() const { return {vocab_size, context, layers, width, parameter_count()}; }
  /// Whether every setting is the same.
  bool operator==(const LlamaConfig&) const = default;
};

/// One line, such as "llama vocab_size=65 context=64 ...", to keep beside the weights.
std::string to_string(const LlamaConfig& config);
/// Reads that line back, and validates it.
LlamaConfig parse_llama_config(std::string_view text);

namespace nn {

/// Attention, and then a gated network. Each reads a normalised copy of `x`, and adds to `x`.
class LlamaBlock : public Module {
 public:
  LlamaBlock(const LlamaConfig& config, const MakePart& make);

  using Module::forward;
  /// For `x` [B, T, C] at the positions of `turns`. With a cache, those follow the remembered ones.
  Tensor forward(const Tensor& x, const Turns& turns, KVCache* cache = nullptr);

  /// Causal attention. Queries and keys are turned, and values are not. The cache keeps the keys
  /// as they are after that, in their G heads.
  Tensor attend(const Tensor& x, const Turns& turns, KVCache* cache = nullptr);
  /// SwiGLU: `down` of the product of `up(x)` and `silu` of `gate(x)`.
  Tensor think(const Tensor& x);

  int64_t heads, key_heads;  ///< H and G
  Part& norm1;               ///< before `attend`
  Part& query;               ///< from C to H D
  Part& key;                 ///< from C to G D
  Part& value;               ///< from C to G D
  Part& out;                 ///< from H D to C
  Part& norm2;               ///< before `think`
  Part& gate;                ///< from C to the hidden width
  Part& up;                  ///< the same
  Part& down;                ///< and back
};

/// A table, a stack of blocks, a norm, and a matrix that scores the tokens.
class Llama : public LanguageModel {
  LlamaConfig config_;  // these two come first, because the layers are made with them
  std::map<std::string, std::shared_ptr<Part>> parts_;

 public:
  /// With random weights, which start as a GPT's do.
  explicit Llama(const LlamaConfig& config);
  /// With the parts that `make` provides.
  Llama(const LlamaConfig& config, const MakePart& make);

  /// What every language model does.
  Tensor forward(const Tensor& tokens) override;
  Tensor next_logits(const Tensor& tokens, GPTCache* cache = nullptr) override;
  ModelSizes sizes() const override { return config_.sizes(); }
  std::string settings() const override { return to_string(config_); }

  /// From tokens [B, T] to the stream [B, T, C] that enters the first block.
  Tensor embed(const Tensor& tokens);
  /// The turns for that stream, if its first position is number `start`.
  Turns turns_for(const Tensor& x, int64_t start = 0) const;
  /// From the stream [..., C] that leaves the last block to logits [..., V].
  Tensor scores(const Tensor& x) { return head(norm(x)); }

  /// The settings that it was made from.
  const LlamaConfig& config() const { return config_; }
  /// Every part, by the name that `make` was given.
  const std::map<std::string, std::shared_ptr<Part>>& parts() const { return parts_; }

  Part& table;                                      ///< [V, C]
  std::vector<std::shared_ptr<LlamaBlock>> blocks;  ///< in order
  Part& norm;                                       ///< after the last of them
  Part& head;  ///< [V, C], which is the table itself if the two are tied

 private:
  Part& add(const MakePart& make, const std::string& name, const Shape& shape);
  std::vector<std::shared_ptr<LlamaBlock>> add_blocks(const MakePart& make);
  Tensor stream(const Tensor& tokens, GPTCache* cache);  // from [B, T] to [B, T, C]
};

}  // namespace nn

}  // namespace gradus
