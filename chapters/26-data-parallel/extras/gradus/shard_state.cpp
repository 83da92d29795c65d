// A sharded optimiser's memories, to and from one whole state.
#include <bit>
#include <gradus/data_parallel.hpp>

namespace gradus {

std::span<float> detail::floats_in(const Tensor& x) {
  if (x.dtype() != float32) throw DTypeError("ranks exchange float32, and not {}", x.dtype());
  if (!x.is_contiguous()) throw ValueError("ranks cannot share a weight that is not contiguous");
  return {x.data().write<float>(), static_cast<size_t>(x.numel())};
}

void detail::check_together(const Ranks& ranks, const Tensors& weights, const Dataset& batch) {
  if (batch.inputs.size(0) < ranks.count()) {
    throw ValueError("a batch of {} is too small for {} ranks, since each needs an example",
                     batch.inputs.size(0), ranks.count());
  }
  for (const Tensor& weight : weights) {
    if (!weight.grad().defined()) continue;
    throw GradError("backward_together: call zero_grad() first, or old gradients are summed too");
  }
}

ShardedAdam::ShardedAdam(Ranks& ranks, optim::Adam& optimizer)
    : ranks_(ranks), optimizer_(optimizer), weights_(optimizer.parameters()) {
  Ints sizes;
  for (const Tensor& weight : weights_) sizes.push_back(std::ssize(detail::floats_in(weight)));
  owners_ = choose_owners(sizes, ranks.count());
}

StateDict ShardedAdam::gather_state() {
  StateDict state = optimizer_.state_dict();
  const bool gathers = ranks_.rank() == 0;
  for (size_t i = 0; i < weights_.size(); ++i) {
    if (owners_[i] == 0 || (!gathers && owners_[i] != ranks_.rank())) continue;
    const auto hand_over = [&](std::span<float> numbers) {
      gathers ? ranks_.receive(numbers, owners_[i]) : ranks_.send(numbers, 0);
    };
    const std::string step = std::to_string(i) + ".step";
    auto bits = std::bit_cast<std::array<float, 2>>(
        state.contains(step) ? state[step].item<int64_t>() : int64_t{0});
    hand_over(bits);
    if (std::bit_cast<int64_t>(bits) == 0) continue;  // it has never been updated
    state[step] = full({}, std::bit_cast<int64_t>(bits), int64);
    for (const char* name : {".exp_avg", ".exp_avg_sq"}) {
      Tensor& memory = state[std::to_string(i) + name];
      if (gathers) memory = empty(weights_[i].shape(), float32);
      hand_over(detail::floats_in(memory));
    }
  }
  return state;
}

void ShardedAdam::keep_own_state() {
  StateDict state = optimizer_.state_dict();
  for (size_t i = 0; i < weights_.size(); ++i) {
    if (owners_[i] == ranks_.rank()) continue;
    for (const char* name : {".step", ".exp_avg", ".exp_avg_sq"}) {
      state.erase(std::to_string(i) + name);
    }
  }
  optimizer_.load_state_dict(state);
}

}  // namespace gradus
