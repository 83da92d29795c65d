// Training on a text.
#pragma once

#include <demo/training_run.hpp>

namespace gradus::demo {

class Trainer : public TrainingRun {
 public:
  Trainer(PairedModel& model, Text text, const Arguments& options, std::optional<RunFile> file);

  [[nodiscard]] double validation_loss() const;
  // Whether this process is to report the end of the run.
  [[nodiscard]] virtual bool is_in_charge() const { return true; }

 protected:
  void describe() const override;
  double take_step() override;
  [[nodiscard]] double estimate(Share share) const override;
  [[nodiscard]] std::string sample() const override;

  Corpus corpus_;
};

// All of the command `train`, with any kind of trainer.
using NewTrainer = std::unique_ptr<Trainer>(PairedModel&, Text, const Arguments&, RunFile);
void train_by(const Arguments& given, const std::function<NewTrainer>& new_trainer);

}  // namespace gradus::demo
