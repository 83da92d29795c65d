// Trains one variant of the model on several seeds, and prints a line of CSV for each.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <demo/main.hpp>
#include <demo/names.hpp>
#include <gradus/error.hpp>
#include <map>

#include "model.hpp"

namespace {

using namespace ablations;
using Names = std::vector<Ints>;  // each between two boundaries: "ada" is 0 1 4 1 0

// Choices are made on `validation`. `test` is for the end, and is the held-out part of stage 20.
struct Data {
  Names training, validation, test;
  int64_t vocabulary = 0, context = 0;
};

Data load(const gradus::demo::Arguments& arguments) {
  const std::vector<std::string> names = gradus::demo::load_names(arguments);
  if (names.size() < 10) throw gradus::ValueError("needs at least 10 names");
  const gradus::demo::Alphabet alphabet(names);
  Data data;
  data.vocabulary = alphabet.size();
  for (size_t i = 0; i < names.size(); ++i) {
    Ints symbols = alphabet.encode(names[i]);
    symbols.insert(symbols.begin(), 0);
    data.context = std::max<int64_t>(data.context, std::ssize(symbols));
    symbols.push_back(0);
    (i % 10 == 9 ? data.test : i % 10 == 4 ? data.validation : data.training).push_back(symbols);
  }
  return data;
}

std::map<size_t, Names> by_length(const Names& names) {
  std::map<size_t, Names> groups;
  for (const Ints& name : names) groups[name.size()].push_back(name);
  return groups;
}

// The sum of the losses of every guess. The names must be of one length.
Tensor total_loss(Model& model, const Names& names, int64_t vocabulary) {
  Names shown;
  Ints targets;
  for (const Ints& name : names) {
    shown.emplace_back(name.begin(), name.end() - 1);
    targets.insert(targets.end(), name.begin() + 1, name.end());
  }
  const Tensor count(Array(std::vector<double>{static_cast<double>(targets.size())}, Ints()));
  return cross_entropy(model(shown).reshape(Ints{std::ssize(targets), vocabulary}), targets) *
         count;
}

double mean_loss(Model& model, const Names& names, int64_t vocabulary) {
  double total = 0, guesses = 0;
  for (const auto& [length, group] : by_length(names)) {
    total += Array(total_loss(model, group, vocabulary).data()).at(Ints());
    guesses += static_cast<double>(group.size() * (length - 1));
  }
  return total / guesses;
}

// The gradients of four batches of eight add up, so that a step sees names of several lengths.
void fit(Model& model, const Data& data, int64_t steps, double rate, std::mt19937 random) {
  std::map<size_t, Names> groups = by_length(data.training);
  const auto any_of = [&](const Names& names) { return names[random() % names.size()]; };
  mine::Adam adam(model.parameters());
  for (int64_t step = 0; step < steps; ++step) {
    adam.zero_grad();
    for (int batch = 0; batch < 4; ++batch) {
      const Names& group = groups[any_of(data.training).size()];
      Names names(8);
      for (Ints& name : names) name = any_of(group);
      total_loss(model, names, data.vocabulary).backward();
    }
    adam.step(rate * static_cast<double>(steps - step) / static_cast<double>(steps));
  }
}

void experiment(const gradus::demo::Arguments& arguments) {
  Settings settings;
  settings.variant = arguments.text("--variant", settings.variant);
  settings.width = arguments.integer("--width", settings.width, 1);
  settings.heads = arguments.integer("--heads", settings.heads, 1);
  settings.layers = arguments.integer("--layers", settings.layers);
  if (std::count(variants.begin(), variants.end(), settings.variant) == 0) {
    throw gradus::ValueError("'{}' is not among the variants in model.hpp", settings.variant);
  }
  const int64_t steps = arguments.integer("--steps", 600, 1);
  const int64_t seeds = arguments.integer("--seeds", 1, 1);
  const double rate = arguments.real("--rate", 0.01, 0);
  const Data data = load(arguments);
  const bool is_final = arguments.has("--test");

  fmt::print("variant,width,heads,layers,steps,rate,seed,seconds,training,{}\n",
             is_final ? "test" : "validation");
  for (int64_t seed = 0; seed < seeds; ++seed) {
    std::mt19937 for_weights(2 * seed), for_batches(2 * seed + 1);
    Model model(settings, data.vocabulary, data.context, for_weights);
    const gradus::demo::Stopwatch watch;
    fit(model, data, steps, rate, for_batches);
    const double seconds = watch.seconds();
    fmt::print("{},{},{},{},{},{},{},{:.1f},{:.4f},{:.4f}\n", settings.variant, settings.width,
               settings.heads, settings.layers, steps, rate, seed, seconds,
               mean_loss(model, data.training, data.vocabulary),
               mean_loss(model, is_final ? data.test : data.validation, data.vocabulary));
    std::fflush(stdout);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return gradus::demo::run(argc, argv,
                           {"Trains a variant of your GPT on first names.",
                            {{"--variant NAME", "one of those in model.hpp (full)"},
                             {"--seeds N", "how many runs, from seed 0 on (1)"},
                             {"--steps N", "steps of training (600)"},
                             {"--rate X", "the first rate, which falls to 0 (0.01)"},
                             {"--width N", "numbers for each position (32)"},
                             {"--heads N", "heads of attention (4)"},
                             {"--layers N", "blocks (2)"},
                             {"--test", "judge on the test names, and not on the validation names"},
                             {"--data FILE", "your own names, one on each line"},
                             {"--encoding NAME", "what that file was saved in (UTF-8)"}}},
                           experiment);
}
