// A language model: given some tokens, a score for every token that might come next.
#pragma once

#include <gradus/transformer.hpp>

namespace gradus {

/// How large a model is.
struct ModelSizes {
  int64_t vocab_size = 0;  ///< V, how many different tokens there are
  int64_t context = 0;     ///< the most tokens that it can read at once
  int64_t layers = 0;      ///< how many blocks
  int64_t width = 0;       ///< how many numbers stand at each position
  int64_t weights = 0;     ///< how many numbers it learns
};

/// What each block remembers of the tokens so far. An empty one has seen none.
using GPTCache = std::vector<KVCache>;
/// How many tokens that is.
inline int64_t remembered(const GPTCache& cache) { return cache.empty() ? 0 : cache[0].length(); }

namespace detail {

// Throws unless a `kind` of model with these sizes can read the tokens, after those of any cache.
void check_tokens(const char* kind, const ModelSizes& sizes, const Tensor& tokens,
                  const GPTCache* cache);

}  // namespace detail

namespace nn {

/// All that `generate`, `text_loss` and the tool ask of a model. Its `forward` gives the logits
/// [B, T, V] of the token after each of the integers `tokens` [B, T].
class LanguageModel : public Module {
 public:
  /// Only the logits [B, V] after the last token, with no history. With a cache, `tokens` are the
  /// new ones, which follow those that it remembers.
  virtual Tensor next_logits(const Tensor& tokens, GPTCache* cache = nullptr) = 0;
  /// How large it is.
  virtual ModelSizes sizes() const = 0;
  /// One line to keep beside the weights, from which the model can be made again.
  virtual std::string settings() const { return ""; }
};

}  // namespace nn

}  // namespace gradus
