#include <gradus/llama_ops.hpp>
#include <tests/on_card.hpp>

namespace gradus::test {
namespace {

// With one query of 1, and heads of width 1, the keys are the scores.
Tensor mixed(const Nested& scores, const Nested& values) {
  const auto column = [](const Nested& x) { return array(x, float32, "gpu").reshape({-1, 1}); };
  return scaled_dot_product_attention(column({1}), column(scores), column(values)).squeeze();
}

TEST(OneKeyAtATime, EqualScoresGiveTheMean) {
  NEEDS_GPU();
  EXPECT_CLOSE(mixed({0, 0, 0}, {1, 2, 6}), 3, 1e-5)
      << "Add the key's weight to the total, and its weight times its value to the mixture.";
}

TEST(OneKeyAtATime, ANewPeakShrinksAllThatCameBefore) {
  NEEDS_GPU();
  EXPECT_CLOSE(mixed({0.0, std::log(3)}, {8, 4}), 5, 1e-5)
      << "The earlier weights were measured from the old peak. Both the total and the mixture "
         "must be multiplied by exp(old peak - new peak).";
}

TEST(OneKeyAtATime, ScoresFarFromZeroDoNoHarm) {
  NEEDS_GPU();
  EXPECT_CLOSE(mixed({-500, 500, 500, -500}, {9, 1, 3, 9}), 2, 1e-5)
      << "The peak is the highest score so far, and not the latest. Measure every weight from it.";
}

TEST(OneKeyAtATime, AnyQueriesAndKeys) {
  NEEDS_GPU();
  for_random_cases(
      [](Generator& random) {
        const int64_t queries = random.integer(1, 6), keys = queries + random.integer(0, 40);
        const Array q = bell_floats(random, {2, queries, 2});
        const Array k = 3 * bell_floats(random, {2, keys, 2}), v = bell_floats(random, k.shape());
        const Causal mask{random.uniform() < 0.5};
        EXPECT_CLOSE(scaled_dot_product_attention(q.to("gpu"), k, v, mask),
                     plain_attention(q, k, v, mask), 1e-4);
      },
      10);
}

void expect_attention(const Shape& queries, const Shape& keys, Causal mask) {
  Generator random(seed());
  expect_as_on_host(
      [&](const Tensors& in) { return grouped_attention(in[0], in[1], in[2], mask); },
      {bell_floats(random, queries), bell_floats(random, keys), bell_floats(random, keys)}, 1e-4);
}

using CardAttention = LongOnCard;

TEST_F(CardAttention, GradientsOverSeveralDispatches) {
  expect_attention({2, 4, 150, 8}, {2, 2, 300, 8}, causal);
  expect_attention({1, 1, 300, 8}, {1, 1, 300, 8}, causal);
  expect_attention({1, 1, 130, 8}, {1, 1, 17, 8}, {});
}

TEST_F(CardAttention, TheWidestHeadOfTheShaderAndAWiderOne) {
  expect_attention({1, 1, 128, 128}, {1, 1, 128, 128}, {});
  expect_attention({1, 1, 5, 130}, {1, 1, 5, 130}, causal);
}

}  // namespace
}  // namespace gradus::test
