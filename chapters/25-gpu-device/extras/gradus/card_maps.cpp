// Ops that have a thread for each element, and need no other.
#include <bit>
#include <gradus/kernels.hpp>
#include <gradus/record.hpp>
#include <private/card_ops.hpp>
#include <simd/fast.hpp>

namespace gradus::gpu {
namespace {

constexpr int64_t most_axes = 5;  // all that the constants have room for

// In the order of elementwise.comp's cases, from 1.
constexpr std::array known_kernels = {
    &builtin::add,      &builtin::maximum,    &builtin::minimum,  &builtin::subtract,
    &builtin::multiply, &builtin::divide,     &builtin::negate,   &builtin::pow,
    &builtin::exp,      &builtin::log,        &builtin::sqrt,     &builtin::tanh,
    &builtin::erf,      &builtin::norm_cdf,   &builtin::abs,      &builtin::sign,
    &builtin::sigmoid,  &builtin::silu,       &builtin::equal,    &builtin::not_equal,
    &builtin::less,     &builtin::less_equal, &builtin::greater,  &builtin::greater_equal,
    &builtin::where,    &builtin::gelu,       &builtin::gelu_tanh};

// The same elements with as few axes as may be, and then as many of extent 1 as make `most_axes`.
Views with_axes_merged(Views views) {
  LoopPlan plan{views[0].shape(), {}};
  for (const Array& view : views) plan.strides.push_back(view.strides());
  plan = merge_axes(plan);
  for (size_t i = 0; i < views.size(); ++i) {
    Array& view = views[i];
    view = Array(view.storage(), view.dtype(), plan.shape, plan.strides[i], view.offset());
    while (view.ndim() < most_axes) view = view.unsqueeze(0);
  }
  return views;
}

Groups one_thread_each(const Piece& piece) { return {groups_for(piece.views[0].numel(), 256)}; }

}  // namespace

void apply(Op op, const Array& result, std::span<const Array> inputs) {
  if (result.numel() == 0) return;
  Views views = {result};
  int32_t numbers = 0;  // a bit for each view that is one
  for (size_t i = 0; i < 3; ++i) {
    const Array input = i < inputs.size() ? inputs[i] : zeros({}, float32);
    const bool is_number = input.device() == cpu && input.numel() == 1;
    numbers |= static_cast<int32_t>(is_number) << views.size();
    views.push_back(
        broadcast_to(is_number ? input.to(float32) : input.to(device()), result.shape()));
  }
  views = with_axes_merged(views);

  // Any axes too many are cut down to extent 1, and left out.
  const int64_t surplus = views[0].ndim() - most_axes;
  Shape extents(views[0].ndim(), any_extent);
  std::fill_n(extents.begin(), surplus, 1);
  for_each_piece(views, extents, [&](Piece piece) {
    for (Array& view : piece.views) view = view.index(std::vector<Index>(surplus, 0));
    launch(piece.views, {shaders::elementwise,
                         static_cast<int>(op),
                         one_thread_each(piece),
                         {numbers, result.dtype() == boolean ? 1 : 0}});
  });
}

Array map_on_card(const Kernel& kernel, std::span<const Array> inputs, const Shape& shape) {
  const auto* known = std::find(known_kernels.begin(), known_kernels.end(), &kernel);
  const DType dtype = inputs[0].dtype();
  if (known == known_kernels.end() || !suits_shaders(dtype)) return {};
  Array result = empty(shape, kernel.gives_bool ? boolean : dtype, device());
  apply(static_cast<Op>(1 + (known - known_kernels.begin())), result, inputs);
  return result;
}

Array copy_on_card(const Array& x, DType dtype) {
  if (!suits_shaders(x.dtype()) || !suits_shaders(dtype)) return {};
  Array result = empty(x.shape(), dtype, device());
  apply(Op::copy, result, {&x, 1});
  return result;
}

Tensor gelu_on_card(const Tensor& x, Gelu form) {
  const auto plain = [form](const Tensors& in) { return slots::tensor_gelu.plain()(in[0], form); };
  if (x.dtype() != float32) return plain({x});
  const auto rule = [x = saved(x), plain, form](const Tensor& grad) -> Tensor {
    if (is_grad_enabled()) return fast::recorded_gradients(grad, {x}, plain)[0];
    const Array x_grad = empty(grad.shape(), float32, device());
    apply(form == Gelu::exact ? Op::gelu_rule : Op::gelu_tanh_rule, x_grad,
          std::array{x->data(), grad.data()});
    return x_grad;
  };
  return record("gelu", gelu(x.data(), form), wrt(x, rule));
}

Array uniform_on_card(const Shape& shape, DType dtype, Device place, Generator generator) {
  if (dtype != float32) return {};
  Array result = empty(shape, dtype, place);
  for_each_piece({result.flatten()}, {any_extent}, [&](const Piece& piece) {
    const uint64_t state = generator.state_after(piece.start[0]);
    launch(piece.views, {shaders::draw_uniform,
                         0,
                         one_thread_each(piece),
                         {static_cast<int32_t>(state), static_cast<int32_t>(state >> 32)}});
  });
  return result;
}

void adamw_on_card(const optim::AdamStep& s) {
  const auto is_ready = [](const Array& x) {
    return x.device() == device() && x.dtype() == float32 && x.is_contiguous();
  };
  if (!is_ready(s.weight) || !is_ready(s.m) || !is_ready(s.v)) return slots::adamw.plain()(s);
  std::vector<int32_t> settings;
  for (const double setting :
       {1 - s.beta1, 1 - s.beta2, 1 - std::pow(s.beta1, s.t), 1 - std::pow(s.beta2, s.t), s.lr,
        1 - s.lr * s.weight_decay, s.eps}) {
    settings.push_back(std::bit_cast<int32_t>(static_cast<float>(setting)));
  }
  const Views views = {s.weight.flatten(), s.m.flatten(), s.v.flatten(),
                       s.grad.to(device()).flatten()};
  for_each_piece(views, {any_extent}, [&](const Piece& piece) {
    launch(piece.views, {shaders::adamw_step, 0, one_thread_each(piece), settings, 3});
  });
}

}  // namespace gradus::gpu
