#include <gradus/broadcast.hpp>
#include <gradus/loop.hpp>
#include <gradus/parallel.hpp>

namespace gradus {
namespace {

// Where each operand begins, and the size of its elements.
struct Operands {
  int count = 0;
  std::array<std::byte*, max_operands> start{};
  std::array<int64_t, max_operands> item_size{};

  void add(const Array& array, const std::byte* first) {
    start[count] = const_cast<std::byte*>(first);
    item_size[count++] = gradus::item_size(array.dtype());
  }
};

// Visits the elements from `begin` up to `end`, one row (or part of a row) at a time.
void walk(const LoopPlan& plan, const Operands& operands, int64_t begin, int64_t end,
          InnerLoop* loop) {
  // EXERCISE: Call loop(run) for each run along the last axis of the plan, which has at least
  // | one. Offsets and steps count elements, but operands.start[k] points to bytes.
  Ints index = index_at(begin, plan.shape);
  while (begin < end) {
    Run run{std::min(plan.shape.back() - index.back(), end - begin), {}, {}};
    for (int k = 0; k < operands.count; ++k) {
      run.start[k] = operands.start[k] + offset_of(index, plan.strides[k]) * operands.item_size[k];
      run.step[k] = plan.strides[k].back();
    }
    loop(run);
    begin += run.count;
    index.back() += run.count - 1;
    next_index(index, plan.shape);
  }
  // END EXERCISE
}

}  // namespace

Ints index_at(int64_t position, const Shape& shape) {
  // EXERCISE: Return the index of element number `position`: number 5 of [2, 3] is {1, 2}.
  Ints index(shape.size(), 0);
  for (int64_t axis = std::ssize(shape) - 1; position > 0; --axis) {
    index[axis] = position % shape[axis];
    position /= shape[axis];
  }
  return index;
  // END EXERCISE
}

void for_each_run(const Array& out, std::span<const Array> inputs, InnerLoop* loop) {
  if (inputs.size() >= max_operands) {
    throw ValueError("for_each_run: takes at most {} inputs", max_operands - 1);
  }
  for (const Array& input : inputs) {
    if (!broadcasts_to(input.shape(), out.shape())) {
      throw ShapeError("for_each_run: cannot stretch {} to {}", input.shape(), out.shape());
    }
  }
  // EXERCISE: Add `out` to an Operands with its write<std::byte>(), and each input with its
  // | read<std::byte>(). Plan the loop, merge its axes, and walk each chunk that is handed out by
  // | parallel_for(count, grain_for(1), [&](int64_t begin, int64_t end) { ... }).
  Operands operands;
  operands.add(out, out.write<std::byte>());
  for (const Array& input : inputs) operands.add(input, input.read<std::byte>());
  if (out.numel() == 1) return loop({1, operands.start, {}});  // nothing to plan

  LoopPlan plan{out.shape(), {out.strides()}};
  for (const Array& input : inputs) {
    const bool fits = input.shape() == out.shape();
    plan.strides.push_back(fits ? input.strides() : broadcast_to(input, out.shape()).strides());
  }
  plan = merge_axes(plan);
  parallel_for(out.numel(), grain_for(1),
               [&](int64_t begin, int64_t end) { walk(plan, operands, begin, end, loop); });
  // END EXERCISE
}

}  // namespace gradus
