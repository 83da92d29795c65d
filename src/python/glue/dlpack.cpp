// Memory that is shared with other libraries.
#include <nanobind/ndarray.h>

#include <cstring>
#include <glue/threads.hpp>
#include <gradus/create.hpp>
#include <gradus/pending.hpp>
#include <gradus/reduce.hpp>

namespace gradus::python {
namespace {

nb::dlpack::dtype dlpack_type(DType dtype) {
  using Code = nb::dlpack::dtype_code;
  if (is_half(dtype))
    return {static_cast<uint8_t>(dtype == float16 ? Code::Float : Code::Bfloat), 16, 1};
  return dispatch(dtype, []<class T>() { return nb::dtype<T>(); });
}

DType own_type(nb::dlpack::dtype foreign) {
  for (const DType dtype : {boolean, uint8, int32, int64, float32, float64, float16, bfloat16}) {
    if (dlpack_type(dtype) == foreign) return dtype;
  }
  throw DTypeError(
      "from_dlpack: only bool, uint8, int32, int64 and floats can be shared; "
      "tensor(x) makes a wider copy of the others");
}

nb::object capsule_of(nb::handle source) {
  if (!nb::hasattr(source, "__dlpack__")) {
    throw DTypeError("from_dlpack: {} has no __dlpack__", type_of(source));
  }
  const nb::dict newest;
  newest["max_version"] = nb::make_tuple(1, 0);
  try {
    return call(source.attr("__dlpack__"), {}, newest);
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_TypeError)) throw;
  }
  return call(source.attr("__dlpack__"));  // a library from before DLPack 1
}

template <class Foreign>
Array wrap(const Foreign& foreign) {
  if (foreign.device_type() != nb::device::cpu::value) {
    throw ValueError("from_dlpack: the array is not on the cpu; move it there first");
  }
  const DType dtype = own_type(foreign.dtype());
  const Shape shape(foreign.shape_ptr(), foreign.shape_ptr() + foreign.ndim());
  const Strides strides(foreign.stride_ptr(), foreign.stride_ptr() + foreign.ndim());
  if (numel(shape) == 0) return empty(shape, dtype);

  // A negative stride reaches back from the first element, so the storage begins before it.
  int64_t before = 0;
  int64_t after = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    (strides[axis] < 0 ? before : after) += std::abs(strides[axis]) * (shape[axis] - 1);
  }
  const int64_t item = item_size(dtype);
  const int64_t size = (before + 1 + after) * item;
  auto* start = static_cast<std::byte*>(const_cast<void*>(foreign.data())) - before * item;

  std::shared_ptr<Storage> storage;
  if (Foreign::ReadOnly || reinterpret_cast<std::uintptr_t>(start) % item != 0) {
    storage = std::make_shared<Storage>(size);
    std::memcpy(storage->write(), start, size);
  } else {
    // The last owner hands the memory back, for which nanobind takes the GIL.
    storage = std::make_shared<Storage>(size, Memory(std::make_shared<Foreign>(foreign), start));
    detail::count_loans(*storage, +1);  // and this one never ends
  }
  if (dtype == boolean) {  // to others any byte but 0 is true, and to C++ only 1
    const Array bytes(storage, uint8, shape, strides, before);
    if (max(bytes).item() > 1) return bytes.to(boolean).realize();
  }
  return {std::move(storage), dtype, shape, strides, before};
}

// While it lives, another library can write to the array's memory, so no op on that is put off.
class Loan {
 public:
  explicit Loan(Array array) : array_(std::move(array)) {
    detail::count_loans(*array_.storage(), +1);
  }
  ~Loan() { detail::count_loans(*array_.storage(), -1); }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;

 private:
  Array array_;
};

}  // namespace

Array borrow_memory(nb::handle source) {
  const nb::object capsule = capsule_of(source);
  if (nb::ndarray<> writable; nb::try_cast(capsule, writable, false)) return wrap(writable);
  if (nb::ndarray<nb::ro> fixed; nb::try_cast(capsule, fixed, false)) return wrap(fixed);
  throw DTypeError("from_dlpack: {} gave no DLPack capsule that is still unused", type_of(source));
}

nb::object lend_memory(Array array, bool read_only) {
  auto* first = const_cast<std::byte*>(array.read<std::byte>());
  const std::vector<size_t> shape(array.shape().begin(), array.shape().end());
  const Strides strides = array.strides();
  const nb::dlpack::dtype type = dlpack_type(array.dtype());
  const nb::capsule owner(new Loan(std::move(array)),
                          [](void* loan) noexcept { delete static_cast<Loan*>(loan); });
  const auto share = [&]<class... Flags>() {
    nb::ndarray<nb::array_api, Flags...> shared(first, shape.size(), shape.data(), owner,
                                                strides.begin(), type, nb::device::cpu::value);
    return nb::cast(shared, nb::rv_policy::reference);
  };
  return read_only ? share.operator()<nb::ro>() : share();
}

}  // namespace gradus::python
