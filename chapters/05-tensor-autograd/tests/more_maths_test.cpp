#include <gradus/more_maths.hpp>
#include <tests/gradients.hpp>

namespace gradus::test {
namespace {

TEST(MoreMaths, RoundingGoesDownUpOrToTheEvenNeighbour) {
  const Tensor x = leaf({-1.5, 0.5, 1.5, 2.75});
  EXPECT_SAME(floor(x), {-2, 0, 1, 2});
  EXPECT_SAME(ceil(x), {-1, 1, 2, 3});
  EXPECT_SAME(round(x), {-2, 0, 2, 3});
  round(x).backward(x.detach());
  EXPECT_SAME(x.grad(), {0, 0, 0, 0});
  const int64_t odd = (int64_t{1} << 53) + 1;
  EXPECT_EQ(floor(Tensor(full({}, odd))).item<int64_t>(), odd) << "No float could hold it.";
}

TEST(MoreMaths, LogarithmsKeepTheirDigits) {
  EXPECT_DOUBLE_EQ(log1p(leaf(1e-20)).item(), 1e-20);
  EXPECT_DOUBLE_EQ(expm1(leaf(1e-20)).item(), 1e-20);
  EXPECT_SAME(log2(leaf({0.5, 8})), {-1, 3});
  EXPECT_SAME(log10(leaf({1, 1000})), {0, 3});
  const auto all = [](const Tensors& in) {
    return log1p(in[0]) * expm1(in[0]) + log2(in[0]) * log10(in[0]);
  };
  EXPECT_GRADIENTS(all, {random_leaf({2, 3}, 0.5, 2)});
}

}  // namespace
}  // namespace gradus::test
