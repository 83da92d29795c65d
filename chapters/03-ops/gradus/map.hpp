// From a function of numbers to a function of whole arrays.
#pragma once

#include <gradus/loop.hpp>
#include <gradus/slot.hpp>

namespace gradus {

/// What an elementwise function works on.
enum class Domain : uint8_t {
  everything,
  numbers,  // refuses bool
  floats,   // converts anything else to the default dtype
};

/// An elementwise function, compiled into one inner loop for each dtype of its domain.
struct Kernel {
  const char* name;
  int arity;  // how many inputs it takes
  Domain domain;
  bool gives_bool;
  std::array<Slot<InnerLoop>, dtype_count> loops;  // their output always has step 1

  /// The inner loop for inputs of `dtype`.
  InnerLoop* loop_for(DType dtype) const;
  /// Where it is kept.
  constexpr Slot<InnerLoop>& loop(DType dtype) { return loops.at(static_cast<size_t>(dtype)); }
};

namespace detail {

// The inner loop of every op. `k` lists the inputs: 1 for exp, or 1, 2 for add.
template <class Function, class In, class Out, int... k>
void apply(Run run) {
  Out* out = run.data<Out>(0);
  for (int64_t i = 0; i < run.count; ++i) {
    out[i] = static_cast<Out>(Function()(run.data<In>(k)[i * run.step[k]]...));
  }
}

template <Domain domain, class Function, int... k>
constexpr Kernel compile(const char* name) {
  constexpr bool gives_bool = std::same_as<decltype(Function()((1.0 * k)...)), bool>;
  Kernel kernel{name, sizeof...(k), domain, gives_bool, {}};
  const auto add_loop = [&]<class T>(T /*example*/) {
    kernel.loop(dtype_of<T>()) = apply<Function, T, std::conditional_t<gives_bool, bool, T>, k...>;
  };
  add_loop(float());
  add_loop(double());
  if constexpr (domain != Domain::floats) {
    add_loop(uint8_t());
    add_loop(int32_t());
    add_loop(int64_t());
  }
  if constexpr (domain == Domain::everything) add_loop(bool());
  return kernel;
}

// The two halves of `map`. The first checks the inputs, converts them to the dtype that the kernel
// is to work in, and returns the shape that they broadcast to. The second computes the result.
Shape prepare_inputs(const Kernel& kernel, std::span<Array> inputs);
Array plain_map(const Kernel& kernel, std::span<const Array> inputs, const Shape& shape);

Array map(const Kernel& kernel, std::span<Array> inputs);

}  // namespace detail

/// Makes a kernel from a lambda of one, two or three `auto` parameters that captures nothing.
template <Domain domain, class Function>
constexpr Kernel kernel_on(const char* name, Function /*function*/) {
  if constexpr (std::invocable<Function, double>) {
    return detail::compile<domain, Function, 1>(name);
  } else if constexpr (std::invocable<Function, double, double>) {
    return detail::compile<domain, Function, 1, 2>(name);
  } else {
    return detail::compile<domain, Function, 1, 2, 3>(name);
  }
}

/// Broadcasts and promotes the inputs, and applies `kernel` at every position.
template <class... Arrays>
Array map(const Kernel& kernel, const Arrays&... inputs) {
  std::array<Array, sizeof...(inputs)> operands = {inputs...};
  return detail::map(kernel, operands);
}

namespace slots {

/// The second half of `map`.
extern Slot<Array(const Kernel& kernel, std::span<const Array> inputs, const Shape& shape)> map;

}  // namespace slots

}  // namespace gradus
