#include <gradus/kernels.hpp>
#include <gradus/with_numbers.hpp>
#include <numbers>

namespace gradus {
namespace {

// For very negative x, exp(-x) overflows to infinity, and 1 over that is the right answer: 0.
template <class T>
T logistic(T x) {
  return 1 / (1 + std::exp(-x));
}

double exact_gelu(double x) { return x * std::erfc(-x / std::numbers::sqrt2) / 2; }

double tanh_gelu(double x) {
  const double scale = std::sqrt(2 / std::numbers::pi);
  return x * (1 + std::tanh(scale * (x + 0.044715 * x * x * x))) / 2;
}

}  // namespace

Array relu(const Array& x) { return maximum(x, 0); }

Kernel builtin::sigmoid = kernel_on<Domain::floats>("sigmoid", [](auto x) { return logistic(x); });
Array sigmoid(const Array& x) { return map(builtin::sigmoid, x); }

Kernel builtin::silu = kernel_on<Domain::floats>("silu", [](auto x) { return x * logistic(x); });
Array silu(const Array& x) { return map(builtin::silu, x); }

Kernel builtin::gelu = kernel_on<Domain::floats>("gelu", [](auto x) { return exact_gelu(x); });
Kernel builtin::gelu_tanh =
    kernel_on<Domain::floats>("gelu_tanh", [](auto x) { return tanh_gelu(x); });
Array gelu(const Array& x, Gelu form) {
  return map(form == Gelu::exact ? builtin::gelu : builtin::gelu_tanh, x);
}

}  // namespace gradus
