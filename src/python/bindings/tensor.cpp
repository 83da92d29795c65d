// What a tensor says about itself, and its numbers as Python's.
#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/join.hpp>
#include <gradus/modes.hpp>
#include <gradus/print.hpp>
#include <gradus/tensor_node.hpp>

namespace gradus::python {
namespace {

using Self = const Tensor&;

nb::object item(Self x) {
  if (is_half(x.dtype())) return nb::cast(x.item());
  return dispatch(x.dtype(), [&]<class T>() { return nb::cast(x.item<T>()); });
}

int64_t length(Self x) {
  if (x.ndim() == 0) throw DTypeError("a tensor of rank 0 has no length; its number is item()");
  return x.size(0);
}

// Rows that are picked one by one would each pass back a gradient as large as the whole.
template <bool backwards>
nb::typed<nb::iterator, Tensor> rows(Self x) {
  nb::object positions = nb::builtins()["range"](length(x));
  if (backwards) positions = nb::builtins()["reversed"](positions);
  const bool is_recorded = x.requires_grad() && is_grad_enabled();
  const nb::object all = is_recorded ? nb::cast(unbind(x, 0)) : nb::cast(Tensor(x));
  return nb::iter(nb::builtins()["map"](all.attr("__getitem__"), positions));
}

std::optional<Tensor> grad(Self x) {
  return x.grad().defined() ? std::optional(x.grad()) : std::nullopt;
}

void set_grad(Self x, const std::optional<Tensor>& value) {
  if (!value) return x.zero_grad();
  if (!x.requires_grad()) throw GradError("grad: this tensor does not require a gradient");
  if (value->shape() != x.shape()) {
    throw ShapeError("grad: a tensor of shape {} cannot have one of {}", x.shape(), value->shape());
  }
  const Scope kept = keep_gil();
  x.node()->grad = slots::copy(value->data(), x.dtype());
}

void backward(Self x, const std::optional<Tensor>& seed, std::optional<bool> /*retain_graph*/) {
  const Scope kept = keep_gil();
  const Walk walk({x});
  seed ? x.backward(*seed) : x.backward();
}

void free_graph(Self x) {
  Walk::require_none_through(x);
  const Walk walk({x});  // dropping a rule that is written in Python can run any code
  x.free_graph();
}

std::string text_of(Self x) {
  std::string notes = x.device() == cpu ? "" : ", device='" + to_string(x.device()) + "'";
  if (x.requires_grad()) notes += ", requires_grad=True";
  if (!x.is_leaf()) notes += ", op=" + x.node()->op;
  return describe(x.data(), "tensor", notes.empty() ? notes : notes.substr(2));
}

nb::str formatted(Self x, const std::string& format) {
  if (x.ndim() > 0 && format.find('.') != std::string::npos) {
    return nb::str(gradus::detail::format_numbers(x.data(), format).c_str());
  }
  const bool as_number = x.ndim() == 0 && !format.empty();
  return nb::str(nb::builtins()["format"](as_number ? item(x) : nb::cast(text_of(x)), format));
}

nb::object size(Self x) {
  return nb::module_::import_("gradus._size").attr("Size")(to_tuple(x.shape()));
}

nb::object device(Self x) {
  return nb::module_::import_("gradus._device").attr("device")(to_string(x.device()));
}

void bind_properties(nb::class_<Tensor>& tensor) {
  tensor
      .def_prop_ro(
          "shape", [](Self x) { return to_tuple(x.shape()); }, "Each axis's extent.")
      .def_prop_ro(
          "strides", [](Self x) { return to_tuple(x.byte_strides()); },
          "The step along each axis, in bytes.")
      .def(
          "stride", [](Self x) { return to_tuple(x.strides()); },
          "The step along each axis, in elements.")
      .def(
          "stride", [](Self x, int64_t i) { return x.strides()[wrap_axis(i, x.ndim(), "stride")]; },
          "dim"_a, "The step along one axis.")
      .def(
          "storage_offset", [](Self x) { return x.data().offset(); },
          "Where in the storage the first element is, in elements.")
      .def_prop_ro("size", size, nb::sig("def size(self) -> gradus._size.Size"),
                   "The number of elements. size() is the shape, and size(dim) one extent.")
      .def("numel", &Tensor::numel, "The number of elements.")
      .def_prop_ro("ndim", &Tensor::ndim, "The number of axes.")
      .def("dim", &Tensor::ndim, "The number of axes.")
      .def_prop_ro("dtype", &Tensor::dtype, "The type of the elements.")
      .def_prop_ro("device", device, nb::sig("def device(self) -> gradus._device.device"),
                   "Where the numbers are.")
      .def_prop_ro("is_contiguous", &Tensor::is_contiguous,
                   "Whether the elements lie in memory row after row, with no gaps.")
      .def_prop_ro("defined", &Tensor::defined, "True: what C++ leaves undefined is None here.")
      .def_prop_ro("is_leaf", &Tensor::is_leaf, "Whether it was given, and not an op's result.");
}

void bind_history(nb::class_<Tensor>& tensor) {
  const auto require = [](Self x, bool wanted) { x.set_requires_grad(RequiresGrad{wanted}); };
  tensor
      .def_prop_rw("requires_grad", &Tensor::requires_grad, require,
                   "Whether gradients flow back to or through this tensor.")
      .def(
          "requires_grad_",
          [=](nb::pointer_and_handle<Tensor> x, bool wanted) -> nb::typed<nb::object, Tensor> {
            require(*x.p, wanted);
            return nb::borrow(x.h);
          },
          "requires_grad"_a = true, "Turns a leaf's gradient on or off, and returns the leaf.")
      .def_prop_rw("grad", grad, set_grad, nb::for_setter(nb::arg("value").none()),
                   "The sum of what every backward() since zero_grad() has found, or None.")
      .def("backward", backward, "gradient"_a = nb::none(), "retain_graph"_a = nb::none(),
           "Adds to each leaf's grad the slope of this one number, or of sum(gradient * self). The "
           "graph is always retained.")
      .def("zero_grad", &Tensor::zero_grad, "Makes grad None again.")
      .def("retain_grad", &Tensor::retain_grad, "Makes a tensor that is no leaf keep its grad too.")
      .def("free_graph", free_graph, "Releases the graph behind this tensor, and all it saved.");
}

void bind_numbers(nb::class_<Tensor>& tensor) {
  const auto index = [](Self x) {
    if (kind_of(x.dtype()) != Kind::integer || x.ndim() > 0) {
      throw DTypeError("expected an integer, not a {} tensor of shape {}", x.dtype(), x.shape());
    }
    return x.item<int64_t>();
  };
  tensor.def("item", item, nb::sig("def item(self) -> typing.Any"), "The only element.")
      .def(
          "tolist", [](Self x) { return to_list(x.data()); },
          nb::sig("def tolist(self) -> typing.Any"), "The elements as nested lists.")
      .def("__float__", &Tensor::item<double>)
      .def("__int__", [](Self x) { return nb::int_(item(x)); })
      .def("__bool__", &Tensor::item<bool>)
      .def("__index__", index)
      .def("__len__", length)
      .def("__iter__", rows<false>)
      .def("__reversed__", rows<true>)
      .def("__format__", formatted)
      .def("__repr__", text_of)
      .def("__hash__", [](Self x) { return reinterpret_cast<std::intptr_t>(&x) / 16; });
}

}  // namespace

void bind_tensor(Package& package) {
  nb::class_<Tensor> tensor = package.tensor_class();
  bind_properties(tensor);
  bind_history(tensor);
  bind_numbers(tensor);
}

}  // namespace gradus::python
