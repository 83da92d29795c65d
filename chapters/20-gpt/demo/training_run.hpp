// The loop around the steps of any training, with its reports and its saves.
#pragma once

#include <demo/recipe.hpp>
#include <demo/run_file.hpp>
#include <optional>

namespace gradus::demo {

class TrainingRun {
 public:
  virtual ~TrainingRun() = default;

  // Takes up where `saved` left off.
  void resume(const Checkpoint& saved);
  // Trains to the last step, or returns false after Ctrl-C.
  bool run();

  [[nodiscard]] LossCurves curves() const { return curves_from(notes_.at("losses")); }

 protected:
  // The `notes` go in each checkpoint, and their "text" tells what it learns from. With no `file`,
  // nothing is saved.
  TrainingRun(PairedModel& model, const Recipe& recipe, Metadata notes,
              std::optional<RunFile> file);

  enum class Share : bool { training, held_out };

  virtual void describe() const = 0;
  // Ends with `update`, and returns its loss.
  virtual double take_step() = 0;
  // Always on the same few examples, so that the curve moves only because the model does.
  [[nodiscard]] virtual double estimate(Share share) const = 0;
  // One line of what the model writes now.
  [[nodiscard]] virtual std::string sample() const = 0;

  // The end of every step, once the weights have the gradients of this loss.
  void update(double loss);

  // Three things that several processes must do together, in chapter 26.
  virtual void step_weights() { optimizer_.step(); }
  virtual bool is_stopping();
  virtual void save() { save_with(optimizer_); }
  void save_with(const optim::Optimizer& optimizer);

  PairedModel& model_;
  Recipe recipe_;
  optim::AdamW optimizer_;
  int64_t step_ = 0;

 private:
  void report();
  void require_finite(double number) const;

  Metadata notes_;
  std::optional<RunFile> file_;
};

// The options of a saved run. Only --rate may change, to rescue a run that blew up, and how the
// same text is found: --data and --encoding.
Arguments options_to_resume(const Arguments& given, const Usage& usage, Metadata notes);

}  // namespace gradus::demo
