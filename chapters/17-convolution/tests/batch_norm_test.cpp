#include <gradus/conv_layers.hpp>
#include <gradus/reduce.hpp>
#include <tests/random_pictures.hpp>

namespace gradus::test {
namespace {

// Two pictures. The first channel has mean 4 and variance 9, and the second 20 and 100.
Tensor two_pictures() {
  return tensor({{{1, 1}, {10, 30}}, {{7, 7}, {30, 10}}}, float32).unsqueeze(2);
}

TEST(BatchNorm, GivesEachChannelAMeanOf0AndAVarianceOf1) {
  EXPECT_CLOSE(nn::BatchNorm2d(2, 0)(two_pictures()).flatten(1), {{-1, -1, -1, 1}, {1, 1, 1, -1}})
      << "A channel has one mean and one variance, over N, H and W. The variance divides by n.";
  EXPECT_CLOSE(nn::BatchNorm2d(2, 16)(two_pictures()).at({0, 0, 0, 0}), -0.6)
      << "eps is added to the variance, under the root.";
}

TEST(BatchNorm, ThenAppliesEachChannelsWeightAndBias) {
  nn::BatchNorm2d norm(2, 0);
  norm.weight.assign_(tensor({2.0, 3.0}));
  norm.bias.assign_(tensor({10.0, 20.0}));
  EXPECT_CLOSE(norm(two_pictures()).flatten(1), {{8, 8, 17, 23}, {12, 12, 23, 17}})
      << "A [C] broadcasts along the last axis, which is W. Reshape it to [1, C, 1, 1].";
}

TEST(BatchNorm, KeepsRunningAverages) {
  nn::BatchNorm2d norm(2, 0, 0.25);
  const StateDict saved = norm.state_dict();
  norm(two_pictures());
  EXPECT_CLOSE(saved.at("running_mean"), {1, 5})
      << "Each batch replaces the share `momentum`, here 0.25. Write to the buffer with assign_.";
  EXPECT_CLOSE(saved.at("running_var"), {3.75, 0.75 + 100.0 / 3})
      << "The variance that goes into the running average divides by n - 1, with n = N * H * W.";
  const Scope scope = no_grad();
  norm(two_pictures());
  EXPECT_CLOSE(norm.running_mean, {1.75, 8.75}) << "The rest of the old average stays.";
  EXPECT_SAME(norm.num_batches_tracked, 2) << "Count the batches.";
}

TEST(BatchNorm, OutOfTrainingUsesThoseAveragesAndChangesNothing) {
  nn::BatchNorm2d norm(2, 3);
  norm.running_mean.assign_(tensor({1.0, 10.0}));
  norm.running_var.assign_(tensor({1.0, 22.0}));
  norm.eval();
  EXPECT_CLOSE(norm(two_pictures()).flatten(1), {{0, 0, 0, 4}, {3, 3, 4, 0}})
      << "After eval(), the batch's own mean and variance play no part.";
  EXPECT_SAME(norm.running_mean, {1, 10}) << "Update the buffers only if is_training().";
  EXPECT_SAME(norm.running_var, {1, 22}) << "Update the buffers only if is_training().";
  EXPECT_SAME(norm.num_batches_tracked, 0) << "Update the buffers only if is_training().";
}

TEST(BatchNorm, AgreesWithPyTorch) {
  nn::BatchNorm2d norm(2);
  norm.weight.assign_(tensor({2.0, -3.0}));
  norm.bias.assign_(tensor({1.0, 0.5}));
  const Tensor x = jumbled({2, 2, 1, 3}, 7, 11), y = norm(x);
  ASSERT_CLOSE(y.flatten(1), {{-1.617118, 2.779640, 0.267207, -3.891548, -0.378310, 3.134929},
                              {4.035857, 1.523424, -0.989010, -2.134929, 1.378310, 4.891548}});
  y.backward((counting(y.shape()) * counting(y.shape())).to(float64));
  EXPECT_CLOSE(x.grad().flatten(1),
               {{-15.67690, -15.79564, -13.48454, 13.76021, 31.50205, 47.48726},
                {5.974774, 14.56695, 24.41535, -37.53309, -30.33097, -24.88547}})
      << "The gradient flows through the mean and the variance too. Detach them only for the "
         "buffers.";
  EXPECT_CLOSE(norm.weight.grad(), {3.245227, -139.35847});
  EXPECT_CLOSE(norm.bias.grad(), {154, 352});
  EXPECT_CLOSE(norm.running_mean, {-0.08333333, 0});
  EXPECT_CLOSE(norm.running_var, {2.11666667, 2.3});
  norm.eval();
  EXPECT_CLOSE(norm(x)[0].flatten(),
               {-5.758861, 3.863924, -1.634810, -9.390686, -1.478137, 6.434411});
}

TEST(BatchNorm, NormalisesAnyBatch) {
  for_random_cases([](Generator& random) {
    const Shape shape = {random.integer(1, 4), random.integer(1, 4), random.integer(2, 4),
                         random.integer(1, 4)};
    SCOPED_TRACE("the input is " + to_string(shape));
    const Tensor x = random_view(random, shape).to(either_float(random));
    nn::BatchNorm2d norm(shape[1], 0, 1);
    const Tensor y = norm(x);
    ASSERT_EQ(y.shape(), shape);
    EXPECT_EQ(y.dtype(), x.dtype());
    const int64_t c = random.integer(0, shape[1]);
    const Tensor before = x.narrow(1, c, 1), after = y.narrow(1, c, 1);
    EXPECT_CLOSE(after * before.std({}, {}, Correction{0}) + before.mean(), before, 1e-4);
    EXPECT_CLOSE(norm.running_mean[c], before.mean(), 1e-4);
    EXPECT_CLOSE(norm.running_var[c], before.var(), 1e-4) << "n is N * H * W.";
  });
}

TEST(BatchNorm, KeepsASmallVarianceBesideALargeMean) {
  const Tensor x = tensor({10000, 10002}, float32).reshape({2, 1, 1, 1});
  EXPECT_CLOSE(nn::BatchNorm2d(1, 0)(x).flatten(), {-1, 1})
      << "Take the mean off before you square, or the variance is lost in rounding.";
}

TEST(BatchNorm, HasGradientsInBothModes) {
  nn::BatchNorm2d norm(2, 0.1);
  const auto function = [&](const Tensors& in) {
    norm.weight = in[1];
    norm.bias = in[2];
    return norm(in[0]);
  };
  const Tensors inputs = {random_leaf({2, 2, 2, 3}), random_leaf({2}), random_leaf({2})};
  EXPECT_GRADIENTS(function, inputs);
  EXPECT_FALSE(norm.running_mean.requires_grad() || norm.running_var.requires_grad())
      << "A buffer with a history would keep every batch's graph alive.";
  norm.eval();
  EXPECT_GRADIENTS(function, inputs);
}

Tensor random_batch(Generator& random) {
  return random_leaf(
      {random.integer(2, 4), random.integer(1, 4), random.integer(1, 4), random.integer(2, 4)});
}

TEST(BatchNorm, EachChannelEndsWithItsBiasForMeanAndItsWeightForSpread) {
  for_random_cases(
      [](Generator& random) {
        const Tensor x = random_batch(random);
        SCOPED_TRACE("the input is " + to_string(x.shape()));
        nn::BatchNorm2d norm(x.size(1), 0);
        norm.weight.assign_(random_leaf({x.size(1)}, 1, 3).data());
        norm.bias.assign_(random_leaf({x.size(1)}).data());
        const Tensor y = norm(x);
        EXPECT_CLOSE(y.mean({0, 2, 3}), norm.bias, 1e-5) << "Add each channel's bias last.";
        EXPECT_CLOSE(y.std({0, 2, 3}, {}, Correction{0}), norm.weight, 1e-5)
            << "The variance divides by n.";
      },
      30);
}

TEST(BatchNorm, OutOfTrainingCanBeUndoneWithTheAverages) {
  for_random_cases(
      [](Generator& random) {
        const Tensor x = random_batch(random);
        const int64_t c = random.integer(0, x.size(1));
        SCOPED_TRACE("channel " + std::to_string(c) + " of " + to_string(x.shape()));
        const Tensor means = random_leaf({x.size(1)}), spreads = random_leaf({x.size(1)}, 1, 3);
        nn::BatchNorm2d norm(x.size(1), 0);
        norm.running_mean.assign_(means.data());
        norm.running_var.assign_(spreads.data() * spreads.data());
        norm.eval();
        EXPECT_CLOSE(norm(x).narrow(1, c, 1) * spreads[c] + means[c], x.narrow(1, c, 1), 1e-5)
            << "After eval(), the batch's own mean and variance play no part.";
      },
      30);
}

TEST(BatchNormLayer, AChannelThatDoesNotVaryBecomesZeros) {
  for (const double level : {1234.567, -0.1, 9.87e9}) {
    const Array x = full({3, 2, 16, 16}, level, float32);
    EXPECT_CLOSE(nn::BatchNorm2d(2)(x), zeros(x.shape()), 1e-6) << level;
  }
}

TEST(BatchNormLayer, HasPyTorchsNames) {
  const nn::BatchNorm2d norm(3);
  std::string names;
  for (const auto& entry : norm.state_dict()) names += entry.first + " ";
  EXPECT_EQ(names, "bias num_batches_tracked running_mean running_var weight ");
  EXPECT_EQ(norm.parameter_count(), 6);
  EXPECT_EQ(norm.num_batches_tracked.dtype(), int64);
  EXPECT_EQ(norm.describe(), "BatchNorm2d(3)");
}

TEST(BatchNormLayer, RefusesWhatMakesNoSense) {
  for (const double bad : {-0.1, double{NAN}}) {
    EXPECT_TRUE(throws_with<ValueError>("eps", [&] { return nn::BatchNorm2d(1, bad); }));
  }
  for (const double bad : {-0.1, 1.1, double{NAN}}) {
    EXPECT_TRUE(throws_with<ValueError>("momentum", [&] { return nn::BatchNorm2d(1, 0, bad); }));
  }
  nn::BatchNorm2d norm(2, 0, 0);
  const auto of = [&](const Shape& shape) { return [&norm, shape] { return norm(ones(shape)); }; };
  EXPECT_TRUE(throws_with<ShapeError>("needs [N, 2, H, W], not [4, 2]", of({4, 2})));
  EXPECT_TRUE(throws_with<ShapeError>("not [2, 1, 2, 2]", of({2, 1, 2, 2})));
  EXPECT_TRUE(throws_with<ShapeError>("eval() missing", of({1, 2, 1, 1})));
  EXPECT_TRUE(throws_with<ShapeError>("eval() missing", of({0, 2, 3, 3})));
  EXPECT_SAME(norm.num_batches_tracked, 0);
  norm.eval();
  EXPECT_SAME(of({1, 2, 1, 1})().flatten(), {1, 1});
  EXPECT_EQ(of({0, 2, 3, 3})().numel(), 0);
}

}  // namespace
}  // namespace gradus::test
