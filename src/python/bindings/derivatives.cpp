// Chapter 09, ops that are written in Python, and checks of their gradients.
#include <glue/halves.hpp>
#include <glue/package.hpp>
#include <glue/rules.hpp>
#include <glue/threads.hpp>
#include <gradus/derivatives.hpp>
#include <gradus/gradcheck.hpp>
#include <gradus/record.hpp>

namespace gradus::python {
namespace {

using OfOne = nb::typed<nb::callable, Tensor(Tensor)>;

Tensor result_of(const nb::object& result, Walk& walk) {
  if (!nb::isinstance<Tensor>(result)) {
    throw DTypeError("the function must return a Tensor, not {}", type_of(result));
  }
  walk.add(to_tensor(result));
  return to_tensor(result);
}

nb::typed<nb::tuple, Tensor, nb::ellipsis> gradients(const SomeTensors& outputs,
                                                     const SomeTensors& inputs,
                                                     const std::optional<SomeTensors>& seeds,
                                                     std::optional<bool> /*retain_graph*/,
                                                     bool recorded) {
  const Tensors roots = to_tensors(outputs);
  const Walk walk(roots);
  if (!seeds && roots.size() != 1) throw ValueError("grad: several outputs need grad_outputs");
  const CreateGraph mode{recorded};
  return nb::tuple(nb::cast(seeds ? grad(roots, to_tensors(inputs), to_tensors(*seeds), mode)
                                  : grad(roots[0], to_tensors(inputs), mode)));
}

// The same tensor, but every backward pass that reaches it looks for a signal such as Ctrl-C.
Tensor interruptible(const Tensor& x) {
  return record("input", x.data(), wrt(x, [](const Tensor& grad) {
                  if (PyErr_CheckSignals() != 0) throw nb::python_error();
                  return grad;
                }));
}

template <class... Direction>
auto of_callable(auto* derivative) {
  return [derivative](const OfOne& f, const Tensor& x, Direction... v, bool recorded) {
    Walk walk;
    const auto watched = [&](const Tensor& input) {
      return result_of(call(f, nb::make_tuple(interruptible(input))), walk);
    };
    return derivative(watched, x, v..., CreateGraph{recorded});
  };
}

auto checking(void (*check)(const TensorFunction&, const Tensors&, double)) {
  return [check](const nb::callable& f, const SomeTensors& inputs, double tolerance) {
    Walk walk;
    const auto watched = [&](const Tensors& xs) {
      return result_of(call(f, nb::tuple(nb::cast(Tensors(xs)))), walk);
    };
    check(watched, to_tensors(inputs), tolerance);
    return true;
  };
}

// An op's own result, for its rule. Were it held with its history, it would keep itself alive.
struct SavedResult {
  explicit SavedResult(const Tensor& y) : numbers(y.detach()), node(y.node()) {}
  Tensor get() const { return {numbers->data(), node.lock()}; }

  Saved numbers;
  std::weak_ptr<TensorNode> node;
};

}  // namespace

void bind_derivatives(Package& package) {
  nb::module_& autograd = package.autograd;
  const auto recorded = "create_graph"_a = false;
  autograd.def(
      "grad", gradients, "outputs"_a, "inputs"_a, "grad_outputs"_a = nb::none(), nb::kw_only(),
      "retain_graph"_a = nb::none(), recorded,
      "One gradient for each input, returned and not stored; zeros for one that is unused.");
  autograd.def("jacobian", of_callable<>(jacobian), "func"_a, "inputs"_a, recorded,
               "The slope of each element of func(x) with respect to each element of x.");
  autograd.def("hessian", of_callable<>(hessian), "func"_a, "inputs"_a, recorded,
               "The Jacobian of the gradient of func, which must give one number.");
  const auto product = [&](const char* name, decltype(&vjp) function, const char* doc) {
    const auto alone = [=](const OfOne& f, const Tensor& x, const Tensor& v, bool with_graph) {
      return Half{of_callable<const Tensor&>(function)(f, x, v, with_graph),
                  "It is the product alone: write y[0, ...] for its first element, and func(x) "
                  "for the value."};
    };
    autograd.def(name, alone, "func"_a, "inputs"_a, "v"_a, recorded, doc);
  };
  product("vjp", vjp, "v times the Jacobian, without the value of func.");
  product("jvp", jvp, "The Jacobian times v, without the value of func.");
  product("hvp", hvp, "The Hessian times v, without the value of func.");

  autograd.def("gradcheck", checking(gradcheck), "func"_a, "inputs"_a, "tolerance"_a = 1e-6,
               "Raises unless the gradients of func(*inputs) agree with finite differences.");
  autograd.def("gradgradcheck", checking(gradgradcheck), "func"_a, "inputs"_a, "tolerance"_a = 1e-6,
               "The same for the gradients of its gradients.");
  autograd.def(
      "record",
      [](const std::string& op, const Tensor& result, const SomeTensors& inputs,
         const nb::callable& rule) {
        return record_in_python(op, result, to_tensors(inputs), rule);
      },
      "op"_a, "result"_a, "inputs"_a, "rule"_a,
      "The result as a tensor that op made. rule(grad) gives each input a gradient or None.");
  nb::class_<SavedResult>(autograd, "_SavedResult", "What a rule captures, for its own result.")
      .def(nb::init<const Tensor&>())
      .def("get", &SavedResult::get);
  nb::class_<Saved>(autograd, "saved", "What a rule captures, for a tensor that it will read.")
      .def(nb::init<const Tensor&>(), "tensor"_a, "Notes the tensor's version.")
      .def(
          "get", [](const Saved& x) { return *x; }, "The tensor, unless it has been overwritten.");
}

}  // namespace gradus::python
