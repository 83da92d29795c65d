#include <gradus/optimizer.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus::optim {
namespace {

void plain_adamw(const AdamStep& s) {
  // EXERCISE: Overwrite s.m and s.v, and then s.weight, which decays before it steps.
  assign_(s.m, s.beta1 * s.m + (1 - s.beta1) * s.grad);
  assign_(s.v, s.beta2 * s.v + (1 - s.beta2) * s.grad * s.grad);
  // Both means began at 0, and after t steps that 0 still makes up beta^t of them.
  const Array mean = s.m / (1 - std::pow(s.beta1, s.t));
  const Array mean_square = s.v / (1 - std::pow(s.beta2, s.t));
  assign_(s.weight,
          s.weight * (1 - s.lr * s.weight_decay) - s.lr * mean / (sqrt(mean_square) + s.eps));
  // END EXERCISE
}

}  // namespace

Adam::Adam(ParamGroups groups, const AdamOptions& options, Decay decay)
    : Optimizer(std::move(groups), options.lr,
                options.weight_decay.value_or(decay == Decay::apart ? 0.01 : 0),
                {"step", "exp_avg", "exp_avg_sq"}),
      options_(options),
      decay_(decay) {
  for (const double beta : options.betas) {
    if (!(beta >= 0 && beta < 1)) {
      throw ValueError("Adam: a beta is from 0 and below 1, not {}", beta);
    }
  }
  if (!(options.eps >= 0)) throw ValueError("Adam: eps cannot be {}", options.eps);
}

void Adam::update(const Tensor& weight, StateDict& memory, double lr, double weight_decay) {
  if (memory.empty()) {
    memory["step"] = zeros({}, int64);
    memory["exp_avg"] = zeros(weight.shape(), weight.dtype(), weight.device());
    memory["exp_avg_sq"] = zeros(weight.shape(), weight.dtype(), weight.device());
  }
  memory["step"] = memory["step"] + 1;
  Tensor grad = weight.grad();
  if (decay_ == Decay::in_gradient && weight_decay != 0) {
    grad = grad + weight_decay * weight;
    weight_decay = 0;
  }
  slots::adamw({weight.data(), grad.data(), memory["exp_avg"].data(), memory["exp_avg_sq"].data(),
                memory["step"].item<int64_t>(), lr, options_.betas[0], options_.betas[1],
                options_.eps, weight_decay});
}

}  // namespace gradus::optim

constinit gradus::Slot<void(const gradus::optim::AdamStep&)> gradus::slots::adamw =
    optim::plain_adamw;
