// The training loop, with its reports and its saves.
#pragma once

#include <demo/recipe.hpp>
#include <demo/run_file.hpp>
#include <optional>

namespace gradus::demo {

class Trainer {
 public:
  // With no `file`, nothing is saved.
  Trainer(PairedModel& model, Text text, const Arguments& options, std::optional<RunFile> file);

  // Takes up where `saved` left off.
  void resume(const Checkpoint& saved);
  // Trains to the last step, or returns false after Ctrl-C.
  bool run();

  [[nodiscard]] LossCurves curves() const { return curves_from(notes_.at("losses")); }
  [[nodiscard]] double validation_loss() const;

 private:
  void describe() const;
  double take_step();
  void report();
  void save();
  [[nodiscard]] double estimate(const Tensor& tokens) const;
  void require_finite(double number) const;

  PairedModel& model_;
  Recipe recipe_;
  Metadata notes_;  // before the corpus, which uses up the text that they describe
  Corpus corpus_;
  optim::AdamW optimizer_;
  std::optional<RunFile> file_;
  int64_t step_ = 0;
};

}  // namespace gradus::demo
