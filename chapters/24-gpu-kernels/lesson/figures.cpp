#include <gradus/reductions.hpp>
#include <gradus/shaders.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;
using namespace gradus::svg;

FIGURE(groups) {
  constexpr int count = 10, size = 4;
  const int64_t groups = gpu::groups_for(count, size);
  const auto cell = [](int row, int i) {
    if (row == 2) return i < count ? Cell{"+", green} : Cell{"", grey, true};
    return Cell{fmt::to_string(row == 0 ? i % size : i), i / size % 2 == 0 ? blue : orange};
  };
  Figure figure;
  const Grid table =
      grid(figure, {0, 0}, 3, groups * size, cell, {.row_labels = {"local", "global", "element"}});
  for (int group = 0; group < groups; ++group) {
    brace(figure, around(table.cell(0, size * group), table.cell(0, size * group + size - 1)),
          Side::top, fmt::format("group {}", group));
  }
  brace(figure, around(table.cell(2, count), table.cell(2, 11)), Side::bottom, "spare", red);
  return figure;
}

FIGURE(tree) {
  Array board = array({3, 1, 4, 1, 5, 9, 2, 6});
  Figure figure;
  Grid above;
  for (int round = 0, live = 8; live > 0; ++round, live /= 2) {
    if (round > 0) board = board.narrow(0, 0, live) + board.narrow(0, live, live);
    const auto cell = [&](int, int i) {
      if (i >= live) return Cell{"", grey, true};
      return Cell{fmt::to_string(board.at({i})), 2 * i < live ? blue : orange};
    };
    const Grid row = grid(figure, {0, 78.0 * round}, 1, 8, cell, {.cell_width = 48});
    for (int i = 0; round > 0 && i < live; ++i) {
      arrow(figure, above.cell(0, i).bottom(2), row.cell(0, i).top(2), {.colour = blue});
      arrow(figure, above.cell(0, i + live).bottom(2), row.cell(0, i).at(0.8, -0.05),
            {.colour = orange});
    }
    if (round > 0) {
      figure.text(row.right(14), fmt::format("a reach of {}", live), {.anchor = Anchor::start});
    }
    above = row;
  }
  return figure;
}

FIGURE(barrier) {
  Figure figure;
  const auto timeline = [&](double y, const char* title, const std::vector<std::string>& rows) {
    const auto cell = [&](int row, int t) {
      const char event = rows[row][t];
      if (event == 'w') return Cell{"write", blue};
      if (event == '-') return Cell{"wait", grey};
      return event == ' ' ? Cell{"", grey, true} : Cell{"read", event == 'r' ? green : red};
    };
    const Grid table = grid(figure, {0, y}, 2, 5, cell,
                            {.cell_width = 70, .row_labels = {"thread 0", "thread 255"}});
    figure.text(table.top(14), title);
  };
  timeline(0, "without a barrier", {"w!   ", "   wr"});
  timeline(120, "with one", {"w---r", "   wr"});
  return figure;
}

FIGURE(tiles) {
  Figure figure;
  const auto matrix = [&](Point corner, int rows, int columns, FunctionRef<Cell(int, int)> cell) {
    return grid(figure, corner, rows, columns, cell, {.cell_width = 42, .cell_height = 42});
  };
  const auto tile = [](bool is_wanted, int step, Colour colour) {
    return is_wanted ? Cell{fmt::to_string(step + 1), colour} : Cell{"", grey, true};
  };
  const Grid a = matrix({0, 150}, 3, 3, [&](int y, int x) { return tile(y == 1, x, blue); });
  const Grid b = matrix({150, 0}, 3, 4, [&](int y, int x) { return tile(x == 2, y, orange); });
  const Grid result = matrix({150, 150}, 3, 4, [](int y, int x) {
    return y == 1 && x == 2 ? Cell{"+=", green} : Cell{"", grey, true};
  });
  figure.text(a.left(16), "a");
  figure.text(b.right(16), "b");
  figure.text(result.right(12), "one group's\n16 × 16 sums",
              {.colour = green, .anchor = Anchor::start});
  return figure;
}
