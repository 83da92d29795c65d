// Training adapters on conversations.
#pragma once

#include <demo/training_run.hpp>
#include <gradus/tuning.hpp>

namespace gradus::demo {

// The first conversations, to learn from, and the last, to judge by.
struct Lessons {
  std::vector<Example> training, held_out;
  int64_t conversations = 0;
  int64_t cut = 0;       // how many of those were longer than a window
  std::string question;  // one that is held out

  Lessons(const std::vector<Conversation>& all, const ChatFormat& format, int64_t window,
          double held_out_fraction);
  [[nodiscard]] int64_t longest() const;
};

class Tuner : public TrainingRun {
 public:
  Tuner(PairedModel& model, Lessons lessons, const Recipe& recipe, Activations activations,
        Metadata notes, RunFile file);

  [[nodiscard]] double validation_loss() const { return mean_loss(lessons_.held_out); }
  [[nodiscard]] const std::string& question() const { return lessons_.question; }
  // The likeliest answer to that.
  [[nodiscard]] std::string answer(int64_t most_tokens) const;

 private:
  void describe() const override;
  double take_step() override;
  [[nodiscard]] double estimate(Share share) const override;
  [[nodiscard]] std::string sample() const override;
  [[nodiscard]] double mean_loss(std::span<const Example> examples) const;

  nn::Llama& llama_;
  Lessons lessons_;
  Activations activations_;
};

}  // namespace gradus::demo
