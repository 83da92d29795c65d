// A network that learns from files, and that can be stopped and taken up again.
#include <demo/confusion.hpp>
#include <demo/main.hpp>
#include <demo/resuming.hpp>
#include <demo/task.hpp>
#include <gradus/files.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

const char* const program = "12-files";

Usage usage() {
  return {"Learns to tell clothes apart, or to predict a column of a table. Ctrl-C saves.",
          {{"--data PATH", "a CSV file, or a folder of IDX files (Fashion-MNIST)"},
           {"--target COLUMN", "what to predict: a name or, with no header, a position from 1"},
           {"--ignore A,B", "columns to leave out"},
           {"--labels A,B", "columns to take as categories, just as they are spelt"},
           {"--encoding NAME", "what the file was saved in (UTF-8)"},
           {"--separator C", "between cells: a character, or tab (detected)"},
           {"--decimal C", "the decimal mark: . or , (detected)"},
           {"--header yes|no", "whether the first row names the columns (detected)"},
           {"--skip N", "how many lines stand above the table (detected)"},
           {"--totals yes|no", "whether the last row sums up the others, and is left out"},
           {"--epochs N", "passes over the data (1, or enough for 400 steps); 10 reach 89%"},
           {"--seed N", "for the weights, the split and the batches (0)"},
           {"--checkpoint FILE", "a new file, saved as it goes (else on Ctrl-C: run.safetensors)"},
           {"--resume", "go on from the checkpoint, with the options that it was given"}}};
}

// Gives its input a mean of 0 and a deviation of 1. As buffers, both are saved with the weights.
struct Standardise : nn::Module {
  Standardise(const Tensor& sample, const Axes& axes)
      : mean(register_buffer("mean", sample.mean(axes).data())),
        deviation(register_buffer("deviation", sample.std(axes).data())) {
    // What never varies has no deviation to divide by, or only a rounding error.
    deviation.assign_(where(sample.max(axes) == sample.min(axes), 1, deviation));
  }

  Tensor forward(const Tensor& x) override { return ((x - mean) / deviation).to(float32); }

  Tensor& mean;
  Tensor& deviation;
};

struct Network : nn::Module {
  explicit Network(const Task& task) : classifies(!task.classes.empty()) {
    // A table's columns each have their own unit. Pixels share one, which a few pictures show.
    const Tensor& inputs = task.data.training.inputs;
    layers.append(inputs.ndim() == 2 ? Standardise(inputs, 0)
                                     : Standardise(inputs[slice(0, 1000)].to(float32), {}));
    layers.append(nn::Flatten());
    layers.append(nn::Linear(inputs[0].numel(), 128));
    layers.append(nn::ReLU());
    layers.append(nn::Linear(128, 64));
    layers.append(nn::ReLU());
    layers.append(nn::Linear(64, classifies ? std::ssize(task.classes) : 1));
    if (!classifies)
      target = &register_module("target", Standardise(task.data.training.targets, 0));
  }

  Tensor loss(const Dataset& batch) {
    const Tensor output = layers(batch.inputs);
    return classifies ? cross_entropy(output, batch.targets)
                      : mse_loss(output.squeeze(1), (*target)(batch.targets));
  }

  // Its answer for each example: a class, or a number in the target's own unit.
  Tensor forward(const Tensor& x) override {
    const Tensor output = layers(x);
    return classifies ? output.argmax(1)
                      : output.squeeze(1).to(float64) * target->deviation + target->mean;
  }

  bool classifies;
  nn::Sequential& layers = register_module("layers", nn::Sequential());
  Standardise* target = nullptr;
};

void judge(Network& network, const Task& task) {
  const Scope scope = no_grad();
  const Tensor& truths = task.data.held_out.targets;
  const Tensor guesses = network(task.data.held_out.inputs);
  heading("On the examples that it has never seen");
  if (network.classifies) {
    print_confusion(truths, guesses, task.classes);
    fmt::print("\naccuracy: {:.1f}%\n", 100 * (guesses == truths).mean().item());
  } else {
    const auto error = [&](const Tensor& guess) {
      return sqrt(pow(guess - truths, 2).mean()).item();
    };
    fmt::print("root mean squared error: {:.4g}\n", error(guesses));
    fmt::print("of guessing the mean:    {:.4g}\n", error(network.target->mean));
  }
}

void describe_task(const Task& task, const Network& network) {
  heading("The task");
  fmt::print("{} examples to learn from, and {} held out\n", task.data.training.size(),
             task.data.held_out.size());
  fmt::print("{} inputs, {} weights, {}\n", task.data.training.inputs[0].numel(),
             network.parameter_count(),
             network.classifies ? fmt::format("{} classes", task.classes.size())
                                : "and a number to predict");
  std::fflush(stdout);
}

void learn(const Arguments& given) {
  const std::filesystem::path path = given.text("--checkpoint", "run.safetensors");
  const bool keeps_saving = given.has("--checkpoint") || given.has("--resume");
  std::optional<Checkpoint> saved;
  if (given.has("--resume")) saved = load_checkpoint(path);
  if (saved ? saved->notes["program"] != program : std::filesystem::exists(path)) {
    throw FileError(
        "{} exists, and will not be overwritten. Name another with --checkpoint FILE or, if it is "
        "a run of this demo that you stopped, add --resume",
        path.string());
  }
  auto last_saved = time_of_saving(path);
  const Arguments arguments = saved ? resumed_arguments(given, usage(), saved->notes) : given;

  const int64_t seed = arguments.integer("--seed", 0);
  manual_seed(seed);
  const Task task = load_task(arguments);
  Batches batches(task.data.training, 128, seed);
  const int64_t epochs = arguments.integer("--epochs", 1 + 399 / batches.per_epoch(), 1, 1'000'000);
  const int64_t steps = epochs * batches.per_epoch();
  const optim::Schedule schedule{.warmup = steps / 20, .total = steps};
  Network network(task);
  optim::AdamW optimizer(network.parameters(), {.lr = 3e-3});

  Metadata notes = settings_in(arguments, usage());
  notes["program"] = program;
  notes["examples"] = fingerprint(task.data);
  if (saved) {
    if (saved->notes["examples"] != notes["examples"]) {
      throw ValueError("the data has changed since {} was saved", path.string());
    }
    restore(*saved, network, optimizer);
  }
  int64_t step = saved ? saved->step : 0;
  const auto save = [&] {
    if (std::filesystem::exists(path) && time_of_saving(path) != last_saved) {
      throw FileError("another run has saved to {} meanwhile, so this one will not", path.string());
    }
    save_checkpoint(path, network, optimizer, step, notes);
    last_saved = time_of_saving(path);
  };
  if (keeps_saving && !std::filesystem::exists(path)) save();  // if it cannot, better to know now

  watch_for_interruptions();
  describe_task(task, network);
  if (saved) fmt::print("going on from step {} of {}\n", step, steps);
  const int64_t first = step;
  Progress progress("training", steps - first);
  while (step < steps && interrupted == 0) {
    const Tensor loss = network.loss(batches[step]);
    optimizer.zero_grad();
    loss.backward();
    loss.free_graph();
    optimizer.set_lr_factor(schedule(step));
    optimizer.step();
    ++step;
    progress.update(step - first, fmt::format("loss {:.3f}", loss.item()));
    if (keeps_saving && step % 500 == 0) save();
  }
  progress.finish();

  if (keeps_saving || step < steps) save();
  if (step < steps) {
    fmt::print("\nStopped at step {} of {}, and saved in {}. Add --resume to go on.\n", step, steps,
               path.string());
    return;
  }
  judge(network, task);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, usage(), learn); }
