#include <algorithm>
#include <gradus/copy_loop.hpp>
#include <gradus/functional.hpp>
#include <gradus/join.hpp>
#include <gradus/lazy.hpp>
#include <gradus/losses.hpp>
#include <gradus/map.hpp>
#include <gradus/matmul.hpp>
#include <gradus/pending.hpp>
#include <gradus/reductions.hpp>
#include <gradus/select.hpp>

namespace gradus {
namespace {

// What a slot held before this chapter came to it.
template <auto& slot>
decltype(slot.plain()) at_once = nullptr;

template <auto& slot, auto later, class Result, class... Args>
Result now_or_later(Args... args) {
  return is_lazy() ? later(args...) : at_once<slot>(args...);
}

// Makes a slot choose, at each call, between what it held and `later`.
template <auto& slot, auto later>
void when_lazy() {
  at_once<slot> = slot.fill(now_or_later<slot, later>);
}

// One number, from inputs that are at hand, takes less time to compute than to note down.
bool is_trifle(std::span<const Array> inputs, const Shape& shape) {
  const auto is_at_hand = [](const Array& x) { return detail::deferred_in(x) == nullptr; };
  return numel(shape) == 1 && std::all_of(inputs.begin(), inputs.end(), is_at_hand);
}

Array map_later(const Kernel& kernel, std::span<const Array> inputs, const Shape& shape) {
  if (is_trifle(inputs, shape)) return at_once<slots::map>(kernel, inputs, shape);
  const DType dtype = inputs[0].dtype();
  return detail::defer({.op = kernel.name,
                        .inputs = {inputs.begin(), inputs.end()},
                        .shape = shape,
                        .dtype = kernel.gives_bool ? boolean : dtype,
                        .loop = kernel.loop_for(dtype)});
}

Array copy_later(const Array& x, DType dtype) {
  return detail::defer({dtype == x.dtype() ? "copy" : "convert",
                        {x},
                        x.shape(),
                        dtype,
                        detail::copy_loop(x.dtype(), dtype)});
}

Array matmul_later(const Array& a, const Array& b) {
  const auto multiply = [](const auto& in) { return slots::matmul(in[0], in[1]); };
  return detail::defer(
      {"matmul", {a, b}, matmul_shape(a.shape(), b.shape()), a.dtype(), nullptr, multiply});
}

Array fold_later(const FoldLoops& loops, const Array& x, const Shape& shape) {
  const auto whole = [loops, shape](const auto& in) { return slots::fold(loops, in[0], shape); };
  return detail::defer({loops.name, {x}, shape, x.dtype(), nullptr, whole});
}

Array take_later(const Array& x, int64_t axis, const Array& indices) {
  const auto whole = [axis](const auto& in) { return slots::take(in[0], axis, in[1]); };
  const Shape shape = detail::selected_shape(x.shape(), axis, indices.shape());
  return detail::defer({"take", {x, indices}, shape, x.dtype(), nullptr, whole});
}

// The numbers can wait, but the history cannot.
Tensor cat_later(const Tensors& pieces, int64_t axis, const detail::Room& room) {
  const auto whole = [axis, room](const std::vector<Array>& in) -> Array {
    return slots::cat(Tensors(in.begin(), in.end()), axis, room).data();
  };
  detail::Deferred work{"cat", {}, room.shape, room.dtype, nullptr, whole};
  for (const Tensor& piece : pieces) work.inputs.push_back(piece.data());
  return detail::record_cat(detail::defer(std::move(work)), pieces, axis);
}

// The fused ops of chapter 13 read their inputs at once, but their plain compositions can wait.
template <auto& slot>
constexpr auto composed = [](const auto&... args) { return slot.plain()(args...); };

void fill_lazy_slots() {
  when_lazy<slots::map, map_later>();
  when_lazy<slots::copy, copy_later>();
  when_lazy<slots::matmul, matmul_later>();
  when_lazy<slots::fold, fold_later>();
  when_lazy<slots::take, take_later>();
  when_lazy<slots::cat, cat_later>();
  when_lazy<slots::tensor_relu, composed<slots::tensor_relu>>();
  when_lazy<slots::tensor_gelu, composed<slots::tensor_gelu>>();
  when_lazy<slots::cross_entropy, composed<slots::cross_entropy>>();
  when_lazy<slots::softmax, composed<slots::softmax>>();
  when_lazy<slots::log_softmax, composed<slots::log_softmax>>();
  when_lazy<slots::layer_norm, composed<slots::layer_norm>>();
  when_lazy<slots::linear, composed<slots::linear>>();
  detail::fill_slice_slots();
}

}  // namespace

// Being lazy is a matter of when, and not of how fast, so even the reference kernels can be.
void offer_laziness() { wrap_kernels(fill_lazy_slots); }

}  // namespace gradus
