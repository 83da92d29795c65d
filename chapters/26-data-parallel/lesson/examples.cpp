#include <gradus/data_parallel.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;

EXAMPLE(summing) {
  run_as_threads(3, [](Ranks& ranks) {
    std::vector<float> numbers = {1, static_cast<float>(ranks.rank())};
    ranks.all_reduce(numbers);
    if (ranks.rank() == 2) fmt::print("{}\n", numbers);
  });
}

EXAMPLE(all_send_first) {
  run_as_threads(3, [](Ranks& ranks) {
    std::vector<float> out(1'000'000), in(1'000'000);
    ranks.send(out, (ranks.rank() + 1) % 3);
    ranks.receive(in, (ranks.rank() + 2) % 3);
  });
}

EXAMPLE(traffic) {
  for (const int count : {2, 4, 20}) {
    const auto sent = run_as_threads(count, [](Ranks& ranks) {
      std::vector<float> numbers(1000);
      ring_all_reduce(ranks, numbers);
    });
    fmt::print("{:2} ranks: each sends {} floats\n", count, sent[0]);
  }
}
