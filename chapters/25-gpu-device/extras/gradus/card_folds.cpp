// Sums, extremes and softmax.
#include <gradus/record.hpp>
#include <gradus/reductions.hpp>
#include <private/card_ops.hpp>

namespace gradus::gpu {
namespace {

// [outer, count, inner] to a 32nd of that count. Neighbouring threads read neighbouring numbers.
Array folded_once(Op op, const Array& x) {
  const int64_t parts = groups_for(x.size(1), 32), steps = x.size(1) / parts;
  Array result = empty({x.size(0), parts, x.size(2)}, x.dtype(), device());
  const Array even = x.narrow(1, 0, steps * parts)
                         .reshape({x.size(0), steps, parts, x.size(2)})
                         .permute({0, 2, 3, 1});
  const Views views = {stretched(result, 3, even.shape()), even};
  for_each_piece(views, Shape(4, any_extent), [&](const Piece& piece) {
    const int64_t threads = piece.views[0].numel() / piece.views[0].size(3);
    launch(piece.views, {shaders::fold_steps,
                         static_cast<int>(op),
                         {groups_for(threads, 256)},
                         {piece.start[3] > 0 ? 1 : 0}});
  });
  const Array some = result.narrow(1, 0, x.size(1) - steps * parts);  // have one more to take in
  apply(op, some, std::array{some, x.narrow(1, steps * parts, some.size(1))});
  return result;
}

}  // namespace

Array fold_on_card(const FoldLoops& loops, const Array& x, const Shape& shape) {
  const Op op = &loops == &slots::sum   ? Op::add
                : &loops == &slots::max ? Op::maximum
                : &loops == &slots::min ? Op::minimum
                                        : Op::copy;
  if (op == Op::copy || x.dtype() != float32) return {};
  Array result = x;
  for (int64_t begin = 0, outer = 1; begin < x.ndim(); outer *= shape[begin++]) {
    int64_t count = 1;
    for (; begin + 1 < x.ndim() && shape[begin] == 1 && shape[begin + 1] == 1; ++begin) {
      count *= x.size(begin);  // neighbouring axes are folded as one
    }
    if (shape[begin] > 1) continue;
    result = result.reshape({outer, count * x.size(begin), -1});
    while (result.size(1) > 1) result = folded_once(op, result);
  }
  return result.reshape(shape);
}

// Chapter 24's shader, where one dispatch of it will do.
Tensor softmax_on_card(const Tensor& x, int64_t axis) {
  const int64_t width = x.size(-1), rows = x.numel() / width;
  if (x.dtype() != float32 || axis != x.ndim() - 1 || rows > most_groups || width > 1 << 20 ||
      4 * x.numel() > card().largest_binding) {
    return slots::softmax.plain()(x, axis);
  }
  const Array scores = x.data().offset() == 0 ? x.data().contiguous() : x.data().copy();
  const Array result = empty(x.shape(), float32, device());
  dispatch(shaders::softmax, {rows}, {window_on(result).binding, window_on(scores).binding},
           {static_cast<int32_t>(width)});
  mark_written(result);
  return record("softmax", result, wrt(x, [](const Tensor& grad, const Tensor& y) {
                  return y * (grad - sum(grad * y, -1, keepdims));
                }));
}

}  // namespace gradus::gpu
