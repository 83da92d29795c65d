// A network that reads several letters at once, beats the bigram and invents names.
#include <algorithm>
#include <demo/letters.hpp>
#include <demo/main.hpp>
#include <gradus/join.hpp>
#include <gradus/plot.hpp>
#include <gradus/print.hpp>
#include <gradus/progress.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

using Names = std::vector<std::string>;

// Shapes: B examples, C symbols of context, V symbols in the alphabet, and these two.
constexpr int64_t E = 10;  // numbers that describe one symbol
constexpr int64_t H = 64;  // hidden neurons

// Scaled so that a sum over the rows is about as large as one of its inputs.
Tensor random_weights(int64_t rows, int64_t columns) {
  return tensor(randn({rows, columns}) / std::sqrt(rows), requires_grad);
}

struct Network {
  Network(int64_t V, int64_t C)
      : table(tensor(randn({V, E}), requires_grad)),
        w1(random_weights(C * E, H)),
        b1(tensor(zeros({H}), requires_grad)),
        w2(random_weights(H, V)),
        b2(tensor(zeros({V}), requires_grad)) {}

  Tensor operator()(const Tensor& contexts) const {
    Tensors described;
    for (const Tensor& symbols : unbind(contexts, 1)) {                              // C times [B]
      described.push_back(matmul(one_hot(symbols, table.size(0), float32), table));  // [B, E]
    }
    const Tensor joined = cat(described, 1);              // [B, C * E]
    const Tensor hidden = tanh(matmul(joined, w1) + b1);  // [B, H]
    return matmul(hidden, w2) + b2;                       // [B, V]
  }

  Tensors weights() const { return {table, w1, b1, w2, b2}; }

  Tensor table, w1, b1, w2, b2;
};

// Returns the loss on `watched` at 24 evenly spaced steps.
Series train(const Network& network, const Examples& examples, const Batch& watched,
             int64_t steps) {
  // More symbols feed each neuron in a longer context, so the same step would move it further.
  const double first_rate = std::min(0.8, 3.0 / watched.contexts.size(1));
  Series curve{"network", {}};
  Progress progress("training", steps);
  for (int64_t step = 1; step <= steps; ++step) {
    const double rate = first_rate * (1 - static_cast<double>(step - 1) / steps);
    descend(negative_log_likelihood(network, random_batch(examples, 64)), network.weights(), rate);
    progress.update(step);
    if (step % std::max<int64_t>(steps / 24, 1) != 0) continue;
    curve.x.push_back(step);
    curve.y.push_back(loss_on(network, watched));
  }
  return curve;
}

// Takes every tenth name out of `names`. A model could learn by heart the names that it trains on.
Names hold_out(Names& names) {
  if (names.size() < 10) throw ValueError("needs at least 10 names, and has {}", names.size());
  Names kept, held_out;
  for (size_t i = 0; i < names.size(); ++i) (i % 10 == 9 ? held_out : kept).push_back(names[i]);
  names = kept;
  return held_out;
}

void print_new_names(const Model& model, const Alphabet& alphabet, int64_t context, Names known) {
  int printed = 0;
  for (int tries = 0; tries < 200 && printed < 20; ++tries) {
    const std::string name = invent_name(model, alphabet, context);
    if (name.empty() || std::count(known.begin(), known.end(), name) > 0) continue;
    known.push_back(name);
    ++printed;
    fmt::print(fmt::runtime(printed % 5 == 0 ? "{}\n" : "{:<14} "), name);
  }
  if (printed == 0) fmt::print("None: it has learned the list by heart. Give it more names.");
  if (printed == 0 || printed % 5 != 0) fmt::print("\n");
}

void train_and_invent(const Arguments& arguments) {
  const int64_t context = arguments.integer("--context", 3, 1, 16);
  const int64_t steps = arguments.integer("--steps", 6000, 1);
  manual_seed(arguments.integer("--seed", 0));
  const Names names = load_names(arguments);
  const Alphabet alphabet(names);
  Names training = names;
  const Batch unseen = as_batch(make_examples(hold_out(training), alphabet, context));

  heading(
      fmt::format("Learning from {} names, with {} held out", training.size(), names.size() / 10));
  const Tensor counts = count_pairs(make_examples(training, alphabet, 1), alphabet.size());
  const double to_beat = loss_on(bigram(log(counts + 1)), unseen);
  const Network network(alphabet.size(), context);
  const Batch watched{unseen.contexts[slice(0, 4096)], unseen.targets[slice(0, 4096)]};
  const Series curve = train(network, make_examples(training, alphabet, context), watched, steps);

  const Series level{"bigram", std::vector(curve.x.size(), to_beat), curve.x};
  fmt::print("{}\n", line_plot({curve, level}, {.x_label = "step", .y_label = "held-out loss"}));
  fmt::print("held-out loss with a context of 1 (bigram):  {:.4f}\n", to_beat);
  const double reached = loss_on(network, unseen);
  fmt::print("held-out loss with a context of {} (network): {:.4f}\n", context, reached);
  if (!arguments.has("--data")) fmt::print("the challenge: below 1.95 is fair, below 1.88 hard\n");
  if (reached > to_beat) {
    fmt::print("The bigram wins. If the curve rises, the network is learning the list by heart:\n");
    fmt::print(
        "give it more names or fewer --steps. If the curve still falls, give it more steps.\n");
  }

  heading("Names that are not in the list");
  print_new_names(network, alphabet, context, names);
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{"Trains a small network on first names, and invents new ones.",
                    {{"--data FILE", "your own names, one on each line"},
                     {"--encoding NAME", "what that file was saved in (UTF-8)"},
                     {"--context N", "how many letters it looks back (3)"},
                     {"--steps N", "steps of gradient descent (6000)"},
                     {"--seed N", "for the weights, the batches and the new names (0)"}}};
  return run(argc, argv, usage, train_and_invent);
}
