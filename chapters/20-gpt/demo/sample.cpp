// `sample`.
#include <fmt/format.h>

#include <demo/commands.hpp>
#include <demo/writing.hpp>
#include <gradus/file_errors.hpp>

namespace gradus::demo {

const GenerateOptions usual_samples{.max_tokens = 200, .sampling = {.temperature = 0.8}};

Usage sample_usage() {
  return writing_usage("Writes with a model, a token at a time.",
                       {model_parameter(), {"--prompt TEXT", "the start, for it to go on from"}},
                       usual_samples);
}

void sample_command(const Arguments& given) {
  const GenerateOptions options = chosen_writing(given, usual_samples);
  PairedModel model = chosen_model(given);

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
