#include <gradus/ranks.hpp>

namespace gradus {

void pass_round(Ranks& ranks, std::span<const float> out, std::span<float> in) {
  // EXERCISE: One send and one receive, in an order that cannot leave everyone waiting.
  const int next = (ranks.rank() + 1) % ranks.count();
  const int previous = (ranks.rank() + ranks.count() - 1) % ranks.count();
  const bool sends_first = ranks.rank() % 2 == 0;
  if (sends_first) ranks.send(out, next);
  ranks.receive(in, previous);
  if (!sends_first) ranks.send(out, next);
  // END EXERCISE
}

}  // namespace gradus
