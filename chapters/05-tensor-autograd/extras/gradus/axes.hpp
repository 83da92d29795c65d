// The arguments of chapter 06's reductions, which Tensor's shorthand methods need to name.
#pragma once

#include <concepts>
#include <gradus/shape.hpp>
#include <optional>

namespace gradus {

/// The axes to reduce: one, a list in braces, or by default all of them.
struct Axes {
  Axes() = default;
  Axes(Ints axes) : list(std::move(axes)) {}
  Axes(std::initializer_list<int64_t> axes) : list(Ints(axes)) {}

  /// Takes no bool, so `sum(x, true)` cannot be mistaken for a sum along axis 1.
  template <std::integral T>
  requires(!std::same_as<T, bool>) Axes(T axis) : list(Ints(1, axis)) {}

  std::optional<Ints> list;
};

/// Every axis.
inline const Axes all_axes;

/// Whether a reduced axis stays in the shape, with extent 1.
enum class KeepDims : bool { no, yes };
inline constexpr KeepDims keepdims = KeepDims::yes;

/// What a variance takes off the number of elements before it divides by it.
struct Correction {
  double amount = 1;
};

}  // namespace gradus
