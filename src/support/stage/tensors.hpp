// Tensors of the library under test, and the check of their gradients.
#pragma once

#include "arrays.hpp"

// ASSERT_GRADIENTS(expression, grid, ...): with leaves x[0], x[1], ... of those grids, backward()
// finds the slopes that nudging each element does.
#define ASSERT_GRADIENTS(expression, ...) \
  ASSERT_SO(stage::slopes_agree([&](Tensors& x) -> Tensor { return expression; }, {__VA_ARGS__}))

namespace stage {

using mine::Tensor;
using Tensors = std::vector<Tensor>;

inline Tensor leaf(const Grid& grid) { return Tensor(array(grid)); }
inline Tensor leaf(const Ints& shape, const Doubles& values) { return leaf(Grid{shape, values}); }

// The slopes are those of a sum with uneven weights: all ones would hide a gradient that went to
// the wrong element. It is a template for the same reason as `awkward`.
template <class T = Tensor>
Verdict slopes_agree(const std::function<Tensor(Tensors&)>& function, std::vector<Grid> inputs) {
  const auto leaves = [&] {
    Tensors made;
    for (const Grid& input : inputs) made.push_back(T(awkward(input)));
    return made;
  };
  Tensors x = leaves();
  T result = function(x);
  const Grid weights = Random().grid(grid_of(result).shape);
  sum_to(result * leaf(weights), Ints()).backward();
  std::vector<Grid> found;
  for (T& input : x) found.push_back(grid_of(input.grad()));

  const auto loss = [&](double& element, double nudge) {
    const double before = std::exchange(element, element + nudge);
    Tensors nudged = leaves();
    const Doubles values = grid_of(function(nudged)).values;
    element = before;
    return std::inner_product(values.begin(), values.end(), weights.values.begin(), 0.0);
  };
  for (size_t i = 0; i < inputs.size(); ++i) {
    Grid slopes{inputs[i].shape, {}};
    for (double& element : inputs[i].values) {
      slopes.values.push_back((loss(element, 1e-6) - loss(element, -1e-6)) / 2e-6);
    }
    const Verdict verdict = compare(found[i], slopes, 1e-5);
    if (verdict) continue;
    return testing::AssertionFailure()
           << "The gradient of input " << i << " is not what nudging it finds.\n"
           << verdict.message();
  }
  return testing::AssertionSuccess();
}

// Overwrites parameter number i with ripples of phase i.
template <class Layer>
void set_ripples(Layer& layer) {
  double phase = 0;
  for (auto& weight : std::vector(layer.parameters())) {
    assign(weight, array(ripples(grid_of(weight).shape, phase++)));
  }
}

// As in "[4, 4] [4]".
template <class Layer>
std::string parameter_shapes(Layer& layer) {
  std::string shapes;
  for (auto& weight : std::vector(layer.parameters())) {
    shapes += (shapes.empty() ? "" : " ") + text(grid_of(weight).shape);
  }
  return shapes;
}

// Whether a backward pass from `result` gives each of the layer's parameters a gradient, apart from
// those whose numbers are listed.
template <class Layer, class T>
Verdict trains_all(Layer& layer, T result, const Ints& except = {}) {
  sum_to(result * leaf(Random().grid(grid_of(result).shape)), Ints()).backward();
  int64_t number = 0;
  for (auto& weight : std::vector(layer.parameters())) {
    const Doubles grad = grid_of(weight.grad()).values;
    const bool is_zero = std::count(grad.begin(), grad.end(), 0.0) == std::ssize(grad);
    if (is_zero && std::count(except.begin(), except.end(), number) == 0) {
      return testing::AssertionFailure() << "Parameter number " << number << " got no gradient.";
    }
    ++number;
  }
  return testing::AssertionSuccess();
}

}  // namespace stage
