// Which gradients, weights and memories ranks can share, and what they send to do so.
#include <gradus/data_parallel.hpp>
#include <gradus/networks.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

// Stands for `size` ranks that all have the same numbers.
struct AlikeRanks : Ranks {
  explicit AlikeRanks(int count) : size(count) {}
  int rank() const override { return 0; }
  int count() const override { return size; }
  void send(std::span<const float> /*numbers*/, int /*to*/) override {}
  void receive(std::span<float> /*numbers*/, int /*from*/) override {}
  void all_reduce(std::span<float> numbers) override {
    for (float& x : numbers) x *= static_cast<float>(size);
    summed.push_back(numbers.data());
  }

  int size;
  std::vector<const float*> summed;
};

Tensor weight_with_gradient(const Array& gradient) {
  Tensor weight = tensor(zeros(gradient.shape(), gradient.dtype()), requires_grad);
  sum(weight * gradient).backward();
  return weight;
}

TEST(SharedGradients, EachGetsItsOwnPartOfABucketBack) {
  AlikeRanks ranks(3);
  const Array all = arange(0, 9, 1, float32);
  const Tensors weights = {weight_with_gradient(all.narrow(0, 0, 2)),
                           weight_with_gradient(all.narrow(0, 2, 1)),
                           weight_with_gradient(all.narrow(0, 3, 6).reshape({2, 3}))};
  sum_gradients(ranks, weights);
  EXPECT_EQ(std::ssize(ranks.summed), 1);
  EXPECT_SAME(weights[0].grad(), {0, 3});
  EXPECT_SAME(weights[1].grad(), {6});
  EXPECT_SAME(weights[2].grad(), {{9, 12, 15}, {18, 21, 24}});
}

TEST(SharedGradients, OneByItselfIsSummedWhereItLiesAndOneRankSumsNothing) {
  const Tensor weight = weight_with_gradient(ones({2}));
  AlikeRanks one(1), two(2);
  sum_gradients(one, {weight});
  sum_gradients(two, {weight});
  EXPECT_TRUE(one.summed.empty());
  EXPECT_EQ(two.summed, std::vector{weight.grad().data().read<float>()});
}

TEST(SharedGradients, EachRankNeedsOneExampleAndNoOldGradient) {
  AlikeRanks ranks(2);
  const Tensor weight = tensor(1.0, requires_grad);
  const auto learn_from = [&](const Shape& shape) {
    return backward_together(ranks, {weight}, {ones(shape), ones(shape)},
                             [&](const Dataset& shard) { return mean(weight * shard.inputs); });
  };
  EXPECT_TRUE(throws_with<ValueError>("a batch of 1 is", [&] { return learn_from({1, 5}); }));
  EXPECT_EQ(learn_from({2, 1}), 1);
  EXPECT_TRUE(throws_with<GradError>("zero_grad", [&] { return learn_from({2, 1}); }));
}

TEST(SharedWeights, TheyAreContiguousFloats) {
  AlikeRanks ranks(2);
  optim::AdamW doubles({tensor(ones({2}, float64), requires_grad)});
  EXPECT_TRUE(throws_with<DTypeError>("not float64", [&] { return ShardedAdam(ranks, doubles); }));
  EXPECT_TRUE(throws_with<ValueError>("not contiguous", [] {
    return detail::floats_in(ones({2, 3}).T());
  }));
}

// Of three weights on three ranks, the first has had no gradient.
TEST(SharedWeights, OnlyOwnersSendMemoriesAndOnlyThoseThatExist) {
  const Ints sent = run_as_threads(3, [](Ranks& ranks) {
    const Tensors weights = {tensor(ones({3}), requires_grad), weight_with_gradient(ones({4})),
                             weight_with_gradient(ones({2}))};
    optim::AdamW optimizer(weights);
    optimizer.step();
    const StateDict whole = optimizer.state_dict();
    ShardedAdam shards(ranks, optimizer);
    shards.keep_own_state();
    EXPECT_EQ(optimizer.state_dict().contains("1.step"), ranks.rank() == 0);
    const StateDict gathered = shards.gather_state();
    if (ranks.rank() != 0) return;
    ASSERT_EQ(gathered.size(), whole.size());
    for (const auto& [name, memory] : whole) EXPECT_SAME(gathered.at(name), memory) << name;
  });
  EXPECT_EQ(sent, (Ints{0, 2, 2 + 2 * 2})) << "A count of steps travels as two floats.";
}

TEST(SharedWeights, EveryWeightsMemoriesAreKeptByOneRank) {
  run_as_threads(2, [](Ranks& ranks) {
    optim::AdamW optimizer({weight_with_gradient(ones({2})), weight_with_gradient(ones({3}))});
    optimizer.step();
    ShardedAdam(ranks, optimizer).keep_own_state();
    EXPECT_EQ(optimizer.state_dict().contains("0.step"), ranks.rank() == 1);
    EXPECT_EQ(optimizer.state_dict().contains("1.step"), ranks.rank() == 0);
  });
}

}  // namespace
}  // namespace gradus::test
