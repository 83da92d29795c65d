#include <cstdlib>
#include <future>
#include <gradus/indexing.hpp>
#include <gradus/join.hpp>
#include <gradus/reductions.hpp>
#include <gradus/training.hpp>
#include <tests/watching_work.hpp>
#include <thread>

namespace gradus::test {
namespace {

// Whether a new thread is lazy, while GRADUS_LAZY is `text`.
bool new_thread_is_lazy(const char* text) {
  struct Restore {
    const char* found = std::getenv("GRADUS_LAZY");
    std::string before = found != nullptr ? found : "";
    ~Restore() { setenv("GRADUS_LAZY", before.c_str(), 1); }
  } restore;
  text != nullptr ? setenv("GRADUS_LAZY", text, 1) : unsetenv("GRADUS_LAZY");
  return std::async(std::launch::async, is_lazy).get();
}

TEST(Lazy, TheEnvironmentSaysHowEachThreadStarts) {
  EXPECT_TRUE(new_thread_is_lazy("1"));
  EXPECT_FALSE(new_thread_is_lazy("0"));
  EXPECT_FALSE(new_thread_is_lazy(""));
  EXPECT_FALSE(new_thread_is_lazy(nullptr));
  EXPECT_TRUE(throws_with<ValueError>("0 or 1, not 'on'", [] { return new_thread_is_lazy("on"); }))
      << "A setting that is not understood must not be taken for 0.";
}

TEST(Lazy, ScopesNestAndAResultOutlivesItsScope) {
  const Scope outer = eager();
  Array y;
  {
    const Scope scope = lazy();
    y = ones({2}) + 1;
    const Scope inner = eager();
    EXPECT_FALSE(is_pending(ones({2}) + 1));
  }
  EXPECT_FALSE(is_lazy());
  EXPECT_TRUE(is_pending(y)) << "Leaving the scope computes nothing.";
  EXPECT_SAME(y * 2, {4, 4}) << "An eager op must read its pending input.";
}

TEST(Lazy, OpsOnlyRecord) {
  lazily_with_each_set([] {
    tally = 0;
    const Tensor x = tallied(rand({4, 4})), classes = array({0, 3, 1, 1});
    const Tensors results = {x + 1,
                             x.to(float64),
                             x.T().reshape({16}),
                             x[1],
                             matmul(x, x),
                             sum(x, 0),
                             var(x),
                             max(x),
                             argmax(x, 1),
                             softmax(x, 1),
                             log_softmax(x, 0),
                             gelu(x),
                             cat({x, x}, 1),
                             stack({x, x}, 0),
                             embedding(classes, x),
                             x[{classes, classes}],
                             tril(x),
                             nn::LayerNorm(4)(x),
                             cross_entropy(x, classes),
                             nn::Linear(4, 2)(x),
                             gather(x, 1, classes.unsqueeze(1))};
    for (size_t i = 0; i < results.size(); ++i) EXPECT_TRUE(is_pending(results[i])) << "op " << i;
    EXPECT_EQ(tally, 0) << "Some op read its input.";
  });
}

TEST(Lazy, EveryWayOfReadingComputesAndOnlyOnce) {
  const Scope scope = lazy();
  const std::vector<std::function<void(const Tensor&)>> ways = {
      [](const Tensor& y) { y.realize(); }, [](const Tensor& y) { y[0].item(); },
      [](const Tensor& y) { y.to_vector<float>(); }, [](const Tensor& y) { to_string(y); }};
  for (const auto& read : ways) {
    tally = 0;
    const Tensor y = tallied(ones({5}));
    read(y);
    EXPECT_FALSE(is_pending(y));
    read(y);
    EXPECT_EQ(tally, 5);
  }
}

TEST(Lazy, UnusedWorkIsNeverDoneAndTakesNoMemory) {
  const Array x = ones({100, 100});
  lazily_with_each_set([&] {
    tally = 0;
    const auto work = [&] {
      const Tensor unused = cat({matmul(tallied(x), x), x}, 0);
      EXPECT_EQ((x.narrow(0, 0, 1) + 1).at({0, 0}), 2);
    };
    EXPECT_EQ(bytes_allocated(1000, work), 0);
    assign_(x, 1);
    EXPECT_EQ(tally, 0) << "Work that has been dropped must not run when its input changes.";
  });
}

TEST(Lazy, AChainAllocatesItsResultAndNoFullSizeTemporary) {
  const Array x = ones({500, 401}), row = ones({1, 401});
  const auto chain = [&] {
    const Array y = relu((x * 2 + row) * x - 1);
    EXPECT_EQ(where(y > 1, y * y + x, 0).at({-1, -1}), 5);
  };
  const int64_t size = x.numel() * 4;
  lazily_with_each_set([&] {
    EXPECT_EQ(bytes_allocated(size / 8, chain), size);
    const Scope scope = eager();
    EXPECT_GE(bytes_allocated(size / 8, chain), 8 * size) << "The count sees no temporaries.";
  });
}

TEST(Lazy, AChainRunsInBlocksThatFitTheCache) {
  static std::atomic<int64_t> longest;
  longest = 0;
  InnerLoop* measure = [](gradus::Run run) {
    if (run.count > 2048) longest = run.count;
    std::fill_n(run.data<float>(0), run.count, 1.0F);
  };
  const Scope scope = lazy();
  const Array x = ones({100'000});
  EXPECT_EQ((detail::defer({"measure", {x}, x.shape(), float32, measure}) + 1).at({-1}), 2);
  EXPECT_EQ(longest, 0) << "A step was given this many elements at once.";
}

TEST(Lazy, ADiamondComputesItsTopOnce) {
  const Scope scope = lazy();
  tally = 0;
  Array x = tallied(ones({3}));
  for (int i = 0; i < 100; ++i) x = x * 0.25 + x * 0.75;  // there are 2^100 paths to the top
  EXPECT_SAME(x, {1, 1, 1});
  EXPECT_LE(tally, 6) << "A value may be a step of two passes, but not twice of one.";
  tally = 0;
  const Array top = tallied(ones({3}));
  EXPECT_SAME((top + 1) * (top + 2), {6, 6, 6});
  EXPECT_EQ(tally, 3);
}

TEST(Lazy, ShapeAndIndexErrorsComeAtTheLineThatMadeThem) {
  const Scope scope = lazy();
  const Tensor x = ones({3, 4}) + 1;
  EXPECT_TRUE(throws_with<ShapeError>("add: cannot broadcast", [&] { return x + ones({3}); }));
  EXPECT_TRUE(throws_with<ShapeError>("matmul", [&] { return matmul(x, x); }));
  EXPECT_TRUE(throws_with<ShapeError>("cat", [&] { return cat({x, x.T()}, 0); }));
  EXPECT_TRUE(throws_with<ShapeError>("reshape", [&] { return x.reshape({5}); }));
  EXPECT_TRUE(throws_with<IndexError>("index 3", [&] { return embedding(array({3}), x); }));
  EXPECT_TRUE(is_pending(x));
}

TEST(Lazy, AnErrorInDeferredWorkComesAtEachReadAndSpoilsNothingElse) {
  lazily_with_each_set([] {
    const Array divisors = arange(100'000), good = divisors + 1;
    Array bad = sum_to(floor_divide(good, divisors) * 2, {});
    const auto fails = [](const auto& action) {
      return throws_with<ValueError>("division by zero", action);
    };
    EXPECT_TRUE(fails([&] { return bad.item(); }));
    EXPECT_TRUE(fails([&] { return bad.item(); })) << "Half-written numbers must not be read.";
    EXPECT_TRUE(is_lazy());
    EXPECT_TRUE(fails([&] { assign_(divisors, 1); })) << "The work must see the old numbers.";
    bad = Array();
    assign_(divisors, 1);
    EXPECT_EQ(good.at({7}), 8);
  });
}

TEST(Lazy, EmptyAndOneElementArrays) {
  lazily_with_each_set([] {
    for (const Shape& shape : {Shape{}, Shape{1}, Shape{1, 1}, Shape{0}, Shape{3, 0, 2}}) {
      const Array x = full(shape, 3.0);
      EXPECT_SAME(((x + 1) * x).to(int32), full(shape, 12));
      EXPECT_EQ(sum_to(x * 2, {}).item(), 6 * numel(shape));
    }
    EXPECT_SAME(matmul(ones({2, 0}) + 1, ones({0, 2})) + 1, ones({2, 2}));
    EXPECT_SAME(cat({ones({0}) + 1, ones({1}) + 1}, 0), {2});
  });
}

TEST(Lazy, PendingWorkSeesItsInputsAsTheyWere) {
  const Scope scope = lazy();
  const Array x = array({1.0, 2.0}), y = x * 10, z = y + 1;
  assign_(x[0], 5);
  EXPECT_TRUE(is_pending(z)) << "z reads y, which has not changed.";
  assign_(y, y[{slice(none, none, -1)}]);
  EXPECT_SAME(z, {11, 21});
  EXPECT_SAME(y, {20, 10});
  assign_(x, x + 1);
  EXPECT_SAME(x, {6, 3});
}

TEST(Lazy, TenThousandOpsArePrintedAndComputed) {
  const Scope scope = lazy();
  const Array one = ones({2});
  Array x = zeros({2});
  for (int i = 0; i < 10'000; ++i) x = x + one;
  const std::string plan = plan_text(x);
  EXPECT_TRUE(plan.starts_with("(some passes are left out)"));
  EXPECT_LT(plan.size(), 30'000U);
  EXPECT_SAME(x, {1e4, 1e4});
}

TEST(PlanText, SaysThatPassesAreLeftOutOnlyIfTheyAre) {
  const Scope scope = lazy();
  const Array w = ones({2, 2});
  Array x = w;
  int64_t shown_before = 0;
  for (int products = 1; products <= 30; ++products) {
    x = matmul(x, w);
    const std::string plan = plan_text(x);
    const bool says_so = plan.starts_with("(some passes are left out)");
    const int64_t shown = std::count(plan.begin(), plan.end(), '\n') - (says_so ? 1 : 0);
    ASSERT_EQ(says_so, shown == shown_before) << "The plan of " << products << " products.";
    shown_before = shown;
  }
}

TEST(Lazy, ALongChainIsDroppedUncomputed) {
  const Scope scope = lazy();
  tally = 0;
  Array x = tallied(ones({2}));
  const std::weak_ptr<Storage> first = x.storage();
  for (int i = 0; i < 10'000; ++i) x = -x;
  x = Array();
  EXPECT_TRUE(first.expired());
  EXPECT_EQ(tally, 0);
}

TEST(Lazy, ManyPendingPiecesAreJoined) {
  const Scope scope = lazy();
  Tensors pieces;
  for (int i = 0; i < 20'000; ++i) pieces.emplace_back(full({}, i) + 1);
  EXPECT_SAME(stack(pieces, 0), arange(20'000) + 1);
}

TEST(Lazy, ThreadsShareWeightsButNotTheirModes) {
  const Scope now = eager();
  const Array weights = ones({8, 8});
  std::array<double, 4> totals{};
  std::vector<std::thread> threads;
  threads.reserve(totals.size());
  for (int t = 0; t < 4; ++t) {
    threads.emplace_back([&, t] {
      const Scope scope = lazy();
      for (int i = 0; i < 200; ++i) totals[t] += sum_to(matmul(weights * t, weights), {}).item();
    });
  }
  EXPECT_FALSE(is_lazy());
  for (std::thread& thread : threads) thread.join();
  for (int t = 0; t < 4; ++t) EXPECT_EQ(totals[t], 200 * 512 * t);
}

}  // namespace
}  // namespace gradus::test
