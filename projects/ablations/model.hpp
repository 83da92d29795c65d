// Stage 20's GPT, put together again from your layers so that a part can be switched off.
#pragma once

#include <mine.hpp>
#include <random>
#include <string>
#include <vector>

namespace ablations {

using mine::Array;
using mine::Tensor;
using Ints = std::vector<int64_t>;

// Add a name here for each experiment, and ask for it below.
inline const std::vector<std::string> variants = {"full", "no-positions"};

struct Settings {
  std::string variant = "full";
  int64_t width = 32, heads = 4, layers = 2;
};

inline Tensor table(int64_t rows, int64_t columns, std::mt19937& random) {
  std::normal_distribution<double> bell;
  std::vector<double> values(rows * columns);
  for (double& x : values) x = bell(random);
  return Tensor(Array(values, Ints{rows, columns}));
}

// Every variant makes all the weights, so that on one seed they all start from the same numbers.
class Model {
 public:
  Model(const Settings& settings, int64_t vocabulary, int64_t context, std::mt19937& random)
      : variant_(settings.variant),
        tokens_(table(vocabulary, settings.width, random)),
        positions_(table(context, settings.width, random)),
        head_(settings.width, vocabulary, random) {
    const int64_t C = settings.width;
    for (int64_t i = 0; i < settings.layers; ++i) {
      blocks_.push_back({mine::SelfAttention(C, settings.heads, random),
                         mine::Linear(C, 4 * C, random), mine::Linear(4 * C, C, random)});
    }
  }

  // From B sequences of T tokens, the logits [B, T, vocabulary].
  Tensor operator()(const std::vector<Ints>& sequences) {
    std::vector<Tensor> rows;
    for (const Ints& sequence : sequences) rows.push_back(lookup(tokens_, sequence));
    Tensor x = stack(rows, 0);
    if (variant_ != "no-positions") x = x + positions_.narrow(0, 0, std::ssize(sequences[0]));
    for (Block& block : blocks_) {
      x = x + block.attention(layer_norm(x));
      x = x + block.down(relu(block.up(layer_norm(x))));
    }
    return head_(layer_norm(x));
  }

  std::vector<Tensor> parameters() {
    std::vector<Tensor> all = {tokens_, positions_};
    const auto add = [&](auto& layer) {
      for (const Tensor& weight : layer.parameters()) all.push_back(weight);
    };
    for (Block& block : blocks_) {
      add(block.attention);
      add(block.up);
      add(block.down);
    }
    add(head_);
    return all;
  }

 private:
  struct Block {
    mine::SelfAttention attention;
    mine::Linear up, down;
  };

  std::string variant_;
  Tensor tokens_, positions_;
  mine::Linear head_;
  std::vector<Block> blocks_;
};

}  // namespace ablations
