#include <gradus/pieces.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;
using namespace gradus::svg;

FIGURE(newest) {
  Figure figure;
  const Rect host = box(figure, {0, 0}, "host", {.colour = blue, .width = 80});
  const Rect both = box(figure, {230, 0}, "both", {.colour = green, .width = 80});
  const Rect on_card = box(figure, {460, 0}, "card", {.colour = orange, .width = 80});
  arrow(figure, host, both, {.label = "upload", .colour = red, .bend = 26});
  arrow(figure, both, host, {.label = "the host writes", .bend = 26});
  arrow(figure, both, on_card, {.label = "a shader writes", .bend = -26});
  arrow(figure, on_card, both, {.label = "download", .colour = red, .bend = -26});
  return figure;
}

FIGURE(queue) {
  Figure figure;
  const auto timeline = [&](double y, const char* title, const std::vector<std::string>& rows) {
    const auto cell = [&](int row, int t) {
      const char event = rows[row][t];
      if (event == ' ') return Cell{"", grey, true};
      return Cell{std::string(1, event), row == 0 ? blue : orange};
    };
    const Grid table = grid(figure, {0, y}, 2, 8, cell,
                            {.cell_width = 50, .row_labels = {"host writes", "card runs"}});
    figure.text(table.top(14), title);
  };
  timeline(0, "waiting for each batch", {"1 2 3 4 ", " 1 2 3 4"});
  timeline(120, "going on", {"1234    ", " 1234   "});
  return figure;
}

FIGURE(links) {
  const std::vector<int64_t> indices = {7, 2, 7, 5, 2, 7};
  const std::vector<int32_t> links = gpu::link_equal_indices(indices);
  const auto colour = [&](int i) {
    return indices[i] == 7 ? blue : indices[i] == 2 ? orange : green;
  };
  const auto cell = [&](int row, int i) {
    if (row == 0) return Cell{fmt::to_string(indices[i]), colour(i)};
    return links[3 * i + 2] != 0 ? Cell{"adds", colour(i)} : Cell{"", grey, true};
  };
  Figure figure;
  const Grid table =
      grid(figure, {0, 0}, 2, 6, cell, {.cell_width = 64, .row_labels = {"index", "its thread"}});
  for (int i = 0; i < 6; ++i) {
    const int next = links[3 * i + 1];
    if (next < 0) continue;
    arrow(figure, table.cell(0, i).at(0.6, -0.1), table.cell(0, next).at(0.4, -0.1),
          {.colour = colour(i), .bend = 30});
  }
  return figure;
}
