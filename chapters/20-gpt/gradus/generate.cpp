#include <algorithm>
#include <gradus/evaluating.hpp>
#include <gradus/literal.hpp>
#include <gradus/sampling.hpp>

namespace gradus {
namespace {

void check_request(const ModelSizes& sizes, const std::vector<int64_t>& prompt,
                   const GenerateOptions& options) {
  const auto check_token = [&](std::string_view what, int64_t token) {
    if (token >= 0 && token < sizes.vocab_size) return;
    throw IndexError("generate: {} {}, but the model's tokens are 0 to {}", what, token,
                     sizes.vocab_size - 1);
  };
  if (prompt.empty()) {
    throw ValueError("generate: the prompt is empty, and the model needs a token to go on from");
  }
  for (const int64_t token : prompt) check_token("the prompt has the token", token);
  if (options.end_token) check_token("the end token is", *options.end_token);
  if (options.max_tokens < 0) {
    throw ValueError("generate: max_tokens cannot be {}", options.max_tokens);
  }
  options.sampling.validate();
}

// The last `count` tokens, or all of them if there are fewer.
std::vector<int64_t> latest(const std::vector<int64_t>& tokens, int64_t count) {
  return {tokens.end() - std::min<int64_t>(count, std::ssize(tokens)), tokens.end()};
}

// The tokens as a batch of one, [1, T].
Tensor as_batch(const std::vector<int64_t>& tokens) { return array(tokens).unsqueeze(0); }

}  // namespace

std::vector<int64_t> generate(nn::LanguageModel& model, const std::vector<int64_t>& prompt,
                              const GenerateOptions& options, const OnToken& on_token) {
  check_request(model.sizes(), prompt, options);
  const detail::Evaluating evaluating(model);
  const int64_t context = model.sizes().context;
  const int64_t to_keep = std::max<int64_t>(1, context * 3 / 4);
  const Seed seed = options.sampling.temperature > 0 ? options.seed : Seed(0);  // 0 needs no luck
  Generator generator(seed);
  // EXERCISE: Write the loop. Draw one generator.uniform() for each token. When the window of
  // | tokens that the model reads grows longer than `context`, cut it to the latest `to_keep`.
  std::vector<int64_t> window = latest(prompt, context);
  std::vector<int64_t> written;
  GPTCache cache;
  while (std::ssize(written) < options.max_tokens) {
    const Tensor unread = as_batch(latest(window, std::ssize(window) - remembered(cache)));
    const Tensor logits = model.next_logits(unread, options.use_cache ? &cache : nullptr)[0];
    const int64_t token =
        pick_token(next_token_chances(logits, options.sampling), generator.uniform());
    if (token == options.end_token) break;
    written.push_back(token);
    if (on_token && !on_token(token)) break;
    window.push_back(token);
    if (std::ssize(window) > context) {
      window = latest(window, to_keep);
      cache.clear();  // every token now has a new position
    }
  }
  return written;
  // END EXERCISE
}

}  // namespace gradus
