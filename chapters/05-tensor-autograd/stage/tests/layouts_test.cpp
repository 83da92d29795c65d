#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Layouts, GiveTheNumbersThatArraysDo) {
  Tensor x = leaf(counting({2, 3}));
  EXPECT_HOLDS(x.transpose(0, 1), {3, 2}, {0, 3, 1, 4, 2, 5});
  EXPECT_HOLDS(x.narrow(1, 1, 2), {2, 2}, {1, 2, 4, 5});
  EXPECT_HOLDS(x.reshape(Ints{6}), counting({6}));
  EXPECT_HOLDS(matmul(x, x.transpose(0, 1)), {2, 2}, {5, 14, 14, 50});
}

TEST(Layouts, AViewMovesItsGradientBack) {
  const Grid cube = Random().grid({3, 3, 3});
  ASSERT_GRADIENTS(x[0].transpose(0, 2), cube) << "Swap the same two axes of the gradient.";
  ASSERT_GRADIENTS(x[0].reshape(Ints{9, 3}), cube) << "Give the gradient the input's shape.";
  ASSERT_GRADIENTS(x[0].narrow(1, 1, 2), cube)
      << "The gradient goes where the part came from, among zeros.";
  ASSERT_GRADIENTS(x[0].narrow(1, 0, 2) * x[0].narrow(1, 1, 2), cube)
      << "Where two parts overlap, their gradients add up.";
  ASSERT_GRADIENTS(x[0].reshape(Ints{3, 9}).transpose(0, 1).reshape(Ints{27}), cube)
      << "A gradient may itself be a view. Do you read it in its own order?";
}

TEST(Layouts, EachFactorOfAProductGetsTheOtherTransposed) {
  const char* cause = "For y = a b, a gets grad b^T, and b gets a^T grad.";
  Random random;
  ASSERT_GRADIENTS(matmul(x[0], x[1]), random.grid({3, 3}), random.grid({3, 3})) << cause;
  ASSERT_GRADIENTS(matmul(x[0], x[1]), random.grid({2, 3}), random.grid({3, 4})) << cause;
  ASSERT_GRADIENTS(matmul(x[0], x[0]), random.grid({2, 2})) << cause;
}

TEST(Layouts, AGraphIsFreedOnceItHasBeenUsedAndDropped) {
  Tensor x = leaf(counting({2, 2}));
  EXPECT_SO(frees_its_memory([&] {
    matmul(x.transpose(0, 1), x).reshape(Ints{4}).narrow(0, 1, 1).backward();
  })) << "A graph is never freed. Does a rule capture the result's Tensor?";
}

TEST(Layouts, AnyChainOfViewsMovesItsGradientBack) {
  const auto check = [](Random& random) {
    const Grid a = random.grid({random.integer(2, 3), random.integer(2, 3), random.integer(2, 3)});
    const int64_t axis = random.integer(1, 2), start = random.integer(0, 1);
    const Ints flat = {std::ssize(a.values) / a.shape[0]};
    const auto view = [&](auto x) {
      return x.transpose(0, axis).narrow(axis, start, 1).reshape(flat);
    };
    SCOPED_TRACE(testing::Message() << "transpose(0, " << axis << "), narrow(" << axis << ", "
                                    << start << ", 1) and reshape of " << text(a.shape));
    ASSERT_HOLDS(view(leaf(a)), grid_of(view(array(a))));
    ASSERT_GRADIENTS(view(x[0]), a) << "Each gradient goes where its element came from.";
  };
  for_random_cases(check, 10);
}

TEST(Layouts, AnyProductAgreesWithNudging) {
  const auto check = [](Random& random) {
    const Grid a = random.grid({random.integer(1, 3), random.integer(1, 3)});
    const Grid b = random.grid({a.shape[1], random.integer(1, 3)});
    ASSERT_HOLDS(matmul(leaf(a), leaf(b)), grid_of(matmul(array(a), array(b))));
    ASSERT_GRADIENTS(matmul(x[0], x[1]), a, b)
        << "For y = a b, a gets grad b^T, and b gets a^T grad.";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
