#include <tests/expect.hpp>
#include <tests/toy_device.hpp>

namespace gradus::test {
namespace {

TEST(ToyDevice, IsKnownByNameAndDiffersFromTheHost) {
  const Device device = toy::device();
  EXPECT_EQ(zeros({2}, float32, "toy").device(), device);
  EXPECT_NE(zeros({2}).device(), device);
  EXPECT_EQ(array(std::vector{1, 2}, float32, device)[1].device(), device);
  EXPECT_TRUE(throws_with<ValueError>("try cpu, toy", [] { return Device("cuda"); }));
}

TEST(ToyDevice, NumbersStayThereUntilTheyAreRead) {
  const Tensor x = array({{1.0, 2.0}, {3.0, 4.0}}).to(toy::device());
  toy::read_back.clear();
  const Tensor y = cat({ones({1, 2}), matmul(x, eye(2) * 10) + 1}).realize();
  EXPECT_EQ(y.device(), toy::device());
  EXPECT_TRUE(toy::read_back.empty());
  EXPECT_SAME(y.data().to(cpu), {{1, 1}, {11, 21}, {31, 41}});
  EXPECT_EQ(toy::read_back, std::vector<int64_t>{24});
}

TEST(ToyDevice, AWriteOnEitherSideIsSeenOnTheOther) {
  const Array x = arange(3).to(toy::device()) * 2;
  x.set({0}, 7);
  assign_(x[2], 9);
  EXPECT_SAME(x + 1, {8, 3, 10});
}

TEST(ToyDevice, AWriteThereIsNoticedByWhatWasSaved) {
  const Tensor w = tensor(2.0, float32, requires_grad, toy::device());
  const Tensor y = w * w;
  w.assign_(5);
  EXPECT_TRUE(throws_with<GradError>("overwritten", [&] { y.backward(); }));
}

TEST(ToyDevice, AnOpThatItLacksGivesTheHostsAnswer) {
  const Tensor x = array({3.0, 1.0, 2.0}).to(toy::device()) + 1;
  EXPECT_SAME(topk(x, 2).values, {4, 3});
}

TEST(ToyDevice, AModuleMovesWithItsTiesAndItsFrozenWeights) {
  struct Tied : nn::Module {
    nn::Linear& a = register_module("a", nn::Linear(2, 2));
    nn::Linear& b = register_module("b", nn::Linear(2, 2));
  } model;
  model.b.weight = model.a.weight;
  model.a.bias.set_requires_grad(RequiresGrad::no);
  const Tensor before = model.a.weight;
  model.to(toy::device());
  for (const Tensor& weight : model.parameters()) EXPECT_EQ(weight.device(), toy::device());
  EXPECT_SAME(model.a.weight, before);
  EXPECT_TRUE(is_same(model.a.weight, model.b.weight));
  EXPECT_TRUE(model.a.weight.requires_grad());
  EXPECT_FALSE(model.a.bias.requires_grad());
}

}  // namespace
}  // namespace gradus::test
