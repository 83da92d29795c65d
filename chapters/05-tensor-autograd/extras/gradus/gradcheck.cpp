#include <gradus/gradcheck.hpp>
#include <gradus/modes.hpp>
#include <gradus/tensor_node.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {
namespace {

Tensors precise_leaves(Tensors inputs) {
  for (Tensor& input : inputs) {
    if (is_floating(input.dtype())) input = tensor(input.data().to(float64), requires_grad);
  }
  if (std::none_of(inputs.begin(), inputs.end(), std::mem_fn(&Tensor::requires_grad))) {
    throw DTypeError("gradcheck: no input is floating, so there is nothing to check");
  }
  return inputs;
}

// Weights that were all 1 would hide a rule that sends a gradient to the wrong element, and a
// weight near 0 would hide any mistake behind it.
Array random_weights(const Shape& shape, std::uint64_t seed) {
  Generator generator(seed);
  return generate(shape, float64, cpu, [&](int64_t) {
    const double size = 0.5 + generator.uniform();
    return generator.uniform() < 0.5 ? size : -size;
  });
}

// The slope of `height` along one element of `leaf`.
double nudged_slope(FunctionRef<double()> height, const Array& leaf, const Ints& index) {
  const double x = leaf.at(index);
  const double nudge = 1e-6 * std::max(1.0, std::abs(x));
  leaf.set(index, x + nudge);
  const double above = height();
  leaf.set(index, x - nudge);
  const double below = height();
  leaf.set(index, x);
  return (above - below) / (2 * nudge);
}

}  // namespace

Tensors detail::slopes_at(const Tensors& leaves, const Tensor& output, const Tensor& seed) {
  const Scope lenient = lenient_broadcasting();
  GradientTable table;
  if (output.requires_grad()) {
    const auto is_leaf = [](const Node& node) { return node.op.empty(); };
    table = backpropagate(plan_backward(output, seed), seed.to(output.dtype()), is_leaf);
  }
  Tensors slopes;
  for (const Tensor& leaf : leaves) {
    const Tensor found = found_for(leaf.node().get(), table);
    slopes.push_back(found.defined() ? found.copy() : zeros(leaf.shape(), leaf.dtype()));
  }
  return slopes;
}

void gradcheck(const TensorFunction& function, const Tensors& inputs, double tolerance) {
  const Scope recording = enable_grad();
  const Tensors leaves = precise_leaves(inputs);
  const Tensor output = function(leaves);
  const Array weights = random_weights(output.shape(), 1);
  const Tensors grads = [&] {
    const Scope unrecorded = no_grad();
    return detail::slopes_at(leaves, output, weights);
  }();
  const auto height = [&] { return sum_to(function(leaves).data() * weights, {}).item(); };

  for (size_t i = 0; i < leaves.size(); ++i) {
    if (!leaves[i].requires_grad() || leaves[i].numel() == 0) continue;
    Ints index(leaves[i].ndim(), 0);
    do {
      const double slope = nudged_slope(height, leaves[i].data(), index);
      const double error = std::abs(grads[i].at(index) - slope) / (1 + std::abs(slope));
      if (std::isnan(error) || error > tolerance) {
        throw GradError(
            "gradcheck: for element {} of input {}, which is {}, backward gives {} but nudging "
            "gives {} (as slopes of a randomly weighted sum of the result)",
            index, i, leaves[i].at(index), grads[i].at(index), slope);
      }
    } while (next_index(index, leaves[i].shape()));
  }
}

void gradgradcheck(const TensorFunction& function, const Tensors& inputs, double tolerance) {
  const Scope recording = enable_grad();
  // The backward pass is a function too: of the inputs, and of the gradient that it starts from.
  const auto backward_pass = [&](const Tensors& all) {
    const Tensors leaves(all.begin(), all.end() - 1);
    Tensor total = zeros({}, float64);
    std::uint64_t seed = 2;
    for (const Tensor& grad : detail::slopes_at(leaves, function(leaves), all.back())) {
      total = total + sum_to(grad * random_weights(grad.shape(), ++seed), {});
    }
    return total;
  };
  Tensors all = inputs;
  all.emplace_back(random_weights(function(precise_leaves(inputs)).shape(), 2));
  gradcheck(backward_pass, all, tolerance);
}

}  // namespace gradus
