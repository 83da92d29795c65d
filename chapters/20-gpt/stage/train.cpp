// Your GPT learns the names of stage 07. It reads all of a name so far, and not just three letters.
#include <gradus/progress.hpp>
#include <map>
#include <mine.hpp>
#include <stage/name_list.hpp>

namespace {

using mine::Array;
using mine::Tensor;
using stage::Ints;

constexpr int64_t width = 32;
constexpr int64_t heads = 4;
constexpr int64_t layers = 1;
constexpr int64_t default_steps = 2500;

// The names must be of one length. Each symbol but the last is shown, and each but the first
// guessed.
Tensor loss_of(mine::GPT& model, const std::vector<Ints>& names, int64_t V) {
  std::vector<Ints> shown;
  Ints targets;
  for (const Ints& name : names) {
    shown.emplace_back(name.begin(), name.end() - 1);
    targets.insert(targets.end(), name.begin() + 1, name.end());
  }
  return cross_entropy(model(shown).reshape(Ints{std::ssize(targets), V}), targets);
}

void train(const gradus::demo::Arguments& arguments) {
  const int64_t steps = arguments.integer("--steps", default_steps, 1);
  std::mt19937 random(arguments.integer("--seed", 0));
  const stage::NameList list(arguments);
  const int64_t V = list.alphabet.size();
  std::map<size_t, std::vector<Ints>> of_length;
  for (const Ints& name : list.training) of_length[name.size()].push_back(name);
  const auto any_of = [&](const std::vector<Ints>& names) {
    return names[random() % names.size()];
  };

  mine::GPT model(V, list.longest, width, heads, layers, random);
  mine::Adam adam(model.parameters());
  gradus::Progress progress("training", steps);
  for (int64_t step = 0; step < steps; ++step) {
    adam.zero_grad();
    // The gradients of four batches add up, so that one step sees names of several lengths.
    for (int batch = 0; batch < 4; ++batch) {
      const size_t length = any_of(list.training).size();
      std::vector<Ints> names(8);
      for (Ints& name : names) name = any_of(of_length[length]);
      Tensor guesses(Array(std::vector<double>{length - 1.0}, Ints()));  // each counts the same
      (loss_of(model, names, V) * guesses).backward();
    }
    adam.step(0.01 * (steps - step) / steps);
    progress.update(step + 1);
  }

  list.print_loss(
      [&](const Ints& name) { return Array(loss_of(model, {name}, V).data()).at(Ints()); });
  const auto guess = [&](const Ints& so_far) {
    Tensor last = model(std::vector<Ints>{so_far}).narrow(1, std::ssize(so_far) - 1, 1);
    return Array(softmax(last, 2).data()).to_vector();
  };
  list.print_inventions(guess, random);
}

}  // namespace

int main(int argc, char** argv) {
  const auto usage = stage::usage("Trains your GPT on first names.", default_steps);
  return gradus::demo::run(argc, argv, usage, train);
}
