#include <tests/random_views.hpp>
#include <tests/ripples.hpp>

namespace gradus::nn {
namespace {

using test::matches_pytorch;
using test::random_leaf;
using test::rippled;

TensorFunction calling(Module& module) {
  return [&module](const Tensors& x) { return module(x[0]); };
}

// What `layer` gives for `x` [B, 9, C], if it is fed in pieces and has a cache.
template <class Layer>
Tensor fed_in_pieces(Layer& layer, const Tensor& x) {
  const Scope scope = no_grad();
  KVCache cache;
  Tensors answers;
  for (const Tensor& piece : split(x, {2, 1, 1, 4, 1}, 1)) {
    answers.push_back(layer.forward(piece, &cache));
  }
  return cat(answers, 1);
}

void silence(const Module& module) {
  for (const Tensor& weight : module.parameters()) weight.assign_(0);
}

TEST(Positions, EachGetsItsOwnRowInEveryExample) {
  const Scope scope = strict_broadcasting();
  PositionEmbedding positions(3, 2);
  positions.weight.assign_(tensor({{1, 2}, {3, 4}, {5, 6}}));
  EXPECT_SAME(positions(ones({2, 2, 2})), {{{2, 3}, {4, 5}}, {{2, 3}, {4, 5}}});
  EXPECT_SAME(positions.forward(ones({1, 2, 2}), 1), {{{4, 5}, {6, 7}}});
  EXPECT_EQ(positions.describe(), "PositionEmbedding(3, 2)");
}

TEST(Positions, OnlyTheRowsInUseLearn) {
  PositionEmbedding positions(4, 1);
  positions.forward(ones({3, 2, 1}), 1).sum().backward();
  EXPECT_SAME(positions.parameters().at(0).grad(), {{0}, {3}, {3}, {0}});
}

TEST(Positions, StartAsAnEmbeddingDoes) {
  manual_seed(test::seed());
  const Array drawn = randn({5, 3});
  manual_seed(test::seed());
  EXPECT_SAME(PositionEmbedding(5, 3).weight, drawn);
  const Scope scope = blank_weights();
  EXPECT_SAME(PositionEmbedding(5, 3).weight, zeros({5, 3}));
}

TEST(Positions, MustFitTheTable) {
  PositionEmbedding positions(3, 2);
  const auto with = [&](const Shape& shape, int64_t start) {
    return [&positions, shape, start] { return positions.forward(ones(shape), start); };
  };
  EXPECT_TRUE(throws_with<ShapeError>("needs [B, T, 2], not [3, 2]", with({3, 2}, 0)));
  EXPECT_TRUE(throws_with<ShapeError>("needs [B, T, 2]", with({1, 3, 1}, 0)));
  EXPECT_TRUE(throws_with<ShapeError>("4 positions from number 0 on do not fit a context of 3",
                                      with({1, 4, 2}, 0)));
  for (const int64_t start : {int64_t{-1}, int64_t{2}, std::numeric_limits<int64_t>::max()}) {
    EXPECT_TRUE(throws_with<ShapeError>("do not fit", with({1, 2, 2}, start)));
  }
}

TEST(AttentionLayer, AgreesWithPyTorch) {
  auto open = rippled<SelfAttention>(6, 2);
  auto masked = rippled<SelfAttention>(6, 2, causal);
  EXPECT_TRUE(matches_pytorch("layer", calling(open), {{2, 4, 6}}));
  EXPECT_TRUE(matches_pytorch("causal layer", calling(masked), {{2, 4, 6}}));
}

TEST(AttentionLayer, ShowsTheWeightsThatItUses) {
  auto layer = rippled<SelfAttention>(6, 3, causal);
  const Tensor x = random_leaf({2, 4, 6});
  EXPECT_CLOSE(layer.out(merge_heads(matmul(layer.weights(x), layer.project(x)[2]))), layer(x));
}

TEST(AttentionLayer, WithoutAMaskKnowsNothingOfOrder) {
  auto layer = rippled<SelfAttention>(6, 2);
  const Tensor x = random_leaf({2, 4, 6}), order = tensor({2, 0, 3, 1});
  EXPECT_CLOSE(layer(index_select(x, 1, order)), index_select(layer(x), 1, order));
}

TEST(AttentionLayer, WithACacheGivesTheSameInPieces) {
  auto layer = rippled<SelfAttention>(6, 2, causal);
  const Tensor x = random_leaf({2, 9, 6});
  EXPECT_CLOSE(fed_in_pieces(layer, x), layer(x), 1e-11);
  KVCache cache;
  EXPECT_TRUE(throws_with<GradError>("no_grad", [&] { return layer.forward(x, &cache); }));
}

TEST(AttentionLayer, DescribesAndCountsItself) {
  EXPECT_EQ(SelfAttention(6, 2).describe(), "SelfAttention(6, 2)");
  EXPECT_EQ(SelfAttention(1, 1, causal).describe(), "SelfAttention(1, 1, causal)");
  EXPECT_EQ(SelfAttention(6, 2).parameter_count(), 4 * 6 * 6 + 4 * 6);
  EXPECT_EQ(SelfAttention(6, 3, causal, no_bias).parameter_count(), 4 * 6 * 6);
}

TEST(AttentionLayer, RefusesWidthsAndInputsThatDoNotFit) {
  EXPECT_TRUE(throws_with<ValueError>("width of 6 cannot be shared by 4 heads",
                                      [] { return SelfAttention(6, 4); }));
  EXPECT_THROW(SelfAttention(6, 0), ValueError);
  EXPECT_THROW(SelfAttention(0, 1), ValueError);
  SelfAttention layer(6, 2);
  for (const Shape& shape : {Shape{4, 6}, Shape{1, 4, 3}}) {
    EXPECT_TRUE(throws_with<ShapeError>("SelfAttention: needs [B, T, 6], not " + to_string(shape),
                                        [&] { return layer(ones(shape)); }));
  }
}

TEST(Block, WithNothingToAddItPassesItsInputOn) {
  auto block = rippled<TransformerBlock>(6, 2);
  silence(block.attention.out);
  silence(block.down);
  const Tensor x = random_leaf({2, 4, 6});
  EXPECT_SAME(block(x), x) << "Each half adds to the stream itself, not to its normalised copy.";
}

TEST(Block, EachHalfReadsANormalisedCopy) {
  for (const bool first : {true, false}) {
    auto block = rippled<TransformerBlock>(6, 2);
    silence(first ? block.down : block.attention.out);
    const Tensor x = random_leaf({2, 4, 6}), shifted = x + 5;
    EXPECT_CLOSE(block(shifted) - shifted, block(x) - x)
        << "Adding 5 to everything should not get past " << (first ? "norm1." : "norm2.");
  }
}

TEST(Block, AgreesWithPyTorch) {
  auto usual = rippled<TransformerBlock>(6, 2);
  ASSERT_TRUE(matches_pytorch("block", calling(usual), {{2, 4, 6}}))
      << "The second half reads what the first has left, and has a layer norm of its own.";
  auto other = rippled<TransformerBlock>(
      6, 2, BlockOptions{.mask = Causal::no, .bias = no_bias, .gelu = Gelu::tanh, .eps = 0.1});
  EXPECT_TRUE(matches_pytorch("block with other options", calling(other), {{2, 4, 6}}));
}

TEST(Block, NoGradientReachesTheFutureOrAnotherExample) {
  auto block = rippled<TransformerBlock>(6, 2);
  const Tensor x = random_leaf({2, 4, 6});
  block(x)[{0, 2, 0}].backward();
  EXPECT_SAME(any(x.grad() != 0, -1), {{1, 1, 1, 0}, {0, 0, 0, 0}});
  for (const auto& [name, weight] : block.named_parameters()) {
    EXPECT_TRUE(weight.grad().defined()) << name << " is not used.";
  }
}

TEST(Block, DropsOnlyWhatIsAddedAndOnlyInTraining) {
  auto block = rippled<TransformerBlock>(6, 2, BlockOptions{.dropout = 1});
  const Tensor x = random_leaf({2, 4, 6});
  EXPECT_SAME(block(x), x) << "Put `drop` round the answer of each half, and not round the sum.";
  block.eval();
  EXPECT_CLOSE(block(x), rippled<TransformerBlock>(6, 2)(x));
}

TEST(Block, WithACacheGivesTheSameInPieces) {
  auto block = rippled<TransformerBlock>(6, 2);
  const Tensor x = random_leaf({2, 9, 6});
  EXPECT_CLOSE(fed_in_pieces(block, x), block(x), 1e-10) << "Hand the cache to the attention.";
}

TEST(Block, HasTheRightGradientsOfBothOrders) {
  auto block = rippled<TransformerBlock>(4, 2, BlockOptions{.eps = 1});
  EXPECT_GRADIENTS(calling(block), {random_leaf({1, 3, 4})}, 1e-5);
}

TEST(Block, TakesFloat32AndAnEmptyBatch) {
  const Scope scope = strict_broadcasting();
  TransformerBlock block(6, 2);
  EXPECT_EQ(block(randn({2, 4, 6})).dtype(), float32);
  EXPECT_EQ(block(randn({0, 4, 6})).shape(), (Shape{0, 4, 6}));
  EXPECT_EQ(block.parameter_count(), 12 * 6 * 6 + 13 * 6);
}

// Calls `check(block, x)` for a block of any size and weights, and an x [B, 9, C] that fits it.
void for_random_blocks(const auto& check) {
  test::for_random_cases(
      [&](Generator& random) {
        const int64_t heads = random.integer(1, 3), width = heads * random.integer(3, 6);
        auto block = rippled<TransformerBlock>(width, heads);
        for (const Tensor& weight : block.parameters())
          weight.assign_(random_leaf(weight.shape(), -1, 1).data());
        const Tensor x = random_leaf({random.integer(1, 3), 9, width});
        SCOPED_TRACE(std::to_string(heads) + " heads, and x of shape " + to_string(x.shape()));
        const Scope scope = no_grad();
        check(block, x);
      },
      10);
}

TEST(Block, HalvesThatIgnoreTheirInputAddAConstant) {
  for_random_blocks([](TransformerBlock& block, const Tensor& x) {
    block.attention.out.weight.assign_(0);
    block.up.weight.assign_(0);
    EXPECT_CLOSE(block(x),
                 x + block.attention.out.bias + block.down(block.activation(block.up.bias)))
        << "Each half adds to the stream itself, and the activation comes between up and down.";
  });
}

TEST(Block, WhatIsAddedDoesNotDependOnTheLevelOfTheStream) {
  for_random_blocks([](TransformerBlock& block, const Tensor& x) {
    const Tensor added = block(x) - x, shifted = x + random_leaf({9, 1}, 1, 5);
    ASSERT_GT(abs(added).max().item(), 0) << "Nothing was added.";
    EXPECT_CLOSE(block(shifted) - shifted, added) << "Each half reads a normalised copy.";
  });
}

TEST(Block, IsItsFirstHalfAndThenItsSecond) {
  for_random_blocks([](TransformerBlock& block, const Tensor& x) {
    auto second = rippled<TransformerBlock>(x.size(2), block.attention.heads);
    second.load_state_dict(block.state_dict());
    silence(second.attention.out);
    const Tensor whole = block(x);
    silence(block.down);
    silence(block.norm2);
    silence(second.norm1);
    const Tensor between = block(x);
    ASSERT_FALSE(allclose(between, x) || allclose(between, whole)) << "One half adds nothing.";
    EXPECT_CLOSE(second(between), whole)
        << "The second half reads what the first has left, and has a layer norm of its own.";
  });
}

TEST(Block, AnyBlockGivesTheSameInPieces) {
  for_random_blocks([](TransformerBlock& block, const Tensor& x) {
    KVCache cache;
    block.forward(x, &cache);
    ASSERT_EQ(cache.length(), 9) << "Hand the cache to the attention.";
    EXPECT_CLOSE(fed_in_pieces(block, x), block(x));
  });
}

}  // namespace
}  // namespace gradus::nn
