// Pencil questions on threads.
#include <demo/quiz.hpp>
#include <gradus/threads.hpp>
#include <gradus/training.hpp>

using namespace gradus;
using namespace gradus::quiz;
using fmt::format;

namespace {

// The size of each chunk that parallel_for makes.
std::vector<int64_t> chunk_sizes(int64_t count, int64_t grain) {
  std::vector<int64_t> sizes((count + grain - 1) / grain);
  parallel_for(count, grain,
               [&](int64_t begin, int64_t end) { sizes[begin / grain] = end - begin; });
  return sizes;
}

Question chunks() {
  const int64_t grain = 100 * pick(2, 5), count = grain * pick(3, 8) + 10 * pick(1, 9);
  set_num_threads(pick(2, 3));
  const std::vector<int64_t> sizes = chunk_sizes(count, grain);
  return {format("With {} threads, how many times does `parallel_for({}, {}, body)` call `body`?",
                 num_threads(), count, grain),
          fmt::to_string(sizes.size()),
          format("There are {} full chunks and one of {}. The threads make no difference.",
                 sizes.size() - 1, sizes.back())};
}

Question finishing_time() {
  const int64_t grain = 10 * pick(2, 4), count = grain * pick(3, 6) + 5 * pick(1, 3);
  std::array<int64_t, 2> busy{};
  for (const int64_t size : chunk_sizes(count, grain)) busy[busy[0] <= busy[1] ? 0 : 1] += size;
  return {format("Two threads share {} items in chunks of {}. An item takes 1 microsecond, and "
                 "nothing else takes any time. After how many microseconds is the job done?",
                 count, grain),
          fmt::to_string(std::max(busy[0], busy[1])),
          format("Whichever is free takes the next chunk. One does {} items, and the other {}.",
                 busy[0], busy[1])};
}

Question which_error() {
  const int64_t first = pick(1, 9), second = first + 10 * pick(1, 4);
  std::string caught;
  try {
    parallel_for(60, 10, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        if (i == first || i == second) throw ValueError("{}", i);
      }
    });
  } catch (const ValueError& error) {
    caught = error.what();
  }
  return {format("In `parallel_for(60, 10, body)`, item {0} throws, and a moment later item {1} "
                 "throws on another thread. Which item's exception does the caller get?",
                 second, first),
          caught, "The earliest chunk's is kept, since that is what one thread would have met."};
}

Question rounded_sum() {
  const int64_t a = pick(1, 3), b = pick(1, 3), grain = pick(2, 3);
  const Tensor x = array({1e8, 1.0 * a, -1e8, 1.0 * b}, float32);
  Tensor total = zeros({}, float32);
  for (int64_t begin = 0; begin < 4; begin += grain) {
    Tensor own = zeros({}, float32);
    for (int64_t i = begin; i < std::min<int64_t>(begin + grain, 4); ++i) own = own + x[i];
    total = total + own;
  }
  return {format("Floats near 1e8 are 8 apart. What is the sum of 1e8, {}, -1e8 and {}, if chunks "
                 "of {} numbers are each added up from the left, in floats, and then their totals?",
                 a, b, grain),
          text(total.data()), "A number below 4 is rounded away when it is added to 1e8 or -1e8."};
}

Question speed_up() {
  const int64_t serial = 10 * pick(1, 4), cores = 2 * pick(1, 4), shared = 10 * cores * pick(1, 3);
  const Array parts = array({serial, shared}, float64) / array({int64_t{1}, cores}, float64);
  return {format("On one core a step takes {} ms, of which {} ms cannot be shared. At best, how "
                 "many ms does it take on {} cores?",
                 serial + shared, serial, cores),
          text(Tensor(parts).sum().data()),
          format("Only the other {} ms are divided by {}.", shared, cores)};
}

}  // namespace

int main(int argc, char** argv) {
  return run(argc, argv, {chunks, finishing_time, which_error, rounded_sum, speed_up});
}
