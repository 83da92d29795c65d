#include <gradus/packed.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;
using namespace gradus::svg;

FIGURE(bytes_a_token) {
  std::vector<Bar> bars;
  for (const Packing packing : {Packing::f32, Packing::f16, Packing::q8_0, Packing::iq4_nl}) {
    const double megabytes = row_bytes(packing, 134'515'008) / 1e6;
    bars.push_back({fmt::format("{:g} bits", row_bytes(packing, 32) / 4.0), megabytes, blue,
                    fmt::format("{:.0f} MB, {:.0f} tokens/s", megabytes, 30'000 / megabytes)});
  }
  Figure figure;
  bar_chart(figure, {0, 0}, bars, {.width = 320});
  return figure;
}

FIGURE(eight_bits) {
  const Weights weights = {0.5, -1.27, 0.031, 0.904, -0.006};
  const Block8 block = pack8(weights);
  const Weights back = unpack8(block);
  const auto cell = [&](int row, int i) {
    if (i == 5) return Cell{"…", grey, true};
    if (row == 1) return Cell{fmt::to_string(int{block.steps[i]}), orange};
    return Cell{fmt::format("{:.3f}", row == 0 ? weights[i] : back[i]), blue};
  };
  Figure figure;
  const Grid table = grid(figure, {0, 0}, 3, 6, cell,
                          {.cell_width = 62, .row_labels = {"weights", "steps", "back"}});
  box(figure, table.right(58), fmt::format("scale\n{:.2f}", from_float16(block.scale)),
      {orange, 70, 46});
  return figure;
}

FIGURE(levels) {
  Figure figure;
  constexpr double half = 230;
  std::string curve;
  for (int i = -50; i <= 50; ++i) {
    curve += (i == -50 ? "M" : "L") +
             coordinates({half * i / 50, -80 * std::exp(-std::pow(2.3 * i / 50, 2) / 2)});
  }
  figure.path(curve, {-half, -80, 2 * half, 80}, {.stroke = grey.ink});
  figure.text({0, -30}, "where the weights are", {.colour = grey});
  const auto ruler = [&](double y, const char* name, const Levels& levels, Colour colour) {
    line(figure, {-half, y}, {half, y});
    for (const double level : levels)
      figure.circle({-half * level / levels[0], y}, 4, {colour.ink, colour.tint});
    figure.text({-half - 14, y}, name, {.colour = colour, .anchor = Anchor::end});
  };
  ruler(20, "even", even_levels, blue);
  ruler(52, "bell", bell_levels, orange);
  return figure;
}

FIGURE(nibbles) {
  Figure figure;
  const auto byte = [](int, int i) {
    if (i == 3) return Cell{"…", grey, true};
    return i == 0 ? Cell{"scale", green} : Cell{fmt::format("byte {}", i == 4 ? 15 : i - 1)};
  };
  const Grid block = grid(figure, {0, 0}, 1, 5, byte, {.cell_width = 90});
  const int bits = 0xA1;
  const auto bit = [](int, int i) {
    return Cell{fmt::to_string((bits >> (7 - i)) & 1), i < 4 ? orange : blue};
  };
  const Grid one = grid(figure, {-25, 76}, 1, 8, bit);
  arrow(figure, block.cell(0, 1).bottom(4), one.top(4));
  brace(figure, around(one.cell(0, 0), one.cell(0, 3)), Side::bottom,
        fmt::format("weight 16: level {}", bits >> 4), orange);
  brace(figure, around(one.cell(0, 4), one.cell(0, 7)), Side::bottom,
        fmt::format("weight 0: level {}", bits & 15), blue);
  return figure;
}

FIGURE(mapping) {
  Figure figure;
  const auto part = [](int, int i) {
    const std::array<Cell, 5> parts = {Cell{"settings", green},
                                       {"tokenizer", green},
                                       {"list", grey},
                                       {"table", blue},
                                       {"query, …", blue}};
    return parts.at(i);
  };
  const Grid file = grid(figure, {0, 0}, 1, 5, part, {.cell_width = 100});
  brace(figure, around(file.cell(0, 0), file.cell(0, 2)), Side::top, "read and checked");
  brace(figure, around(file.cell(0, 3), file.cell(0, 4)), Side::top, "used where it lies", blue);
  for (const int i : {3, 4}) {
    arrow(figure, box(figure, file.cell(0, i).bottom(58), "Packed\nMatrix", {orange, 80, 44}),
          file.cell(0, i), {.colour = orange});
  }
  return figure;
}
