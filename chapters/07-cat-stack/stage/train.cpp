// A network on your library alone, which reads three letters and guesses the next.
#include <gradus/progress.hpp>
#include <mine.hpp>
#include <stage/name_list.hpp>

namespace {

using mine::Array;
using mine::Tensor;
using stage::Ints;

// Shapes: B examples, V symbols in the alphabet, and these three.
constexpr int64_t C = 3;   // symbols of context
constexpr int64_t E = 10;  // numbers that describe one symbol
constexpr int64_t H = 64;  // hidden neurons
constexpr int64_t default_steps = 10000;

Array number(double value) { return Array(std::vector<double>{value}, Ints()); }

// [symbols.size(), V], with a single 1 in each row.
Tensor one_hot(const Ints& symbols, int64_t V) {
  std::vector<double> rows(symbols.size() * V);
  for (size_t i = 0; i < symbols.size(); ++i) rows[i * V + symbols[i]] = 1;
  return Tensor(Array(rows, Ints{std::ssize(symbols), V}));
}

struct Batch {
  // Adds the guess at name[position], from the C symbols before it.
  void add(const Ints& name, int64_t position) {
    for (int64_t c = 0; c < C; ++c)
      contexts[c].push_back(name[std::max<int64_t>(position - C + c, 0)]);
    if (position < std::ssize(name)) targets.push_back(name[position]);
  }

  std::vector<Ints> contexts = std::vector<Ints>(C);  // C times [B]
  Ints targets;                                       // [B]
};

struct Network {
  Network(int64_t symbols, std::mt19937& random) : V(symbols) {
    const auto add = [&](int64_t rows, int64_t columns, double deviation) {
      std::vector<double> values(rows * columns);
      for (double& value : values) value = deviation * std::normal_distribution()(random);
      w.push_back(Tensor(Array(values, Ints{rows, columns})));
    };
    add(V, E, 1);
    add(C * E, H, 1 / std::sqrt(C * E));
    add(1, H, 0);
    add(H, V, 1 / std::sqrt(H));
    add(1, V, 0);
  }

  Tensor scores(const Batch& batch) {
    std::vector<Tensor> described;
    for (const Ints& symbols : batch.contexts)
      described.push_back(matmul(one_hot(symbols, V), w[0]));
    Tensor hidden = tanh(matmul(cat(described, 1), w[1]) + w[2]);  // [B, H]
    return matmul(hidden, w[3]) + w[4];                            // [B, V]
  }

  Tensor loss(const Batch& batch) {
    Tensor of_targets = sum(log_softmax(scores(batch), 1) * one_hot(batch.targets, V), 1, false);
    return mean(of_targets, 0, false) * Tensor(number(-1));
  }

  int64_t V;
  std::vector<Tensor> w;  // the table of symbols, then each layer's weight and bias
};

void train(const gradus::demo::Arguments& arguments) {
  const int64_t steps = arguments.integer("--steps", default_steps, 1);
  std::mt19937 random(arguments.integer("--seed", 0));
  const stage::NameList list(arguments);
  std::vector<std::pair<const Ints*, int64_t>> examples;
  for (const Ints& name : list.training) {
    for (int64_t i = 1; i < std::ssize(name); ++i) examples.emplace_back(&name, i);
  }

  Network network(list.alphabet.size(), random);
  gradus::Progress progress("training", steps);
  for (int64_t step = 0; step < steps; ++step) {
    Batch batch;
    for (int i = 0; i < 64; ++i) {
      const auto [name, position] = examples[random() % examples.size()];
      batch.add(*name, position);
    }
    network.loss(batch).backward();
    // A new leaf, a little way downhill. Its gradient starts from 0.
    const Array rate = number(0.8 * (steps - step) / steps);
    for (Tensor& weight : network.w) weight = Tensor(weight.data() - rate * weight.grad());
    progress.update(step + 1);
  }

  list.print_loss([&](const Ints& name) {
    Batch batch;
    for (int64_t i = 1; i < std::ssize(name); ++i) batch.add(name, i);
    return Array(network.loss(batch).data()).at(Ints());
  });
  const auto guess = [&](const Ints& so_far) {
    Batch batch;
    batch.add(so_far, std::ssize(so_far));
    return Array(softmax(network.scores(batch), 1).data()).to_vector();
  };
  list.print_inventions(guess, random);
}

}  // namespace

int main(int argc, char** argv) {
  const auto usage = stage::usage("Trains a network of names on your library.", default_steps);
  return gradus::demo::run(argc, argv, usage, train);
}
