// Checks the new ops: their values on cases worked by hand, and their gradients by nudging.
#include <fmt/format.h>

#include <demo/main.hpp>

#include "convolution.hpp"
#include "slopes.hpp"

namespace {

using namespace slopes;
using Inputs = std::vector<Tensor>;

int failures = 0;

Tensor tensor(const std::vector<double>& values, const Ints& shape) {
  return Tensor(Array(values, shape));
}

// `error` says how far off the op is.
void report(const std::string& name, const std::function<double()>& error) {
  try {
    const double found = error();
    failures += found < 1e-6 ? 0 : 1;
    fmt::print("{:<6} {:<46} off by {:.0e}\n", found < 1e-6 ? "passes" : "FAILS", name, found);
  } catch (const std::exception& thrown) {
    ++failures;
    fmt::print("{:<6} {:<46} {}\n", "FAILS", name, thrown.what());
  }
}

double distance(Array actual, const std::vector<double>& expected, const Ints& shape) {
  if (actual.shape() != shape) return NAN;
  double total = 0;
  size_t i = 0;
  for (const double x : actual.to_vector()) total += std::abs(x - expected[i++]);
  return total;
}

void check_values() {
  report("sigmoid of -1000, 0, log 3 and 1000", [] {
    Tensor y = sigmoid(tensor({-1000, 0, std::log(3), 1000}, {4}));
    return distance(y.data(), {0, 0.5, 0.75, 1}, {4});
  });
  report("its gradient there", [] {
    Tensor x = tensor({-1000, 0, std::log(3), 1000}, {4});
    sum_to(sigmoid(x), Ints()).backward();
    return distance(x.grad(), {0, 0.25, 0.1875, 0}, {4});
  });
  report("causal_conv looks back by the dilation", [] {
    Tensor y = causal_conv(tensor({1, 2, 3, 4}, {1, 4, 1}), tensor({1, 10}, {2, 1, 1}), 2);
    return distance(y.data(), {1, 2, 13, 24}, {1, 4, 1});
  });
  report("it mixes channels, and not sequences", [] {
    Tensor w = tensor({1, 2, 3, 4, 9, 9, 9, 9}, {2, 2, 2});
    return distance(causal_conv(tensor({1, 0, 0, 1}, {2, 1, 2}), w, 1).data(), {1, 2, 3, 4},
                    {2, 1, 2});
  });
}

void check(const gradus::demo::Arguments& arguments) {
  const double nudge = arguments.real("--nudge", 1e-5, 1e-300);
  const auto gradients = [&](const std::string& name, const std::vector<Ints>& shapes,
                             const Function& f) {
    report("gradients of " + name, [&] { return worst_error(f, shapes, nudge); });
  };
  gradients("tanh(matmul), which you have", {{2, 3}, {3, 4}},
            [](Inputs& in) { return tanh(matmul(in[0], in[1])); });
  check_values();
  gradients("sigmoid", {{2, 3}}, [](Inputs& in) { return sigmoid(in[0]); });
  gradients("causal_conv", {{2, 5, 3}, {2, 3, 4}},
            [](Inputs& in) { return causal_conv(in[0], in[1], 1); });
  // Add your own cases here.
  fmt::print("\nChecks that fail: {}\n", failures);
}

}  // namespace

int main(int argc, char** argv) {
  const int status = gradus::demo::run(
      argc, argv, {"Checks sigmoid and causal_conv.", {{"--nudge X", "how far to nudge (1e-5)"}}},
      check);
  return status == 0 && failures > 0 ? 1 : status;
}
