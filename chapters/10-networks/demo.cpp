// One deep network, started at three scales: what passes through it, and whether it learns.
#include <demo/deep.hpp>
#include <demo/main.hpp>
#include <gradus/print.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

constexpr std::array deviations = {0.02, 0.2, 2.0};

template <class Entry>
void print_row(std::string_view label, const Entry& entry) {
  fmt::print("{:<20}", label);
  for (size_t i = 0; i < deviations.size(); ++i) fmt::print("{:>20}", entry(i));
  fmt::print("\n");
}

std::string loss_text(nn::Module& network, const Batch& batch) {
  const double loss = loss_on(std::ref(network), batch);
  if (!std::isfinite(loss)) return "not a number";
  return loss < 1000 ? fmt::format("{:.2f}", loss) : fmt::format("{:.1e}", loss);
}

void train(nn::Module& network, const Examples& examples, int64_t steps) {
  for (int64_t step = 0; step < steps; ++step) {
    const Batch batch = random_batch(examples, 32);
    const double rate = 0.1 * (1 - static_cast<double>(step) / steps);
    descend(cross_entropy(network(batch.contexts), batch.targets), network.parameters(), rate);
  }
}

void compare_scales(const Arguments& arguments) {
  const int64_t depth = arguments.integer("--depth", 8, 1, 30);
  const int64_t steps = arguments.integer("--steps", 600);
  const int64_t seed = arguments.integer("--seed", 0);
  const std::vector<std::string> names = load_names(arguments);
  const Alphabet alphabet(names);
  const Examples examples = make_examples(names, alphabet, deep_context);
  manual_seed(seed);
  const Batch sample = random_batch(examples, 1024);

  std::vector<nn::Sequential> networks;
  std::vector<Sizes> sizes;
  for (const double deviation : deviations) {
    manual_seed(seed + 1ULL);  // the same random numbers for each, so that only the scale differs
    networks.push_back(deep_network(alphabet.size(), depth, deviation));
    sizes.push_back(probe(networks.back(), sample));
  }

  heading(fmt::format("{} layers of {} neurons, started at three scales", depth, deep_width));
  print_row("deviation of weights", [](size_t i) { return fmt::to_string(deviations[i]); });
  print_row("", [](size_t) { return "output  gradient"; });
  for (int64_t layer = 0; layer < depth; ++layer) {
    print_row(fmt::format("layer {}", layer + 1), [&](size_t i) {
      return fmt::format("{:.1e}{:>10.1e}", sizes[i].outputs[layer], sizes[i].gradients[layer]);
    });
  }

  heading(fmt::format("The loss, where guessing would give {:.2f}", std::log(alphabet.size())));
  print_row("at the start", [&](size_t i) { return loss_text(networks[i], sample); });
  for (nn::Sequential& network : networks) train(network, examples, steps);
  print_row(fmt::format("after {} steps", steps),
            [&](size_t i) { return loss_text(networks[i], sample); });
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{"Shows, layer by layer, why the scale of a network's first weights matters.",
                    {{"--data FILE", "your own names, one on each line"},
                     {"--encoding NAME", "what that file was saved in (UTF-8)"},
                     {"--depth N", "how many layers, up to 30 (8)"},
                     {"--steps N", "steps of gradient descent (600)"},
                     {"--seed N", "for the weights and the batches (0)"}}};
  return run(argc, argv, usage, compare_scales);
}
