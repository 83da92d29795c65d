// The figures of Parts IV and V.
#include <gradus/convolution.hpp>
#include <gradus/llama_ops.hpp>
#include <gradus/merges.hpp>
#include <gradus/reductions.hpp>
#include <gradus/sampling.hpp>
#include <gradus/weight_blocks.hpp>
#include <numeric>

#include "live.hpp"

namespace gradus::live {
namespace {

const Question filters("filters", [](const Json& given) -> Json {
  const Tensor picture = vector_of(given.at("picture")).reshape({1, 1, 10, 10});
  return lists_of(conv2d(picture, vector_of(given.at("filter")).reshape({1, 1, 3, 3}))[{0, 0}]);
});

// The page cuts the text into words of bytes, and spells the tokens.
const Question merging("merges", [](const Json& given) -> Json {
  std::vector<CountedWord> words;
  for (const Json& word : given.at("words")) words.push_back({word, 1});
  PairMap<Merge> merges;
  Json learnt = Json::array(), tokens = Json::array();
  learn_merges(words, 256, 256 + given.at("count").get<int>(), [&](TokenPair pair, int64_t count) {
    const int64_t rank = std::ssize(merges);
    merges[pair] = {rank, 256 + rank};
    learnt.push_back({{"pair", pair}, {"count", count}});
  });
  const auto find = [&](TokenPair pair) { return merges.contains(pair) ? &merges[pair] : nullptr; };
  for (const CountedWord& word : words) {
    for (const int64_t id : apply_merges(word.ids, find)) tokens.push_back(id);
  }
  return {{"merges", learnt}, {"tokens", tokens}};
});

// Each position asks for one number, and offers another. Equal numbers score `sharpness`.
const Question attending("attention", [](const Json& given) -> Json {
  constexpr int64_t width = 16;
  const auto hot = [&](const char* name) {
    return one_hot(vector_of(given.at(name)).to(int64), width, float64);
  };
  const double size = given.at("sharpness").get<double>() * std::sqrt(width);
  return lists_of(
      attention_weights(hot("asks") * size, hot("offers"), Causal{given.at("causal").get<bool>()}));
});

const Question sampling("sampling", [](const Json& given) -> Json {
  const Tensor logits = log(tensor({30, 22, 15, 11, 8, 6, 4, 2, 1, 1}, float64));
  return next_token_chances(logits, {given.at("temperature"), given.at("k"), given.at("p")});
});

const Question turning("turning", [](const Json& given) -> Json {
  const auto turned = [&](const Tensor& x, const char* position) {
    return rotary(x.unsqueeze(0), turns_at(given.at(position), 1, 2))[0];
  };
  const Tensor q = turned(tensor({0.8, 0.6}, float64), "query");
  const Tensor k = turned(tensor({1, 0}, float64), "key");
  return {{"query", lists_of(q)}, {"key", lists_of(k)}, {"score", (q * k).sum().item()}};
});

const Question rounding("rounding", [](const Json& given) -> Json {
  manual_seed(given.at("seed"));
  const Array drawn = randn({block_size}) / 4;
  Weights weights;
  std::copy_n(drawn.read<float>(), block_size, weights.begin());
  weights.back() = given.at("last");

  const std::string kind = given.at("kind");
  const Levels& levels = kind == "4 bits, even" ? even_levels : bell_levels;
  const Block4 block = pack4(weights, best_scale(weights, levels), levels);
  const Weights rounded = kind == "8 bits" ? unpack8(pack8(weights)) : unpack4(block, levels);
  Block4 ladder = block;  // of which the first 16 weights will be the levels
  std::iota(std::begin(ladder.pairs), std::end(ladder.pairs), 0);
  const Weights rungs = unpack4(ladder, levels);
  const std::vector lines(rungs.begin(), rungs.begin() + (kind == "8 bits" ? 0 : 16));
  return {{"weights", weights}, {"rounded", rounded}, {"levels", lines}};
});

}  // namespace
}  // namespace gradus::live
