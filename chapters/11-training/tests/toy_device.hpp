// A device that is only pretend: it keeps numbers in memory of its own, computes there with the
// plain kernels, and counts what the host reads back. It plugs in just as a real one would.
#pragma once

#include <algorithm>
#include <gradus/keeper.hpp>
#include <gradus/map.hpp>
#include <gradus/training.hpp>

namespace gradus::test::toy {

// The size in bytes of each storage that has been copied to the host.
inline std::vector<int64_t> read_back;

inline Device device();

struct ToyKeeper : Keeper {
  explicit ToyKeeper(int64_t bytes) : size(bytes), own(slots::allocate.plain()(bytes)) {}

  Device device() const override { return toy::device(); }

  void before_read(Memory& memory) override {
    if (!memory) memory = slots::allocate(size);
    if (!std::exchange(own_is_newer, false)) return;
    std::copy_n(own.get(), size, memory.get());
    read_back.push_back(size);
  }

  void before_write(Memory& memory) override {
    before_read(memory);
    hosts_is_newer = true;
  }

  int64_t size;
  Memory own;
  bool own_is_newer = false;
  bool hosts_is_newer = false;
};

inline ToyKeeper& keeper_of(const Array& x) {
  return dynamic_cast<ToyKeeper&>(*Keeper::of(*x.storage()));
}

// An argument as a kernel on the device sees it. One on the host is as good as uploaded.
template <class T>
const T& inside(const T& other) {
  return other;
}

inline Device inside(Device /*device*/) { return cpu; }

inline Array inside(const Array& x) {
  if (x.device() == cpu) return x;
  ToyKeeper& keeper = keeper_of(x);
  if (std::exchange(keeper.hosts_is_newer, false)) {
    std::copy_n(x.storage()->read(), keeper.size, keeper.own.get());
  }
  return {std::make_shared<Storage>(keeper.size, keeper.own), x.dtype(), x.shape(), x.strides(),
          x.offset()};
}

inline std::vector<Array> inside(std::span<const Array> arrays) {
  std::vector<Array> all;
  for (const Array& x : arrays) all.push_back(inside(x));
  return all;
}

inline void assign(const Array& target, const Array& values) {
  if (target.device() == cpu) return slots::assign.plain()(target, values);
  slots::assign.plain()(inside(target), inside(values));
  keeper_of(target).own_is_newer = true;
  Keeper::count_write(*target.storage());
}

// A kernel's result, as an array on the device.
inline Array outside(const Array& result) {
  Array x = empty(result.shape(), result.dtype(), device());
  assign(x, result);
  return x;
}

inline bool is_here(const auto& /*other*/) { return false; }
inline bool is_here(Device place) { return place != cpu; }
inline bool is_here(const Array& x) { return is_here(x.device()); }
inline bool is_here(const Tensor& x) { return x.defined() && is_here(x.data()); }
inline bool is_here(const Tensors& pieces) {
  return std::any_of(pieces.begin(), pieces.end(), [](const Tensor& x) { return is_here(x); });
}
inline bool is_here(const optim::AdamStep& step) { return is_here(step.weight); }
inline bool is_here(std::span<const Array> arrays) {
  return std::any_of(arrays.begin(), arrays.end(), [](const Array& x) { return is_here(x); });
}

template <auto& slot>
inline decltype(slot.plain()) on_host = nullptr;

template <auto& slot, auto here, class Result, class... Args>
Result here_or_on_host(Args... args) {
  return (is_here(args) || ...) ? here(args...) : on_host<slot>(args...);
}

// The device's kernel for a slot on arrays.
template <auto& slot>
constexpr auto kernel = [](const auto&... args) { return outside(slot.plain()(inside(args)...)); };

// A composite needs none: its plain form is made of ops that have one.
template <auto& slot>
constexpr auto composed = [](const auto&... args) { return slot.plain()(args...); };

// Makes a slot choose by its operands.
template <auto& slot, auto here = kernel<slot>>
void take_over() {
  on_host<slot> = slot.fill(here_or_on_host<slot, here>);
}

inline Tensor spread(const Tensor& picked, int64_t axis, const Array& indices, const Shape& shape) {
  const Tensor sums = detail::spread(inside(picked.data()), axis, inside(indices), shape);
  return record("index_add", outside(sums.data()),
                wrt(picked, [=](const Tensor& grad) { return detail::pick(grad, axis, indices); }));
}

inline void fill_slots() {
  take_over<slots::copy>();
  take_over<slots::uniform>();
  take_over<slots::assign, assign>();
  take_over<slots::map>();
  take_over<slots::fold>();
  take_over<slots::matmul>();
  take_over<slots::take>();
  take_over<slots::spread, spread>();
  take_over<slots::cat, composed<slots::cat>>();
  take_over<slots::tensor_relu, composed<slots::tensor_relu>>();
  take_over<slots::tensor_gelu, composed<slots::tensor_gelu>>();
  take_over<slots::softmax, composed<slots::softmax>>();
  take_over<slots::log_softmax, composed<slots::log_softmax>>();
  take_over<slots::layer_norm, composed<slots::layer_norm>>();
  take_over<slots::cross_entropy, composed<slots::cross_entropy>>();
  take_over<slots::adamw, composed<slots::adamw>>();
}

inline Device device() {
  static constexpr Device::Driver driver = {"toy", [](int64_t size) -> std::unique_ptr<Keeper> {
                                              return std::make_unique<ToyKeeper>(size);
                                            }};
  static const Device added = (wrap_kernels(fill_slots), Device::add(driver));
  return added;
}

}  // namespace gradus::test::toy
