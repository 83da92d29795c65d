// Overwriting a tensor: assign_, and PyTorch's spellings wherever nothing would be recorded.
#include <glue/copies.hpp>
#include <glue/package.hpp>
#include <glue/subscripts.hpp>
#include <glue/threads.hpp>
#include <gradus/modes.hpp>

namespace gradus::python {
namespace {

using Target = nb::pointer_and_handle<Tensor>;
using TheTarget = nb::typed<nb::object, Tensor>;

// `instead` is the spelling that makes a new tensor.
void refuse_in_a_graph(std::string_view op, const Tensor& x, const Tensor& source,
                       std::string_view instead) {
  if (x.is_leaf() && !(is_grad_enabled() && (x.requires_grad() || source.requires_grad()))) return;
  throw DTypeError(
      "{} would overwrite a tensor in a graph. Write x = {} to record a new tensor. To change a "
      "leaf unrecorded, do this under no_grad() or to x.data, or write x.assign_({}).",
      op, instead, instead);
}

bool overlap(Storage& a, Storage& b) {
  const std::less<> before;
  return before(a.read(), b.read() + b.size()) && before(b.read(), a.read() + a.size());
}

// `source`, ready to be written to `x`.
Tensor values_for(const Tensor& x, Operand source) {
  if (is_number(source.value)) return full({}, to_scalar(source.value), x.dtype());
  if (!nb::isinstance<Tensor>(source.value)) return to_array(source.value, x.dtype());
  // Through DLPack, two storages can be the same memory.
  const Tensor values = to_tensor(source.value);
  return overlap(*values.data().storage(), *x.data().storage()) ? values.copy() : values;
}

TheTarget overwrite(Target x, const Tensor& values) {
  refuse_nameless_copy("assign_", x);
  x.p->assign_(values);
  return nb::borrow(x.h);
}

TheTarget assign(Target x, Operand source) {
  const Scope kept = keep_gil();
  return overwrite(x, values_for(*x.p, source));
}

TheTarget copy_from(Target x, Operand source) {
  const Scope kept = keep_gil();
  const Tensor values = values_for(*x.p, source);
  refuse_in_a_graph("copy_ or fill_", *x.p, values, "y");
  return overwrite(x, values);
}

void set_item(Target x, nb::handle index, Operand source) {
  const Scope kept = keep_gil();
  Tensor values = values_for(*x.p, source);
  refuse_in_a_graph("x[i] = y", *x.p, values, "gradus.where(mask, y, x)");
  refuse_nameless_copy("x[i] = y", x);
  while (values.ndim() > 0 && values.size(0) == 1) values = values.squeeze(0);  // as NumPy does
  assign_at_(*x.p, to_subscripts(index), values);
}

// Overwrites `x` with what an op gave for it.
TheTarget keep_result(std::string_view op, Target x, const Tensor& result,
                      std::string_view instead) {
  refuse_in_a_graph(op, *x.p, result, instead);
  if (kind_of(result.dtype()) > kind_of(x.p->dtype())) {
    throw DTypeError("{}: the result is {}, which {} cannot hold; write x = {}", op, result.dtype(),
                     x.p->dtype(), instead);
  }
  x.p->assign_(result);
  return nb::borrow(x.h);
}

void bind_augmented(nb::class_<Tensor>& tensor, const std::string& name, const std::string& sign) {
  const auto apply = [=](Target x, nb::handle other) {
    const Scope kept = keep_gil();
    const nb::object result = call(x.h.attr(("__" + name + "__").c_str()), nb::make_tuple(other));
    if (!nb::isinstance<Tensor>(result)) throw nb::next_overload();
    return keep_result(sign + "=", x, to_tensor(result), "x " + sign + " y");
  };
  tensor.def(("__i" + name + "__").c_str(), apply, nb::is_operator());
}

void bind_underscored(nb::class_<Tensor>& tensor, const std::string& name) {
  const auto apply = [=](Target x, const nb::args& arguments, const nb::kwargs& keywords) {
    const Scope kept = keep_gil();
    const Tensor result = to_tensor(call(x.h.attr(name.c_str()), arguments, keywords));
    const std::string instead = "x." + name + "(...)";
    refuse_in_a_graph(name + "_", *x.p, result, instead);
    refuse_nameless_copy(name + "_", x);
    return keep_result(name + "_", x, result, instead);
  };
  tensor.def((name + "_").c_str(), apply, ("Overwrites it with its " + name + ".").c_str());
}

// `x.data -= y` ends by setting x.data to itself.
void set_data(const Tensor& x, nb::handle value) {
  const Array &own = x.data(), given = to_tensor(value).data();
  if (shares_storage(own, given) && own.offset() == given.offset() &&
      own.shape() == given.shape() && own.strides() == given.strides()) {
    return;
  }
  throw DTypeError("data cannot be replaced; overwrite the numbers with x.assign_(values)");
}

}  // namespace

void bind_in_place(Package& package) {
  nb::class_<Tensor> tensor = package.tensor_class();
  tensor.def("assign_", assign, "source"_a, "Overwrites a leaf's numbers. It is never recorded.")
      .def("copy_", copy_from, "src"_a, "Overwrites it with these numbers.")
      .def("fill_", copy_from, "value"_a, "Overwrites it with one number.")
      .def(
          "zero_", [](Target x) { return copy_from(x, {nb::int_(0)}); }, "Overwrites it with 0.")
      .def("__setitem__", set_item, "index"_a.none(), "value"_a.none())
      .def_prop_rw("data", &Tensor::detach, set_data, "The same as detach().");
  for (const auto& [name, sign] : {std::pair{"add", "+"},
                                   {"sub", "-"},
                                   {"mul", "*"},
                                   {"truediv", "/"},
                                   {"floordiv", "//"},
                                   {"mod", "%"},
                                   {"pow", "**"},
                                   {"and", "&"},
                                   {"or", "|"},
                                   {"xor", "^"}}) {
    bind_augmented(tensor, name, sign);
  }
  for (const char* name :
       {"add",  "sub",     "mul",  "div",  "pow",         "neg",       "abs",
        "sqrt", "exp",     "relu", "clip", "clamp",       "floor",     "round",
        "tanh", "sigmoid", "tril", "triu", "masked_fill", "index_add", "scatter_add"}) {
    bind_underscored(tensor, name);
  }
}

}  // namespace gradus::python
