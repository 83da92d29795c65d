// A model of which token comes next.
#pragma once

#include "attention.hpp"

namespace mine {

// The positions talk, and then each thinks by itself. Both halves only add to what came in.
class Block {
 public:
  Block(int64_t width, int64_t heads, std::mt19937& random)
      : attention_(width, heads, random),
        up_(width, 4 * width, random),
        down_(4 * width, width, random) {}

  Tensor operator()(const Tensor& x) const {
    const Tensor informed = x + attention_(layer_norm(x));
    return informed + down_(relu(up_(layer_norm(informed))));
  }

  std::vector<Tensor> parameters() const { return parameters_of(attention_, up_, down_); }

 private:
  SelfAttention attention_;
  Linear up_, down_;
};

class GPT {
 public:
  GPT(int64_t vocabulary, int64_t context, int64_t width, int64_t heads, int64_t layers,
      std::mt19937& random)
      : tokens_(random_weights({vocabulary, width}, 1, random)),
        positions_(random_weights({context, width}, 1, random)),
        head_(width, vocabulary, random) {
    for (int64_t i = 0; i < layers; ++i) blocks_.emplace_back(width, heads, random);
  }

  // From B sequences of T tokens, the logits [B, T, vocabulary] of what follows each token.
  Tensor operator()(const std::vector<Ints>& sequences) const {
    std::vector<Tensor> described;
    for (const Ints& sequence : sequences) described.push_back(lookup(tokens_, sequence));
    Tensor x = stack(described, 0);
    x = x + positions_.narrow(0, 0, x.shape()[1]);
    for (const Block& block : blocks_) x = block(x);
    return head_(layer_norm(x));
  }

  std::vector<Tensor> parameters() const {
    std::vector<Tensor> all = {tokens_, positions_};
    for (const Block& block : blocks_) {
      for (const Tensor& weight : block.parameters()) all.push_back(weight);
    }
    for (const Tensor& weight : head_.parameters()) all.push_back(weight);
    return all;
  }

 private:
  Tensor tokens_, positions_;  // [vocabulary, width] and [context, width]
  std::vector<Block> blocks_;
  Linear head_;
};

}  // namespace mine
