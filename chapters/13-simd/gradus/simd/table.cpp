// Compiled once for each instruction set, which GRADUS_INSTRUCTION_SET names.
#include <gradus/kernels.hpp>
#include <simd/adamw_loop.hpp>
#include <simd/batch_norm_loops.hpp>
#include <simd/bell_curve.hpp>
#include <simd/copy_matrix.hpp>
#include <simd/flat_out.hpp>
#include <simd/layer_norm_loops.hpp>
#include <simd/long_loops.hpp>
#include <simd/softmax_loops.hpp>
#include <simd/squares_loop.hpp>

namespace gradus::simd {
namespace {

template <class Function>
constexpr Replacement for_both(Kernel& kernel, Function function) {
  return {&kernel, loop_of<float>(function), loop_of<double>(function)};
}

// Our polynomials are only as accurate as a float, so doubles keep the C library's functions.
template <Floats (*function)(Floats)>
constexpr Replacement for_floats(Kernel& kernel) {
  return {&kernel, long_loop_of([](Floats x) { return function(x); }), nullptr};
}

Floats silu(Floats x) { return x * sigmoid(x); }

constexpr Replacement elementwise[] = {
    for_both(builtin::add, plus),
    for_both(builtin::subtract, [](auto a, auto b) { return a - b; }),
    for_both(builtin::multiply, [](auto a, auto b) { return a * b; }),
    for_both(builtin::divide, [](auto a, auto b) { return a / b; }),
    for_both(builtin::negate, [](auto x) { return -x; }),
    for_both(builtin::maximum, larger),
    for_both(builtin::minimum, smaller),
    for_both(builtin::where, [](auto condition, auto a, auto b) { return condition != 0 ? a : b; }),
    for_both(builtin::equal, [](auto a, auto b) { return a == b; }),
    for_both(builtin::not_equal, [](auto a, auto b) { return a != b; }),
    for_both(builtin::less, [](auto a, auto b) { return a < b; }),
    for_both(builtin::less_equal, [](auto a, auto b) { return a <= b; }),
    for_both(builtin::greater, [](auto a, auto b) { return a > b; }),
    for_both(builtin::greater_equal, [](auto a, auto b) { return a >= b; }),
    for_floats<abs>(builtin::abs),
    for_floats<sqrt>(builtin::sqrt),
    for_floats<exp>(builtin::exp),
    for_floats<log>(builtin::log),
    for_floats<tanh>(builtin::tanh),
    for_floats<erf>(builtin::erf),
    for_floats<norm_cdf>(builtin::norm_cdf),
    for_floats<sigmoid>(builtin::sigmoid),
    for_floats<silu>(builtin::silu),
    for_floats<gelu>(builtin::gelu),
    for_floats<gelu_tanh>(builtin::gelu_tanh),
};

template <class T, class Combine>
constexpr Fold<T> fold_of(Combine /*combine*/) {
  return {fold_row<T, Combine>, fold_columns<T, Combine>};
}

template <class T>
constexpr TypedLoops<T> typed_loops = {fold_of<T>(plus), fold_of<T>(larger), fold_of<T>(smaller),
                                       copy_matrix<T>};

constexpr Table table = {
    .elementwise = elementwise,
    .floats = typed_loops<float>,
    .doubles = typed_loops<double>,
    .relu_rule = loop_of<float>([](Floats grad, Floats y) { return y == 0 ? Floats{} : grad; }),
    .gelu_rule = long_loop_of([](Floats grad, Floats x) { return grad * gelu_slope(x); }),
    .gelu_tanh_rule = long_loop_of([](Floats grad, Floats x) { return grad * gelu_tanh_slope(x); }),
    .softmax = softmax,
    .log_softmax = log_softmax,
    .softmax_rule = softmax_rule,
    .log_softmax_rule = log_softmax_rule,
    .cross_entropy = cross_entropy,
    .cross_entropy_rule = cross_entropy_rule,
    .layer_norm = layer_norm,
    .layer_norm_rule = layer_norm_rule,
    .add_moments = add_moments,
    .blend = blend,
    .sum_of_squares = sum_of_squares,
    .adamw = adamw,
    .flat_out = flat_out,
};

}  // namespace
}  // namespace gradus::simd

template <>
const gradus::simd::Table& gradus::detail::compiled_table<
    gradus::simd::Table, gradus::InstructionSet::GRADUS_INSTRUCTION_SET>() {
  return simd::table;
}
