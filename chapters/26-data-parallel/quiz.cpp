// Pencil questions on training with several ranks.
#include <demo/quiz.hpp>
#include <gradus/data_parallel.hpp>
#include <gradus/ops.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question shard_size() {
  const int64_t examples = 3 * pick(3, 9) + pick(1, 2);
  return {format("Three ranks share a batch of {}. How many examples does the last one read?",
                 examples),
          fmt::to_string(stretch_of(examples, 2, 3).size),
          "Its stretch starts at two thirds of the batch, rounded down."};
}

Question whole_loss() {
  const double first = pick(1, 4), second = first + 3 * pick(1, 2);
  const Array losses = array({first, second, second});
  return {format("One rank has 1 example, with a loss of {}. The other has 2, with a mean loss of "
                 "{}. What is the batch's loss?",
                 first, second),
          text(sum_to(losses, {}) / 3), "Weigh each mean by its share of the examples."};
}

Question ring_traffic() {
  const auto count = static_cast<int>(pick(3, 6));
  const int64_t size = count * pick(1, 5) * 10;
  const std::vector<int64_t> sent = run_as_threads(count, [&](Ranks& ranks) {
    std::vector<float> numbers(size);
    ring_all_reduce(ranks, numbers);
  });
  return {
      format("{} ranks all-reduce {} floats round a ring. How many does each send?", count, size),
      fmt::to_string(sent[0]), "With N ranks, it sends one Nth of them 2 (N - 1) times."};
}

Question bucket_count() {
  Tensors tensors(6);
  Ints sizes;
  for (Tensor& x : tensors) x = zeros({pick(2, 8)}), sizes.push_back(x.numel());
  return {
      format("Gradients of sizes {} go in order into buckets of 10. How many buckets are there?",
             to_string(sizes)),
      fmt::to_string(in_buckets(tensors, 10).size()),
      "A new one begins whenever the next gradient would not fit."};
}

Question owners() {
  const Ints sizes = shuffled(pick(2, 5), 4);
  return {
      format("Two ranks share out weights of sizes {}. Which rank owns each?", to_string(sizes)),
      text(array(choose_owners(sizes, 2))),
      "The largest goes first, each to the rank that has less so far, or to rank 0 in a tie."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {shard_size, whole_loss, ring_traffic, bucket_count, owners});
}
