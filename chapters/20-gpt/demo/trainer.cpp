#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <demo/resuming.hpp>
#include <demo/trainer.hpp>
#include <demo/writing.hpp>
#include <gradus/clip.hpp>
#include <gradus/create.hpp>
#include <gradus/modes.hpp>
#include <gradus/next_token.hpp>
#include <gradus/progress.hpp>

namespace gradus::demo {
namespace {

Metadata first_notes(const PairedModel& model, const Text& text, const Arguments& options) {
  Metadata notes = settings_in(options, recipe_usage());
  notes.merge(model.notes());
  notes["text"] = fingerprint_of(text.content);
  if (text.specials == Specials::as_tokens) notes["specials"] = "as tokens";
  notes["losses"] = "";
  return notes;
}

}  // namespace

Trainer::Trainer(PairedModel& model, Text text, const Arguments& options,
                 std::optional<RunFile> file)
    : model_(model),
      recipe_(
          chosen_recipe(options, model.network->sizes(), memory_for_text(text, *model.tokenizer))),
      notes_(first_notes(model, text, options)),
      corpus_(split_text(std::move(text), *model.tokenizer, held_out_fraction(options))),
      optimizer_(optimizer_for(model, recipe_.rate)),
      file_(std::move(file)) {
  if (corpus_.training.numel() <= recipe_.context) {
    throw ValueError(
        "{} is too short for a context of {}: it has {} tokens to learn from, and one window needs "
        "{}. Give more text, or a smaller --context or --held-out",
        corpus_.name, recipe_.context, corpus_.training.numel(), recipe_.context + 1);
  }
}

void Trainer::resume(const Checkpoint& saved) {
  Metadata notes = saved.notes;
  if (notes["text"] != notes_["text"]) {
    throw ValueError("the text is not the one that the saved run was learning from");
  }
  restore(saved, *model_.network, optimizer_);
  for (optim::ParamGroup& group : optimizer_.param_groups()) group.lr = recipe_.rate;  // --rate
  notes_["losses"] = notes["losses"];
  step_ = saved.step;
}

bool Trainer::run() {
  watch_for_interruptions();
  describe();
  if (notes_["losses"].empty()) report();  // which saves: if it cannot, better to know now

  const int64_t first = step_;
  const int64_t every = std::clamp<int64_t>(recipe_.steps / 10, 20, 500);
  Progress progress("training", recipe_.steps - first);
  while (step_ < recipe_.steps && interrupted == 0) {
    const double loss = take_step();
    if (step_ % every == 0 || step_ == recipe_.steps) report();
    progress.update(step_ - first, fmt::format("loss {:.3f}", loss));
  }
  progress.finish();

  const bool finished = step_ >= recipe_.steps;
  if (!finished) {
    require_finite(estimate(corpus_.held_out));  // never save ruined weights over good ones
    save();
    fmt::print("\nStopped at step {} of {}{}\n", step_, recipe_.steps,
               file_ ? ", and saved in " + file_->name() + ". Add --resume to go on." : ".");
  }
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  return finished;
}

double Trainer::validation_loss() const {
  return loss_on_all(*model_.network, corpus_.held_out, recipe_.context);
}

void Trainer::describe() const {
  fmt::print("{} tokens to learn from, and {} held out, of {} kinds\n", corpus_.training.numel(),
             corpus_.held_out.numel(), model_.tokenizer->vocab_size());
  fmt::print("{} weights; {} steps, each on {} windows of {} tokens\n",
             model_.network->parameter_count(), recipe_.steps, recipe_.batch, recipe_.context);
  if (step_ > 0) fmt::print("going on from step {}\n", step_);
  fmt::print("\n  step  training  held out  it writes\n");
  std::fflush(stdout);
}

double Trainer::take_step() {
  model_.network->train();
  // A checkpoint holds the state of the random stream, so a resumed run draws the same windows.
  const Tensor loss = next_token_loss(
      *model_.network, random_windows(corpus_.training, recipe_.batch, recipe_.context));
  optimizer_.zero_grad();
  loss.backward();
  loss.free_graph();
  require_finite(loss.item() + optim::clip_grad_norm_(optimizer_.parameters(), 1));
  optimizer_.set_lr_factor(recipe_.schedule(step_));
  optimizer_.step();
  ++step_;
  return loss.item();
}

void Trainer::report() {
  const double training = estimate(corpus_.training);
  const double held_out = estimate(corpus_.held_out);
  require_finite(training + held_out);
  notes_["losses"] += fmt::format("{} {:.4f} {:.4f}\n", step_, training, held_out);
  save();
  const std::string sample = one_line_by(model_, step_);
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r{:79}\r", "");  // rubs out the progress bar
  fmt::print("{:6}  {:8.3f}  {:8.3f}  {}\n", step_, training, held_out, sample);
  std::fflush(stdout);
}

void Trainer::save() {
  if (file_) file_->save(model_, optimizer_, step_, notes_);
}

// Always the same few windows, so that the curve moves only because the model does.
double Trainer::estimate(const Tensor& tokens) const {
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

void Trainer::require_finite(double number) const {
  if (std::isfinite(number)) return;
  if (step_ == 0) throw ValueError("the loss is NaN or infinite before any training");
  std::string advice = "Try a smaller --rate";
  if (file_) {
    advice = fmt::format("{} still holds step {}: go on with --resume and a smaller --rate",
                         file_->name(), file_->saved_step());
  }
  throw ValueError("the loss or its gradient became NaN or infinite at step {}, with --rate {}. {}",
                   step_, recipe_.rate, advice);
}

}  // namespace gradus::demo
