#include <gradus/indexing.hpp>
#include <tests/watching_work.hpp>

namespace gradus::test {
namespace {

// The Python module relies on these, for memory that it shares with NumPy or PyTorch.
TEST(Loans, NoOpOnLentMemoryIsPutOff) {
  const Tensor x = ones({3, 3});
  const Scope scope = lazy();
  detail::count_loans(*x.data().storage(), +1);
  const Tensors results = {x + 1, x.copy(), x.sum(0), matmul(x, x), cat({x, x}), x[array({0})]};
  for (const Tensor& result : results) EXPECT_FALSE(is_pending(result));
  detail::count_loans(*x.data().storage(), -1);
  EXPECT_TRUE(is_pending(x + 1));
}

TEST(Loans, TheReadersGoFirstAndTheVersionStays) {
  const Array x = array({1.0, 2.0});
  float* numbers = x.write<float>();
  const int64_t version = x.storage()->version();
  const Scope scope = lazy();
  const Array y = x * 10;
  detail::count_loans(*x.storage(), +1);
  numbers[0] = 7;
  EXPECT_SAME(y, {10, 20});
  EXPECT_EQ(x.storage()->version(), version) << "A backward pass would take it for a change.";
}

}  // namespace
}  // namespace gradus::test
