#include <algorithm>
#include <demo/memory_needed.hpp>
#include <demo/recipe.hpp>
#include <demo/users_text.hpp>

namespace gradus::demo {
namespace {

std::unique_ptr<Tokenizer> new_tokenizer(const Arguments& options, const Text& text) {
  // The characters come from the whole text, or the held-out part might be unreadable.
  if (!options.has("--bpe")) return std::make_unique<CharTokenizer>(text.content);
  const std::string_view training(text.content.data(),
                                  before_last(held_out_fraction(options), text.content.size()));
  BpeOptions how{.memory = std::max<int64_t>(300'000'000, 3 * std::ssize(text.content))};
  if (text.content.find(end_of_text) != std::string::npos) how.special_tokens = {end_of_text};
  require_memory_for_text(static_cast<double>(text.content.size()) +
                          std::min<double>(how.memory, 250.0 * training.size()));
  const int64_t size = options.integer("--bpe", 0, 256 + std::ssize(how.special_tokens), 1'000'000);
  return std::make_unique<BpeTokenizer>(BpeTokenizer::train(training, size, how));
}

Design design_gpt(const GPTConfig& shape, const Arguments& options) {
  if (options.has("--key-heads")) throw ValueError("--key-heads needs --arch llama");
  return {shape.sizes(), [shape] { return std::make_shared<nn::GPT>(shape); }};
}

}  // namespace

std::map<std::string, Architecture*>& architectures() {
  static std::map<std::string, Architecture*> known = {{"gpt", design_gpt}};
  return known;
}

Usage recipe_usage() {
  return {"",
          {{"--data FILE", "the text to learn from (the prose of Part I)"},
           encoding_parameter(),
           {"--held-out F", "the fraction at its end that is kept for judging (0.1)"},
           {"--model NAME", "train further a model's file or folder, or a published name"},
           {"--arch NAME", "gpt, or in ./gradus lm also llama (gpt)"},
           {"--bpe N", "learn a vocabulary of N tokens (else a token is a character)"},
           {"--layers N", "transformer blocks (4)"},
           {"--heads N", "in each block (4)"},
           {"--key-heads N", "of keys and values, in a Llama (half the heads, if they are even)"},
           {"--width N", "numbers at each position (128)"},
           {"--context N", "tokens in a window (64)"},
           {"--dropout P", "the fraction dropped in training (0)"},
           {"--batch N", "windows in a step (12; 4 to fine-tune)"},
           {"--steps N", "how long to train (2000; 100 to fine-tune)"},
           {"--rate R", "the learning rate at its peak (0.003; 0.0001 to fine-tune)"},
           {"--seed N", "for the weights and the windows (0)"}}};
}

Recipe chosen_recipe(const Arguments& options, const ModelSizes& sizes, double bytes_for_text) {
  const bool tuning = options.has("--model");
  const int64_t steps = options.integer("--steps", tuning ? 100 : 2000, 1, 1'000'000'000);
  const int64_t batch = options.integer("--batch", tuning ? 4 : 12, 1, 65'536);
  const int64_t context =
      options.integer("--context", std::min<int64_t>(64, sizes.context), 1, sizes.context);
  require_memory(sizes, batch, context, bytes_for_text);
  return {.steps = steps,
          .batch = batch,
          .context = context,
          .rate = options.real("--rate", tuning ? 1e-4 : 3e-3, 0),
          .schedule = {.warmup = std::min<int64_t>(100, steps / 10), .total = steps, .floor = 0.1}};
}

PairedModel starting_model(const Arguments& options, const Text& text, bool may_download) {
  const double dropout = options.real("--dropout", 0, 0, 0.99);
  if (options.has("--model")) {
    for (const char* option :
         {"--arch", "--bpe", "--layers", "--heads", "--key-heads", "--width"}) {
      if (!options.has(option)) continue;
      throw ValueError("{} cannot go with --model: a trained model has its shape already", option);
    }
    return open_for_user(options.text("--model"), may_download,
                         {.to_train = true, .dropout = dropout});
  }
  const std::string kind = options.text("--arch", "gpt");
  if (!architectures().contains(kind)) {
    throw ValueError("--arch is gpt, or in ./gradus lm also llama, and not {}", kind);
  }
  std::unique_ptr<Tokenizer> tokenizer = new_tokenizer(options, text);
  const GPTConfig config{.vocab_size = tokenizer->vocab_size(),
                         .context = options.integer("--context", 64, 1, 8192),
                         .layers = options.integer("--layers", 4, 1, 48),
                         .heads = options.integer("--heads", 4, 1),
                         .width = options.integer("--width", 128, 1, 2048),
                         .bias = nn::Bias::no,
                         .dropout = dropout};
  const Design design = architectures()[kind](config, options);
  // For its check, before the weights take any memory.
  chosen_recipe(options, design.sizes, memory_for_text(text, *tokenizer));
  return paired(design.make(), std::move(tokenizer));
}

double held_out_fraction(const Arguments& options) { return options.real("--held-out", 0.1, 0, 1); }

optim::AdamW optimizer_for(const PairedModel& model, double rate) {
  // Only the matrices decay: a layer norm's gain has no business being near 0.
  optim::ParamGroups groups = {{.params = {}, .weight_decay = 0.1},
                               {.params = {}, .weight_decay = 0}};
  for (const Tensor& weight : model.network->parameters()) {
    groups[weight.ndim() >= 2 ? 0 : 1].params.push_back(weight);
  }
  return optim::AdamW(groups, {.lr = rate, .betas = {0.9, 0.99}});
}

}  // namespace gradus::demo
