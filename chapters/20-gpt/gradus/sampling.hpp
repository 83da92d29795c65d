// From scores to text: choose a token, add it to the input, and ask again.
#pragma once

#include <functional>
#include <gradus/gpt.hpp>
#include <optional>

namespace gradus {

/// How boldly to choose a token. The three apply in this order, each to the chances that the last
/// has left, scaled to add up to 1.
struct SamplingOptions {
  double temperature = 1;  ///< divides the logits; 0 always takes the likeliest token
  int64_t top_k = 0;       ///< keeps only so many of the likeliest; 0 keeps all
  double top_p = 1;        ///< keeps the fewest of the likeliest whose chances reach this

  /// Throws a `ValueError` that names the first option that makes no sense.
  void validate() const;
};

/// The chance of each token, given `logits` [V]. They add up to 1. Among equals, the lower token
/// counts as likelier. A logit of -∞ rules its token out; NaN and +∞ are errors.
std::vector<double> next_token_chances(const Tensor& logits, const SamplingOptions& options = {});

/// Lays `chances` end to end from 0 to 1, and returns the token in whose stretch `u` falls, where
/// 0 ≤ u < 1. A stretch includes its start, and not its end. If rounding leaves the total short of
/// `u`, it returns the last token whose chance is above 0.
int64_t pick_token(const std::vector<double>& chances, double u);

/// Where some random draws start: at a number, or by default wherever the global stream says.
class Seed {
 public:
  Seed() = default;
  Seed(uint64_t number) : number_(number) {}

  /// The number. If none was given, each reading draws another.
  operator uint64_t() const { return number_ ? *number_ : next_generator().next(); }

 private:
  std::optional<uint64_t> number_;
};

/// How much to generate, and how.
struct GenerateOptions {
  int64_t max_tokens = 100;            ///< the most to add
  SamplingOptions sampling{};          ///< how each is chosen
  Seed seed{};                         ///< the same number gives the same text
  std::optional<int64_t> end_token{};  ///< stops the text, and is not a part of it
  bool use_cache = true;               ///< changes the speed, and not the text
};

/// Hears of each token as it joins the text, so never of the end token, and returns whether to
/// write another. It may be empty.
using OnToken = std::function<bool(int64_t token)>;

/// Continues `prompt`, which cannot be empty, and returns only the new tokens. For this thread the
/// model is in `eval` mode meanwhile. Given a seed or a temperature of 0, it leaves the global
/// random stream alone.
///
/// The model reads the last `context` tokens of the prompt. Whenever the text outgrows the context,
/// it keeps the latest three quarters of a context and forgets the rest.
std::vector<int64_t> generate(nn::LanguageModel& model, const std::vector<int64_t>& prompt,
                              const GenerateOptions& options = {}, const OnToken& on_token = {});

}  // namespace gradus
