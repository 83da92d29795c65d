#include <tests/random_views.hpp>
#include <tests/ripples.hpp>

namespace gradus {
namespace {

using test::leaf;
using test::matches_pytorch;
using test::random_leaf;

TEST(FutureMask, APositionSeesItselfAndThePast) {
  EXPECT_SAME(future_mask(3, 3), {{0, 1, 1}, {0, 0, 1}, {0, 0, 0}})
      << "A row is a query, and true means hidden. A position may look at itself.";
  EXPECT_EQ(future_mask(3, 3).dtype(), boolean);
}

TEST(FutureMask, FewerQueriesAreTheLastPositions) {
  EXPECT_SAME(future_mask(2, 4), {{0, 0, 0, 1}, {0, 0, 0, 0}})
      << "These queries stand at positions 2 and 3, not at 0 and 1.";
}

TEST(FutureMask, EachQuerySeesOneKeyMoreThanTheOneBefore) {
  for (int64_t keys = 0; keys < 8; ++keys) {
    for (int64_t queries = 0; queries <= keys; ++queries) {
      const Tensor mask = future_mask(queries, keys);
      ASSERT_EQ(mask.shape(), (Shape{queries, keys}));
      ASSERT_SAME(mask.sum(1), arange(queries - 1, -1, -1)) << "The last query sees every key.";
    }
  }
}

TEST(FutureMask, RefusesCountsThatMakeNoSense) {
  EXPECT_TRUE(throws_with<ShapeError>("4 queries cannot be the last of 3",
                                      [] { return future_mask(4, 3); }));
  EXPECT_THROW(future_mask(-1, 3), ShapeError);
}

TEST(FutureMask, AnyQuerySeesUpToItsOwnPositionAndNoFurther) {
  test::for_random_cases(
      [](Generator& random) {
        const int64_t queries = random.integer(1, 30), earlier = random.integer(0, 30);
        const int64_t keys = earlier + queries;
        SCOPED_TRACE(testing::Message() << queries << " queries and " << keys << " keys");
        const Tensor mask = future_mask(queries, keys);
        ASSERT_EQ(mask.shape(), (Shape{queries, keys}));
        EXPECT_SAME(mask.sum(1), arange(queries - 1, -1, -1)) << "The last query sees every key.";
        const int64_t query = random.integer(0, queries);
        EXPECT_FALSE(any(mask[query].narrow(0, 0, earlier + query + 1)).item<bool>())
            << "Query " << query << " stands at position " << earlier + query
            << ", and may look at itself.";
      },
      50);
}

TEST(Attention, EachQuerySharesOutAWeightOfOne) {
  const Tensor weights = attention_weights(random_leaf({2, 3, 4}), random_leaf({2, 5, 4}));
  ASSERT_EQ(weights.shape(), (Shape{2, 3, 5})) << "A row for each query, a column for each key.";
  EXPECT_CLOSE(weights.sum(-1), ones({2, 3})) << "The softmax goes over the keys: the last axis.";
}

TEST(Attention, ScoresAreDotProductsOverTheRootOfTheWidth) {
  const Tensor q = leaf({{1, 1, -1, -1}});
  const Tensor k = leaf({{1, 1, -1, -1}, {1, -1, 1, -1}, {1, 1, 1, -1}});
  ASSERT_CLOSE(attention_weights(q, k), {{0.665240956, 0.090030573, 0.244728471}})
      << "The dot products are 4, 0 and 2. Divide them by the root of D, which is 2.";
  EXPECT_CLOSE(plain_attention(q, k, leaf({{10}, {20}, {30}})), {{15.79487515}});
}

TEST(Attention, TheFutureGetsNoWeightAndThePastGetsItAll) {
  const Tensor flat = zeros({3, 2});
  EXPECT_CLOSE(attention_weights(flat, flat, causal),
               {{1, 0, 0}, {0.5, 0.5, 0}, {1.0 / 3, 1.0 / 3, 1.0 / 3}})
      << "Hide a score with minus infinity, before the softmax. A score of 0 still gets a share.\n"
         "masked_fill returns a new tensor, and leaves the one that it is given as it was.";
}

TEST(Attention, NoScoreIsLowEnoughToLetTheFutureIn) {
  EXPECT_SAME(attention_weights(leaf({{1}, {1}}), leaf({{-1e30}, {1e30}}), causal),
              {{1, 0}, {0, 1}})
      << "Only minus infinity is sure to be lower than every real score.";
}

TEST(Attention, FewerCausalQueriesGiveTheLastRows) {
  const Tensor q = random_leaf({2, 5, 3}), k = random_leaf({2, 5, 3});
  EXPECT_CLOSE(attention_weights(q.narrow(1, 3, 2), k, causal),
               attention_weights(q, k, causal).narrow(1, 3, 2))
      << "The mask is [T, S], and the two may differ.";
}

TEST(Attention, AgreesWithPyTorch) {
  for (const Causal mask : {Causal::no, causal}) {
    EXPECT_TRUE(
        matches_pytorch(mask == causal ? "causal attention" : "attention",
                        [&](const Tensors& x) { return plain_attention(x[0], x[1], x[2], mask); },
                        {{2, 3, 2}, {2, 4, 2}, {2, 4, 5}}));
  }
}

TEST(Attention, HasTheRightGradients) {
  for (const Causal mask : {Causal::no, causal}) {
    EXPECT_GRADIENTS([&](const Tensors& x) { return plain_attention(x[0], x[1], x[2], mask); },
                     {random_leaf({2, 3, 3}), random_leaf({2, 3, 3}), random_leaf({2, 3, 3})});
  }
}

TEST(Attention, KeepsItsDTypeAndNeedsNoLenientCaller) {
  const Scope scope = strict_broadcasting();
  for (const DType dtype : {float32, float64}) {
    const Tensor x = ones({2, 2, 3, 4}, dtype);
    EXPECT_EQ(plain_attention(x, x, x, causal).dtype(), dtype);
  }
}

// Calls `check(q, k)` for queries [B, T, D] and at least as many keys [B, S, D].
void for_random_queries(const auto& check) {
  test::for_random_cases(
      [&](Generator& random) {
        const int64_t batch = random.integer(1, 4), width = random.integer(1, 7);
        const int64_t queries = random.integer(2, 5), keys = random.integer(queries, 7);
        const Tensor q = random_leaf({batch, queries, width}),
                     k = random_leaf({batch, keys, width});
        SCOPED_TRACE("q is " + to_string(q.shape()) + " and k is " + to_string(k.shape()));
        check(q, k);
      },
      30);
}

TEST(Attention, TheOddsOfTwoKeysFollowFromTheirDifference) {
  for_random_queries([](const Tensor& q, const Tensor& k) {
    const Tensor weights = attention_weights(q, k);
    ASSERT_CLOSE(weights.sum(-1), ones({q.size(0), q.size(1)}))
        << "The softmax goes over the keys.";
    const Tensor odds = weights.narrow(2, -1, 1) / weights.narrow(2, 0, 1);
    const Tensor difference = k.narrow(1, -1, 1) - k.narrow(1, 0, 1);
    EXPECT_CLOSE(log(odds) * std::sqrt(q.size(2)), sum(q * difference, 2, keepdims))
        << "That is the last key against the first. Divide the dot products by the root of D.";
  });
}

TEST(Attention, HidingTheFutureIsLikeLeavingItOut) {
  for_random_queries([](const Tensor& q, const Tensor& k) {
    const Tensor weights = attention_weights(q, k, causal);
    for (int64_t query = 0; query < q.size(1); ++query) {
      const int64_t seen = k.size(1) - q.size(1) + query + 1;
      const Tensor past = weights.narrow(1, query, 1).narrow(2, 0, seen);
      ASSERT_CLOSE(past.sum(), q.size(0))
          << "Query " << query << " gives all its weight to " << seen << " keys.";
      ASSERT_CLOSE(past, attention_weights(q.narrow(1, query, 1), k.narrow(1, 0, seen)))
          << "Hide a score with minus infinity, before the softmax.";
    }
  });
}

constexpr std::array both_attentions = {plain_attention, scaled_dot_product_attention};

TEST(AttentionChecks, ShapesMustFitTogether) {
  const std::vector<std::array<Shape, 3>> misfits = {
      {{{4}, {4}, {4}}},
      {{{3, 4}, {4}, {5, 6}}},
      {{{3, 4}, {5, 4}, {5}}},
      {{{3, 4}, {5, 3}, {5, 6}}},
      {{{3, 4}, {5, 4}, {4, 6}}},
      {{{2, 3, 4}, {5, 4}, {5, 6}}},
      {{{2, 3, 4}, {1, 5, 4}, {2, 5, 6}}},
      {{{2, 3, 4}, {2, 5, 4}, {1, 5, 6}}},
  };
  for (const auto attend : both_attentions) {
    for (const auto& s : misfits) {
      EXPECT_TRUE(throws_with<ShapeError>(
          "are " + to_string(s[0]) + ", " + to_string(s[1]) + " and " + to_string(s[2]),
          [&] { return attend(ones(s[0]), ones(s[1]), ones(s[2]), {}); }));
    }
  }
  EXPECT_TRUE(throws_with<ShapeError>("attention: needs", [] {
    return attention_weights(ones({3, 4}), ones({3, 5}));
  }));
}

TEST(AttentionChecks, AllThreeHaveOneFloatingDType) {
  const Tensor single = ones({2, 2}), wide = ones({2, 2}, float64), whole = ones({2, 2}, int64);
  for (const auto attend : both_attentions) {
    EXPECT_THROW(attend(whole, whole, whole, {}), DTypeError);
    EXPECT_THROW(attend(single, wide, single, {}), DTypeError);
    EXPECT_TRUE(throws_with<DTypeError>("float32, float32 and float64",
                                        [&] { return attend(single, single, wide, {}); }));
  }
}

TEST(AttentionChecks, EveryQueryNeedsAKeyToLookAt) {
  for (const auto attend : both_attentions) {
    const auto with = [&](const Shape& q, const Shape& k, Causal mask) {
      return [=] { return attend(ones(q), ones(k), ones(k), mask); };
    };
    EXPECT_TRUE(throws_with<ShapeError>("nothing to look at", with({3, 4}, {0, 4}, {})));
    EXPECT_TRUE(throws_with<ShapeError>("nothing to look at", with({3, 0}, {3, 0}, {})));
    EXPECT_TRUE(throws_with<ShapeError>("3 causal queries cannot be the last of only 2",
                                        with({3, 4}, {2, 4}, causal)));
    EXPECT_SAME(with({3, 4}, {1, 4}, {})(), ones({3, 4}));
  }
}

TEST(AttentionChecks, OtherAxesMayBeEmpty) {
  for (const auto attend : both_attentions) {
    for (const Ints& extents : {Ints{0, 2, 5}, Ints{1, 0, 5}, Ints{1, 2, 0}}) {
      const int64_t batch = extents[0], queries = extents[1], width = extents[2];
      const Tensor k = random_leaf({batch, 3, 4});
      const Tensor y =
          attend(random_leaf({batch, queries, 4}), k, random_leaf({batch, 3, width}), causal);
      ASSERT_EQ(y.shape(), extents);
      y.sum().backward();
      EXPECT_SAME(k.grad(), zeros(k.shape()));
    }
  }
}

}  // namespace
}  // namespace gradus
