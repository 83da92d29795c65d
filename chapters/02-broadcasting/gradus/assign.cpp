#include <gradus/broadcast.hpp>
#include <gradus/loop.hpp>

namespace gradus {
namespace {

template <class T>
void copy_run(Run run) {
  T* out = run.data<T>(0);
  const T* in = run.data<T>(1);
  for (int64_t i = 0; i < run.count; ++i) out[i * run.step[0]] = in[i * run.step[1]];
}

ValueError stretched_target(int64_t axis) {
  return ValueError(
      "assign_: the target is a broadcast view, whose elements along axis {} are all one number in "
      "memory; assign to a copy() of it",
      axis);
}

void check_assignable(const Array& target, const Array& source) {
  if (!broadcasts_to(source.shape(), target.shape())) {
    throw ShapeError("assign_: cannot stretch {} to the target's shape {}\n{}", source.shape(),
                     target.shape(), draw_shapes(target.shape(), source.shape()));
  }
  check_strictness("assign_", target.shape(), source.shape());
  // EXERCISE: If two elements of `target` are one number in memory, because of a stride of 0,
  // | throw stretched_target(axis).
  for (int64_t axis = 0; axis < target.ndim(); ++axis) {
    if (target.strides()[axis] == 0 && target.size(axis) > 1 && target.numel() > 0) {
      throw stretched_target(axis);
    }
  }
  // END EXERCISE
}

}  // namespace

Array detail::ready_to_assign(const Array& target, const Array& source) {
  check_assignable(target, source);
  // EXERCISE: Return the numbers of `source` in the dtype of `target`, and not in its storage.
  const Array values = source.to(target.dtype());
  // If the two overlap, the loop could read what it has just written.
  return shares_storage(values, target) ? values.copy() : values;
  // END EXERCISE
}

void detail::plain_assign(const Array& target, const Array& values) {
  // EXERCISE: Have for_each_run call the right copy_run. {&values, 1} is a list of one input.
  dispatch(target.dtype(), [&]<class T>() { for_each_run(target, {&values, 1}, copy_run<T>); });
  // END EXERCISE
}

}  // namespace gradus
