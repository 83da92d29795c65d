#include <gradus/subscript.hpp>
#include <tests/gradients.hpp>
#include <tests/watching_work.hpp>

namespace gradus::test {
namespace {

// The sum over t of t times the total of column t.
Tensor weighted_columns(const Tensor& x) {
  Tensor total = tensor(0.0);
  for (int64_t t = 0; t < x.size(1); ++t) total = total + x[{slice(1, {}), t}].sum() * t;
  return total;
}

TEST(SliceGradients, ALoopOverAnAxisLaysOutOnlyAFewWholeArrays) {
  const Scope now = eager();
  const Tensor x = tensor(ones({9, 500}), requires_grad);
  const Tensor loss = weighted_columns(x);
  const int64_t whole = 4 * x.numel();
  EXPECT_LE(bytes_allocated(whole, [&] { loss.backward(); }), 6 * whole);
  EXPECT_SAME(x.grad(), (arange(9) > 0).unsqueeze(1) * arange(500).to(float32));
}

TEST(SliceGradients, PartsMayOverlapAndMixWithWholeGradients) {
  const Tensor x = tensor(ones({2000}), requires_grad);
  const auto part = [&](int64_t start) { return x.narrow(0, start, 2).sum(); };
  (part(0) + part(1) + 10 * x.sum() + part(1) + part(3) + 100 * x.sum() + part(0)).backward();
  EXPECT_SAME(x.grad().narrow(0, 0, 6), {112, 114, 112, 111, 111, 110});
}

TEST(SliceGradients, ATotalThatTwoNodesShareIsNotAddedToInPlace) {
  for (const bool sum_first : {false, true}) {
    const Tensor a = tensor(ones({2000}), requires_grad), b = tensor(ones({2000}), requires_grad);
    const Tensor both = a + b;  // whose rule hands one gradient to each
    const Tensor shared = both[0] + both[1], own = 5 * a[2] + 7 * b[3];
    (sum_first ? shared + own : own + shared).backward();
    EXPECT_SAME(a.grad().narrow(0, 0, 4), {1, 1, 5, 0});
    EXPECT_SAME(b.grad().narrow(0, 0, 4), {1, 1, 0, 7});
  }
}

TEST(SliceGradients, OneThatIsSeenThroughAViewIsLaidOutFirst) {
  const Tensor x = tensor(ones({40, 40}), requires_grad);
  (x[0].sum() + 2 * x.T()[0].sum() + 4 * x[1].sum() + 8 * x.flatten()[1]).backward();
  EXPECT_SAME((x.grad()[{slice(0, 3), slice(0, 3)}]), {{3, 9, 1}, {6, 4, 4}, {2, 0, 0}});
}

TEST(SliceGradients, TheyCanBeDifferentiatedAgain) {
  const auto function = [](const Tensors& in) {
    const Tensor x = in[0] * ones({400, 3}, float64);
    return x[0] * x[7] * x[{5, 1}];
  };
  EXPECT_GRADIENTS(function, {random_leaf({3})});
}

}  // namespace
}  // namespace gradus::test
