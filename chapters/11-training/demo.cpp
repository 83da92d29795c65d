// The network of names again, larger, and trained with all that this chapter has built.
#include <demo/letters.hpp>
#include <demo/main.hpp>
#include <demo/svg_file.hpp>
#include <gradus/print.hpp>
#include <gradus/training.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

using Names = std::vector<std::string>;

constexpr int64_t context = 3;

struct Settings {
  int64_t steps;
  int64_t batch_size;
  double rate;
  std::uint64_t seed;
};

struct Parts {
  Dataset training, validation, test;
};

// Whole names are dealt out, 80 to 10 to 10, so that no part sees a piece of another's.
Parts split_by_name(const Names& names, const Alphabet& alphabet) {
  if (names.size() < 10) throw ValueError("needs at least 10 names, and has {}", names.size());
  Names shuffled;
  for (const int64_t i : randperm(std::ssize(names)).to_vector<int64_t>())
    shuffled.push_back(names[i]);
  const auto tenths = [&](size_t from, size_t to) {
    const Names part(shuffled.begin() + names.size() * from / 10,
                     shuffled.begin() + names.size() * to / 10);
    const Batch all = as_batch(make_examples(part, alphabet, context));
    return Dataset{all.contexts, all.targets};
  };
  return {tenths(0, 8), tenths(8, 9), tenths(9, 10)};
}

double mean_loss(nn::Module& model, const Dataset& data) {
  return loss_on(std::ref(model), {data.inputs, data.targets});
}

LossCurves train(nn::Module& model, const Parts& data, const Settings& settings) {
  const Dataset watched = data.validation.in_order(32768).front();  // all, unless it is huge
  const int64_t interval = std::max<int64_t>(settings.steps / 20, 1);
  LossCurves curves;
  Progress progress("training", settings.steps);
  double recent = 0;  // the sum of the losses since the last point of the curve

  optim::AdamW optimizer(model.parameters(), {.lr = settings.rate});
  const optim::Schedule schedule{.warmup = settings.steps / 20, .total = settings.steps};
  Batches batches(data.training, settings.batch_size, settings.seed);
  for (int64_t step = 0; step < settings.steps; ++step) {
    const Dataset batch = batches[step];
    const Tensor loss = cross_entropy(model(batch.inputs), batch.targets);
    optimizer.zero_grad();
    loss.backward();
    loss.free_graph();
    optim::clip_grad_norm_(model.parameters(), 1);
    optimizer.set_lr_factor(schedule(step));
    optimizer.step();

    progress.update(step + 1, fmt::format("loss {:.2f}", loss.item()));
    recent += loss.item();
    if ((step + 1) % interval != 0) continue;
    curves.add("training", step + 1, std::exchange(recent, 0) / interval);
    curves.add("validation", step + 1, mean_loss(model, watched));
  }
  return curves;
}

void train_and_judge(const Arguments& arguments) {
  const bool is_long = arguments.has("--long");
  const Settings settings{arguments.integer("--steps", is_long ? 20000 : 3000, 1),
                          is_long ? 128 : 64, arguments.real("--rate", 0.01, 0, 10),
                          static_cast<std::uint64_t>(arguments.integer("--seed", 0))};
  if (arguments.has("--svg")) check_new_svg_path(arguments.text("--svg"));
  manual_seed(settings.seed);
  const Names names = load_names(arguments);
  const Alphabet alphabet(names);
  const Parts data = split_by_name(names, alphabet);
  nn::Sequential model(nn::Embedding(alphabet.size(), 10), nn::Flatten(),
                       nn::Linear(context * 10, 200), nn::Tanh(), nn::Linear(200, alphabet.size()));

  heading(fmt::format("{} names, {} weights, {} batches of {}", names.size(),
                      model.parameter_count(), settings.steps, settings.batch_size));
  const LossCurves curves = train(model, data, settings);
  model.eval();
  fmt::print("{}\n{:<12}{:>8}{:>8}\n", curves.text(), "part", "examples", "loss");
  const auto row = [&](std::string_view name, const Dataset& part) {
    fmt::print("{:<12}{:>8}{:>8.3f}\n", name, part.size(), mean_loss(model, part));
  };
  row("training", data.training);
  row("validation", data.validation);
  row("test", data.test);

  fmt::print("\nIt writes:");
  for (int i = 0; i < 8; ++i) fmt::print(" {}.", invent_name(std::ref(model), alphabet, context));
  fmt::print("\n");
  if (!arguments.has("--svg")) return;
  save_svg(arguments.text("--svg"), curves.svg());
  fmt::print("The curves are in {}.\n", arguments.text("--svg"));
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{
      "Trains a network on first names with AdamW, and judges it on names held out.",
      {{"--data FILE", "your own names, one on each line"},
       {"--encoding NAME", "what that file was saved in (UTF-8)"},
       {"--long", "20000 batches of 128, and not 3000 of 64: for a long list"},
       {"--steps N", "another number of batches"},
       {"--rate X", "the learning rate at its peak (0.01)"},
       {"--svg FILE", "a new file, for the loss curves"},
       {"--seed N", "for the split, the weights, the batches and the new names (0)"}}};
  return run(argc, argv, usage, train_and_judge);
}
