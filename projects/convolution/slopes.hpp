// Compares the gradients of `backward` with slopes that are found by nudging each element.
#pragma once

#include <cmath>
#include <functional>
#include <mine.hpp>
#include <random>
#include <vector>

namespace slopes {

using mine::Array;
using mine::Tensor;
using Ints = std::vector<int64_t>;
using Function = std::function<Tensor(std::vector<Tensor>& inputs)>;

inline Array random_array(const Ints& shape, std::mt19937& random) {
  int64_t count = 1;
  for (const int64_t extent : shape) count *= extent;
  std::uniform_real_distribution<double> between(-1, 1);
  std::vector<double> values(count);
  for (double& x : values) x = between(random);
  return Array(values, shape);
}

// The largest |gradient - slope| / (1 + |slope|) over random inputs of these shapes, or NaN.
inline double worst_error(const Function& f, const std::vector<Ints>& shapes, double nudge) {
  std::mt19937 random(0);
  std::vector<Tensor> inputs;
  for (const Ints& shape : shapes) inputs.emplace_back(random_array(shape, random));
  // Were the weights all 1, a gradient that went to the wrong place could pass.
  const Tensor weights(random_array(Array(f(inputs).data()).shape(), random));
  const auto loss = [&](std::vector<Tensor> at) { return sum_to(f(at) * weights, Ints()); };
  loss(inputs).backward();

  double worst = 0;
  for (size_t which = 0; which < inputs.size(); ++which) {
    if (Array(inputs[which].grad()).shape() != shapes[which]) return NAN;
    const std::vector<double> gradient = Array(inputs[which].grad()).to_vector();
    for (size_t i = 0; i < gradient.size(); ++i) {
      const auto loss_after = [&](double step) {
        std::vector<double> values = Array(inputs[which].data()).to_vector();
        values[i] += step;
        std::vector<Tensor> moved = inputs;
        moved[which] = Tensor(Array(values, shapes[which]));
        return Array(loss(moved).data()).at(Ints());
      };
      const double slope = (loss_after(nudge) - loss_after(-nudge)) / (2 * nudge);
      const double error = std::abs(gradient[i] - slope) / (1 + std::abs(slope));
      if (std::isnan(error)) return NAN;
      worst = std::fmax(worst, error);
    }
  }
  return worst;
}

}  // namespace slopes
