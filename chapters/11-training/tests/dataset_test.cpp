#include <gradus/training.hpp>
#include <set>
#include <tests/costs.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

using Order = std::vector<int64_t>;

// Example i has the input [10 i] and the target i.
Dataset numbered(int64_t count) { return {(arange(count) * 10).unsqueeze(1), arange(count)}; }

Array in_rising_order(const Tensor& numbers) {
  Order order = numbers.to_vector<int64_t>();
  std::sort(order.begin(), order.end());
  return array(order);
}

TEST(Shuffling, EveryOrderIsAsLikelyAsAnyOther) {
  Generator seeds(test::seed());
  std::map<Order, int> counts;
  for (int i = 0; i < 24000; ++i)
    ++counts[randperm(3, Generator(seeds.next())).to_vector<int64_t>()];
  ASSERT_EQ(counts.size(), 6U) << "Three numbers have six orders. May a number stay where it is?";
  for (const auto& [order, count] : counts) {
    ASSERT_NEAR(count, 4000, 300) << "Swap only with places that are not yet filled: 27 ways "
                                     "cannot be shared evenly among 6 orders.";
  }
}

TEST(Shuffling, KeepsEveryNumberAndFollowsItsGenerator) {
  for (const int64_t n : {0, 1, 2, 100}) {
    EXPECT_SAME(in_rising_order(randperm(n)), arange(n));
    EXPECT_SAME(randperm(n, Generator(7)), randperm(n, Generator(7)))
        << "Draw from `generator` alone.";
  }
}

TEST(Shuffling, EachEpochDealsEveryExampleOnce) {
  test::for_random_cases([](Generator& random) {
    const int64_t count = random.integer(1, 12), size = random.integer(1, 14),
                  epoch = random.integer(0, 3);
    SCOPED_TRACE(testing::Message()
                 << count << " examples, batches of " << size << ", epoch " << epoch);
    Batches batches(numbered(count), size, random.next());
    Tensors dealt;
    for (int64_t i = 0; i < batches.per_epoch(); ++i) {
      const Dataset batch = batches[epoch * batches.per_epoch() + i];
      ASSERT_EQ(batch.size(), std::min(size, count - i * size))
          << "Each epoch starts again from the front, and only its last batch is short.";
      ASSERT_SAME(batch.inputs.squeeze(1), batch.targets * 10) << "An input must keep its target.";
      dealt.push_back(batch.targets);
    }
    EXPECT_SAME(in_rising_order(cat(dealt)), arange(count));
  });
}

TEST(Shuffling, EachEpochAndEachSeedHasAnOrderOfItsOwn) {
  std::set<Order> orders;
  for (const int seed : {0, 1, 2}) {
    Batches batches(numbered(30), 30, test::seed() + seed);
    for (const int epoch : {0, 1, 2}) orders.insert(batches[epoch].targets.to_vector<int64_t>());
  }
  EXPECT_EQ(orders.size(), 9U) << "Shuffle again when the epoch changes.";
}

TEST(Shuffling, ABatchDependsOnlyOnItsNumber) {
  Batches wandering(numbered(20), 6, test::seed());
  for (const int step : {9, 2, 3, 1000, 0}) {
    EXPECT_SAME(wandering[step].targets, Batches(numbered(20), 6, test::seed())[step].targets)
        << "Steps may come in any order.";
  }
}

TEST(Shuffling, AnEpochIsShuffledOnlyOnce) {
  Batches batches(numbered(1000), 2, test::seed());
  const Dataset first = batches[500];
  ASSERT_SAME(first.inputs.squeeze(1), first.targets * 10) << "An input must keep its target.";
  EXPECT_LT(test::array_bytes_in([&] { batches[501]; }), 1000)
      << "Those are the bytes that a second batch of 2 took, of 1000 examples. Keep order_, and "
         "note its epoch in epoch_.";
}

TEST(Shuffling, AnyLongListComesOutInANewOrder) {
  test::for_random_cases(
      [](Generator& random) {
        const int64_t n = random.integer(20, 100);
        SCOPED_TRACE("n is " + std::to_string(n));
        const Array order = randperm(n, Generator(random.next()));
        EXPECT_SAME(in_rising_order(order), arange(n)) << "Swapping loses no number.";
        EXPECT_FALSE(test::same(randperm(n, Generator(random.next())), order))
            << "Another generator gave the same order. Draw from `generator`.";
      },
      50);
}

TEST(Shuffling, AnyEpochHasAnOrderOfItsOwnAndKeepsIt) {
  test::for_random_cases(
      [](Generator& random) {
        const int64_t count = random.integer(20, 50), epoch = random.integer(0, 1000);
        SCOPED_TRACE(testing::Message() << count << " examples in one batch, epoch " << epoch);
        Batches batches(numbered(count), count, random.next());
        const Tensor order = batches[epoch].targets;
        EXPECT_FALSE(test::same(batches[epoch + 1].targets, order))
            << "Shuffle again when the epoch changes.";
        EXPECT_SAME(batches[epoch].targets, order) << "Steps may come in any order.";
      },
      50);
}

TEST(Datasets, SelectAndCutUpTheirExamples) {
  const Dataset data = numbered(5);
  EXPECT_SAME(data.select(tensor({4, 0, 4})).inputs, {{40}, {0}, {40}});
  const std::vector<Dataset> batches = data.in_order(2);
  ASSERT_EQ(batches.size(), 3U);
  EXPECT_SAME(batches[1].targets, {2, 3});
  EXPECT_SAME(batches[2].inputs, {{40}});
  EXPECT_TRUE(shares_storage(batches[2].inputs, data.inputs));
  EXPECT_EQ(data.in_order(INT64_MAX).size(), 1U);
  EXPECT_TRUE(numbered(0).in_order(2).empty());
}

TEST(Datasets, ASplitPutsEachExampleInOnePart) {
  const Split parts = random_split(numbered(99), 0.2);
  EXPECT_EQ(parts.held_out.size(), 20);
  EXPECT_SAME(parts.training.inputs.squeeze(1), parts.training.targets * 10);
  EXPECT_SAME(in_rising_order(cat({parts.training.targets, parts.held_out.targets})), arange(99));
  EXPECT_GT(parts.held_out.targets.max().item(), 19);
}

TEST(Datasets, RefuseWhatMakesNoSense) {
  const Dataset uneven{zeros({3, 2}), zeros({4})};
  EXPECT_TRUE(throws_with<ShapeError>("[3, 2] and targets [4]", [&] { return uneven.size(); }));
  EXPECT_THROW(uneven.select(tensor({0})), ShapeError);
  EXPECT_THROW(Batches(uneven, 2, 0), ShapeError);
  EXPECT_THROW(numbered(3).select(tensor({3})), IndexError);
  EXPECT_TRUE(throws_with<ValueError>("cannot hold 0", [] { return numbered(3).in_order(0); }));
  EXPECT_TRUE(throws_with<ValueError>("cannot hold 0", [] { return Batches(numbered(3), 0, 0); }));
  EXPECT_TRUE(throws_with<ValueError>("no examples", [] { return Batches(numbered(0), 1, 0); }));
  EXPECT_TRUE(throws_with<IndexError>("no step -1", [] { return Batches(numbered(3), 1, 0)[-1]; }));
  EXPECT_TRUE(throws_with<ValueError>("-1 numbers", [] { return randperm(-1); }));
  for (const double fraction : {0.01, 1.0, 20.0, std::nan("")}) {
    EXPECT_TRUE(throws_with<ValueError>("one part empty",
                                        [&] { return random_split(numbered(10), fraction); }));
  }
}

TEST(Datasets, OneExampleIsEnoughForABatchOrAPart) {
  const Dataset two = {arange(2), arange(2)};
  EXPECT_EQ(two.in_order(1).size(), 2U);
  EXPECT_EQ(Batches(two, 1, 0).per_epoch(), 2);
  const Split split = random_split(two, 0.5);
  EXPECT_EQ(split.training.size(), 1);
  EXPECT_EQ(split.held_out.size(), 1);
}

}  // namespace
}  // namespace gradus
