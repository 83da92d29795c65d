// Chapter 04.
#include <nanobind/operators.h>
#include <nanobind/stl/function.h>

#include <glue/package.hpp>
#include <gradus/value.hpp>

namespace gradus::python {

void bind_value(Package& package) {
  nb::module_& top = package.top;
  nb::class_<Value> value(top, "Value", "One number that remembers how it was computed.");
  using nb::self;
  value.def(nb::init<double, std::string>(), "data"_a, "label"_a = "", "A leaf.")
      .def_prop_rw(
          "data", &Value::data, [](const Value& x, double data) { x.node().data = data; },
          "The number itself. Setting it changes nothing that has been computed from it.")
      .def_prop_rw(
          "grad", &Value::grad, [](const Value& x, double grad) { x.node().grad = grad; },
          "The sum of what every backward() has found for it.")
      .def("backward", &Value::backward, "Adds its slope to the grad of all that it depends on.")
      .def("zero_grad", &Value::zero_grad, "Sets grad back to 0, in this value alone.")
      .def("named", &Value::named, "label"_a, "Names it in pictures of the graph, and returns it.")
      .def("graph_text", graph_text, "The graph behind it, one node a line.")
      .def("graph_dot", graph_dot, "The graph behind it in Graphviz's language.")
      .def("__repr__", [](const Value& x) { return to_string(x); })
      .def(
          "__pow__", [](const Value& x, double n) { return pow(x, n); }, nb::is_operator())
      .def(-self);
  value.def(self + self).def(self + double()).def(double() + self);
  value.def(self - self).def(self - double()).def(double() - self);  // NOLINT
  value.def(self * self).def(self * double()).def(double() * self);
  value.def(self / self).def(self / double()).def(double() / self);  // NOLINT

  const auto define = [&](const char* name, Value (*function)(const Value&), const char* doc) {
    top.def(name, function, "input"_a, doc);
    value.def(name, function, doc);
  };
  define("exp", exp, "e to the power of a Value.");
  define("log", log, "The natural logarithm of a Value.");
  define("tanh", tanh, "The hyperbolic tangent of a Value.");
  define("relu", relu, "A Value if it is above 0, and otherwise 0.");

  package.autograd.def("finite_differences", finite_differences, "function"_a, "point"_a,
                       "nudge"_a = 1e-6,
                       "The slopes of a function of a list of Values, by nudging.");
  package.autograd.def("check_gradients", check_gradients, "function"_a, "point"_a,
                       "tolerance"_a = 1e-6, "Raises unless backward() agrees with those.");
}

}  // namespace gradus::python
