// New tensors, and the random stream.
#include <nanobind/stl/tuple.h>

#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/create.hpp>
#include <gradus/dataset.hpp>
#include <gradus/modes.hpp>
#include <gradus/random.hpp>

namespace gradus::python {
namespace {

using Wanted = std::optional<DType>;
using Place = const std::optional<std::string>&;

// With no device named, it goes where the tensor is that it is like, if there is one.
Tensor leaf(Array data, Place device, bool wants_grad, const auto&... given) {
  if (device) {
    data = data.to(device_named(*device));
  } else if constexpr ((std::same_as<decltype(given), const Tensor&> || ...)) {
    data = data.to(std::get<0>(std::tie(given...)).device());
  }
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
    return leaf(make(dtype, given...), device, wants_grad, given...);
  };
}

// Python's Generator: a stream of random numbers beside the global one.
struct Stream {
  std::uint64_t state = 0;
};

// While it lives, a stream that has been given takes the place of the global one.
class DrawingFrom {
 public:
  explicit DrawingFrom(Stream* stream) : stream_(stream) { swap(); }
  ~DrawingFrom() { swap(); }
  DrawingFrom(const DrawingFrom&) = delete;
  DrawingFrom& operator=(const DrawingFrom&) = delete;

 private:
  void swap() {
    if (stream_ != nullptr) manual_seed(std::exchange(stream_->state, random_state()));
  }

  Scope kept_ = keep_gil();
  Stream* stream_;
};

// As `define` of `as_leaf`, with a generator as a fourth argument.
template <class... Given, class... Arguments>
void define_random(nb::module_& top, const char* name, Array (*make)(Wanted, Given...),
                   const char* doc, const Arguments&... arguments) {
  const auto draw = [make](Given... given, Wanted dtype, Place device, bool wants_grad,
                           Stream* stream) {
    const DrawingFrom source(stream);
    return leaf(make(dtype, given...), device, wants_grad, given...);
  };
  top.def(name, draw, arguments..., "dtype"_a = nb::none(), "device"_a = nb::none(),
          "requires_grad"_a = false, "generator"_a = nb::none(), doc);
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

using Fill = Array(const Shape&, DType, Device);

template <Fill* fill>
Array make_sized(Wanted dtype, const nb::args& size) {
  return fill(spread_ints(size), dtype.value_or(default_dtype()), cpu);
}

template <Fill* fill>
Array make_like(Wanted dtype, const Tensor& x) {
  return fill(x.shape(), dtype.value_or(x.dtype()), cpu);
}

template <Fill* fill>
void define_filled(nb::module_& top, const std::string& name, const char* doc) {
  define(top, name.c_str(), as_leaf(make_sized<fill>), doc, "size"_a);
  define(top, (name + "_like").c_str(), as_leaf(make_like<fill>), doc, "input"_a);
}

template <Fill* fill>
void define_drawn(nb::module_& top, const std::string& name, const char* doc) {
  define_random(top, name.c_str(), make_sized<fill>, doc, "size"_a);
  define_random(top, (name + "_like").c_str(), make_like<fill>, doc, "input"_a);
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

void bind_random(nb::module_& top) {
  const auto restart = [](nb::pointer_and_handle<Stream> self, std::uint64_t seed) {
    self.p->state = seed;
    return nb::typed<nb::object, Stream>(nb::borrow(self.h));
  };
  nb::class_<Stream>(top, "Generator", "A stream of random numbers beside the global one.")
      .def(
          "__init__",
          [](Stream* self, const std::string& device) {
            device_named(device);  // every device draws the same numbers
            new (self) Stream;
          },
          "device"_a = "cpu")
      .def("manual_seed", restart, "seed"_a, "Restarts it, and returns it.")
      .def("__getstate__", [](const Stream& self) { return std::tuple(self.state); })
      .def("__setstate__", [](Stream* self, const std::tuple<std::uint64_t>& state) {
        new (self) Stream{std::get<0>(state)};
      });
  define_drawn<rand>(top, "rand", "Numbers spread evenly from 0 up to, but not including, 1.");
  define_drawn<randn>(top, "randn", "Numbers from the bell curve with mean 0 and deviation 1.");
  define_random(top, "randint", make_randint, "Integers from low up to, but not including, high.",
                "low"_a, "high"_a, "size"_a, nb::kw_only());
  define_random(top, "randint", make_randint_to, "The same from 0.", "high"_a, "size"_a,
                nb::kw_only());
  define_random(top, "randperm", make_randperm, "0 to n - 1 in a random order.", "n"_a);
  top.def("manual_seed", manual_seed, "seed"_a, "Restarts the stream of random numbers.");
  top.def("random_state", random_state, "Where that stream is: manual_seed goes on from there.");
}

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
  define_filled<zeros>(top, "zeros", "Every element is 0.");
  define_filled<ones>(top, "ones", "Every element is 1.");
  define_filled<empty>(top, "empty", "The elements are yet to be written.");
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
  bind_random(top);

  top.def("get_default_dtype", default_dtype, "The dtype of floating literals.");
  top.def("set_default_dtype", set_default_dtype, "d"_a,
          "Makes float32 or float64 the default, for the whole process.");
}

}  // namespace gradus::python
