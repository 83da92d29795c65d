// A model that is part GPT and part Llama.
#pragma once

#include <gradus/gpt.hpp>
#include <gradus/llama.hpp>
#include <gradus/networks.hpp>

namespace gradus::demo {

// Which of the Llama's pieces it has.
struct Pieces {
  bool rms = false;
  bool turned = false;
  bool gated = false;
  int64_t key_heads = 4;
};

class Hybrid : public nn::LanguageModel {
 public:
  Hybrid(const GPTConfig& shape, const Pieces& pieces) : shape_(shape), pieces_(pieces) {
    const int64_t width = shape.width;
    const int64_t narrow = width / shape.heads * pieces.key_heads;
    const int64_t hidden = pieces.gated ? LlamaConfig{.width = width}.hidden : 4 * width;
    const double writing = 0.02 / std::sqrt(2 * shape.layers);
    table_ = matrix(shape.vocab_size, width);
    if (!pieces.turned) positions_ = matrix(shape.context, width);
    for (int64_t i = 0; i < shape.layers; ++i) {
      blocks_.push_back({gain(), matrix(width, width), matrix(narrow, width), matrix(narrow, width),
                         matrix(width, width, writing), gain(),
                         pieces.gated ? matrix(hidden, width) : Tensor(), matrix(hidden, width),
                         matrix(width, hidden, writing)});
    }
    last_gain_ = gain();
  }

  Tensor forward(const Tensor& tokens) override {
    const Turns turns = turns_at(0, tokens.size(1), shape_.width / shape_.heads);
    Tensor x = embedding(tokens, table_);
    if (!pieces_.turned) x = x + positions_.narrow(0, 0, tokens.size(1)).unsqueeze(0);
    for (const Weights& block : blocks_) {
      x = x + talk(block, norm(x, block.gain1), turns);
      const Tensor y = norm(x, block.gain2);
      const Tensor raised = linear(y, block.up);
      x = x +
          linear(pieces_.gated ? silu(linear(y, block.gate)) * raised : gelu(raised), block.down);
    }
    return linear(norm(x, last_gain_), table_);
  }

  Tensor next_logits(const Tensor& tokens, GPTCache* /*cache*/) override {
    return forward(tokens).detach()[{slice(), -1}];
  }
  ModelSizes sizes() const override { return shape_.sizes(); }

 private:
  struct Weights {
    Tensor gain1, query, key, value, out, gain2, gate, up, down;
  };

  Tensor norm(const Tensor& x, const Tensor& weight) const {
    return pieces_.rms ? rms_norm(x, weight) : layer_norm(x, weight.shape(), weight);
  }

  Tensor talk(const Weights& block, const Tensor& x, const Turns& turns) const {
    const auto heads_of = [&](const Tensor& weight, int64_t count, bool turned) {
      const Tensor heads = split_heads(linear(x, weight), count);
      return turned ? rotary(heads, turns) : heads;
    };
    const Tensor found = grouped_attention(heads_of(block.query, shape_.heads, pieces_.turned),
                                           heads_of(block.key, pieces_.key_heads, pieces_.turned),
                                           heads_of(block.value, pieces_.key_heads, false), causal);
    return linear(merge_heads(found), block.out);
  }

  Tensor add(const Array& start) { return register_parameter(std::to_string(added_++), start); }
  Tensor gain() { return add(ones({shape_.width})); }
  Tensor matrix(int64_t rows, int64_t columns, double deviation = 0.02) {
    return add(deviation * randn({rows, columns}));
  }

  GPTConfig shape_;
  Pieces pieces_;
  int added_ = 0;
  Tensor table_, positions_, last_gain_;
  std::vector<Weights> blocks_;
};

}  // namespace gradus::demo
