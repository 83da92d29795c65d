// Where this chapter's ops go through their slots.
#include <gradus/fold.hpp>
#include <gradus/map.hpp>

namespace gradus {
namespace {

template <class Loops>
auto* loop_among(const Loops& loops, DType dtype) {
  const auto number = static_cast<size_t>(dtype);
  if (number >= loops.size() || loops[number].plain() == nullptr) refuse_dtype(dtype);
  return loops[number].current();
}

}  // namespace

InnerLoop* Kernel::loop_for(DType dtype) const { return loop_among(loops, dtype); }
FoldLoop* FoldLoops::loop_for(DType dtype) const { return loop_among(loops, dtype); }

constinit Slot<Array(const Kernel&, std::span<const Array>, const Shape&)> slots::map =
    detail::plain_map;

Array detail::map(const Kernel& kernel, std::span<Array> inputs) {
  const Shape shape = prepare_inputs(kernel, inputs);
  return slots::map(kernel, inputs, shape);
}

constinit FoldLoops slots::sum = fold_with([](auto a, auto b) { return a + b; }, "sum");

Array add_up(const Array& x, const Shape& shape) { return fold(slots::sum, x, shape); }

}  // namespace gradus
