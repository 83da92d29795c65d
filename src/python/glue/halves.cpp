#include <glue/halves.hpp>
#include <glue/rules.hpp>

namespace gradus::python {
namespace {

nb::typed<nb::iterator, Tensor> refuse_as_pair(const Half& x) {
  throw DTypeError(
      "this result is one tensor, and in PyTorch a pair, so [0], [1] and unpacking could mean "
      "either. {}",
      x.spellings);
}

nb::typed<nb::object, Tensor> element_of_half(const Half& x, nb::handle index) {
  if (is_number(index) && index >= nb::int_(-2) && index <= nb::int_(1)) refuse_as_pair(x);
  return nb::cast(Tensor(x))[index];
}

}  // namespace

void bind_halves(nb::module_& top) {
  nb::class_<Half, Tensor>(top, "_Half", nb::type_slots(tensor_slots),
                           "A tensor in the place of PyTorch's pair.")
      .def("__getitem__", element_of_half, "index"_a.none())
      .def("__iter__", refuse_as_pair)
      .def("__reduce__", [](const Half& x) {  // it comes back as a plain tensor
        return nb::make_tuple(nb::module_::import_("operator").attr("pos"),
                              nb::make_tuple(Tensor(x)));
      });
  nb::class_<Extremes, Half>(top, "_Extremes", nb::type_slots(tensor_slots),
                             "The extremes along an axis.")
      .def_prop_ro(
          "values", [](const Extremes& x) { return Tensor(x); }, "The same, as a plain tensor.")
      .def_prop_ro(
          "indices", [](const Extremes& x) { return x.indices; }, "Where each first occurs.");
}

}  // namespace gradus::python
