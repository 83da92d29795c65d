// Chapters 03 and 05: maths on each element, the operators, and matmul.
#include <glue/package.hpp>
#include <gradus/more_maths.hpp>
#include <gradus/reduce.hpp>
#include <gradus/softplus.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus::python {
namespace {

struct Unary {
  const char* name;
  Tensor (*function)(const Tensor&);
  const char* doc;
  const char* symbol = nullptr;
};

const Unary unary_ops[] = {
    {"neg", operator-, "-x.", "__neg__"},
    {"abs", abs, "The size of each element. Its slope at 0 is 0.", "__abs__"},
    {"sign", sign, "-1, 0 or 1."},
    {"exp", exp, "e to the power of each element."},
    {"log", log, "The natural logarithm."},
    {"log1p", log1p, "log(1 + x), which keeps the digits of a tiny x."},
    {"expm1", expm1, "exp(x) - 1, which keeps the digits of a tiny x."},
    {"log2", log2, "The logarithm to base 2."},
    {"log10", log10, "The logarithm to base 10."},
    {"floor", floor, "The whole number below."},
    {"ceil", ceil, "The whole number above."},
    {"round", round, "The nearest whole number. A half goes to the even one."},
    {"sqrt", sqrt, "The square root."},
    {"safe_log", safe_log, "log(max(x, 1e-12)), which keeps below 1e-12 the slope it has there."},
    {"safe_sqrt", safe_sqrt, "The square root, with a slope of at most 5e11."},
    {"sin", sin, "The sine, of radians."},
    {"cos", cos, "The cosine, of radians."},
    {"tanh", tanh, "The hyperbolic tangent."},
    {"erf", erf, "The error function."},
    {"norm_cdf", norm_cdf, "The area under the standard bell curve to the left of x."},
    {"sigmoid", sigmoid, "1 / (1 + exp(-x))."},
    {"silu", silu, "x * sigmoid(x)."},
    {"relu", relu, "max(x, 0). Its slope at 0 is 0."},
    {"softplus", softplus, "log(1 + exp(x)), without overflow."},
    {"isnan", isnan, "Whether each element is NaN."},
    {"logical_not", logical_not, "Whether each element is 0."},
};

// The library's three overloads of one op.
struct Overloads {
  template <class Op>
  Overloads(Op op) : both(op), number_last(op), number_first(op) {}

  Tensor operator()(Operand a, Operand b) const {
    if (is_number(b.value)) return number_last(to_tensor(a.value), to_scalar(b.value));
    if (is_number(a.value)) return number_first(to_scalar(a.value), to_tensor(b.value));
    return both(to_tensor(a.value), to_tensor(b.value));
  }

  Tensor (*both)(const Tensor&, const Tensor&);
  Tensor (*number_last)(const Tensor&, const Scalar&);
  Tensor (*number_first)(const Scalar&, const Tensor&);
};

// For the ops that have no overloads for plain numbers.
Tensor lift(const Tensor& x) { return x; }
Tensor lift(Scalar number) { return full({}, number); }

struct Binary {
  const char* name;
  Overloads overloads;
  const char* doc;
  const char* symbol = nullptr;  // "add" gives __add__ and __radd__
  bool compares = false;
};

#define GRADUS_OF(expression) [](const auto& a, const auto& b) -> Tensor { return expression; }

const Binary binary_ops[] = {
    {"add", GRADUS_OF(a + b), "a + b, broadcast and promoted.", "add"},
    {"sub", GRADUS_OF(a - b), "a - b.", "sub"},
    {"mul", GRADUS_OF(a* b), "a * b, element by element.", "mul"},
    {"div", GRADUS_OF(a / b), "a / b, which is a float even for integers.", "truediv"},
    {"floor_divide", GRADUS_OF(floor_divide(a, b)), "a // b, rounded down.", "floordiv"},
    {"remainder", GRADUS_OF(remainder(a, b)), "a % b, with the sign of b.", "mod"},
    {"pow", GRADUS_OF(pow(a, b)), "a ** b.", "pow"},
    {"matmul", GRADUS_OF(matmul(lift(a), lift(b))), "a @ b, the matrix product.", "matmul"},
    {"maximum", GRADUS_OF(maximum(a, b)), "The larger of each pair. NaN wins."},
    {"minimum", GRADUS_OF(minimum(a, b)), "The smaller of each pair. NaN wins."},
    {"eq", GRADUS_OF(a == b), "a == b, element by element.", "eq", true},
    {"ne", GRADUS_OF(a != b), "a != b.", "ne", true},
    {"lt", GRADUS_OF(a < b), "a < b.", "lt", true},
    {"le", GRADUS_OF(a <= b), "a <= b.", "le", true},
    {"gt", GRADUS_OF(a > b), "a > b.", "gt", true},
    {"ge", GRADUS_OF(a >= b), "a >= b.", "ge", true},
    {"logical_and", GRADUS_OF(logical_and(lift(a), lift(b))), "Whether neither is 0."},
    {"logical_or", GRADUS_OF(logical_or(lift(a), lift(b))), "Whether either is not 0."},
    {"logical_xor", GRADUS_OF(logical_xor(lift(a), lift(b))), "Whether exactly one is 0."},
};

// On integers these symbols mean arithmetic on bits, which Gradus does not have.
Tensor mask(const auto& operand) {
  Tensor x = lift(operand);
  if (x.dtype() != boolean) throw DTypeError("&, |, ^ and ~ work on bool, not on {}", x.dtype());
  return x;
}

const Binary mask_ops[] = {
    {nullptr, GRADUS_OF(logical_and(mask(a), mask(b))), nullptr, "and"},
    {nullptr, GRADUS_OF(logical_or(mask(a), mask(b))), nullptr, "or"},
    {nullptr, GRADUS_OF(logical_xor(mask(a), mask(b))), nullptr, "xor"},
};

#undef GRADUS_OF

void bind_symbol(nb::class_<Tensor>& tensor, const Binary& op) {
  const auto define = [&](const char* prefix, auto function) {
    const std::string name = "__" + std::string(prefix) + op.symbol + "__";
    tensor.def(name.c_str(), function, nb::is_operator());
  };
  // Passing over an operand of another class gives NotImplemented, and so gives it its turn.
  const auto apply = [&op](Operand a, Operand b, Operand other) {
    if (!nb::isinstance<Tensor>(other.value) && !is_data(other.value)) throw nb::next_overload();
    return op.overloads(a, b);
  };
  define("", [apply](Operand self, Operand other) { return apply(self, other, other); });
  if (op.compares) return;  // Python reflects a comparison by itself
  define("r", [apply](Operand self, Operand other) { return apply(other, self, other); });
}

Tensor choose(Operand condition, Operand a, Operand b) {
  const Tensor test = to_tensor(condition.value);
  if (!is_number(a.value) && !is_number(b.value)) {
    return where(test, to_tensor(a.value), to_tensor(b.value));
  }
  if (!is_number(a.value)) return where(test, to_tensor(a.value), to_scalar(b.value));
  if (!is_number(b.value)) return where(test, to_scalar(a.value), to_tensor(b.value));
  return where(test, to_scalar(a.value), to_scalar(b.value));
}

Tensor clip_between(const Tensor& x, Operand low, Operand high) {
  if (low.value.is_none() && high.value.is_none()) throw ValueError("clip: give min, max or both");
  // A missing bound is the furthest that the dtype can go.
  const auto bound = [&](Operand given, double sign) {
    if (!given.value.is_none()) return to_scalar(given.value);
    return dispatch(x.dtype(), [&]<class T>() {
      return Scalar(std::same_as<T, bool> ? T(sign > 0) : convert<T>(sign * INFINITY));
    });
  };
  return clip(x, bound(low, -1), bound(high, 1));
}

Tensor gelu_by_name(const Tensor& x, const std::string& approximate) {
  if (approximate != "none" && approximate != "tanh") {
    throw ValueError("gelu: approximate is 'none' or 'tanh', not '{}'", approximate);
  }
  return gelu(x, approximate == "tanh" ? Gelu::tanh : Gelu::exact);
}

}  // namespace

void bind_elementwise(Package& package) {
  nb::class_<Tensor> tensor = package.tensor_class();
  for (const Unary& op : unary_ops) {
    package.op(op.name, op.function, op.doc);
    if (op.symbol != nullptr) tensor.def(op.symbol, op.function);
  }
  for (const Binary& op : binary_ops) {
    package.op(
        op.name, [&op](Operand a, Operand b) { return op.overloads(a, b); }, op.doc, "other"_a);
    if (op.symbol != nullptr) bind_symbol(tensor, op);
  }
  for (const auto& [name, sign] : {std::pair{"add", 1}, {"sub", -1}}) {
    const auto scaled = [adds = sign > 0](const Tensor& a, Operand b, Scalar alpha) {
      const Tensor part =
          is_number(b.value)
              ? Tensor(number_for(promote_types(a.dtype(), boolean), to_scalar(b.value)))
              : to_tensor(b.value);
      return adds ? a + alpha * part : a - alpha * part;
    };
    package.op(name, scaled, "The same with alpha * other.", "other"_a, nb::kw_only(), "alpha"_a);
  }
  for (const Binary& op : mask_ops) bind_symbol(tensor, op);
  tensor.def("__invert__", [](const Tensor& x) { return logical_not(mask(x)); });
  tensor.def("__pos__", [](const Tensor& x) { return x; });
  tensor.attr("__array_priority__") = 1000;  // a NumPy value on the left leaves the op to us

  package.op("gelu", gelu_by_name, "x * norm_cdf(x), or with 'tanh' GPT-2's approximation of it.",
             "approximate"_a = "none");
  for (const char* name : {"clip", "clamp"}) {
    package.op(name, clip_between, "Holds x between two numbers. The slope is 1 on the bounds.",
               "min"_a = nb::none(), "max"_a = nb::none());
  }
  package.op("clip", clip_between, "The same under NumPy's names.", "a_min"_a = nb::none(),
             "a_max"_a = nb::none());
  const char* const where_doc = "input where the condition is true, and other elsewhere.";
  package.top.def("where", choose, "condition"_a, "input"_a, "other"_a, where_doc);
  tensor.def(
      "where", [](Operand a, Operand test, Operand b) { return choose(test, a, b); }, "condition"_a,
      "other"_a, where_doc);
  package.op(
      "one_hot",
      [](const Tensor& x, int64_t classes, DType dtype) {
        return one_hot(x, classes == -1 ? max(x).item<int64_t>() + 1 : classes, dtype);
      },
      "A new last axis, which is 1 at each index and 0 elsewhere.", "num_classes"_a = -1,
      "dtype"_a = int64);
  package.op(
      "allclose",
      [](Operand a, Operand b, double rtol, double atol) {
        return allclose(to_tensor(a.value), to_tensor(b.value), rtol, atol);
      },
      "Whether |a - b| <= atol + rtol * |b| everywhere.", "other"_a, "rtol"_a = 1e-5,
      "atol"_a = 1e-8);
}

}  // namespace gradus::python
