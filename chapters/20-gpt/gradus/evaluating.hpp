// Using a model in the middle of training it.
#pragma once

#include <gradus/modes.hpp>
#include <gradus/module.hpp>

namespace gradus::detail {

// While it lives, the model is in `eval` mode and nothing is recorded. Both hold for this thread
// alone, so the model needs no changing, and nothing has to be put back.
class Evaluating {
 public:
  explicit Evaluating(const nn::Module& /*model*/) {}

 private:
  Scope not_training_ = nn::eval_mode();
  Scope unrecorded_ = no_grad();
};

}  // namespace gradus::detail
