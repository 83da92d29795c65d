#include <gradus/plan_reduction.hpp>

namespace gradus {
namespace {

// For each axis of a shape, whether `axes` names it.
std::vector<bool> named_axes(std::string_view op, int64_t ndim, const Axes& axes) {
  ndim = std::max<int64_t>(ndim, 1);  // a lone number may be reduced along axis 0, as in PyTorch
  // EXERCISE: Give `ndim` flags. No list at all names every axis. wrap_axis deals with an axis that
  // | is negative or out of range. For one that is named twice, throw a
  // | ValueError("{}: {} names axis {} twice", op, *axes.list, axis).
  std::vector<bool> named(ndim, !axes.list.has_value());
  for (const int64_t given : axes.list.value_or(Ints())) {
    const int64_t axis = wrap_axis(given, ndim, op);
    if (named[axis]) throw ValueError("{}: {} names axis {} twice", op, *axes.list, axis);
    named[axis] = true;
  }
  return named;
  // END EXERCISE
}

}  // namespace

Reduction plan_reduction(std::string_view op, const Shape& shape, const Axes& axes, KeepDims keep) {
  // EXERCISE: Get the flags from named_axes, and fill in the plan in one walk along `shape`.
  const std::vector<bool> reduced = named_axes(op, std::ssize(shape), axes);
  Reduction plan;
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    plan.kept.push_back(reduced[axis] ? 1 : shape[axis]);
    if (!reduced[axis] || keep == keepdims) plan.result.push_back(plan.kept.back());
    if (reduced[axis]) {
      plan.axes.push_back(axis);
      plan.count *= shape[axis];
    }
  }
  return plan;
  // END EXERCISE
}

Reduction plan_choice(std::string_view op, const Shape& shape, const Axes& axes, KeepDims keep) {
  Reduction plan = plan_reduction(op, shape, axes, keep);
  if (plan.count == 0) {
    throw ShapeError("{}: axes {} of shape {} hold nothing to choose", op, plan.axes, shape);
  }
  return plan;
}

Tensor as_rows(const Tensor& x, const Reduction& plan) {
  // EXERCISE: Move the reduced axes to the end, keeping the order within both groups, and reshape.
  Ints order;
  for (int64_t axis = 0; axis < x.ndim(); ++axis) {
    if (std::count(plan.axes.begin(), plan.axes.end(), axis) == 0) order.push_back(axis);
  }
  for (const int64_t axis : plan.axes) order.push_back(axis);
  return x.permute(order).reshape({numel(plan.result), plan.count});
  // END EXERCISE
}

}  // namespace gradus
