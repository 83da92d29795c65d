// New tensors, and the random stream.
#include <glue/package.hpp>
#include <gradus/create.hpp>
#include <gradus/dataset.hpp>
#include <gradus/modes.hpp>
#include <gradus/random.hpp>

namespace gradus::python {
namespace {

using Wanted = std::optional<DType>;
using Place = const std::optional<std::string>&;

Tensor leaf(Array data, Place device, bool wants_grad) {
  if (device) Device{device->c_str()};  // which refuses any other than cpu
  Tensor x(std::move(data));
  x.set_requires_grad(RequiresGrad{wants_grad});
  return x;
}

// Names the three arguments with which every creation function ends.
template <class Function, class... Arguments>
void define(nb::module_& top, const char* name, Function function, const char* doc,
            const Arguments&... arguments) {
  top.def(name, function, arguments..., "dtype"_a = nb::none(), "device"_a = nb::none(),
          "requires_grad"_a = false, doc);
}

// A function for `define`, from one that only makes the numbers.
template <class... Given>
auto as_leaf(Array (*make)(Wanted, Given...)) {
  return [make](Given... given, Wanted dtype, Place device, bool wants_grad) {
    return leaf(make(dtype, given...), device, wants_grad);
  };
}

// Typed floats keep their dtype, and anything else becomes the default float.
void construct(Tensor* self, Operand data, nb::typed<nb::object, bool> wants_grad, Wanted dtype,
               Place device) {
  if (!nb::isinstance<bool>(wants_grad)) {
    throw DTypeError(
        "Tensor(data, requires_grad) takes True or False, not {}. Write zeros(2, 3) for a shape, "
        "and dtype= for a dtype.",
        type_of(wants_grad));
  }
  Array numbers = to_array(data.value, dtype);
  if (!dtype && !is_floating(numbers.dtype())) numbers = numbers.to(default_dtype());
  new (self) Tensor(leaf(numbers, device, nb::cast<bool>(wants_grad) && is_grad_enabled()));
}

void bind_filled(nb::module_& top) {
  struct Filled {
    const char* name;
    Array (*make)(const Shape&, DType, Device);
    const char* doc;
  };
  for (const Filled& filled : {
           Filled{"zeros", zeros, "Every element is 0."},
           Filled{"ones", ones, "Every element is 1."},
           Filled{"empty", empty, "The elements are yet to be written."},
           Filled{"rand", rand, "Numbers spread evenly from 0 up to, but not including, 1."},
           Filled{"randn", randn, "Numbers from the bell curve with mean 0 and deviation 1."},
       }) {
    const auto make = filled.make;
    const auto sized = [make](const nb::args& size, Wanted dtype, Place device, bool wants_grad) {
      return leaf(make(spread_ints(size), dtype.value_or(default_dtype()), cpu), device,
                  wants_grad);
    };
    const auto like = [make](const Tensor& x, Wanted dtype, Place device, bool wants_grad) {
      return leaf(make(x.shape(), dtype.value_or(x.dtype()), cpu), device, wants_grad);
    };
    define(top, filled.name, sized, filled.doc, "size"_a);
    define(top, (filled.name + std::string("_like")).c_str(), like, filled.doc, "input"_a);
  }
}

Array make_tensor(Wanted dtype, Operand data) { return to_array(data.value, dtype); }

Array make_full(Wanted dtype, const Shape& shape, Scalar value) {
  return dtype ? full(shape, value, *dtype) : full(shape, value);
}

Array make_full_like(Wanted dtype, const Tensor& x, Scalar value) {
  return full(x.shape(), value, dtype.value_or(x.dtype()));
}

Array make_eye(Wanted dtype, int64_t n, nb::typed<nb::object, std::optional<int64_t>> m) {
  return eye(n, m.is_none() ? n : to_integer(m), dtype.value_or(default_dtype()));
}

Array make_arange(Wanted dtype, Scalar start, Scalar stop, Scalar step) {
  return dtype ? arange(start, stop, step, *dtype) : arange(start, stop, step);
}

Array make_arange_to(Wanted dtype, Scalar stop) { return make_arange(dtype, 0, stop, 1); }

Array make_linspace(Wanted dtype, double start, double stop, int64_t count) {
  return linspace(start, stop, count, dtype.value_or(default_dtype()));
}

Array make_randint(Wanted dtype, int64_t low, int64_t high, const Shape& shape) {
  return randint(low, high, shape, dtype.value_or(int64));
}

Array make_randint_to(Wanted dtype, int64_t high, nb::typed<nb::object, Shape> shape) {
  if (is_number(shape)) {
    throw DTypeError("randint: write randint(low, high, ()) for one number, or (n,) for a size");
  }
  return make_randint(dtype, 0, high, to_ints(shape));
}

Array make_randperm(Wanted dtype, int64_t n) { return randperm(n).to(dtype.value_or(int64)); }

}  // namespace

void bind_creation(Package& package) {
  nb::module_& top = package.top;
  package.tensor_class().def(
      "__init__", construct, "data"_a, "requires_grad"_a = false, nb::kw_only(),
      "dtype"_a = nb::none(), "device"_a = nb::none(),
      "A leaf with a copy of the data. Typed floats keep their dtype, and anything else becomes "
      "the default float. Under no_grad it is a constant.");
  define(top, "tensor", as_leaf(make_tensor),
         "A leaf with a copy of a number, nested lists or an array, whose dtype it infers.",
         "data"_a);
  bind_filled(top);

  define(top, "full", as_leaf(make_full), "Every element is fill_value.", "size"_a, "fill_value"_a);
  define(top, "full_like", as_leaf(make_full_like), "Every element is fill_value.", "input"_a,
         "fill_value"_a);
  define(top, "eye", as_leaf(make_eye), "Ones on the diagonal of n rows and m columns.", "n"_a,
         "m"_a = nb::none(), nb::kw_only());
  define(top, "arange", as_leaf(make_arange_to), "0, 1, 2, ... up to but not including end.",
         "end"_a, nb::kw_only());
  define(top, "arange", as_leaf(make_arange), "From start up to but not including end.", "start"_a,
         "end"_a, "step"_a = 1, nb::kw_only());
  define(top, "linspace", as_leaf(make_linspace),
         "Evenly spaced numbers from start to end, both included.", "start"_a, "end"_a, "steps"_a);
  define(top, "randint", as_leaf(make_randint), "Integers from low up to, but not including, high.",
         "low"_a, "high"_a, "size"_a, nb::kw_only());
  define(top, "randint", as_leaf(make_randint_to), "The same from 0.", "high"_a, "size"_a,
         nb::kw_only());
  define(top, "randperm", as_leaf(make_randperm), "0 to n - 1 in a random order.", "n"_a);

  top.def("manual_seed", manual_seed, "seed"_a, "Restarts the stream of random numbers.");
  top.def("random_state", random_state, "Where that stream is: manual_seed goes on from there.");
  top.def("get_default_dtype", default_dtype, "The dtype of floating literals.");
  top.def("set_default_dtype", set_default_dtype, "d"_a,
          "Makes float32 or float64 the default, for the whole process.");
}

}  // namespace gradus::python
