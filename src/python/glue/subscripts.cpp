#include <glue/subscripts.hpp>

namespace gradus::python {
namespace {

// A step of None is 1, and integers beyond int64 are pulled in, as Python does for a list.
Slice to_slice(nb::handle range) {
  Py_ssize_t start = 0;
  Py_ssize_t stop = 0;
  Py_ssize_t step = 0;
  if (PySlice_Unpack(range.ptr(), &start, &stop, &step) != 0) throw nb::python_error();
  return {start, stop, step};
}

Subscript to_subscript(nb::handle item) {
  if (item.is_none()) return new_axis;
  if (item.ptr() == Py_Ellipsis) return ellipsis;
  if (PySlice_Check(item.ptr())) return to_slice(item);
  if (is_number(item) && PyIndex_Check(item.ptr()) && !PyBool_Check(item.ptr())) {
    const int64_t position = PyNumber_AsSsize_t(item.ptr(), PyExc_IndexError);
    if (PyErr_Occurred() != nullptr) throw nb::python_error();
    return position;
  }
  if (is_data(item)) {
    const Tensor list = to_tensor(item);
    const bool is_position = list.ndim() == 0 && kind_of(list.dtype()) == Kind::integer;
    if (is_position) return list.item<int64_t>();  // which gives a view, as in PyTorch
    if (!is_floating(list.dtype())) return list;
    if (list.numel() == 0 && !nb::hasattr(item, "dtype")) return list.to(int64);  // as in x[[]]
  }
  throw IndexError(
      "an index is an integer, a slice, None, ... or an array of integers or bools, and this {} "
      "is none of them",
      type_of(item));
}

}  // namespace

std::vector<Subscript> to_subscripts(nb::handle index) {
  if (!PyTuple_Check(index.ptr())) return {to_subscript(index)};
  std::vector<Subscript> subscripts;
  for (const nb::handle item : index) subscripts.push_back(to_subscript(item));
  return subscripts;
}

}  // namespace gradus::python
