// Pencil questions on shaders.
#include <demo/quiz.hpp>
#include <gradus/reductions.hpp>
#include <gradus/shaders.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

Question idle_threads() {
  const int64_t count = 100 * pick(3, 12);
  return {format("A map over {} elements runs in groups of 256. How many threads have no element?",
                 count),
          fmt::to_string(256 * gpu::groups_for(count, 256) - count),
          "Round the count up to whole groups, and take the count away."};
}

Question where_it_reads() {
  const Shape shape = pick_shape(2);
  const Array view = arange(numel(shape)).reshape(shape).T();
  const int64_t i = pick(1, view.numel() - 2);
  return {format("An operand has the shape {} and the strides {}. At what offset does thread {} "
                 "read it?",
                 to_string(view.shape()), to_string(view.strides()), i),
          text(view.flatten()[i]),
          "The row is i / columns and the column is i % columns. Multiply each by its stride."};
}

Question after_one_round() {
  const Array board = pick_numbers({8}, 1, 9);
  return {format("Eight threads fold the board {}. What are its first two numbers after the round "
                 "with a reach of 2?",
                 text(board)),
          text(sum(board.reshape({4, 2}), 0).data()),
          "First each adds the number 4 places on, and then the one 2 places on."};
}

Question dispatches() {
  const int64_t count = pick(2, 9) * (pick(0, 1) == 0 ? 1000 : 100'000);
  int rounds = 0;
  for (int64_t left = count; left > 1; left = gpu::groups_for(left, 256)) ++rounds;
  return {format("How many dispatches of `tree_sum` does it take to add up {} numbers?", count),
          fmt::to_string(rounds), "Each leaves one number for every 256, rounded up."};
}

Question fetches() {
  const int64_t k = 16 * pick(2, 9);
  return {format("In the tiled product with k = {}, how many numbers does one thread fetch from "
                 "the card's memory?",
                 k),
          fmt::to_string(2 * gpu::groups_for(k, 16)),
          "One of a and one of b for every 16 steps along k."};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {idle_threads, where_it_reads, after_one_round, dispatches, fetches});
}
