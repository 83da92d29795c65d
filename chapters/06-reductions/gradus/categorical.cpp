#include <gradus/probability.hpp>

namespace gradus {
namespace {

double total_of(std::span<const double> weights) {
  double total = 0;
  for (const double weight : weights) {
    if (!(weight >= 0)) throw ValueError("categorical: a weight is {}; use softmax first", weight);
    total += weight;
  }
  if (total == 0 || std::isinf(total)) {
    throw ValueError("categorical: the weights of a row add up to {}", total);
  }
  return total;
}

}  // namespace

int64_t landing_place(std::span<const double> weights, double point) {
  int64_t place = 0;
  double reached = 0;
  for (int64_t i = 0; i < std::ssize(weights) && reached <= point; ++i) {
    if (weights[i] > 0) place = i;
    reached += weights[i];
  }
  return place;
}

Tensor categorical(const Tensor& weights) {
  if (weights.ndim() == 0) throw ShapeError("categorical: the weights need an axis to draw along");
  Shape shape = weights.shape();
  shape.pop_back();
  const std::vector<double> numbers = weights.to_vector();
  const int64_t count = weights.size(-1);
  Generator generator = next_generator();
  return generate(shape, int64, cpu, [&](int64_t row) {
    const std::span<const double> own = std::span(numbers).subspan(row * count, count);
    return landing_place(own, generator.uniform() * total_of(own));
  });
}

}  // namespace gradus
