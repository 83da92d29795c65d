#include <gradus/ranks.hpp>

namespace gradus {

void ring_all_reduce(Ranks& ranks, std::span<float> numbers) {
  const int count = ranks.count();
  const int me = ranks.rank();
  // One stretch for each rank. Any number from -count up will do, for they go round as the ranks
  // do.
  const auto stretch = [&](int number) {
    const Stretch part = stretch_of(std::ssize(numbers), (number + count) % count, count);
    return numbers.subspan(part.start, part.size);
  };
  // EXERCISE: Two loops of count - 1 calls of pass_round. In the first, add what arrives to your
  // | own stretch of that number. In the second, let it take the place of your own.
  std::vector<float> arrived;
  for (int step = 0; step < count - 1; ++step) {
    const std::span<float> own = stretch(me - step - 1);
    arrived.resize(own.size());
    pass_round(ranks, stretch(me - step), arrived);
    for (size_t i = 0; i < own.size(); ++i) own[i] += arrived[i];
  }
  // Stretch me + 1 is now complete here.
  for (int step = 0; step < count - 1; ++step) {
    pass_round(ranks, stretch(me + 1 - step), stretch(me - step));
  }
  // END EXERCISE
}

}  // namespace gradus
