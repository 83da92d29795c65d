// Tensors to and from NumPy, PyTorch and pickle.
#include <nanobind/stl/pair.h>

#include <glue/package.hpp>

namespace gradus::python {
namespace {

using Self = const Tensor&;

Array copy_on_host(Self x) { return x.data().realize().to(cpu).copy(); }

nb::object to_numpy(Self x) {
  if (x.dtype() == bfloat16) throw DTypeError("NumPy has no bfloat16; write x.float().numpy()");
  return nb::module_::import_("numpy").attr("from_dlpack")(lend_memory(copy_on_host(x)));
}

nb::object as_array(Self x, nb::handle dtype, std::optional<bool> copy) {
  if (copy == false) throw ValueError("this conversion copies; numpy.from_dlpack(x) shares");
  return dtype.is_none() ? to_numpy(x) : to_numpy(x).attr("astype")(dtype, "copy"_a = false);
}

// PyTorch aborts the process at a negative stride, so it gets a copy. That is read-only, or a write
// would be lost; so is a broadcast view, where one write would change many elements.
nb::object to_dlpack(Self x, const nb::kwargs& options) {
  const nb::object wish = options.get("copy", nb::none());
  options.attr("pop")("copy", nb::none());
  if (nb::bool_(wish)) return lend_memory(copy_on_host(x)).attr("__dlpack__")(**options);
  if (x.requires_grad()) {
    throw nb::buffer_error("__dlpack__: a history cannot be shared; share x.detach()");
  }
  if (x.device() != cpu) throw nb::buffer_error("__dlpack__: only the cpu's memory can be shared");
  bool is_reversed = false;
  bool is_stretched = false;
  for (int64_t axis = 0; axis < x.ndim(); ++axis) {
    is_reversed = is_reversed || x.strides()[axis] < 0;
    is_stretched = is_stretched || (x.strides()[axis] == 0 && x.size(axis) > 1 && x.numel() > 0);
  }
  if (is_reversed && !wish.is_none()) {
    throw nb::buffer_error("__dlpack__: a negative stride cannot be shared; share x.contiguous()");
  }
  const Array lent = is_reversed ? x.data().copy() : x.data();
  return lend_memory(lent, is_reversed || is_stretched).attr("__dlpack__")(**options);
}

nb::object array_function(Self /*x*/, nb::handle function, nb::handle /*types*/,
                          nb::handle arguments, nb::handle keywords) {
  return nb::module_::import_("gradus._numpy").attr("apply")(function, arguments, keywords);
}

Tensor from_dlpack(nb::handle source) {
  return nb::isinstance<Tensor>(source) ? to_tensor(source).detach()
                                        : Tensor(borrow_memory(source));
}

// The numbers, whether they require a gradient, their dtype and their device. The last two may be
// left out.
nb::tuple get_state(Self x) {
  const nb::object numbers = to_numpy(is_half(x.dtype()) ? x.data().to(float32) : x.data());
  return nb::make_tuple(numbers, x.requires_grad(), x.dtype(), to_string(x.device()));
}

void set_state(Tensor* self, const nb::tuple& state) {
  const Tensor x = to_array(state[0], state.size() > 2 ? to_dtype_or_none(state[2]) : std::nullopt)
                       .to(state.size() > 3 ? device_named(nb::cast<std::string>(state[3])) : cpu);
  x.set_requires_grad(RequiresGrad{nb::cast<bool>(state[1])});
  new (self) Tensor(x);
}

nb::object deep_copy(nb::pointer_and_handle<Tensor> x, nb::handle /*memo*/) {
  if (!x.p->is_leaf()) {
    throw GradError("deepcopy: a history cannot be copied; write x.clone(), or x.detach().clone()");
  }
  const nb::module_ pickle = nb::module_::import_("pickle");
  nb::object twin = pickle.attr("loads")(pickle.attr("dumps")(x.h));
  twin.attr("grad") = x.h.attr("grad");
  return twin;
}

}  // namespace

void bind_exchange(Package& package) {
  package.tensor_class()
      .def("numpy", to_numpy, nb::sig("def numpy(self) -> numpy.typing.NDArray[typing.Any]"),
           "A copy of the numbers as a NumPy array.")
      .def("__array__", as_array, "dtype"_a = nb::none(), "copy"_a = nb::none(),
           nb::sig("def __array__(self, dtype: typing.Any = None, copy: object = None)"
                   " -> numpy.typing.NDArray[typing.Any]"))
      .def("__array_function__", array_function)
      .def("__deepcopy__", deep_copy)
      .def("__dlpack__", to_dlpack)
      .def("__dlpack_device__", [](Self /*x*/) { return std::pair(1, 0); })  // the first cpu
      .def("__getstate__", get_state)
      .def("__setstate__", set_state);
  for (const char* name : {"from_dlpack", "from_numpy"}) {
    package.top.def(name, from_dlpack, "array"_a,
                    "A constant that shares an array's memory, unless that is read-only or "
                    "misaligned: then it is a copy.");
  }
}

}  // namespace gradus::python
