#include <cmath>
#include <gradus/error.hpp>
#include <gradus/value.hpp>

namespace gradus {

std::vector<double> finite_differences(const ValueFunction& function,
                                       const std::vector<double>& point, double nudge) {
  if (!(nudge > 0)) {
    throw ValueError("finite_differences: the nudge must be above 0, not {}", nudge);
  }
  // EXERCISE: Return one slope for each coordinate, nudging it alone, by `nudge` each way.
  std::vector<double> slopes;
  for (size_t i = 0; i < point.size(); ++i) {
    const auto value_after = [&](double step) {
      std::vector<Value> moved(point.begin(), point.end());
      moved[i] = Value(point[i] + step);
      return function(moved).data();
    };
    slopes.push_back((value_after(nudge) - value_after(-nudge)) / (2 * nudge));
  }
  return slopes;
  // END EXERCISE
}

void check_gradients(const ValueFunction& function, const std::vector<double>& point,
                     double tolerance) {
  // EXERCISE: Find the slopes both ways. For the first input i at which they disagree, throw a
  // | GradError("check_gradients: for input {} at {}, backward gives {} but nudging gives {}",
  // | i, point[i], ...).
  const std::vector<Value> leaves(point.begin(), point.end());
  function(leaves).backward();
  const std::vector<double> slopes = finite_differences(function, point);
  for (size_t i = 0; i < point.size(); ++i) {
    const double error = std::abs(leaves[i].grad() - slopes[i]) / (1 + std::abs(slopes[i]));
    if (!(error <= tolerance)) {  // written so that a NaN fails too
      throw GradError("check_gradients: for input {} at {}, backward gives {} but nudging gives {}",
                      i, point[i], leaves[i].grad(), slopes[i]);
    }
  }
  // END EXERCISE
}

}  // namespace gradus
