#include <gradus/data_parallel.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;
using namespace gradus::svg;

namespace {

// Passes everything on, and keeps the numbers as they are before each message that it sends.
struct Watching : Ranks {
  explicit Watching(Ranks& ranks) : inner(ranks) {}
  int rank() const override { return inner.rank(); }
  int count() const override { return inner.count(); }
  void send(std::span<const float> x, int to) override { note(), inner.send(x, to); }
  void receive(std::span<float> x, int from) override { note(), inner.receive(x, from); }
  void note() {
    if (calls++ % 2 == 0) history.push_back(numbers);
  }

  Ranks& inner;
  int calls = 0;
  std::vector<float> numbers;
  std::vector<std::vector<float>> history;
};

}  // namespace

FIGURE(ring) {
  std::array<std::vector<std::vector<float>>, 3> histories;
  run_as_threads(3, [&](Ranks& ranks) {
    Watching watched(ranks);
    for (const int x : {1, 2, 3}) watched.numbers.push_back(x * std::pow(10, ranks.rank()));
    ring_all_reduce(watched, watched.numbers);
    watched.history.push_back(watched.numbers);
    histories.at(ranks.rank()) = watched.history;
  });
  Figure figure;
  const std::array titles = {"at the start", "add", "add", "copy", "copy"};
  for (int step = 0; step < 5; ++step) {
    for (int rank = 0; rank < 3; ++rank) {
      const auto& history = histories.at(rank);
      const auto cell = [&](int, int i) {
        const float x = history[step][i];
        const bool is_new = step > 0 && x != history[step - 1][i];
        return Cell{fmt::to_string(static_cast<int>(x)), x == history.back()[i] ? green
                                                         : is_new               ? orange
                                                                                : grey};
      };
      const Grid row = grid(figure, {rank * 156.0, step * 46.0}, 1, 3, cell, {.cell_width = 46});
      if (step == 0) figure.text(row.top(14), fmt::format("rank {}", rank));
      if (rank == 0) figure.text(row.left(12), titles.at(step), {.anchor = Anchor::end});
    }
  }
  return figure;
}

FIGURE(one_step) {
  Figure figure;
  const Rect sum = box(figure, {330, 55}, "all-reduce", {.colour = green, .height = 150});
  for (int rank = 0; rank < 3; ++rank) {
    const double y = 55.0 * rank;
    const Stretch mine = stretch_of(12, rank, 3);
    const Rect shard =
        box(figure, {0, y}, fmt::format("windows {} to {}", mine.start, mine.start + mine.size - 1),
            {.colour = blue, .width = 136});
    const Rect gradient = box(figure, {180, y}, "its gradient", {.colour = orange});
    const Rect step = box(figure, {455, y}, "step");
    arrow(figure, shard, gradient);
    arrow(figure, gradient.right(3), {sum.x - 3, y});
    arrow(figure, Point{sum.x + sum.width + 3, y}, step.left(3));
  }
  return figure;
}

FIGURE(speed_up) {
  const auto curve = [](const char* name, double bytes_a_second) {
    Series series{name, {}, {}};
    for (int n = 1; n <= 32; ++n) {
      series.x.push_back(n);
      series.y.push_back(10 / (10.0 / n + 2.0 * (n - 1) / n * 496e6 / bytes_a_second));
    }
    return series;
  };
  Figure figure;
  line_chart(
      figure, {0, 0},
      {curve("100 gigabits", 12.5e9), curve("10 gigabits", 1.25e9), curve("1 gigabit", 125e6)},
      {.x_label = "ranks", .y_label = "times as fast as one", .width = 480});
  return figure;
}
