#include <gradus/training.hpp>
#include <numbers>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus::optim {
namespace {

Array factors(const Schedule& schedule, int64_t steps) {
  return generate({steps}, float64, cpu, schedule);
}

TEST(Schedules, TheWarmUpRisesInEqualSteps) {
  EXPECT_CLOSE(factors({.warmup = 4}, 6), {0.25, 0.5, 0.75, 1, 1, 1})
      << "Step 0 already moves. Is one integer divided by another?";
  EXPECT_SAME(factors({}, 2), {1, 1}) << "With no warm-up and no total, nothing changes.";
}

TEST(Schedules, TheFallIsHalfACosine) {
  EXPECT_CLOSE(factors({.total = 3}, 4), {1, 0.75, 0.25, 0})
      << "With no warm-up and a total of 3, the angle is 0 at step 0, and pi at step 3.";
  EXPECT_CLOSE(factors({.warmup = 2, .total = 5, .floor = 0.2}, 6), {0.5, 1, 1, 0.8, 0.4, 0.2})
      << "With warmup 2, total 5 and floor 0.2: the fall begins where the warm-up ends, with 1 at "
         "step 2, and reaches the floor at step 5.";
}

TEST(Schedules, AfterTheEndItStaysOnTheFloor) {
  test::for_random_cases([](Generator& random) {
    const int64_t warmup = random.integer(1, 50);
    const Schedule schedule{warmup, warmup + random.integer(0, 50), random.uniform()};
    EXPECT_NEAR(schedule(schedule.total + random.integer(0, 99)), schedule.floor, 1e-12)
        << "Left to itself, a cosine rises again.";
  });
}

TEST(Schedules, AnyWarmUpRisesInEqualStepsToOne) {
  test::for_random_cases([](Generator& random) {
    const int64_t warmup = random.integer(1, 1000), step = random.integer(0, warmup);
    SCOPED_TRACE(testing::Message() << "warmup " << warmup << ", step " << step);
    const Schedule schedule{.warmup = warmup};
    EXPECT_NEAR(schedule(step) * warmup, step + 1, 1e-9) << "Is one integer divided by another?";
    EXPECT_EQ(schedule(warmup + step), 1) << "With no total, it stays at 1 after the warm-up.";
  });
}

TEST(Schedules, AnyFallIsTheSquareOfAQuarterCosine) {
  test::for_random_cases([](Generator& random) {
    const int64_t warmup = random.integer(0, 50), length = random.integer(1, 1000);
    const int64_t done = random.integer(0, length);
    const Schedule schedule{warmup, warmup + length, random.uniform() / 2};
    SCOPED_TRACE(testing::Message() << "warmup " << warmup << ", total " << schedule.total
                                    << ", floor " << schedule.floor << ", step " << warmup + done);
    const double height = (schedule(warmup + done) - schedule.floor) / (1 - schedule.floor);
    EXPECT_NEAR(height, std::pow(std::cos(std::numbers::pi / 2 * done / length), 2), 1e-9)
        << "The fall begins where the warm-up ends, and goes from 1 to the floor.";
  });
}

TEST(ScheduleArguments, CannotBeNegative) {
  EXPECT_TRUE(throws_with<ValueError>("step -1", [] { return Schedule{}(-1); }));
  for (const Schedule& bad :
       {Schedule{.warmup = -1}, Schedule{.total = -1}, Schedule{.floor = NAN}}) {
    EXPECT_THROW(bad(0), ValueError);
  }
}

Tensor with_gradient(const Array& grad) {
  Tensor weight = tensor(zeros(grad.shape(), grad.dtype()), requires_grad);
  weight.backward(grad);
  return weight;
}

TEST(Clipping, ScalesAllTheGradientsByOneFactor) {
  const Tensor a = with_gradient(array({3.0})), b = with_gradient(array({0.0, -4.0}));
  EXPECT_EQ(clip_grad_norm_({a, b}, 10), 5);
  EXPECT_SAME(a.grad(), {3});
  EXPECT_EQ(clip_grad_norm_({a, b, a, test::leaf(1)}, 1), 5) << "A tied weight counts once.";
  EXPECT_CLOSE(a.grad(), {0.6});
  EXPECT_CLOSE(b.grad(), {0, -0.8});
}

TEST(Clipping, TakesGradientsWhoseSquaresOverflow) {
  const Tensor w = with_gradient(array({3e30, 4e30}, float32));
  EXPECT_NEAR(clip_grad_norm_({w}, 1) / 5e30, 1, 1e-6);
  EXPECT_CLOSE(w.grad(), {0.6, 0.8});
  const Tensor wide = with_gradient(array({3e200, 4e200}, float64));
  EXPECT_NEAR(clip_grad_norm_({wide}, 5) / 5e200, 1, 1e-15);
  EXPECT_CLOSE(wide.grad(), {3, 4});
}

TEST(Clipping, AnInfiniteGradientIsReportedAndLeftAlone) {
  const Tensor w = with_gradient(array({INFINITY, 4.0F}));
  EXPECT_EQ(clip_grad_norm_({w}, 1), INFINITY);
  EXPECT_EQ(w.grad().to_vector(), (std::vector<double>{INFINITY, 4}));
}

TEST(Clipping, ReportsWhatItCannotMend) {
  EXPECT_TRUE(std::isnan(clip_grad_norm_({with_gradient(array({NAN}))}, 1)));
  EXPECT_EQ(clip_grad_norm_({}, 1), 0);
  EXPECT_TRUE(throws_with<ValueError>("cannot be -1", [] { return clip_grad_norm_({}, -1); }));
}

}  // namespace
}  // namespace gradus::optim
