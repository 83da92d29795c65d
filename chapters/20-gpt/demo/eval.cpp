// `eval`.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <demo/commands.hpp>
#include <demo/corpus.hpp>
#include <demo/memory_needed.hpp>
#include <demo/users_text.hpp>
#include <numbers>

namespace gradus::demo {

Usage eval_usage() {
  return {"Measures how well a model predicts a text.",
          {model_parameter(),
           {"--data FILE", "the text (the prose of Part I)"},
           encoding_parameter(),
           {"--held-out F", "judge only this fraction, from the end; train holds out 0.1 (1)"},
           {"--context N", "tokens in a window (all that the model takes, or 1024 for SmolLM2)"},
           download_parameter()}};
}

void eval_command(const Arguments& given) {
  Text text = chosen_text(given);
  const double fraction = given.real("--held-out", 1, 0, 1);
  PairedModel model = chosen_model(given);
  // A window has a logit for each position and each kind of token.
  const auto affordable = std::bit_floor<uint64_t>((1 << 26) / model.network->sizes().vocab_size);
  const int64_t usual = std::min<int64_t>(model.context(), affordable);
  const int64_t context = given.integer("--context", usual, 1, model.context());
  require_memory_for_text(memory_for_text(text, *model.tokenizer));
  const Corpus corpus = split_text(std::move(text), *model.tokenizer, fraction);

  const double loss = loss_on_all(*model.network, corpus.held_out, context);
  if (!std::isfinite(loss)) throw ValueError("the loss is {}: the weights are ruined", loss);
  // A loss for each token favours short tokens. One for each byte is fair to any tokenizer.
  const double bits = loss / std::numbers::ln2 * (corpus.held_out.numel() - 1);
  fmt::print("tokens:        {}\n", corpus.held_out.numel());
  fmt::print("loss:          {:.4f}\n", loss);
  fmt::print("perplexity:    {:.2f}\n", std::exp(loss));
  fmt::print("bits per byte: {:.3f}\n", bits / corpus.bytes_to_guess);
}

}  // namespace gradus::demo
