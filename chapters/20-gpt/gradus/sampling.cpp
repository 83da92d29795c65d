#include <algorithm>
#include <gradus/probability.hpp>
#include <gradus/sampling.hpp>
#include <numeric>

namespace gradus {
namespace {

std::vector<double> checked_logits(const Tensor& logits) {
  if (logits.ndim() != 1 || logits.numel() == 0) {
    throw ShapeError("sampling: needs the logits [V] of one position, not {}", logits.shape());
  }
  std::vector<double> scores = logits.to_vector();
  for (size_t token = 0; token < scores.size(); ++token) {
    if (scores[token] < INFINITY) continue;
    throw ValueError("sampling: the logit of token {} is {}. Did the model's training blow up?",
                     token, std::isnan(scores[token]) ? "NaN" : "infinite");
  }
  if (*std::max_element(scores.begin(), scores.end()) == -INFINITY) {
    throw ValueError("sampling: every logit is -inf, so no token can be chosen");
  }
  return scores;
}

// The `count` tokens with the highest scores, the highest first, and the lower of equals first.
std::vector<int64_t> likeliest(const std::vector<double>& scores, int64_t count) {
  if (count == 1) return {std::max_element(scores.begin(), scores.end()) - scores.begin()};
  std::vector<int64_t> tokens(scores.size());
  std::iota(tokens.begin(), tokens.end(), 0);
  const auto before = [&](int64_t a, int64_t b) {
    return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
  };
  const auto end = tokens.begin() + std::min<int64_t>(count, std::ssize(tokens));
  std::nth_element(tokens.begin(), end, tokens.end(), before);  // only those kept need sorting
  tokens.erase(end, tokens.end());
  std::sort(tokens.begin(), tokens.end(), before);
  return tokens;
}

// EXERCISE: Helpers of your own can go here.
void make_total_one(std::vector<double>& chances) {
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance /= total;
}

// The chances of the first few of `tokens`: just enough to make up `share` of what they all have.
std::vector<double> nucleus(const std::vector<double>& chances, const std::vector<int64_t>& tokens,
                            double share) {
  double total = 0;
  for (const int64_t token : tokens) total += chances[token];
  std::vector<double> kept(chances.size());
  double reached = 0;
  for (const int64_t token : tokens) {
    kept[token] = chances[token];
    reached += chances[token];
    if (reached >= share * total) break;
  }
  return kept;
}
// END EXERCISE

}  // namespace

void SamplingOptions::validate() const {
  if (!(temperature >= 0 && std::isfinite(temperature))) {
    throw ValueError("sampling: the temperature must be 0 or more, not {}", temperature);
  }
  if (top_k < 0) throw ValueError("sampling: top_k must be 0, for all, or more, not {}", top_k);
  if (!(top_p > 0 && top_p <= 1)) {
    throw ValueError("sampling: top_p must be above 0 and at most 1, not {}", top_p);
  }
}

std::vector<double> next_token_chances(const Tensor& logits, const SamplingOptions& options) {
  options.validate();
  const std::vector<double> scores = checked_logits(logits);
  // EXERCISE: Apply the temperature, top_k and top_p. `likeliest`, above, does the sorting.
  const int64_t best = likeliest(scores, 1)[0];
  std::vector<double> chances(scores.size());
  if (options.temperature == 0) {
    chances[best] = 1;
    return chances;
  }
  for (size_t token = 0; token < scores.size(); ++token) {
    chances[token] = std::exp((scores[token] - scores[best]) / options.temperature);
  }
  if (options.top_k > 0 || options.top_p < 1) {
    const int64_t count = options.top_k > 0 ? options.top_k : std::ssize(scores);
    chances = nucleus(chances, likeliest(scores, count), options.top_p);
  }
  make_total_one(chances);
  return chances;
  // END EXERCISE
}

int64_t pick_token(const std::vector<double>& chances, double u) {
  if (!(u >= 0 && u < 1)) throw ValueError("pick_token: u must be from 0 up to 1, not {}", u);
  if (std::none_of(chances.begin(), chances.end(), [](double chance) { return chance > 0; })) {
    throw ValueError("pick_token: no token has a chance");
  }
  return landing_place(chances, u);
}

}  // namespace gradus
