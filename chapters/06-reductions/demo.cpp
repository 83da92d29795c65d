// The keepdims trap, then a model of which letter follows which, made in three ways.
#include <demo/letters.hpp>
#include <demo/main.hpp>
#include <gradus/print.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

void show_the_trap() {
  heading("The keepdims trap");
  const Tensor counts = tensor({{1.0, 2.0}, {3.0, 4.0}});
  const Tensor right = counts / counts.sum(1, keepdims);  // [2, 2] / [2, 1]
  const Tensor wrong = counts / counts.sum(1);            // [2, 2] / [2]
  fmt::print("counts / counts.sum(1, keepdims)  has rows that add up to {}\n", right.sum(1));
  fmt::print("counts / counts.sum(1)            has rows that add up to {}\n", wrong.sum(1));
}

// The loss of a table of probabilities, in which each pair counts as often as it occurs.
double loss_by_counting(const Tensor& counts, double smoothing) {
  const Tensor smoothed = counts + smoothing;
  const Tensor p = smoothed / smoothed.sum(1, keepdims);
  return (-(counts * safe_log(p)).sum() / counts.sum()).item();
}

Tensor learn_table(const Examples& pairs, int64_t symbols, int64_t steps) {
  Tensor table = tensor(zeros({symbols, symbols}), requires_grad);
  for (int64_t step = 0; step < steps; ++step) {
    const double rate = 20 * (1 - static_cast<double>(step) / steps);  // smaller as it closes in
    descend(negative_log_likelihood(bigram(table), random_batch(pairs, 256)), {table}, rate);
  }
  return table;
}

void compare_bigrams(const Arguments& arguments) {
  const int64_t steps = arguments.integer("--steps", 1500);
  manual_seed(arguments.integer("--seed", 0));
  const std::vector<std::string> names = load_names(arguments);
  const Alphabet alphabet(names);
  const Examples pairs = make_examples(names, alphabet, 1);
  show_the_trap();

  heading("Which letter comes next?");
  fmt::print("names: {}, pairs: {}, symbols: {}\n\n", names.size(), pairs.size(), alphabet.size());
  const Tensor counts = count_pairs(pairs, alphabet.size());
  const Model learned = bigram(learn_table(pairs, alphabet.size(), steps));
  const Batch all = as_batch(pairs);

  const auto row = [](std::string_view model, double loss) {
    fmt::print("{:<44}{:.4f}\n", model, loss + 0.0);  // adding 0 turns -0 into 0
  };
  fmt::print("{:<44}loss\n", "model");
  row("guessing", std::log(alphabet.size()));
  row("counting", loss_by_counting(counts, 0));
  row("counting, add-one smoothing", loss_by_counting(counts, 1));
  row("softmax(one_hot x log counts)", loss_on(bigram(safe_log(counts)), all));
  row("softmax(one_hot x log counts), add-one", loss_on(bigram(safe_log(counts + 1)), all));
  row(fmt::format("gradient descent from zeros, {} steps", steps), loss_on(learned, all));

  fmt::print("\nIt writes:");
  for (int i = 0; i < 6; ++i) fmt::print(" {}.", invent_name(learned, alphabet, 1));
  fmt::print("\n");
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{"Models first names by pairs of letters: by counting and by gradient descent.",
                    {{"--data FILE", "your own names, one on each line"},
                     {"--encoding NAME", "what that file was saved in (UTF-8)"},
                     {"--steps N", "steps of gradient descent (1500)"},
                     {"--seed N", "for the batches and the new names (0)"}}};
  return run(argc, argv, usage, compare_bigrams);
}
