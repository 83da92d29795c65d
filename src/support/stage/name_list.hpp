// What the programs of stages 07 and 20 share, so that their losses can be compared.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <demo/main.hpp>
#include <demo/names.hpp>
#include <functional>
#include <gradus/error.hpp>
#include <random>

namespace stage {

using Ints = std::vector<int64_t>;

// From the symbols so far, which begin with the boundary 0, the chance of each to come next.
using Guesser = std::function<std::vector<double>(const Ints& so_far)>;

// The names as numbers between two boundaries: "ada" is 0 1 4 1 0. Every tenth is held out.
struct NameList {
  explicit NameList(const gradus::demo::Arguments& arguments)
      : names(gradus::demo::load_names(arguments)), alphabet(names) {
    if (names.size() < 10) throw gradus::ValueError("needs at least 10 names");
    for (size_t i = 0; i < names.size(); ++i) {
      Ints symbols = alphabet.encode(names[i]);
      symbols.insert(symbols.begin(), 0);
      symbols.push_back(0);
      longest = std::max<int64_t>(longest, std::ssize(symbols) - 1);
      (i % 10 == 9 ? held_out : training).push_back(symbols);
    }
    fmt::print("Learning from {} names, with {} held out\n", training.size(), held_out.size());
  }

  // The mean over every held-out symbol, from the loss of each name: its mean over its own.
  void print_loss(const std::function<double(const Ints& name)>& loss_of) const {
    double total = 0, count = 0;
    for (const Ints& name : held_out) {
      total += loss_of(name) * (name.size() - 1);
      count += name.size() - 1;
    }
    fmt::print("held-out loss: {:.4f}\n", total / count);
  }

  void print_inventions(const Guesser& guess, std::mt19937& random) const {
    gradus::demo::heading("Names that are not in the list");
    for (int tries = 0, printed = 0; tries < 200 && printed < 20; ++tries) {
      Ints symbols = {0};
      do {
        const std::vector<double> chances = guess(symbols);
        symbols.push_back(std::discrete_distribution(chances.begin(), chances.end())(random));
      } while (symbols.back() != 0 && std::ssize(symbols) <= longest);
      const std::string name = alphabet.decode(Ints(symbols.begin() + 1, symbols.end() - 1));
      if (name.empty() || std::count(names.begin(), names.end(), name) > 0) continue;
      fmt::print(fmt::runtime(++printed % 5 == 0 ? "{}\n" : "{:<14} "), name);
    }
  }

  std::vector<std::string> names;
  gradus::demo::Alphabet alphabet;
  std::vector<Ints> training, held_out;
  int64_t longest = 0;  // the most symbols that a model is ever shown at once
};

inline gradus::demo::Usage usage(const std::string& summary, int64_t steps) {
  return {summary,
          {{"--data FILE", "your own names, one on each line"},
           {"--encoding NAME", "what that file was saved in (UTF-8)"},
           {"--steps N", fmt::format("steps of training ({})", steps)},
           {"--seed N", "for the weights, the batches and the new names (0)"}}};
}

}  // namespace stage
