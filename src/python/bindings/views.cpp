// The same numbers in another shape, dtype or storage, and chapter 07's joins.
#include <glue/copies.hpp>
#include <glue/package.hpp>
#include <gradus/broadcast.hpp>
#include <gradus/join.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus::python {
namespace {

using Self = const Tensor&;

// Ops whose one argument is a list of integers, which may be spread: `x.reshape(3, 2)`.
void bind_spread(Package& package) {
  struct Spread {
    const char* name;
    Tensor (*function)(Self, const Ints&);
    const char* doc;
  };
  const auto reshape = [](Self x, const Ints& shape) { return mark_if_copy(x.reshape(shape), x); };
  const auto permute = [](Self x, const Ints& order) {
    return order.empty() ? x.permute() : x.permute(order);
  };
  for (const Spread& op : {
           Spread{"reshape", reshape, "Another shape: a view if the strides allow, else a copy."},
           Spread{"view", reshape, "Another name for reshape."},
           Spread{"permute", permute, "A view with the axes in this order; by default, reversed."},
           Spread{"broadcast_to", broadcast_to, "A view that is stretched with strides of 0."},
           Spread{"sum_to", sum_to, "Sums over the axes along which this shape would stretch."},
       }) {
    const auto function = op.function;
    package.op(
        op.name,
        [function](Self x, const nb::args& list) { return function(x, spread_ints(list)); }, op.doc,
        "shape"_a);
  }
}

void bind_copies(Package& package) {
  nb::class_<Tensor> tensor = package.tensor_class();
  package.op("detach", &Tensor::detach, "A constant that shares these numbers.");
  package.op("clone", &Tensor::clone,
             "A copy through which gradients flow, with a grad of its own.");
  package.op("copy", &Tensor::copy, "A copy through which gradients flow back.");
  package.op(
      "contiguous", [](Self x) { return mark_if_copy(x.contiguous(), x); },
      "This tensor if it is contiguous, else a copy.");
  package.op("realize", &Tensor::realize, "Computes the numbers now, if they have been put off.");
  tensor.def("astype", nb::overload_cast<DType>(&Tensor::to, nb::const_), "dtype"_a,
             "This tensor if it has the dtype, else a copy.");
  for (const auto& [name, dtype] : {std::pair{"bool", boolean},
                                    {"byte", uint8},
                                    {"int", int32},
                                    {"long", int64},
                                    {"float", float32},
                                    {"double", float64},
                                    {"half", float16},
                                    {"bfloat16", bfloat16}}) {
    tensor.def(
        name, [wanted = dtype](Self x) { return x.to(wanted); },
        ("Short for to(gradus." + to_string(dtype) + ").").c_str());
  }
}

Tensors split_by(Self x, nb::typed<nb::object, Ints> sizes, int64_t axis) {
  if (PyLong_Check(sizes.ptr()) || is_number(sizes)) return split(x, to_integer(sizes), axis);
  return split(x, to_ints(sizes), axis);
}

void bind_view_along(Package& package, const char* axis) {
  // PyTorch leaves a longer axis alone, where NumPy refuses.
  const bool lenient = std::string_view(axis) == "dim";
  const auto squeeze = [lenient](Self x, std::optional<int64_t> i) {
    if (i && lenient && x.size(wrap_axis(*i, x.ndim(), "squeeze")) != 1) return x;
    return i ? x.squeeze(*i) : x.squeeze();
  };
  package.op("squeeze", squeeze, "A view without one axis of extent 1, or without all of them.",
             nb::arg(axis) = nb::none());
  package.op("unsqueeze", &Tensor::unsqueeze, "A view with a new axis of extent 1.", nb::arg(axis));
  package.op("narrow", &Tensor::narrow, "A view of some positions along an axis.", nb::arg(axis),
             "start"_a, "length"_a);
  package.op("split", split_by, "Views of pieces along an axis, of one extent or of those listed.",
             "split_size_or_sections"_a, nb::arg(axis) = 0);
  package.op("unbind", unbind, "A view for each position along an axis.", nb::arg(axis) = 0);
  package.top.def("cat", cat, "tensors"_a, nb::arg(axis) = 0, "The pieces end to end.");
  package.top.def("stack", stack, "tensors"_a, nb::arg(axis) = 0,
                  "Pieces of one shape, side by side along a new axis.");
}

}  // namespace

void bind_views(Package& package) {
  bind_spread(package);
  bind_copies(package);
  for (const char* axis : axis_names) bind_view_along(package, axis);
  const auto flatten = [](Self x, int64_t first, int64_t last) {
    return mark_if_copy(x.flatten(first, last), x);
  };
  package.op("flatten", flatten, "Reshapes a run of axes into one.", "start_dim"_a = 0,
             "end_dim"_a = -1);
  package.op("transpose", &Tensor::transpose, "A view with two axes swapped.", "dim0"_a = -2,
             "dim1"_a = -1);
  package.tensor_class().def_prop_ro("T", &Tensor::T, "Swaps the last two axes, if there are two.");
  package.tensor_class().def_prop_ro(
      "mT", [](Self x) { return x.transpose(); }, "Swaps the last two axes.");
  package.op(
      "shares_storage", [](Self a, Self b) { return shares_storage(a, b); },
      "Whether the two read the same storage.", "other"_a);
  package.top.def(
      "broadcast_shapes",
      [](const nb::args& shapes) {
        Shape common = shapes.empty() ? Shape() : to_ints(shapes[0]);
        for (const nb::handle shape : shapes) common = broadcast_shapes(common, to_ints(shape));
        return to_tuple(common);
      },
      "shapes"_a, "The shape that all of these stretch to.");
}

}  // namespace gradus::python
