#include <gradus/dispatch_floats.hpp>
#include <gradus/kernels.hpp>
#include <gradus/ops.hpp>
#include <set>
#include <tests/expect.hpp>

namespace gradus {
namespace {

// Switches to a toy set of kernels, as a later chapter would, and back when the test ends.
class ToyKernels : public testing::Test {
 protected:
  void use(std::function<void()> fill_slots) {
    const std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
    offer_kernels(name, std::move(fill_slots));
    set_kernels(name);
  }

  void put_back() { set_kernels(before_); }
  void TearDown() override { put_back(); }

 private:
  std::string before_ = kernels();
};

TEST_F(ToyKernels, ReplaceTheInnerLoopOfOneOpAndDtype) {
  use([] {
    builtin::add.loop(float32).fill(
        [](gradus::Run run) { std::fill_n(run.data<float>(0), run.count, 7); });
  });
  EXPECT_SAME(ones({2}) + 1, {7, 7});
  EXPECT_SAME(ones({2}, float64) + 1, {2, 2}) << "Each dtype has a slot of its own.";
  put_back();
  EXPECT_SAME(ones({2}) + 1, {2, 2});
}

TEST_F(ToyKernels, ReplaceTheLoopOfAFold) {
  use([] {
    slots::sum.loop(int64).fill([](Block block) {
      std::fill_n(reinterpret_cast<int64_t*>(block.out), block.outer * block.inner, block.count);
    });
  });
  const Array x = zeros({2, 3, 4}, int64);
  EXPECT_SAME(sum_to(x, {2, 1, 1}), {{{12}}, {{12}}}) << "Neighbouring axes fold as one.";
  put_back();
  EXPECT_SAME(sum_to(x, {}), 0);
}

TEST_F(ToyKernels, ReplaceMatmulAndFallBackOnThePlainOne) {
  static Shape left_seen;
  use([] {
    slots::matmul.fill([](const Array& a, const Array& b) {
      left_seen = a.shape();
      return -slots::matmul.plain()(a, b);
    });
  });
  EXPECT_SAME(matmul(ones({5, 2, 3}), ones({3, 4})), full({5, 2, 4}, -3));
  EXPECT_EQ(left_seen, Shape({10, 3})) << "Batches that meet one matrix become rows.";
  put_back();
  EXPECT_SAME(matmul(ones({3}), ones({3})), 3);
}

TEST(Kernels, EachHasANameOfItsOwn) {
  std::set<std::string> names;
  for (const Kernel* kernel :
       {&builtin::add,    &builtin::subtract,   &builtin::multiply,     &builtin::divide,
        &builtin::negate, &builtin::pow,        &builtin::floor_divide, &builtin::remainder,
        &builtin::exp,    &builtin::log,        &builtin::sqrt,         &builtin::sin,
        &builtin::cos,    &builtin::tanh,       &builtin::erf,          &builtin::norm_cdf,
        &builtin::abs,    &builtin::sign,       &builtin::sigmoid,      &builtin::silu,
        &builtin::gelu,   &builtin::gelu_tanh,  &builtin::equal,        &builtin::not_equal,
        &builtin::less,   &builtin::less_equal, &builtin::greater,      &builtin::greater_equal,
        &builtin::where,  &builtin::maximum,    &builtin::minimum}) {
    EXPECT_TRUE(names.insert(kernel->name).second) << kernel->name;
  }
}

// A number that no code here knows.
TEST(AnUnknownDType, IsRefusedAndNeverTakenForAnother) {
  const auto unknown = static_cast<DType>(8);
  const Array x(zeros({4}).storage(), unknown, {2, 2}, {2, 1}, 0), y = ones({2, 2});
  const std::vector<std::function<void()>> uses = {
      [&] {
        x.at({0, 0});
      },
      [&] { x.to(float32).realize(); },
      [&] { y.to(unknown); },
      [&] { empty({2}, unknown); },
      [&] { assign_(x, y); },
      [&] { x + y; },
      [&] { exp(x); },
      [&] { x * 2; },
      [&] { matmul(x, y); },
      [&] { sum_to(x, {}).realize(); },
      [&] { promote_types(float64, unknown); },
      [&] { builtin::add.loop_for(unknown); },
      [&] { slots::sum.loop_for(unknown); },
      [&] { dispatch_floats(unknown, []<class T>() {}); }};
  for (const auto& use : uses) EXPECT_TRUE(throws_with<DTypeError>("dtype number 8", use));
}

}  // namespace
}  // namespace gradus
