// What makes a second run of a function give the same numbers as the first.
#pragma once

#include <gradus/function_ref.hpp>
#include <gradus/module.hpp>
#include <gradus/saved.hpp>

namespace gradus::detail {

class Replay {
 public:
  // Notes where the random stream is, and the inputs as they are.
  explicit Replay(const Tensors& inputs) : inputs_(inputs.begin(), inputs.end()) {}

  // Calls `again` with the stream as it was, and then puts the stream back.
  Tensors operator()(FunctionRef<Tensors()> again) const;

 private:
  std::vector<Saved> inputs_;
  std::uint64_t random_state_ = random_state();
};

}  // namespace gradus::detail
