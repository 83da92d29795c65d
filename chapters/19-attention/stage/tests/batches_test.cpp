#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Batches, EachMatrixMeetsItsOwnPartner) {
  Tensor a = leaf(counting({2, 1, 2})), b = leaf(counting({2, 2, 2}));
  EXPECT_HOLDS(batched_matmul(a, b), {2, 1, 2}, {2, 3, 26, 31}) << "Product i is of a[i] and b[i].";
  EXPECT_HOLDS(batched_matmul(a, b.transpose(1, 2)), {2, 1, 2}, {1, 3, 23, 33}) << of_views;
}

TEST(Batches, HaveMatmulsGradients) {
  const char* cause = "It is matmul's rule, but the axes to swap are 1 and 2.";
  Random random;
  ASSERT_GRADIENTS(batched_matmul(x[0], x[1]), random.grid({2, 2, 2}), random.grid({2, 2, 2}))
      << cause;
  ASSERT_GRADIENTS(batched_matmul(x[0], x[1]), random.grid({2, 3, 1}), random.grid({2, 1, 4}))
      << cause;
}

TEST(Batches, ThatDoNotFitAreRefused) {
  if_stopped("Check the shapes first: [B, rows, inner] and [B, inner, columns].");
  EXPECT_REFUSED(batched_matmul(leaf(counting({2, 1, 2})), leaf(counting({3, 2, 2}))));
  EXPECT_REFUSED(batched_matmul(leaf(counting({2, 1, 2})), leaf(counting({2, 3, 2}))));
}

TEST(Batches, OfAnySizeAreMatmulsOneByOne) {
  const auto check = [](Random& random) {
    const int64_t count = random.integer(1, 3), rows = random.integer(1, 3);
    const int64_t inner = random.integer(1, 3), columns = random.integer(1, 3);
    const Grid a = random.grid({count, rows, inner}), b = random.grid({count, inner, columns});
    const int64_t i = random.integer(0, count - 1);
    Array left = array(a).narrow(0, i, 1).reshape(Ints{rows, inner});
    Array right = array(b).narrow(0, i, 1).reshape(Ints{inner, columns});
    ASSERT_HOLDS(batched_matmul(leaf(a), leaf(b)).narrow(0, i, 1), {1, rows, columns},
                 grid_of(matmul(left, right)).values)
        << "Product " << i << " of " << text(a.shape) << " and " << text(b.shape)
        << " is of a[i] and b[i].";
    ASSERT_GRADIENTS(batched_matmul(x[0], x[1]), a, b) << "The axes to swap are 1 and 2.";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
