#include <gradus/llama_ops.hpp>
#include <gradus/networks.hpp>
#include <numbers>
#include <tests/costs.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

Tensor normal_numbers(Generator& random, const Shape& shape) {
  return generate(shape, float64, cpu, [&](int64_t) { return random.normal(); });
}

TEST(RmsNorm, DividesEachRowByItsOwnSize) {
  EXPECT_CLOSE(rms_norm(tensor({{1.0, 7.0}, {10.0, 10.0}}), ones({2}), 0), {{0.2, 1.4}, {1, 1}})
      << "The size of [1, 7] is the root of the mean of 1 and 49. No mean is subtracted, and each "
         "row has its own size.";
}

TEST(RmsNorm, EpsGoesUnderTheRoot) {
  EXPECT_CLOSE(rms_norm(tensor({3.0, 3.0}), ones({2}), 16), {0.6, 0.6})
      << "Add eps before you take the root.";
  EXPECT_SAME(rms_norm(zeros({2}), ones({2})), {0, 0});
}

TEST(RmsNorm, TheGainComesLast) {
  EXPECT_CLOSE(rms_norm(tensor({1.0, 7.0}), tensor({10.0, -1.0}), 0), {2, -1.4})
      << "Multiply by the gain after dividing.";
}

TEST(RmsNorm, AnyRowKeepsItsDirectionAndGetsASizeOf1) {
  for_random_cases(
      [](Generator& random) {
        const Tensor x = normal_numbers(random, {random.integer(1, 4), 3, random.integer(1, 9)});
        const Tensor gain = exp(normal_numbers(random, {x.size(2)}));
        const Tensor y = rms_norm(x, gain, 0) / gain;
        EXPECT_CLOSE(sum(y * y, -1), full({x.size(0), 3}, x.size(2)), 1e-9);
        EXPECT_CLOSE(sum(x * y, -1), sqrt(sum(x * x, -1) * x.size(2)), 1e-9);
      },
      40);
}

TEST(RmsNorm, GradientsFlowThroughTheSizeToo) {
  EXPECT_GRADIENTS([](const Tensors& x) { return rms_norm(x[0], x[1], 0.1); },
                   {random_leaf({3, 3}), random_leaf({3})});
}

TEST(RmsNorm, RefusesAGainOfAnotherWidth) {
  EXPECT_TRUE(throws_with<ShapeError>("[2, 3] and [2]", [] {
    return rms_norm(ones({2, 3}), ones({2}));
  }));
}

TEST(Rotary, EachPairTurnsMoreSlowlyThanTheLast) {
  const Turns turns = turns_at(0, 3, 4, 100);
  EXPECT_CLOSE(turns.sin, sin(array({{0.0, 0.0}, {1.0, 0.1}, {2.0, 0.2}}, float64)), 1e-12)
      << "With D = 4 and a base of 100, the speeds are 100^0 and 100^(-2/4).";
  EXPECT_EQ(turns.cos.dtype(), float64);
}

TEST(Rotary, ThePositionsBeginAtStart) {
  EXPECT_CLOSE(turns_at(5, 2, 2).cos, {{std::cos(5)}, {std::cos(6)}}, 1e-12)
      << "The first position is `start`, and not 0.";
}

TEST(Rotary, AQuarterTurnTakesAcrossToUp) {
  const Turns quarter{array({{0.0, 1.0}}),
                      array({{1.0, 0.0}})};  // for the first pair, and none for the second
  EXPECT_SAME(rotary(tensor({{1.0, 2.0, 3.0, 4.0}}), quarter), {{-3, 2, 1, 4}})
      << "The first point is (1, 3): numbers 0 and D / 2. Anticlockwise, it goes to (-3, 1).";
}

TEST(Rotary, AnyPointGainsItsAngleAndKeepsItsLength) {
  for_random_cases(
      [](Generator& random) {
        const int64_t start = random.integer(0, 50), count = random.integer(1, 5),
                      pairs = random.integer(1, 5);
        const int64_t t = random.integer(0, count), i = random.integer(0, pairs);
        const double base = 2 + 99 * random.uniform();
        const Tensor x = normal_numbers(random, {2, count, 2 * pairs});
        const Tensor y = rotary(x, turns_at(start, count, 2 * pairs, base));
        const auto angle_in = [&](const Tensor& z) {
          return std::atan2(z.at({1, t, i + pairs}), z.at({1, t, i}));
        };
        const double gained =
            angle_in(y) - angle_in(x) - (start + t) / std::pow(base, 1.0 * i / pairs);
        EXPECT_NEAR(std::remainder(gained, 2 * std::numbers::pi), 0, 1e-9);
        EXPECT_CLOSE(sum(y * y, -1), sum(x * x, -1), 1e-9);
      },
      40);
}

TEST(Rotary, GradientsFlowThroughIt) {
  EXPECT_GRADIENTS([](const Tensors& x) { return rotary(x[0], turns_at(1, 4, 4)); },
                   {random_leaf({2, 4, 4})});
}

TEST(Rotary, RefusesWhatIsNotInPairs) {
  EXPECT_TRUE(throws_with<ValueError>("in pairs", [] { return turns_at(0, 1, 3); }));
  EXPECT_TRUE(throws_with<ShapeError>("[2, 4] and [3, 2]", [] {
    return rotary(ones({2, 4}), turns_at(0, 3, 4));
  }));
}

TEST(GroupedKeys, NeighbouringHeadsShare) {
  const Tensor values = tensor({10.0, 20.0}).reshape({1, 2, 1, 1});
  EXPECT_SAME(grouped_attention(ones({1, 6, 1, 1}), values, values),
              array({10, 10, 10, 20, 20, 20}).reshape({1, 6, 1, 1}))
      << "The first H / G heads share the first key head, and the result is [B, H, T, D] again.";
}

TEST(GroupedKeys, NoKeyIsCopied) {
  const Tensor q = ones({1, 4, 1, 32}), k = ones({1, 1, 100, 32});
  EXPECT_LT(array_bytes_in([&] { grouped_attention(q, k, k); }), 4 * 4 * k.numel())
      << "Do not copy the keys for each head. broadcast_to stretches them for nothing.";
}

TEST(GroupedKeys, TheMaskIsPassedOn) {
  const Tensor values = tensor({2.0, 4.0}).reshape({1, 1, 2, 1});
  EXPECT_CLOSE(grouped_attention(zeros({1, 1, 2, 1}), values, values, causal).flatten(), {2, 3})
      << "Pass the mask on.";
}

TEST(GroupedKeys, AnyHeadAttendsToItsGroupsKeys) {
  for_random_cases(
      [](Generator& random) {
        const int64_t groups = random.integer(1, 4), each = random.integer(1, 4),
                      queries = random.integer(1, 4);
        const Shape shape = {2, groups, queries + random.integer(0, 3), 3};
        const Tensor q = normal_numbers(random, {2, groups * each, queries, 3});
        const Tensor k = normal_numbers(random, shape), v = normal_numbers(random, shape);
        const Causal mask{random.uniform() < 0.5};
        const int64_t h = random.integer(0, groups * each);
        EXPECT_CLOSE(grouped_attention(q, k, v, mask).narrow(1, h, 1),
                     plain_attention(q.narrow(1, h, 1), k.narrow(1, h / each, 1),
                                     v.narrow(1, h / each, 1), mask),
                     1e-9);
      },
      40);
}

TEST(GroupedKeys, ASharedKeyGetsTheGradientsOfAllItsHeads) {
  EXPECT_GRADIENTS(
      [](const Tensors& x) { return grouped_attention(x[0], x[1], x[2], causal); },
      {random_leaf({1, 4, 2, 2}), random_leaf({1, 2, 2, 2}), random_leaf({1, 2, 2, 2})});
}

TEST(GroupedKeys, RefusesHeadsThatCannotBeShared) {
  const Tensor k = ones({1, 2, 1, 1});
  EXPECT_TRUE(throws_with<ShapeError>("G divides H", [&] {
    return grouped_attention(ones({1, 3, 1, 1}), k, k);
  }));
}

}  // namespace
}  // namespace gradus::test
