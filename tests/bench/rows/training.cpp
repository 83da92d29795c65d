// Work with gradients.
#include "job.hpp"

namespace gradus::bench {
namespace {

// What an op costs when its arithmetic costs nothing: a chain is recorded, differentiated and
// dropped. The words are its length, and "lazy" or "eager".
const Job tiny_ops_job("tiny_ops", [](const Given& given) -> Step {
  return [x = tensor({0.5}, requires_grad), w = tensor({1.0}, requires_grad),
          length = std::stoi(given.word(0)), mode = given.word(1) == "lazy" ? lazy : eager] {
    const Scope scope = mode();
    Tensor y = x;
    for (int i = 0; i < length; ++i) y = y * w;
    y.backward();
    return w.grad();
  };
});

// A small model with all that a training loop uses, in which to look for a leak.
struct WholeLoop {
  nn::Sequential model{nn::Embedding(27, 4), nn::Flatten(), nn::Linear(12, 16), nn::Tanh(),
                       nn::Linear(16, 27)};
  optim::AdamW optimizer{model.parameters()};
  optim::Schedule schedule{.warmup = 100, .total = 100000};
  Batches batches{{randint(0, 27, {1000, 3}), randint(0, 27, {1000})}, 16, 0};
  LossCurves curves;
  int64_t steps = 0;

  Tensor step() {
    const Dataset batch = batches[++steps];
    const Tensor loss = cross_entropy(model(batch.inputs), batch.targets);
    optimizer.zero_grad();
    loss.backward();
    loss.free_graph();
    optim::clip_grad_norm_(model.parameters(), 1);
    optimizer.set_lr_factor(schedule(steps));
    optimizer.step();
    curves.add("training", steps, loss.item());
    return loss.detach();
  }
};

const Job whole_loop_job("whole_loop", [](const Given& /*given*/) -> Step {
  return [loop = std::make_shared<WholeLoop>()] { return loop->step(); };
});

}  // namespace
}  // namespace gradus::bench
