// Where the device plugs in.
#include <algorithm>
#include <gradus/array_slots.hpp>
#include <gradus/llama_ops.hpp>
#include <gradus/networks.hpp>
#include <private/card_ops.hpp>

namespace gradus::gpu {
namespace {

bool is_on_card(const auto& /*other*/) { return false; }
bool is_on_card(Device place) { return place != cpu && place == device(); }
bool is_on_card(const Array& x) { return is_on_card(x.device()); }
bool is_on_card(const Tensor& x) { return x.defined() && is_on_card(x.data()); }
bool is_on_card(const detail::Room& room) { return is_on_card(room.device); }
bool is_on_card(const optim::AdamStep& step) { return is_on_card(step.weight); }
bool is_on_card(std::span<const Array> arrays) {
  return std::any_of(arrays.begin(), arrays.end(), [](const Array& x) { return is_on_card(x); });
}

// What a slot held before this chapter came to it.
template <auto& slot>
decltype(slot.plain()) on_host = nullptr;

template <auto& slot, auto on_card, class Result, class... Args>
Result choose_by_operands(Args... args) {
  if (!(is_on_card(args) || ...)) return on_host<slot>(args...);
  if constexpr (std::is_void_v<Result>) {
    on_card(args...);
  } else {
    const Result result = on_card(args...);
    return result.defined() ? result : on_host<slot>(args...).to(device());
  }
}

// An op that is made of other ops needs no shader of its own.
template <auto& slot>
constexpr auto composed = [](const auto&... args) { return slot.plain()(args...); };

template <auto& slot, auto on_card = composed<slot>>
void take_over() {
  on_host<slot> = slot.fill(choose_by_operands<slot, on_card>);
}

void assign_on_card(const Array& target, const Array& values) {
  if (is_on_card(target) && suits_shaders(target.dtype())) {
    return apply(Op::copy, target, {&values, 1});
  }
  on_host<slots::assign>(target, values);
}

void fill_gpu_slots() {
  take_over<slots::map, map_on_card>();
  take_over<slots::copy, copy_on_card>();
  take_over<slots::assign, assign_on_card>();
  take_over<slots::fold, fold_on_card>();
  take_over<slots::matmul, matmul_on_card>();
  take_over<slots::take, take_on_card>();
  take_over<slots::spread, spread_on_card>();
  take_over<slots::uniform, uniform_on_card>();
  take_over<slots::tensor_gelu, gelu_on_card>();
  take_over<slots::softmax, softmax_on_card>();
  take_over<slots::layer_norm, layer_norm_on_card>();
  take_over<slots::attention, attention_on_card>();
  take_over<slots::adamw, adamw_on_card>();

  take_over<slots::cat>();
  take_over<slots::tensor_relu>();
  take_over<slots::log_softmax>();
  take_over<slots::cross_entropy>();
  take_over<slots::rms_norm>();
  take_over<slots::rotary>();
}

std::unique_ptr<Keeper> new_keeper(int64_t size) {
  card();  // if there is none, now is the time to say so
  return std::make_unique<CardKeeper>(size);
}

}  // namespace

Device device() {
  static constexpr Device::Driver driver = {"gpu", new_keeper};
  static const Device added = Device::add(driver);
  return added;
}

}  // namespace gradus::gpu

namespace gradus {

void offer_gpu() {
  gpu::device();
  wrap_kernels(gpu::fill_gpu_slots);
}

}  // namespace gradus
