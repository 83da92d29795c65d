// A small network of your Values learns a curve.
#include <fmt/format.h>

#include <cmath>
#include <demo/main.hpp>
#include <gradus/plot.hpp>
#include <gradus/progress.hpp>
#include <mine.hpp>
#include <random>

namespace {

using mine::Value;
using Values = std::vector<Value>;

constexpr int neurons = 8;
constexpr int points = 24;

double x_of(int point) { return -3 + 6.0 * point / (points - 1); }

// Each neuron has three weights: it adds w[2] * tanh(w[0] * x + w[1]) to the answer.
Value network(Values& w, double x) {
  Value y(0.0);
  for (size_t i = 0; i < w.size(); i += 3) y = y + w[i + 2] * tanh(w[i] * Value(x) + w[i + 1]);
  return y;
}

void train(const gradus::demo::Arguments& arguments) {
  const int64_t steps = arguments.integer("--steps", 2000, 1);
  std::mt19937 random(arguments.integer("--seed", 0));
  std::uniform_real_distribution<double> start(-1, 1);
  Values weights;
  for (int i = 0; i < 3 * neurons; ++i) weights.push_back(Value(start(random)));

  double last_loss = 0;
  gradus::Progress progress("training", steps);
  for (int64_t step = 1; step <= steps; ++step) {
    Value loss(0.0);
    for (int point = 0; point < points; ++point) {
      Value error = network(weights, x_of(point)) - Value(std::sin(x_of(point)));
      loss = loss + error * error / Value(1.0 * points);
    }
    last_loss = loss.data();
    loss.backward();
    // A new leaf, a little way downhill. Its gradient starts from 0.
    for (Value& weight : weights) weight = Value(weight.data() - 0.1 * weight.grad());
    progress.update(step);
  }

  gradus::Series wanted{"sin(x)", {}}, learned{"the network", {}};
  for (int point = 0; point < points; ++point) {
    wanted.x.push_back(x_of(point));
    wanted.y.push_back(std::sin(x_of(point)));
    learned.y.push_back(network(weights, x_of(point)).data());
  }
  learned.x = wanted.x;
  fmt::print("{}\nmean squared error: {:.5f}\n", gradus::line_plot({learned, wanted}), last_loss);
}

}  // namespace

int main(int argc, char** argv) {
  return gradus::demo::run(argc, argv,
                           {"Fits a curve with your Value.",
                            {{"--steps N", "steps of gradient descent (2000)"},
                             {"--seed N", "for the first weights (0)"}}},
                           train);
}
