#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <demo/resuming.hpp>
#include <demo/training_run.hpp>
#include <gradus/clip.hpp>
#include <gradus/progress.hpp>

namespace gradus::demo {

TrainingRun::TrainingRun(PairedModel& model, const Recipe& recipe, Metadata notes,
                         std::optional<RunFile> file)
    : model_(model),
      recipe_(recipe),
      optimizer_(optimizer_for(model, recipe.rate)),
      notes_(std::move(notes)),
      file_(std::move(file)) {
  notes_["losses"] = "";
}

void TrainingRun::resume(const Checkpoint& saved) {
  Metadata notes = saved.notes;
  if (notes["text"] != notes_["text"]) {
    throw ValueError("the text is not the one that the saved run was learning from");
  }
  restore(saved, *model_.network, optimizer_);
  for (optim::ParamGroup& group : optimizer_.param_groups()) group.lr = recipe_.rate;  // --rate
  notes_["losses"] = notes["losses"];
  step_ = saved.step;
}

bool TrainingRun::run() {
  watch_for_interruptions();
  describe();
  if (step_ > 0) fmt::print("going on from step {}\n", step_);
  fmt::print("\n  step  training  held out  it writes\n");
  std::fflush(stdout);
  if (notes_["losses"].empty()) report();  // which saves: if it cannot, better to know now

  const int64_t first = step_;
  const int64_t every = std::clamp<int64_t>(recipe_.steps / 10, 20, 500);
  Progress progress("training", recipe_.steps - first);
  while (step_ < recipe_.steps && !is_stopping()) {
    const double loss = take_step();
    if (step_ % every == 0 || step_ == recipe_.steps) report();
    progress.update(step_ - first, fmt::format("loss {:.3f}", loss));
  }
  progress.finish();

  const bool finished = step_ >= recipe_.steps;
  if (!finished) {
    require_finite(estimate(Share::held_out));  // never save ruined weights over good ones
    save();
    fmt::print("\nStopped at step {} of {}{}\n", step_, recipe_.steps,
               file_ ? ", and saved in " + file_->name() + ". Add --resume to go on." : ".");
  }
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  return finished;
}

void TrainingRun::update(double loss) {
  require_finite(loss + optim::clip_grad_norm_(optimizer_.parameters(), 1));
  optimizer_.set_lr_factor(recipe_.schedule(step_));
  step_weights();  // which is optimizer_.step()
  ++step_;
}

void TrainingRun::report() {
  const double training = estimate(Share::training);
  const double held_out = estimate(Share::held_out);
  require_finite(training + held_out);
  notes_["losses"] += fmt::format("{} {:.4f} {:.4f}\n", step_, training, held_out);
  save();
  const std::string line = sample();
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r{:79}\r", "");  // rubs out the progress bar
  fmt::print("{:6}  {:8.3f}  {:8.3f}  {}\n", step_, training, held_out, line);
  std::fflush(stdout);
}

bool TrainingRun::is_stopping() { return interrupted != 0; }

void TrainingRun::save_with(const optim::Optimizer& optimizer) {
  if (file_) file_->save(model_, optimizer, step_, notes_);
}

void TrainingRun::require_finite(double number) const {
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

Arguments options_to_resume(const Arguments& given, const Usage& usage, Metadata notes) {
  if (given.has("--rate")) notes["--rate"] = given.text("--rate");
  return resumed_arguments(given, usage, notes);
}

}  // namespace gradus::demo
