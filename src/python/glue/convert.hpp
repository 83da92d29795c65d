// From Python's values to the library's. Each function throws an error that says what it got.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <gradus/tensor.hpp>

namespace gradus::python {

namespace nb = nanobind;
using namespace nb::literals;

// The name of the type of `value`, for errors.
std::string type_of(nb::handle value);

// A number of Python's or a scalar of NumPy's. An array of rank 0 is neither.
bool is_number(nb::handle value);
// Whether `to_array` is worth a try.
bool is_data(nb::handle value);

Scalar to_scalar(nb::handle value);
int64_t to_integer(nb::handle value);
Ints to_ints(nb::handle value);
Axes to_axes(nb::handle value);
// One of ours, or NumPy's name for one.
DType to_dtype(nb::handle value);
std::optional<DType> to_dtype_or_none(nb::handle value);
nb::handle from_dtype(DType dtype);
// Tokens' ids, from an iterable or from an array of rank 1.
std::vector<int64_t> to_ids(nb::handle ids);
// Both `f(3, 2)` and `f([3, 2])`.
Ints spread_ints(const nb::args& values);
nb::typed<nb::tuple, int64_t, nb::ellipsis> to_tuple(const Ints& values);

// A copy of a number, nested lists, a tensor or any array that NumPy can read. Without a `dtype`,
// typed data keeps its own and plain numbers get that of a literal.
Array to_array(nb::handle data, std::optional<DType> dtype = {});
// Nested lists, or a number for rank 0.
nb::object to_list(const Array& array);
// A tensor as it is, and anything else as a constant, unless that would cut a history.
Tensor to_tensor(nb::handle value);
// All that an iterable gives.
nb::list list_of(nb::handle items);
// One tensor, or any iterable of them.
Tensors to_tensors(nb::handle values);
using SomeTensors = nb::typed<nb::iterable, Tensor>;

// The memory of an object with `__dlpack__`, or a copy if it is read-only, misaligned, or bools
// that are not all 0 and 1.
Array borrow_memory(nb::handle source);
// An object with `__dlpack__` that shares the memory of `array`, and keeps it alive.
nb::object lend_memory(Array array, bool read_only = false);

// An argument that may be a tensor, a number, an array or a list.
struct Operand {
  nb::handle value;
};

// Makes a type an argument. It converts only once the overload has been chosen, when it can throw
// its own error in place of a list of signatures.
template <class T, T (*convert)(nb::handle)>
struct Caster {
  using Value = T;
  template <class>
  using Cast = T;
  template <class>
  static constexpr bool can_cast() {
    return true;
  }
  bool from_python(nb::handle value, uint32_t /*flags*/,
                   nb::detail::cleanup_list* /*cleanup*/) noexcept {
    source = value;
    return true;
  }
  explicit operator T() const { return convert(source); }

  nb::handle source;
};

inline Operand to_operand(nb::handle value) { return {value}; }

}  // namespace gradus::python

namespace nanobind::detail {

template <>
struct type_caster<gradus::Scalar>
    : gradus::python::Caster<gradus::Scalar, gradus::python::to_scalar> {
  static constexpr auto Name = const_name("float");
};
// nanobind's own would take any small integer for a dtype.
template <>
struct type_caster<gradus::DType>
    : gradus::python::Caster<gradus::DType, gradus::python::to_dtype> {
  static constexpr auto Name =
      io_name("gradus._core.dtype | numpy.typing.DTypeLike", "gradus._core.dtype");
  static handle from_cpp(gradus::DType dtype, rv_policy /*policy*/,
                         cleanup_list* /*cleanup*/) noexcept {
    return gradus::python::from_dtype(dtype).inc_ref();
  }
};
template <>
struct type_caster<std::optional<gradus::DType>>
    : gradus::python::Caster<std::optional<gradus::DType>, gradus::python::to_dtype_or_none> {
  static constexpr auto Name = const_name("gradus._core.dtype | numpy.typing.DTypeLike");
};
template <>
struct type_caster<gradus::Ints> : gradus::python::Caster<gradus::Ints, gradus::python::to_ints> {
  static constexpr auto Name = const_name("int | collections.abc.Sequence[int]");
};
template <>
struct type_caster<gradus::Axes> : gradus::python::Caster<gradus::Axes, gradus::python::to_axes> {
  static constexpr auto Name = const_name("int | collections.abc.Sequence[int]");
};
template <>
struct type_caster<gradus::python::Operand>
    : gradus::python::Caster<gradus::python::Operand, gradus::python::to_operand> {
  static constexpr auto Name =
      const_name<gradus::Tensor>() + const_name(" | numpy.typing.ArrayLike");
};

}  // namespace nanobind::detail
