#include <gradus/data_parallel.hpp>
#include <gradus/networks.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

std::vector<Ints> bucket_sizes(const Ints& sizes, int64_t capacity) {
  Tensors tensors;
  for (const int64_t size : sizes) tensors.push_back(zeros({size}));
  std::vector<Ints> found;
  for (const Tensors& bucket : in_buckets(tensors, capacity)) {
    found.emplace_back();
    for (const Tensor& x : bucket) found.back().push_back(x.numel());
  }
  return found;
}

TEST(Buckets, EachIsFilledAsFarAsItGoes) {
  EXPECT_EQ(bucket_sizes({4, 6, 3, 3, 5}, 10), (std::vector<Ints>{{4, 6}, {3, 3}, {5}}))
      << "A bucket may be exactly full, and a new one starts from 0.";
}

TEST(Buckets, NoneIsEmpty) {
  EXPECT_EQ(bucket_sizes({20, 1, 20}, 10), (std::vector<Ints>{{20}, {1}, {20}}))
      << "A tensor that is too large has a bucket to itself.";
  EXPECT_TRUE(in_buckets({}, 10).empty());
}

TEST(Buckets, AnySizesKeepTheirOrder) {
  for_random_cases([](Generator& random) {
    Ints sizes, again;
    for (int64_t i = random.integer(0, 10); i > 0; --i) sizes.push_back(random.integer(1, 12));
    const int64_t capacity = random.integer(5, 20);
    int64_t before = capacity;
    for (const Ints& bucket : bucket_sizes(sizes, capacity)) {
      ASSERT_FALSE(bucket.empty());
      EXPECT_GT(before + bucket[0], capacity) << "That would have fitted in the bucket before.";
      before = 0;
      for (const int64_t size : bucket) again.push_back(size), before += size;
      EXPECT_TRUE(before <= capacity || bucket.size() == 1);
    }
    EXPECT_EQ(again, sizes);
  });
}

TEST(SumGradients, EachBucketIsOneAllReduce) {
  struct Doubling : Ranks {
    int rank() const override { return 0; }
    int count() const override { return 2; }
    void send(std::span<const float> /*numbers*/, int /*to*/) override {}
    void receive(std::span<float> /*numbers*/, int /*from*/) override {}
    void all_reduce(std::span<float> numbers) override {
      for (float& x : numbers) x *= 2;
      sizes.push_back(std::ssize(numbers));
    }
    Ints sizes;
  } ranks;
  const Tensor a = tensor(ones({2, 2}), requires_grad), b = tensor(3.0, requires_grad);
  const Tensor c = tensor(ones({3}), requires_grad), frozen = ones({9});
  (sum(a * arange(2)) * b + sum(c)).backward();
  sum_gradients(ranks, {a, frozen, b, c}, 6);
  EXPECT_EQ(ranks.sizes, (Ints{5, 3}));
  EXPECT_SAME(a.grad(), {{0, 6}, {0, 6}});
  EXPECT_SAME(b.grad(), 4);
  c.zero_grad();
  EXPECT_TRUE(throws_with<GradError>("got no gradient", [&] { sum_gradients(ranks, {c}); }));
}

// With the loss mean(w x y) and w = 2, every rank's [loss, gradient, examples that it read].
Array together(int count, const Array& x, const Array& y) {
  std::vector<float> found(size_t{3} * count);
  run_as_threads(count, [&](Ranks& ranks) {
    const Tensor w = tensor(2.0, requires_grad);
    float* own = &found[size_t{3} * ranks.rank()];
    own[0] = backward_together(ranks, {w}, {x, y}, [&](const Dataset& shard) {
      own[2] += shard.inputs.size(0);
      return mean(w * shard.inputs * shard.targets);
    });
    own[1] = w.grad().item();
  });
  return array(found).reshape({count, 3});
}

TEST(Together, EvenShardsGiveTheMeanOfTheirGradients) {
  EXPECT_CLOSE(together(2, array({1, 2, 3, 6}), ones({4})), {{6, 3, 2}, {6, 3, 2}})
      << "Each row is a rank's loss, its gradient, and how many examples it read. The first two "
         "are those of the whole batch, on every rank: a sum of the shards' means is too large. If "
         "they are 0, a share was divided as integers.";
}

TEST(Together, ALargerShardCountsForMore) {
  EXPECT_CLOSE(together(2, array({9, 0, 0}), ones({3})), {{6, 3, 1}, {6, 3, 2}})
      << "Weigh a shard's mean by its share of the examples, and not by 1 over the ranks.";
}

TEST(Together, AnyBatchOnAnyRanks) {
  for_random_cases(
      [](Generator& random) {
        const auto count = static_cast<int>(random.integer(1, 5));
        const Shape shape = {count + random.integer(0, 7)};
        const auto draw = [&](int64_t) { return random.normal(); };
        const Array x = generate(shape, float32, cpu, draw),
                    y = generate(shape, float32, cpu, draw);
        const Array found = together(count, x, y).T();
        EXPECT_CLOSE(found[0], full({count}, 2 * mean(x * y).item()), 1e-5);
        EXPECT_CLOSE(found[1], full({count}, mean(x * y).item()), 1e-5);
        EXPECT_SAME(sum(found[2]), shape[0]);
      },
      20);
}

TEST(TogetherChecks, EveryRankNeedsAnExample) {
  EXPECT_TRUE(throws_with<ValueError>("too small for 3 ranks",
                                      [] { return together(3, ones({2}), ones({2})); }));
}

// Three steps, in which the gradient of each weight is the weight. On rank 0, `state` is gathered.
Tensors three_steps(Ranks* ranks, const Ints& sizes, StateDict& state) {
  Tensors weights;
  for (const int64_t size : sizes) weights.push_back(tensor(arange(size) + 1.0, requires_grad));
  optim::AdamW optimizer(weights, {.lr = 0.3});
  std::optional<ShardedAdam> shards;
  if (ranks != nullptr) shards.emplace(*ranks, optimizer);
  for (int step = 0; step < 3; ++step) {
    optimizer.zero_grad();
    for (const Tensor& w : weights) sum(w * w / 2).backward();
    shards ? shards->step() : optimizer.step();
  }
  state = shards && ranks->rank() == 0 ? shards->gather_state() : optimizer.state_dict();
  if (shards && ranks->rank() != 0) shards->gather_state();
  return weights;
}

void expect_as_one_optimiser(int count, const Ints& sizes) {
  StateDict whole;
  const Tensors expected = three_steps(nullptr, sizes, whole);
  std::vector<Tensors> weights(count);
  std::vector<StateDict> states(count);
  run_as_threads(count, [&](Ranks& ranks) {
    weights[ranks.rank()] = three_steps(&ranks, sizes, states[ranks.rank()]);
  });
  const std::vector<int> owners = choose_owners(sizes, count);
  for (int rank = 0; rank < count; ++rank) {
    for (size_t i = 0; i < sizes.size(); ++i) {
      ASSERT_SAME(weights[rank][i], expected[i])
          << "Every rank must end with every weight, as its owner has updated it.";
      ASSERT_TRUE(rank == 0 ||
                  states[rank].contains(std::to_string(i) + ".step") == (owners[i] == rank))
          << "A rank remembers only its own weights. An optimiser passes by one with no gradient.";
    }
  }
  ASSERT_EQ(states[0].size(), whole.size());
  for (const auto& [name, memory] : whole) EXPECT_SAME(states[0][name], memory) << name;
}

TEST(Shards, TheLargestAreGivenOutFirst) {
  EXPECT_EQ(choose_owners({3, 4, 9, 3}, 2), (std::vector{1, 1, 0, 1}))
      << "9 goes first, to rank 0. The answer is in the order of the weights as they were given.";
  EXPECT_EQ(choose_owners({5, 5, 5}, 2), (std::vector{0, 1, 0}));
  const std::vector<int> owners = choose_owners(Ints(40, 1), 40);
  EXPECT_TRUE(std::is_sorted(owners.begin(), owners.end()))
      << "Equal weights keep their order, which std::sort does not promise.";
}

TEST(Shards, TwoRanksDoWhatOneOptimiserDoes) {
  if_stopped("Every rank calls broadcast for every weight, with its owner as the root.");
  expect_as_one_optimiser(2, {3, 2});
}

TEST(Shards, AnyWeightsOnAnyRanks) {
  for_random_cases(
      [](Generator& random) {
        Ints sizes;
        for (int64_t i = random.integer(1, 6); i > 0; --i) sizes.push_back(random.integer(1, 9));
        const auto count = static_cast<int>(random.integer(1, 5));
        Ints loads(count, 0);
        const std::vector<int> owners = choose_owners(sizes, count);
        for (size_t i = 0; i < sizes.size(); ++i) loads[owners.at(i)] += sizes[i];
        for (size_t i = 0; i < sizes.size(); ++i) {  // no move of one weight would even them out
          EXPECT_LE(loads[owners[i]] - sizes[i], *std::min_element(loads.begin(), loads.end()));
        }
        expect_as_one_optimiser(count, sizes);
      },
      10);
}

TEST(ShardState, AWholeStateIsCutDownToWhatTheRankOwns) {
  StateDict whole;
  const Tensors weights = three_steps(nullptr, {3, 2}, whole);
  run_as_threads(2, [&](Ranks& ranks) {
    optim::AdamW optimizer({tensor(weights[0].data()), tensor(weights[1].data())});
    optimizer.load_state_dict(whole);
    ShardedAdam(ranks, optimizer).keep_own_state();
    EXPECT_EQ(optimizer.state_dict().contains("1.exp_avg"), ranks.rank() == 1);
    EXPECT_EQ(optimizer.state_dict().size(), whole.size() - 3);
  });
}

}  // namespace
}  // namespace gradus::test
