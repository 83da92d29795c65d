#include <stage/tensors.hpp>

namespace stage {
namespace {

using Sequences = std::vector<Ints>;

TEST(Gpt, ListsEveryParameter) {
  Random random;
  mine::GPT model(3, 5, 2, 1, 2, random.engine);
  mine::Block block(2, 1, random.engine);
  const std::string of_a_block = parameter_shapes(block);
  EXPECT_EQ(parameter_shapes(model),
            "[3, 2] [5, 2] " + of_a_block + " " + of_a_block + " [2, 3] [3]")
      << "The table of tokens, that of positions, each block's, and the last layer's. What is not "
         "listed is never trained.";
}

TEST(Gpt, ItsTablesStartWithDeviationOne) {
  Random random;
  mine::GPT model(200, 200, 4, 1, 1, random.engine);
  for (const int table : {0, 1}) {
    const Doubles values = grid_of(model.parameters()[table]).values;
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    EXPECT_NEAR(std::sqrt(squares / 800), 1, 0.2)
        << "Both tables come from a bell curve of deviation 1.";
  }
}

TEST(Gpt, KnowsWhereEachTokenIs) {
  Random random;
  mine::GPT model(1, 2, 8, 2, 1, random.engine);
  const Grid logits = grid_of(model(Sequences{{0, 0}}));
  ASSERT_EQ(text(logits.shape), "[1, 2, 1]") << "The logits are [B, T, vocabulary].";
  EXPECT_SO(Verdict(std::abs(logits.values[0] - logits.values[1]) > 1e-9))
      << "One token in two places gave the same logits. Add a random row for each position.";
}

TEST(Gpt, GivesTheLogitsThatPyTorchDoes) {
  Random random;
  mine::GPT model(3, 5, 4, 2, 2, random.engine);
  set_ripples(model);
  EXPECT_HOLDS(model(Sequences{{2, 0}, {1, 1}}), {2, 2, 3},
               {1.3530653, 0.8379785, -1.5690031, 1.2491303, 0.9133088, -1.4844799, 1.3138582,
                0.8691355, -1.5378249, 1.3317576, 0.8553606, -1.5521746})
      << "Tokens plus positions, then each block on the result of the last, a layer_norm and the "
         "last layer. If that is so, has each block weights of its own? A copy of a Tensor is the "
         "same tensor.";
  EXPECT_SO(trains_all(model, model(Sequences{{2, 0, 1}}), {5, 17})) << "Is all of it one graph?";
}

TEST(Gpt, RefusesWhatItCannotRead) {
  Random random;
  mine::GPT model(3, 2, 4, 2, 1, random.engine);
  if_stopped("Check the length of each sequence before you read it.");
  EXPECT_REFUSED(model(Sequences{{0, 1, 2}})) << "This is longer than the context.";
  EXPECT_REFUSED(model(Sequences{{0, 1}, {2}})) << "The sequences must be of one length.";
}

TEST(Gpt, WithIdleBlocksReadsAnyTokenAndItsPosition) {
  const auto check = [](Random& random) {
    const int64_t vocabulary = random.integer(2, 9), length = random.integer(1, 4);
    mine::GPT model(vocabulary, 4, 4, 2, 1, random.engine);
    Tensors own = model.parameters();
    ASSERT_EQ(own.size(), 16U) << "Two tables, the block's twelve, and the last layer's two.";
    for (size_t i = 2; i < 14; ++i) assign(own[i], own[i].data() * array(Ints(), {0}));
    Ints tokens(length);
    for (int64_t& token : tokens) token = random.integer(0, vocabulary - 1);
    Tensor rows = layer_norm(lookup(own[0], tokens) + own[1].narrow(0, 0, length));
    ASSERT_HOLDS(model(Sequences{tokens}), {1, length, vocabulary},
                 grid_of(matmul(rows, own[14])).values)
        << "With tokens " << text(tokens)
        << " and a block of zeros, only the tables, the layer_norm and the last layer are left.";
  };
  for_random_cases(check, 10);
}

TEST(Gpt, AnyTokenReachesTheLaterPositionsAndNoOthers) {
  const auto check = [](Random& random) {
    mine::GPT model(9, 3, 4, 2, random.integer(1, 2), random.engine);
    const Ints tokens = {random.integer(0, 8), random.integer(0, 7), random.integer(0, 8)};
    const Ints changed = {tokens[0], tokens[1] + 1, tokens[2]};
    SCOPED_TRACE("the sequences are " + text(tokens) + " and " + text(changed));
    Array logits = model(Sequences{tokens, changed}).data();
    const auto at = [&](int64_t sequence, int64_t position) {
      return grid_of(logits.narrow(0, sequence, 1).narrow(1, position, 1));
    };
    ASSERT_SO(compare(at(1, 0), at(0, 0))) << "Position 0 sees only itself.";
    ASSERT_SO(Verdict(!compare(at(1, 2), at(0, 2), 1e-12)))
        << "Position 2 must see position 1. Do you run the blocks?";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
