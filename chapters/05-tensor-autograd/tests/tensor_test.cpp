#include <gradus/broadcast.hpp>
#include <gradus/print.hpp>
#include <gradus/value.hpp>
#include <sstream>
#include <tests/gradients.hpp>
#include <thread>

namespace gradus::test {
namespace {

template <class T>
concept ItemAssignable = requires(T x, Tensor y) {
  x[0] = y;
};

template <class T, class U>
concept UpdatesInPlace = requires(T x, U y) {
  x += y;
}
|| requires(T x, U y) { x -= y; }
|| requires(T x, U y) { x *= y; }
|| requires(T x, U y) { x /= y; };

static_assert(ItemAssignable<Tensors> && !ItemAssignable<Tensor>);
static_assert(UpdatesInPlace<double, double>);
static_assert(!UpdatesInPlace<Tensor, Tensor> && !UpdatesInPlace<Tensor, double>);
static_assert(std::convertible_to<int, Axes> && !std::constructible_from<Axes, bool>);
static_assert(!std::convertible_to<bool, KeepDims> && !std::convertible_to<bool, RequiresGrad>);
static_assert(std::convertible_to<Array, Tensor> && !std::constructible_from<Array, Tensor>);

TEST(Tensor, LiteralsHaveTheRankAndDTypeOfAnArrays) {
  EXPECT_EQ(tensor(1).shape(), Shape());
  EXPECT_EQ(tensor({1}).shape(), Shape{1});
  EXPECT_EQ(tensor({1, 2}).dtype(), int64);
  EXPECT_EQ(tensor({1.0, 2.0}, requires_grad).dtype(), float32);
  EXPECT_EQ(tensor(zeros({2}, float64)).dtype(), float64);
  const Tensor x = tensor({{1.0, 2.0, 3.0}, {4.0, 5.0, 6.0}}).T();
  EXPECT_EQ(x.shape(), (Shape{3, 2}));
  EXPECT_EQ(x.strides(), (Strides{1, 3}));
  EXPECT_EQ(x.byte_strides(), (Strides{4, 12}));
  EXPECT_EQ(x.at({2, 1}), 6);
  EXPECT_SAME(x.realize(), x);
}

TEST(Tensor, AnArrayConvertsToAConstantThatSharesButTensorCopies) {
  const Array numbers = ones({2});
  const Tensor constant = numbers;
  EXPECT_FALSE(constant.requires_grad());
  EXPECT_TRUE(shares_storage(constant.data(), numbers));
  EXPECT_FALSE(shares_storage(tensor(numbers).data(), numbers));
}

TEST(Tensor, AnyUseOfADefaultHandleIsAnError) {
  const Tensor nothing;
  EXPECT_FALSE(nothing.defined());
  EXPECT_TRUE(throws_with<Error>("undefined", [&] { return nothing.shape(); }));
  EXPECT_TRUE(throws_with<Error>("undefined", [&] { return nothing * leaf(1); }));
  EXPECT_TRUE(throws_with<Error>("undefined", [&] { nothing.backward(); }));
  EXPECT_TRUE(throws_with<Error>("undefined", [&] { leaf(1).backward(nothing); }));
}

TEST(Tensor, OnlyFloatingLeavesCanBeMadeToRequireAGradient) {
  EXPECT_TRUE(throws_with<DTypeError>("int64", [] { return tensor({1, 2}, requires_grad); }));
  const Tensor x = tensor(3.0), alias = x;
  x.set_requires_grad(requires_grad);
  EXPECT_TRUE(alias.requires_grad()) << "Two handles are one tensor.";
  EXPECT_TRUE(x.is_leaf());
  EXPECT_FALSE((x * 2).is_leaf());
  EXPECT_THROW((x * 2).set_requires_grad(RequiresGrad::no), GradError);
  x.set_requires_grad(RequiresGrad::no);
  EXPECT_FALSE((x * 2).requires_grad());
}

TEST(Tensor, DetachSharesTheNumbersAndStopsTheGradient) {
  const Tensor x = leaf(3);
  EXPECT_TRUE(shares_storage(x.detach(), x));
  const Tensor y = x * x.detach();
  y.backward();
  EXPECT_SAME(y, 9);
  EXPECT_SAME(x.grad(), 3) << "Only one of the two factors has a history.";
}

TEST(Tensor, ACloneKeepsItsHistoryAndAGradOfItsOwn) {
  const Tensor w = leaf(3), twin = w.clone();
  EXPECT_FALSE(shares_storage(twin, w));
  (w * twin).backward();
  EXPECT_SAME(w.grad(), 6) << "Both factors lead back to w.";
  EXPECT_SAME(twin.grad(), 3);
  EXPECT_FALSE(w.detach().clone().requires_grad());
}

TEST(Assign, RefusesATemporaryCopyButNotATemporaryView) {
  const Tensor x = tensor({{1, 2}, {3, 4}});
  EXPECT_TRUE(throws_with<ValueError>("temporary copy", [&] { x.T().reshape({4}).assign_(0); }));
  EXPECT_TRUE(throws_with<ValueError>("temporary copy", [&] { x.to(float32).assign_(x[1]); }));
  EXPECT_TRUE(throws_with<ValueError>("temporary copy", [&] { assign_(x.data().copy(), 0); }));
  EXPECT_TRUE(throws_with<ValueError>("temporary copy", [&] { x.data().copy().set({0, 0}, 0); }));
  x.reshape({4})[0].assign_(7);
  x.contiguous().assign_(x + 1);
  x.data()[1].set({1}, 0);
  EXPECT_SAME(x, {{8, 3}, {4, 0}});
}

TEST(Assign, WritesIntoALeafAndIsNeverRecorded) {
  const Tensor w = leaf({1, 2}), view = w.detach()[1];
  w.assign_(w * 10);
  EXPECT_SAME(w, {10, 20});
  EXPECT_SAME(view, 20) << "The numbers are overwritten, not replaced.";
  EXPECT_TRUE(w.is_leaf() && w.requires_grad());
  w.assign_(0.7);
  EXPECT_SAME(w, {0.7, 0.7});
}

TEST(Assign, HandlesOverlap) {
  const Tensor b = arange(5);
  b[slice(1, none)].assign_(b[slice(none, -1)]);
  EXPECT_SAME(b, {0, 0, 1, 2, 3});
}

TEST(Assign, RefusesATargetWithAHistoryOrABroadcastView) {
  const Tensor w = leaf({1, 2});
  EXPECT_TRUE(throws_with<GradError>("exp", [&] { exp(w).assign_(0); }));
  EXPECT_TRUE(throws_with<GradError>("no_grad", [&] { w[0].assign_(0); }));
  const Scope scope = no_grad();
  EXPECT_TRUE(throws_with<Error>("broadcast", [&] { broadcast_to(w, {2, 2}).assign_(0); }));
  w[0].assign_(5);
  EXPECT_SAME(w, {5, 2});
}

TEST(NoGrad, WhatIsComputedInsideIsAConstant) {
  const Tensor x = leaf({0, 1});
  Tensor y;
  {
    const Scope scope = no_grad();
    y = exp(x);
    EXPECT_TRUE(leaf(1).requires_grad()) << "A leaf that asks for a gradient gets one.";
    EXPECT_FALSE(x.clone().requires_grad());
    EXPECT_FALSE(x[0].requires_grad());
  }
  (y * x).backward(ones({2}));
  EXPECT_CLOSE(x.grad(), {1, 2.718281828}) << "No gradient may flow through y.";
}

TEST(NoGrad, AParameterCanStillBeMadeTrainable) {
  const Scope scope = no_grad();
  const Tensor w = tensor(1.0);
  w.set_requires_grad(requires_grad);
  EXPECT_TRUE(w.requires_grad());
}

TEST(NoGrad, ScopesNestAndRestoreThePreviousMode) {
  {
    const Scope outer = no_grad();
    { const Scope inner = no_grad(); }
    EXPECT_FALSE(is_grad_enabled()) << "The inner scope must put back what it found, not true.";
    {
      const Scope inner = enable_grad();
      (leaf(1) * 2).backward();
      EXPECT_TRUE(is_grad_enabled());
    }
    EXPECT_FALSE(is_grad_enabled());
  }
  EXPECT_TRUE(is_grad_enabled());
}

TEST(NoGrad, AnExceptionRestoresTheMode) {
  const auto fail_inside = [] {
    const Scope quiet = no_grad();
    const Scope watchful = detect_nan();
    return log(leaf(-1));
  };
  EXPECT_THROW(fail_inside(), Error);
  EXPECT_TRUE(is_grad_enabled());
  EXPECT_FALSE(is_detecting_nan());
}

TEST(NoGrad, EachThreadHasItsOwnModes) {
  const Scope quiet = no_grad();
  const Scope watchful = detect_nan();
  std::thread([] {
    EXPECT_TRUE((leaf(1) * 2).requires_grad());
    EXPECT_FALSE(is_detecting_nan());
  }).join();
  EXPECT_FALSE(is_grad_enabled());
}

TEST(TensorPrinting, ShowsTheValuesThenRequiresGradAndTheOp) {
  const Tensor x = tensor({1.0, 2.0}, requires_grad);
  EXPECT_EQ(to_string(tensor({{1, 2}, {3, 4}})), "tensor([[1, 2],\n        [3, 4]])");
  EXPECT_EQ(fmt::format("{}", x), "tensor([1., 2.], requires_grad)");
  std::ostringstream stream;
  stream << x * 2;
  EXPECT_EQ(stream.str(), "tensor([2., 4.], requires_grad, op=mul)");
  EXPECT_EQ(to_string(x.grad()), "tensor(undefined)");
}

TEST(TensorPrinting, ShortensALongTensor) {
  const std::string text = to_string(tensor(zeros({5000}), requires_grad));
  EXPECT_EQ(text, "tensor([0., 0., 0., ..., 0., 0., 0.], shape=[5000], requires_grad)");
}

TEST(Tensor, APrecisionShowsTheNumbers) {
  EXPECT_EQ(fmt::format("{:.4}", leaf({1.23456, 2.34567})), "[1.235, 2.346]");
  EXPECT_EQ(fmt::format("{:.2f}", Value(0.126)), "0.13");
}

}  // namespace
}  // namespace gradus::test
