// A few steps of a GPT on the host and on the card, and all that passes between the two.
#include <fmt/format.h>

#include <demo/main.hpp>
#include <gradus/gpu_device.hpp>
#include <gradus/next_token.hpp>
#include <gradus/training.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

struct Step {
  double loss;
  gpu::Traffic traffic;
  double seconds;
};

std::vector<Step> train_on(Device device, int64_t width) {
  manual_seed(0);
  nn::GPT model({.vocab_size = 16, .context = 32, .layers = 2, .heads = 2, .width = width});
  model.to(device);
  optim::AdamW optimizer(model.parameters(), {.lr = 0.003});
  const Tensor text = remainder(arange(1000) * arange(1000), 16);
  std::vector<Step> steps;
  while (steps.size() < 4) {
    const gpu::Traffic before = gpu::traffic();
    const Stopwatch clock;
    const Tensor loss = next_token_loss(model, random_windows(text, 4, 32));
    optimizer.zero_grad();
    loss.backward();
    optim::clip_grad_norm_(model.parameters(), 100);
    optimizer.step();
    const double value = loss.item();
    steps.push_back({value, gpu::traffic() - before, clock.seconds()});
  }
  return steps;
}

void compare(const Arguments& given) {
  const int64_t width = given.integer("--width", 32, 2, 4096);
  heading("A GPT on " + gpu::card().name);
  const std::vector<Step> here = train_on(cpu, width), there = train_on("gpu", width);
  fmt::print("step  loss: cpu     gpu  dispatches  new buffers  bytes up  bytes down\n");
  for (size_t i = 0; i < here.size(); ++i) {
    const gpu::Traffic& used = there[i].traffic;
    fmt::print("{:4}{:11.4f}{:8.4f}{:12}{:13}{:10}{:12}\n", i + 1, here[i].loss, there[i].loss,
               used.dispatches, used.buffers, used.bytes_up, used.bytes_down);
  }
  fmt::print("\nThe last step took {:.1f} ms on the cpu, and {:.1f} ms on the gpu.\n",
             1000 * here.back().seconds, 1000 * there.back().seconds);
  if (gpu::card().is_software) {
    fmt::print("This GPU is only software, so its speed says nothing about a real card.\n");
  }
  fmt::print("To train there in earnest: ./gradus lm train --device gpu\n");
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv,
             {"Trains one GPT on the cpu and on the gpu, and counts the traffic between them.",
              {{"--width N", "of the model (32)"}}},
             compare);
}
