// Pencil questions on fine-tuning.
#include <demo/quiz.hpp>
#include <gradus/lora.hpp>
#include <gradus/tuning.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question full_training() {
  const LlamaConfig config{.vocab_size = 10};
  const TrainingMemory bytes = training_memory(config, 1);
  const int64_t millions = 50 * pick(2, 12);
  return {format("Adam trains all {} million weights of a model in float32. How many megabytes "
                 "does that take, before any activation?",
                 millions),
          format("{}", (bytes.weights + bytes.learning) / config.parameter_count() * millions),
          "Each weight comes with a gradient and two running means, and all four take 4 bytes."};
}

nn::LowRank adapter(const Array& matrix, const LoraOptions& options) {
  return {std::make_shared<nn::Projection>(matrix), matrix.shape(), options};
}

Question adapter_size() {
  const Shape shape = {100 * pick(2, 5), 100 * pick(1, 3)};
  const int64_t rank = 2 * pick(1, 4);
  return {format("How many weights learn in an adapter of rank {} beside a matrix {}?", rank,
                 to_string(shape)),
          fmt::to_string(adapter(zeros(shape), {.rank = rank}).parameter_count()),
          "A has R for each column of the matrix, and B has R for each row."};
}

Question merging() {
  const nn::LowRank layer = adapter(eye(2), {.rank = 1, .alpha = 2});
  layer.a.assign_(pick_numbers({1, 2}));
  layer.b.assign_(pick_numbers({2, 1}, -2, 2));
  return {
      format(
          "W is [[1, 0], [0, 1]], B is {}, A is {} and the scale is 2. What is the merged matrix?",
          text(layer.b.data()), text(layer.a.data())),
      text(layer.numbers().data()), "It is W + 2 B A, and B A is a column times a row."};
}

Question marked_tokens() {
  const int64_t first = pick(3, 9), second = pick(3, 9), asked = pick(10, 20);
  const auto letters = std::make_shared<CharTokenizer>("assistant user\n");
  const Message question{"user", std::string(asked, 'u')};
  const Conversation turns = {question,
                              {"assistant", std::string(first, 'a')},
                              question,
                              {"assistant", std::string(second, 'a')}};
  return {format("A conversation has two questions of {} tokens each, and answers of {} and {}. "
                 "How many targets are marked?",
                 asked, first, second),
          fmt::to_string(example_of(turns, {letters}).marked()),
          "Each answer's own tokens, and the end token after each."};
}

Question mean_loss() {
  const double once = 2 + 4 * pick(1, 3), thrice = 2 * pick(0, 2) + 2;
  const Tensor weight = tensor(1.0, requires_grad);
  const auto loss_of = [&](const Example& example) {
    return weight * (example.marked() == 1 ? once : 3 * thrice);
  };
  const std::vector<Example> examples = {{{0}, {0}}, {{0, 0, 0}, {0, 0, 0}}};
  return {format("One example has 1 marked token, with a loss of {}. Another has 3, with a mean "
                 "loss of {}. What is the loss of the batch?",
                 once, thrice),
          format("{}", accumulate_gradients(loss_of, examples)),
          "It is the mean over the 4 tokens, and not the mean of the two means."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {full_training, adapter_size, merging, marked_tokens, mean_loss});
}
