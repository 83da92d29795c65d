#include <gradus/sort.hpp>
#include <tests/gradients.hpp>

namespace gradus::test {
namespace {

TEST(Sort, KeepsTiesInOrderAndSendsEachGradientHome) {
  const Tensor x = leaf({3, 1, 3, 2});
  EXPECT_SAME(sort(x).indices, {1, 3, 0, 2});
  EXPECT_SAME(sort(x, 0, Take::largest).indices, {0, 2, 3, 1});
  sort(x).values.backward(leaf({10, 20, 30, 40}));
  EXPECT_SAME(x.grad(), {30, 10, 40, 20});
}

}  // namespace
}  // namespace gradus::test
