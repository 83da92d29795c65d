#include <gradus/lora.hpp>
#include <gradus/print.hpp>
#include <gradus/training.hpp>
#include <gradus/tuning.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;

EXAMPLE(both_zero) {
  const Array w = randn({8, 8});
  const Tensor x = randn({64, 8});
  const Tensor wanted = linear(x, w + matmul(randn({8, 1}), randn({1, 8})));  // a change of rank 1
  for (const bool a_is_zero : {false, true}) {
    nn::LowRank layer(std::make_shared<nn::Projection>(w), {8, 8}, {.rank = 1, .alpha = 1});
    if (a_is_zero) layer.a.assign_(0);
    optim::Adam optimizer(layer.parameters(), {.lr = 0.05});
    fmt::print("loss {:.2f}", mse_loss(layer(x), wanted).item());
    for (int step = 0; step < 300; ++step) {
      optimizer.zero_grad();
      mse_loss(layer(x), wanted).backward();
      optimizer.step();
    }
    fmt::print(", and after 300 steps {:.2f}\n", mse_loss(layer(x), wanted).item());
  }
}

EXAMPLE(twice) {
  const Tensor w = tensor(3.0, requires_grad);
  const auto block = [&](const Tensor& x) {
    fmt::print("running the block\n");
    return tanh(x * w) * w;
  };
  const Tensor y = recomputed(block, tensor(0.5), {w});
  fmt::print("going back\n");
  y.backward();
  fmt::print("{:.3f}\n", w.grad().item());
}
