// Pencil questions on training.
#include <demo/quiz.hpp>
#include <gradus/training.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

// Steps with the same gradient each time, and returns where the one weight ends.
std::string after(optim::Optimizer&& optimizer, const Array& grad, int steps) {
  const Tensor w = optimizer.parameters()[0];
  w.backward(grad);
  for (int step = 0; step < steps; ++step) optimizer.step();
  return text(w.data());
}

Question momentum() {
  const Array start = pick_numbers({}, 10, 20), grad = 4 * pick_numbers({});
  return {format("A weight is {}, and its gradient is {} at every step. Where is it after two "
                 "steps of `SGD` with a rate of 0.5 and a momentum of 0.5?",
                 text(start), text(grad)),
          after(optim::SGD({tensor(start, requires_grad)}, {.lr = 0.5, .momentum = 0.5}), grad, 2),
          format("The velocity is {}, and then {}. Half of each is taken off.", text(grad),
                 text(1.5 * grad))};
}

Question first_adam_step() {
  const Array start = pick_numbers({2}), grad = pick_numbers({2}) * array({100.0, -0.1}, float64);
  return {format("Two weights have the values {} and the gradients {}. What are their values after "
                 "the first step of `Adam` with a rate of 0.1? Leave `eps` out.",
                 text(start), text(grad)),
          after(optim::Adam({tensor(start, requires_grad)}, {.lr = 0.1, .eps = 0}), grad, 1),
          "Once corrected, the two means are the gradient and its square. Only its sign is left, "
          "so each weight moves by the rate."};
}

Question clipped() {
  const Array grad = array({3, -4}, float64) * pick(3, 9);
  const int64_t limit = pick(1, 10);
  const Tensor w = tensor(zeros({2}, float64), requires_grad);
  w.backward(grad);
  const double norm = optim::clip_grad_norm_({w}, limit);
  return {format("The only gradient has the elements {}. What are its elements after clipping to a "
                 "norm of {}?",
                 text(grad), limit),
          text(w.grad().data()),
          format("Its length is {0}, so both numbers are scaled by {1} / {0}.", norm, limit)};
}

Question scheduled() {
  const int64_t warmup = 10 * pick(1, 9), third = 100 * pick(1, 5), thirds = pick(1, 2);
  const optim::Schedule schedule{warmup, warmup + 3 * third};
  const int64_t step = warmup + thirds * third;
  return {format("A schedule warms up for {} steps, and falls to 0 at step {}. What is its factor "
                 "at step {}?",
                 warmup, schedule.total, step),
          format("{:.4g}", schedule(step)),
          format("That is {}/3 of the way through the fall, and the factor is (1 + cos {}°) / 2.",
                 thirds, 60 * thirds)};
}

Question batch_size() {
  const int64_t size = 10 * pick(2, 5), count = size * pick(2, 4) + pick(1, 19);
  Batches batches({arange(count), arange(count)}, size, 0);
  const int64_t step = 2 * batches.per_epoch() - pick(0, 1);
  return {format("{} examples are dealt in batches of {}. How many are in the batch for step {}, "
                 "if steps count from 0 and run on from one epoch to the next?",
                 count, size, step),
          fmt::to_string(batches[step].size()),
          format("An epoch has {} batches, and the last of each holds the {} that are left.",
                 batches.per_epoch(), count % size)};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {momentum, first_adam_step, clipped, scheduled, batch_size});
}
