#include <gradus/llama.hpp>
#include <gradus/modes.hpp>

namespace gradus::nn {

Tensor Llama::embed(const Tensor& tokens) {
  detail::check_tokens("Llama", sizes(), tokens, nullptr);
  return table.rows(tokens);
}

Turns Llama::turns_for(const Tensor& x, int64_t start) const {
  const Turns exact = turns_at(start, x.size(1), config_.head_width, config_.base);
  return {exact.cos.to(x.dtype()).to(x.device()), exact.sin.to(x.dtype()).to(x.device())};
}

Tensor Llama::stream(const Tensor& tokens, GPTCache* cache) {
  Tensor x = embed(tokens);
  const Turns turns = turns_for(x, cache != nullptr ? remembered(*cache) : 0);
  for (int64_t i = 0; i < config_.layers; ++i) {
    x = blocks[i]->forward(x, turns, cache != nullptr ? &(*cache)[i] : nullptr);
  }
  return x;
}

Tensor Llama::forward(const Tensor& tokens) { return scores(stream(tokens, nullptr)); }

Tensor Llama::next_logits(const Tensor& tokens, GPTCache* cache) {
  detail::check_tokens("Llama", sizes(), tokens, cache);
  if (cache != nullptr) cache->resize(config_.layers);
  const Scope scope = no_grad();
  // With a cache, a long prompt can be read in pieces, and needs no more room than one of them.
  const int64_t piece = cache != nullptr ? 512 : tokens.size(1);
  Tensor x;
  for (int64_t first = 0; first < tokens.size(1); first += piece) {
    x = stream(tokens[{slice(), slice(first, first + piece)}], cache);
  }
  return scores(x[{slice(), -1}]);
}

}  // namespace gradus::nn
