#include <gradus/llama.hpp>
#include <gradus/next_token.hpp>
#include <gradus/training.hpp>
#include <tests/on_card.hpp>

namespace gradus::test {
namespace {

TEST(OnTheCard, NumbersStayThereUntilTheyAreRead) {
  NEEDS_GPU();
  const Array x = array({{1, 2}, {3, 4}}, float32, "gpu");
  Array y;
  const gpu::Traffic used = traffic_of([&] { y = matmul(x.T(), x)[0] * 0.5 + 1; });
  EXPECT_EQ(y.device(), gpu::device());
  EXPECT_EQ((Ints{used.uploads, used.downloads, used.batches}), (Ints{1, 0, 0}));
  EXPECT_EQ(traffic_of([&] { EXPECT_SAME(y, {6, 8}); }).bytes_down, 8);
}

TEST(OnTheCard, AWriteThroughAViewIsSeenEverywhere) {
  NEEDS_GPU();
  const Array x = zeros({2, 3}, float32, "gpu");
  assign_(x.T()[slice({}, {}, -2)], array({{1, 2}, {3, 4}}));
  x.set({0, 1}, 9);
  EXPECT_SAME(x + 1, {{4, 10, 2}, {5, 1, 3}});
  const Tensor w = tensor(2.0, float32, requires_grad, "gpu"), y = w * w;
  w.assign_(5);
  EXPECT_TRUE(throws_with<GradError>("overwritten", [&] { y.backward(); }));
}

TEST(OnTheCard, AGradientGoesBackToWhereItsTensorCameFrom) {
  NEEDS_GPU();
  const Tensor x = tensor({1.0, 2.0}, requires_grad);
  sum(pow(x.to("gpu"), 2)).backward();
  EXPECT_SAME(x.grad(), {2, 4});
  EXPECT_EQ(x.grad().device(), cpu);
}

TEST(OnTheCard, ElementwiseOpsAndTheirGradients) {
  NEEDS_GPU();
  Generator random(seed());
  const Array a = bell_floats(random, {3, 1, 5}), b = abs(bell_floats(random, {4, 1})) + 0.5;
  expect_as_on_host(
      [](const Tensors& in) {
        const Tensor &x = in[0], &y = in[1];
        return stack({x - y, -x / y, pow(y, x), exp(x) * log(y), tanh(x) + sqrt(y), erf(x * y),
                      gelu(x) + sigmoid(y), silu(x) * y, maximum(abs(x), y), minimum(relu(x), y),
                      where(x < y, x, 2)});
      },
      {a, b});
}

TEST(OnTheCard, MoreAxesThanTheConstantsHold) {
  NEEDS_GPU();
  const Array x = arange(0, 256, 1, float32).reshape(Shape(8, 2));
  EXPECT_SAME(x.to("gpu").permute() + x, x.permute() + x);
}

TEST(OnTheCard, FoldsAlongAnyAxes) {
  NEEDS_GPU();
  Generator random(seed());
  for (const Axes& axes : {Axes{0}, Axes{1}, Axes{0, 2}, Axes{1, 2}, Axes{}}) {
    expect_as_on_host(
        [&](const Tensors& in) { return mean(in[0], axes) + min(in[0].detach(), axes); },
        {bell_floats(random, {3, 67, 35})});
  }
}

TEST(OnTheCard, WhatItLacksIsDoneByWayOfTheHostAndCounted) {
  NEEDS_GPU();
  const Array x = array({3, 1, 2}, float32, "gpu") * 1;
  EXPECT_EQ(traffic_of([&] { EXPECT_CLOSE(sin(x), sin(array({3, 1, 2}))); }).downloads, 1);
  EXPECT_EQ(sin(x).device(), gpu::device());
  EXPECT_SAME(topk(x, 2).values, {3, 2});
  EXPECT_SAME(x.to(float64) + 0x1p-40, array({3, 1, 2}, float64) + 0x1p-40);
  const Array whole = arange(3).to("gpu");
  const gpu::Traffic used = traffic_of([&] { EXPECT_SAME(whole * 2, {0, 2, 4}); });
  EXPECT_EQ(used.uploads + used.downloads, 0) << "Integers never leave the host.";
}

using BeyondOneDispatch = LongOnCard;

TEST_F(BeyondOneDispatch, ASumOfAMillion) {
  EXPECT_SAME(sum(ones({1'000'000}, float32, "gpu")), 1e6);
  EXPECT_CLOSE(mean(arange(0, 1'000'003, 1, float32, "gpu")), 500'001);
}

TEST_F(BeyondOneDispatch, AProductWhoseInnerSizeIs200000) {
  const Array a = ones({2, 200'000}, float32, "gpu") * array({{1.0}, {3.0}});
  EXPECT_SAME(matmul(a, a.T()), {{2e5, 6e5}, {6e5, 18e5}});
}

TEST_F(BeyondOneDispatch, AProductWithEightByEightForEachThread) {
  Generator random(seed());
  const Array a = bell_floats(random, {1030, 3}), b = bell_floats(random, {3, 1025});
  EXPECT_LT(max(abs(matmul(a.to("gpu"), b) - matmul(a, b))).item(), 1e-5);
}

TEST_F(BeyondOneDispatch, ALookupInATableOfOver128MiB) {
  const Array rows = arange(0, 50'257, 1, float32, "gpu").unsqueeze(1);
  const Tensor table = rows + zeros({768}, float32, "gpu");
  table.set_requires_grad(requires_grad);
  const Tensor found = embedding(tensor({50'256, 0, 25'000, 50'256}), table);
  EXPECT_SAME(mean(found, 1), {50'256, 0, 25'000, 50'256});
  sum(found).backward();
  EXPECT_SAME(sum(table.grad() * rows) / 768, 2 * 50'256 + 25'000);
}

TEST_F(BeyondOneDispatch, OneRowPicked100000Times) {
  const Tensor table = tensor({{1.0}, {2.0}}, float32, requires_grad, "gpu");
  sum(embedding(ones({100'000}, int64), table)).backward();
  EXPECT_SAME(table.grad(), {{0}, {100'000}});
}

// The losses of 20 steps. On the card, each reads back two floats, and after the first few it asks
// for no more memory.
Array losses_of(nn::Module& model, Device device, FunctionRef<Tensor()> loss_of_batch) {
  model.to(device);
  optim::AdamW optimizer(model.parameters(), {.lr = 0.01, .eps = 1e-4});
  std::vector<double> losses;
  for (int step = 0; step < 20; ++step) {
    const gpu::Traffic used = traffic_of([&] {
      const Tensor loss = loss_of_batch();
      optimizer.zero_grad();
      loss.backward();
      optim::clip_grad_norm_(model.parameters(), 0.5);
      optimizer.step();
      losses.push_back(loss.item());
    });
    EXPECT_EQ(used.bytes_down, device == cpu ? 0 : 8) << "Only the norm and the loss come back.";
    EXPECT_TRUE(step < 10 || used.buffers == 0) << used.buffers;
  }
  return array(losses);
}

template <class Model, class Config>
void expect_the_hosts_losses(const Config& config) {
  const auto losses_on = [&](Device device) {
    manual_seed(1);
    Model model(config);
    return losses_of(model, device, [&] {
      return next_token_loss(model, random_windows(remainder(arange(99), 11), 4, 6));
    });
  };
  const Array expected = losses_on(cpu);
  EXPECT_LT(expected.at({-1}), expected.at({0}) / 2);
  EXPECT_CLOSE(losses_on("gpu"), expected, 1e-4);
}

using TrainingOnTheCard = LongOnCard;

TEST_F(TrainingOnTheCard, AGptHasTheHostsLosses) {
  expect_the_hosts_losses<nn::GPT>(GPTConfig{
      .vocab_size = 11, .context = 6, .layers = 2, .heads = 2, .width = 16, .dropout = 0.1});
}

TEST_F(TrainingOnTheCard, SoHasALlama) {
  expect_the_hosts_losses<nn::Llama>(
      LlamaConfig{.vocab_size = 11, .layers = 2, .heads = 4, .key_heads = 2, .width = 16});
}

TEST_F(TrainingOnTheCard, SoHasAnMlp) {
  const auto losses_on = [](Device device) {
    manual_seed(1);
    nn::Sequential model(nn::Linear(3, 8), nn::ReLU(), nn::Linear(8, 1));
    const Tensor x = randn({16, 3}, float32, device), y = sum(x * x, 1, keepdims);
    return losses_of(model, device, [&] { return mse_loss(model(x), y); });
  };
  EXPECT_CLOSE(losses_on("gpu"), losses_on(cpu), 1e-4);
}

}  // namespace
}  // namespace gradus::test
