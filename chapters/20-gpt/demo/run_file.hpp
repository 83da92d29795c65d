// The checkpoint of one training run, and of no other.
#pragma once

#include <demo/chosen_model.hpp>
#include <gradus/loss_curves.hpp>

namespace gradus::demo {

class RunFile {
 public:
  // For a new run, whose `path` must be free.
  explicit RunFile(std::filesystem::path path);
  // For the run that was loaded from `path`.
  RunFile(std::filesystem::path path, const Checkpoint& loaded);

  // Throws, and writes nothing, unless the file is absent or as this run left it.
  void save(const PairedModel& model, const optim::Optimizer& optimizer, int64_t step,
            const Metadata& notes);

  [[nodiscard]] std::string name() const { return path_.string(); }
  [[nodiscard]] int64_t saved_step() const { return step_; }

 private:
  std::filesystem::path path_;
  Metadata notes_;  // as last saved
  int64_t step_ = 0;
};

// A checkpoint keeps the losses so far as text: a line of "step training held-out" for each report.
LossCurves curves_from(const std::string& history);

// A number that all but surely changes if the text does.
std::string fingerprint_of(std::string_view text);

}  // namespace gradus::demo
