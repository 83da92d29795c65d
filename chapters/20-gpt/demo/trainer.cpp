#include <fmt/format.h>

#include <algorithm>
#include <demo/resuming.hpp>
#include <demo/trainer.hpp>
#include <demo/writing.hpp>
#include <gradus/create.hpp>
#include <gradus/modes.hpp>
#include <gradus/next_token.hpp>

namespace gradus::demo {
namespace {

Metadata first_notes(const PairedModel& model, const Text& text, const Arguments& options) {
  Metadata notes = settings_in(options, recipe_usage());
  notes.merge(model.notes());
  notes["text"] = fingerprint_of(text.content);
  if (text.specials == Specials::as_tokens) notes["specials"] = "as tokens";
  return notes;
}

}  // namespace

Trainer::Trainer(PairedModel& model, Text text, const Arguments& options,
                 std::optional<RunFile> file)
    : TrainingRun(
          model,
          chosen_recipe(options, model.network->sizes(), memory_for_text(text, *model.tokenizer)),
          first_notes(model, text, options), std::move(file)),
      corpus_(split_text(std::move(text), *model.tokenizer, held_out_fraction(options))) {
  if (corpus_.training.numel() <= recipe_.context) {
    throw ValueError(
        "{} is too short for a context of {}: it has {} tokens to learn from, and one window needs "
        "{}. Give more text, or a smaller --context or --held-out",
        corpus_.name, recipe_.context, corpus_.training.numel(), recipe_.context + 1);
  }
}

double Trainer::validation_loss() const {
  return loss_on_all(*model_.network, corpus_.held_out, recipe_.context);
}

void Trainer::describe() const {
  fmt::print("{} tokens to learn from, and {} held out, of {} kinds\n", corpus_.training.numel(),
             corpus_.held_out.numel(), model_.tokenizer->vocab_size());
  fmt::print("{} weights; {} steps, each on {} windows of {} tokens\n",
             model_.network->parameter_count(), recipe_.steps, recipe_.batch, recipe_.context);
}

double Trainer::take_step() {
  model_.network->train();
  // A checkpoint holds the state of the random stream, so a resumed run draws the same windows.
  const Tensor loss = next_token_loss(
      *model_.network, random_windows(corpus_.training, recipe_.batch, recipe_.context));
  optimizer_.zero_grad();
  loss.backward();
  loss.free_graph();
  update(loss.item());
  return loss.item();
}

double Trainer::estimate(Share share) const {
  const Tensor& tokens = share == Share::training ? corpus_.training : corpus_.held_out;
  const Scope scope = no_grad();
  model_.network->eval();
  const int64_t length = std::min(recipe_.context, tokens.numel() - 1);
  Generator generator(0);
  const auto anywhere = [&](int64_t) { return generator.integer(0, tokens.numel() - length); };
  constexpr int batches = 4;
  double total = 0;
  for (int i = 0; i < batches; ++i) {
    const Tensor starts = generate({recipe_.batch}, int64, cpu, anywhere);
    total += next_token_loss(*model_.network, windows_at(tokens, starts, length)).item();
  }
  return total / batches;
}

std::string Trainer::sample() const { return one_line_by(model_, step_); }

}  // namespace gradus::demo
