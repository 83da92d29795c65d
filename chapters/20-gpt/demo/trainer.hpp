// Training on a text.
#pragma once

#include <demo/training_run.hpp>

namespace gradus::demo {

class Trainer : public TrainingRun {
 public:
  Trainer(PairedModel& model, Text text, const Arguments& options, std::optional<RunFile> file);

  [[nodiscard]] double validation_loss() const;

 private:
  void describe() const override;
  double take_step() override;
  [[nodiscard]] double estimate(Share share) const override;
  [[nodiscard]] std::string sample() const override;

  Corpus corpus_;
};

}  // namespace gradus::demo
