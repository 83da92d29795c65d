// Arrays from nested lists, and back.
#include <glue/threads.hpp>
#include <gradus/literal.hpp>
#include <gradus/modes.hpp>
#include <gradus/promote.hpp>

namespace gradus::python {
namespace {

bool is_list(nb::handle value) {
  return PyList_Check(value.ptr()) || PyTuple_Check(value.ptr()) || PyRange_Check(value.ptr());
}

bool is_typed(nb::handle value) {
  return !PyType_Check(value.ptr()) &&
         (nb::hasattr(value, "__array__") || nb::hasattr(value, "__dlpack__"));
}

// Typed data, which may still share its memory with `value`.
Array typed_array(nb::handle value) {
  if (nb::isinstance<Tensor>(value)) return nb::cast<const Tensor&>(value).data();
  if (!nb::hasattr(value, "__array__")) return borrow_memory(value);
  const nb::object readable = nb::module_::import_("gradus._numpy").attr("readable");
  return borrow_memory(call(readable, nb::make_tuple(value)));
}

// A few short lists that hold each other twice, or a broadcast view, can stand for more items
// than memory holds, even with no elements. Asking for the room, untouched, finds that out at once.
void require_room(Shape shape) {
  constexpr int64_t bytes_per_item = 32;
  std::replace(shape.begin(), shape.end(), int64_t{0}, int64_t{1});
  empty({numel(shape), bytes_per_item}, uint8);
}

// Gathers the numbers of nested lists. The first item at each depth sets that axis's extent.
class Reader {
 public:
  Array read(nb::handle data, std::optional<DType> dtype) {
    literal_.numbers.clear();
    visit(data, 0);
    return array(literal_, dtype.value_or(found_.value_or(default_dtype())));
  }

  bool met_a_history = false;

 private:
  void visit(nb::handle item, size_t depth) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (is_list(item)) return visit_list(item, depth);
    if (PyFloat_CheckExact(item.ptr()) || PyLong_Check(item.ptr()) || !is_typed(item)) {
      const Scalar number = to_scalar(item);
      if (!in_typed_) meet(literal_dtype(number.kind()));
      end_at(depth);
      return literal_.numbers.push_back(number);
    }
    const Array typed = typed_array(item);
    if (nb::isinstance<Tensor>(item) && to_tensor(item).requires_grad()) met_a_history = true;
    meet(typed.dtype());
    in_typed_ = true;
    visit(to_list(typed), depth);
    in_typed_ = false;
  }

  void visit_list(nb::handle list, size_t depth) {
    Shape& shape = literal_.shape;
    if (depth == max_ndim) {
      throw ShapeError("tensor: the lists are nested more than {} deep, or hold themselves",
                       max_ndim);
    }
    const auto length = static_cast<int64_t>(nb::len(list));
    if (!has_rank_) {
      shape.push_back(length);
      require_room(shape);
    }
    // A snapshot, since converting an item may run code that changes the list.
    const nb::tuple items(list);
    if (depth >= shape.size() || shape[depth] != static_cast<int64_t>(items.size())) ragged(depth);
    if (length == 0) end_at(depth + 1);
    for (const nb::handle item : items) visit(item, depth + 1);
  }

  void end_at(size_t depth) {
    has_rank_ = true;
    if (depth != literal_.shape.size()) ragged(depth);
  }

  [[noreturn]] void ragged(size_t depth) const {
    throw ShapeError("tensor: ragged nesting: an item at depth {} does not fit the shape {}", depth,
                     literal_.shape);
  }

  void meet(DType dtype) { found_ = promote_types(found_.value_or(dtype), dtype); }

  Nested literal_ = 0;
  std::optional<DType> found_;
  bool has_rank_ = false;
  bool in_typed_ = false;
};

template <class T>
nb::object nest(const T*& next, const Shape& shape, size_t axis) {
  if (axis == shape.size()) return nb::cast(*next++);
  const nb::object list = nb::steal(PyList_New(shape[axis]));
  if (!list.is_valid()) throw nb::python_error();
  for (int64_t i = 0; i < shape[axis]; ++i) {
    PyList_SetItem(list.ptr(), i, nest(next, shape, axis + 1).release().ptr());
  }
  return list;
}

}  // namespace

bool is_data(nb::handle value) { return is_number(value) || is_list(value) || is_typed(value); }

Array to_array(nb::handle data, std::optional<DType> dtype) {
  if (is_list(data) || !is_typed(data)) return Reader().read(data, dtype);
  const Array typed = typed_array(data);
  return slots::copy(typed, dtype.value_or(typed.dtype()));
}

nb::object to_list(const Array& array) {
  require_room(array.shape());
  const Array flat = is_half(array.dtype()) ? array.to(float32) : array.contiguous();
  return dispatch(flat.dtype(), [&]<class T>() {
    const T* next = flat.read<T>();
    return nest(next, flat.shape(), 0);
  });
}

Tensor to_tensor(nb::handle value) {
  if (nb::isinstance<Tensor>(value)) return nb::cast<const Tensor&>(value);
  if (!is_list(value)) return to_array(value);
  Reader reader;
  const Array numbers = reader.read(value, std::nullopt);
  if (reader.met_a_history && is_grad_enabled()) {
    throw DTypeError("a list is a constant, which would cut its tensors' gradients; stack() it");
  }
  return numbers;
}

nb::list list_of(nb::handle items) {
  return nb::cast<nb::list>(call(nb::builtins()["list"], nb::make_tuple(items)));
}

Tensors to_tensors(nb::handle values) {
  if (nb::isinstance<Tensor>(values)) return {to_tensor(values)};
  Tensors tensors;
  for (const nb::handle item : list_of(values)) {
    if (!nb::isinstance<Tensor>(item)) throw DTypeError("expected a Tensor, not {}", type_of(item));
    tensors.push_back(to_tensor(item));
  }
  return tensors;
}

}  // namespace gradus::python
