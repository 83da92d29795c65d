#include <gradus/cumsum.hpp>
#include <tests/gradients.hpp>

namespace gradus::test {
namespace {

TEST(Cumsum, AddsUpAlongOneAxisAndLeavesItsInputAlone) {
  const Tensor x = tensor({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(cumsum(x, -1), {{1, 3, 6}, {4, 9, 15}});
  EXPECT_SAME(cumsum(x, 0), {{1, 2, 3}, {5, 7, 9}});
  EXPECT_SAME(cumsum(tensor({200, 200}, uint8), 0), {200, 400});
  EXPECT_THROW(cumsum(x, 2), IndexError);
}

TEST(Cumsum, ItsGradientAddsUpFromTheOtherEnd) {
  const Tensor x = leaf({1, 2, 3});
  cumsum(x, 0).backward(leaf({1, 10, 100}));
  EXPECT_SAME(x.grad(), {111, 110, 100});
  const auto squared = [](const Tensors& in) { return cumsum(in[0] * in[0], 1); };
  EXPECT_GRADIENTS(squared, {random_leaf({3, 3, 2})});
}

}  // namespace
}  // namespace gradus::test
