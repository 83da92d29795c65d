// Pencil questions on strides and views.
#include <demo/quiz.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question fresh_strides() {
  const Array a = zeros(pick_shape(3));
  return {format("What are the strides, in elements, of `zeros({})`?", braced(a.shape())),
          to_string(a.strides()),
          format("The last axis has stride 1, and each other axis steps over everything to its "
                 "right: {} and {} × {}.",
                 a.size(2), a.size(1), a.size(2))};
}

Question offset() {
  const Array a = zeros(pick_shape(3));
  const Ints index = {pick(1, a.size(0) - 1), pick(1, a.size(1) - 1), pick(0, a.size(2) - 1)};
  const Strides& strides = a.strides();
  return {format("An array has the strides {}. What is the offset, counted in elements from its "
                 "first, of the element at the index {}?",
                 strides, index),
          fmt::to_string(offset_of(index, strides)),
          format("One stride for each step: {} × {} + {} × {} + {} × {}.", index[0], strides[0],
                 index[1], strides[1], index[2], strides[2])};
}

Question permuted_strides() {
  const Array a = zeros(pick_shape(3));
  const Ints order = pick(0, 1) == 0 ? Ints{2, 0, 1} : Ints{1, 2, 0};
  return {
      format("What are the strides, in elements, of `zeros({}).permute({})`?", braced(a.shape()),
             braced(order)),
      to_string(a.permute(order).strides()),
      format("They were {}. No element moves: new axis i takes the stride of old axis order[i].",
             a.strides())};
}

Question sliced_element() {
  const int64_t count = pick(9, 14);
  const int64_t start = pick(6, 8);
  const int64_t step = -pick(2, 3);
  return {format("What are the elements of `arange({})[slice({}, 0, {})]`, in order?", count, start,
                 step),
          text(arange(count)[slice(start, 0, step)]),
          format("The view has offset {} and stride {}, and it stops short of position 0.", start,
                 step)};
}

Question view_or_copy() {
  const Array a = zeros(pick_shape(2));
  const bool transposed = pick(0, 1) == 0;
  const Array part = transposed ? a.T() : a[slice(1, none)];
  const bool is_view = shares_storage(a, part.flatten());
  return {
      format("`a` is `zeros({})`. Is `a{}.flatten()` a view or a copy?", braced(a.shape()),
             transposed ? ".T()" : "[slice(1, none)]"),
      is_view ? "view" : "copy",
      format("Before flatten, the shape is {} and the strides are {}. Read row after row, its "
             "elements are {}evenly spaced, so {} stride reaches them all.",
             part.shape(), part.strides(), is_view ? "" : "not ", is_view ? "one" : "no single")};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {fresh_strides, offset, permuted_strides, sliced_element, view_or_copy});
}
