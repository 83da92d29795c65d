#include <gradus/attention.hpp>
#include <gradus/next_token.hpp>
#include <tests/expect.hpp>
#include <tests/toy_device.hpp>

namespace gradus::test {
namespace {

nn::GPT gpt_on(Device device) {
  [[maybe_unused]] static const bool once =
      (wrap_kernels(toy::take_over<slots::attention, plain_attention>), true);
  manual_seed(1);
  nn::GPT model(
      {.vocab_size = 11, .context = 6, .layers = 2, .heads = 2, .width = 8, .dropout = 0.1});
  model.to(device);
  return model;
}

// Three steps' losses and norms, and then the weights.
Tensors train_on(Device device) {
  nn::GPT model = gpt_on(device);
  optim::AdamW optimizer(model.parameters(), {.lr = 0.01, .eps = 1e-4});
  Tensors found;
  for (int step = 0; step < 3; ++step) {
    toy::read_back.clear();
    const Tensor loss = next_token_loss(model, random_windows(remainder(arange(99), 11), 4, 6));
    optimizer.zero_grad();
    loss.backward();
    const double norm = optim::clip_grad_norm_(model.parameters(), 0.1);
    optimizer.step();
    found.push_back(array({loss.item(), norm}));
    if (device == cpu) continue;
    EXPECT_EQ(toy::read_back, (std::vector<int64_t>{sizeof(float), sizeof(float)}))
        << "Only the norm and the loss may come back to the host.";
  }
  for (const auto& [name, memory] : optimizer.state_dict()) {
    EXPECT_EQ(memory.device(), memory.ndim() > 0 ? device : cpu) << name;
  }
  for (const Tensor& weight : model.parameters()) found.push_back(weight);
  return found;
}

TEST(ToyDevice, ATrainingStepReadsBackOnlyTheLossAndTheNorm) {
  const Tensors there = train_on(toy::device()), here = train_on(cpu);
  for (size_t i = 0; i < here.size(); ++i) EXPECT_CLOSE(there[i], here[i], 1e-4) << i;
}

TEST(ToyDevice, TheCacheStaysThere) {
  const auto logits_on = [](Device device) {
    nn::GPT model = gpt_on(device);
    model.eval();
    GPTCache cache;
    toy::read_back.clear();
    Tensor logits;
    for (const int token : {3, 1, 4, 1, 5}) logits = model.next_logits(full({1, 1}, token), &cache);
    EXPECT_TRUE(toy::read_back.empty());
    EXPECT_EQ(cache.front().keys().device(), device);
    return logits;
  };
  EXPECT_CLOSE(logits_on(toy::device()), logits_on(cpu), 1e-5);
}

}  // namespace
}  // namespace gradus::test
