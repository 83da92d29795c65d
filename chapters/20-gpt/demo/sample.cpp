// `sample`.
#include <fmt/format.h>

#include <demo/commands.hpp>
#include <demo/writing.hpp>
#include <gradus/file_errors.hpp>

namespace gradus::demo {

Usage sample_usage() {
  return {"Writes with a model, a token at a time.",
          {model_parameter(),
           {"--prompt TEXT", "the start, for it to go on from"},
           {"--tokens N", "the most to write (200)"},
           {"--temperature T", "higher is bolder; 0 always takes the likeliest token (0.8)"},
           {"--top-k K", "choose among only the K likeliest; 0 for all (0)"},
           {"--top-p P", "and among only the fewest whose chances add up to P (1)"},
           {"--seed N", "the same seed gives the same text (0)"},
           {"--download", "fetch gpt2 or distilgpt2 without asking"}}};
}

void sample_command(const Arguments& given) {
  const GenerateOptions options{.max_tokens = given.integer("--tokens", 200),
                                .sampling = {.temperature = given.real("--temperature", 0.8, 0),
                                             .top_k = given.integer("--top-k", 0),
                                             .top_p = given.real("--top-p", 1, 0, 1)},
                                .seed = static_cast<uint64_t>(given.integer("--seed", 0))};
  options.sampling.validate();
  PairedModel model =
      open_model(given.text("--model", default_checkpoint), given.has("--download"));

  const std::string prompt = given.text("--prompt");
  const std::vector<int64_t> tokens = detail::in_context("the model cannot read the prompt", [&] {
    std::vector<int64_t> ids;
    model.tokenizer->for_each_id(prompt, Specials::as_tokens,
                                 [&](int64_t id) { ids.push_back(id); });
    return prompt.empty() ? opening_of(model) : ids;
  });
  if (std::ssize(tokens) > model.context()) {
    fmt::print(stderr, "note: the prompt has {} tokens, and the model reads only the last {}\n",
               tokens.size(), model.context());
  }
  print_at_once(prompt);
  write_with(model, tokens, options, print_at_once);
  fmt::print("\n");
}

}  // namespace gradus::demo
