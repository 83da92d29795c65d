// A convolutional network learns to tell clothes apart, and shows what it has learned.
#include <demo/confusion.hpp>
#include <demo/gallery.hpp>
#include <demo/main.hpp>
#include <demo/svg_file.hpp>
#include <demo/task.hpp>
#include <gradus/conv_layers.hpp>
#include <gradus/training.hpp>

using namespace gradus;
using namespace gradus::demo;

namespace {

// The shapes are those of one picture of Fashion-MNIST, which comes in as [1, 28, 28].
nn::Sequential make_network(Pair picture, int64_t classes) {
  using namespace nn;
  Sequential network;
  network.append(Conv2d(1, 16, 5, {.padding = 2}, no_bias));  // [16, 28, 28]
  network.append(MaxPool2d(2));                               // [16, 14, 14]
  network.append(BatchNorm2d(16));
  network.append(ReLU());
  network.append(Conv2d(16, 32, 3, {.padding = 1}, no_bias));  // [32, 14, 14]
  network.append(MaxPool2d(2));                                // [32, 7, 7]
  network.append(BatchNorm2d(32));
  network.append(ReLU());
  network.append(Flatten());  // [1568]
  network.append(Linear(32 * (picture.down / 4) * (picture.across / 4), 64));
  network.append(ReLU());
  network.append(Linear(64, classes));
  return network;
}

// From bytes [N, H, W] to one channel of numbers from 0 to 1.
Tensor as_input(const Tensor& pictures) { return pictures.to(float32).unsqueeze(1) / 255; }

void train(nn::Module& network, const Dataset& data, int64_t epochs, int64_t seed) {
  Batches batches(data, 64, seed);
  const int64_t steps = epochs * batches.per_epoch();
  const optim::Schedule schedule{.warmup = steps / 20, .total = steps};
  optim::AdamW optimizer(network.parameters(), {.lr = 3e-3, .weight_decay = 0.1});
  Progress progress("training", steps);
  network.train();
  for (int64_t step = 0; step < steps; ++step) {
    const Dataset batch = batches[step];
    const Tensor loss = cross_entropy(network(as_input(batch.inputs)), batch.targets);
    optimizer.zero_grad();
    loss.backward();
    loss.free_graph();
    optimizer.set_lr_factor(schedule(step));
    optimizer.step();
    progress.update(step + 1, fmt::format("loss {:.3f}", loss.item()));
  }
}

// The score of each class for each picture.
Tensor scores_for(nn::Module& network, const Dataset& data) {
  const Scope scope = no_grad();
  network.eval();
  Tensors parts;
  for (const Dataset& batch : data.in_order(64)) parts.push_back(network(as_input(batch.inputs)));
  return cat(parts);
}

Gallery first_filters(const nn::Module& network) {
  const Tensor weight = network.parameters().front().detach();
  Gallery gallery;
  for (int64_t i = 0; i < weight.size(0); ++i) gallery.push_back({weight[{i, 0}], ""});
  return gallery;
}

// The wrong answers with the highest losses.
Gallery worst_mistakes(const Task& task, const Tensor& scores) {
  const Dataset& data = task.data.held_out;
  const Tensor losses = cross_entropy(scores, data.targets, {.reduction = Reduce::each});
  const Tensor is_wrong = scores.argmax(1) != data.targets;
  const int64_t count = std::min<int64_t>(6, is_wrong.sum().item<int64_t>());
  Gallery gallery;
  for (const int64_t i : topk(where(is_wrong, losses, -1), count).indices.to_vector<int64_t>()) {
    gallery.push_back(
        {data.inputs[i].to(float32),
         fmt::format("label: {}\nguess: {}", task.classes[data.targets.at<int64_t>({i})],
                     task.classes[scores[i].argmax().item<int64_t>()])});
  }
  return gallery;
}

void show_results(nn::Module& network, const Task& task, const Arguments& arguments) {
  const Tensor scores = scores_for(network, task.data.held_out);
  const Gallery filters = first_filters(network), mistakes = worst_mistakes(task, scores);
  heading("The first layer's filters");
  print_gallery(filters, 8);
  heading("Its worst mistakes");
  print_gallery(mistakes, 3);
  heading("On the pictures that it has never seen");
  const Tensor &truths = task.data.held_out.targets, guesses = scores.argmax(1);
  print_confusion(truths, guesses, task.classes);
  fmt::print("\naccuracy: {:.1f}%\n", 100 * (guesses == truths).mean().item());

  if (!arguments.has("--svg")) return;
  svg::Figure figure;
  const double end = draw_gallery(figure, 0, "The first layer's filters", filters, 8);
  draw_gallery(figure, end + 16, "The worst mistakes", mistakes, 6);
  save_svg(arguments.text("--svg"), figure.document());
  fmt::print("The pictures are in {}.\n", arguments.text("--svg"));
}

void learn(const Arguments& arguments) {
  const int64_t epochs = arguments.integer("--epochs", 5, 1, 1'000'000);
  const int64_t most = arguments.integer("--examples", INT64_MAX, 1);
  const int64_t seed = arguments.integer("--seed", 0);
  if (arguments.has("--svg")) check_new_svg_path(arguments.text("--svg"));
  Task task = arguments.has("--data") ? picture_task(arguments.text("--data")) : fashion_task();
  for (Dataset* part : {&task.data.training, &task.data.held_out}) {
    *part = part->in_order(std::min(most, part->size())).front();
  }
  const Dataset& training = task.data.training;
  const Pair picture = {training.inputs.size(1), training.inputs.size(2)};
  if (std::min(picture.down, picture.across) < 8) {
    throw ValueError("the pictures are {}, and the network needs at least [8, 8]", picture);
  }

  manual_seed(seed);
  nn::Sequential network = make_network(picture, std::ssize(task.classes));
  heading("The task");
  fmt::print("{} pictures to learn from, and {} held out\n{} weights, {} epoch{}\n",
             training.size(), task.data.held_out.size(), network.parameter_count(), epochs,
             epochs > 1 ? "s" : "");
  std::fflush(stdout);
  train(network, training, epochs, seed);
  show_results(network, task, arguments);
}

}  // namespace

int main(int argc, char** argv) {
  const Usage usage{"Trains a convolutional network, and shows its filters and worst mistakes.",
                    {{"--data FOLDER", "four IDX files with MNIST's names (Fashion-MNIST)"},
                     {"--epochs N", "passes over the data (5)"},
                     {"--examples N", "learn from the first N pictures only, and judge on N"},
                     {"--svg FILE", "a new file, for the filters and the mistakes"},
                     {"--seed N", "for the weights and the batches (0)"}}};
  return run(argc, argv, usage, learn);
}
