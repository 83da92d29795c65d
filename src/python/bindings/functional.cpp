// Chapter 10's functions. gradus/nn builds on those whose names begin with an underscore.
#include <glue/package.hpp>
#include <glue/threads.hpp>
#include <gradus/functional.hpp>
#include <gradus/init.hpp>
#include <gradus/losses.hpp>

namespace gradus::python {
namespace {

using Optional = const std::optional<Tensor>&;

Reduce to_reduce(const std::string& name) {
  if (name == "mean") return Reduce::mean;
  if (name == "sum") return Reduce::sum;
  if (name == "none") return Reduce::each;
  throw ValueError("reduction is 'mean', 'sum' or 'none', not '{}'", name);
}

void bind_layers(nb::module_& functional) {
  functional.def(
      "linear",
      [](const Tensor& x, const Tensor& weight, Optional bias) {
        return linear(x, weight, bias.value_or(Tensor()));
      },
      "input"_a, "weight"_a, "bias"_a = nb::none(), "input @ weight.T + bias.");
  functional.def(
      "layer_norm",
      [](const Tensor& x, const Shape& shape, Optional weight, Optional bias, double eps) {
        return layer_norm(x, shape, weight.value_or(Tensor()), bias.value_or(Tensor()), eps);
      },
      "input"_a, "normalized_shape"_a, "weight"_a = nb::none(), "bias"_a = nb::none(),
      "eps"_a = 1e-5, "Mean 0 and variance 1 over the last axes, then times weight, plus bias.");
  functional.def("_dropout", [](const Tensor& x, double p, bool training) {
    const bool is_chance = p >= 0 && p <= 1;  // dropout refuses any other, training or not
    return training || !is_chance ? dropout(x, p) : x;
  });
}

void bind_losses(nb::module_& functional) {
  const auto define = [&](const char* name, Tensor (*loss)(const Tensor&, const Tensor&, Reduce),
                          const char* doc) {
    functional.def(
        name,
        [loss](const Tensor& x, const Tensor& target, const std::string& reduction) {
          return loss(x, target, to_reduce(reduction));
        },
        "input"_a, "target"_a, nb::kw_only(), "reduction"_a = "mean", doc);
  };
  define("mse_loss", mse_loss, "The squared difference. The shapes must be equal.");
  define("binary_cross_entropy", binary_cross_entropy,
         "-log of the chance given to a yes-or-no answer; input is the chance of yes.");
  define("_binary_cross_entropy_with_logits", binary_cross_entropy_with_logits, "With no weights.");
  functional.def("_cross_entropy", [](const Tensor& logits, const Tensor& targets, int64_t ignored,
                                      const std::string& how) {
    return cross_entropy(logits, targets, {ignored, to_reduce(how)});
  });
}

// A way to start a weight, which returns that weight as PyTorch's do.
template <class... Settings>
auto returning(void (*start)(const Tensor&, Settings...)) {
  return [start](nb::pointer_and_handle<Tensor> weight,
                 Settings... settings) -> nb::typed<nb::object, Tensor> {
    const Scope kept = keep_gil();
    start(*weight.p, settings...);
    return nb::borrow(weight.h);
  };
}

void bind_init(nb::module_& init) {
  using namespace nn::init;
  init.attr("relu_gain") = relu_gain;
  init.attr("tanh_gain") = tanh_gain;
  init.def("uniform_", returning(uniform_), "tensor"_a, "a"_a = 0.0, "b"_a = 1.0,
           "Overwrites it with numbers spread evenly from a to b.");
  init.def("normal_", returning(normal_), "tensor"_a, "mean"_a = 0.0, "std"_a = 1.0,
           "Overwrites it with numbers from a bell curve.");
  init.def("_kaiming_normal", returning(kaiming_normal_));
  init.def("_kaiming_uniform", returning(kaiming_uniform_));
  init.def("xavier_normal_", returning(xavier_normal_), "tensor"_a, "gain"_a = 1.0,
           "A bell curve with deviation gain * sqrt(2 / (fan_in + fan_out)).");
  init.def("xavier_uniform_", returning(xavier_uniform_), "tensor"_a, "gain"_a = 1.0,
           "An even spread with deviation gain * sqrt(2 / (fan_in + fan_out)).");
}

}  // namespace

void bind_functional(Package& package) {
  bind_layers(package.functional);
  bind_losses(package.functional);
  bind_init(package.init);
}

}  // namespace gradus::python
