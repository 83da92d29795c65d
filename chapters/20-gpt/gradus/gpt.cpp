// Putting a GPT together, and checking what it is given. gpt_forward.cpp has what it computes.
#include <gradus/gpt.hpp>
#include <gradus/init.hpp>

namespace gradus::nn {
namespace {

GPTConfig validated(const GPTConfig& config) {
  config.validate();
  return config;
}

}  // namespace

GPT::GPT(const GPTConfig& config)
    : config_(validated(config)),
      table(register_module("table", Embedding(config.vocab_size, config.width))),
      positions(register_module("positions", PositionEmbedding(config.context, config.width))),
      drop(register_module("drop", Dropout(config.dropout))),
      blocks(register_module("blocks", Sequential())),
      norm(register_module("norm", LayerNorm(config.width, config.eps, config.bias))) {
  const BlockOptions options{causal, config.bias, config.gelu, config.dropout, config.eps};
  for (int64_t i = 0; i < config.layers; ++i) {
    blocks.append(TransformerBlock(config.width, config.heads, options));
  }
  if (!are_weights_blank()) start_weights();
}

void GPT::start_weights() {
  const auto start = [](const Linear& layer, double deviation) {
    init::normal_(layer.weight, 0, deviation);
    if (layer.bias.defined()) layer.bias.assign_(0);
  };
  const double usual = 0.02;
  // Each block adds to the stream twice, and n random additions are √n times the size of one.
  const double writing = usual / std::sqrt(2 * config_.layers);
  init::normal_(table.weight, 0, usual);
  init::normal_(positions.weight, 0, usual);
  for (int64_t i = 0; i < config_.layers; ++i) {
    start(block(i).attention.qkv, usual);
    start(block(i).attention.out, writing);
    start(block(i).up, usual);
    start(block(i).down, writing);
  }
}

void GPT::check(const Tensor& tokens, const GPTCache* cache) const {
  detail::check_tokens("GPT", sizes(), tokens, cache);
}

}  // namespace gradus::nn
