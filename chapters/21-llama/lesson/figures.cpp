#include <gradus/llama.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;
using namespace gradus::svg;

FIGURE(turning) {
  Figure figure;
  const Array q = array({{0.8, 0.6}}), k = array({{1.0, 0.0}});
  const std::vector<std::pair<int, int>> places = {{0, 0}, {1, 0}, {3, 2}};
  for (size_t i = 0; i < places.size(); ++i) {
    const Point centre = {195.0 * i, 0};
    figure.circle(centre, 58, {.stroke = card.ink});
    const auto hand = [&](const Array& x, int position, const char* name, Colour colour) {
      const Tensor turned = rotary(x, turns_at(position, 1, 2));
      const Point direction = {turned.at({0, 0}), -turned.at({0, 1})};
      arrow(figure, centre, centre + direction * 58, {.colour = colour});
      figure.text(centre + direction * 70, name, {.colour = colour, .bold = true});
      return turned;
    };
    const Tensor query = hand(q, places[i].first, "q", blue);
    const Tensor key = hand(k, places[i].second, "k", orange);
    figure.text(centre + Point{0, 96},
                fmt::format("q at {}, k at {}\nscore {:.2f}", places[i].first, places[i].second,
                            matmul(query, key.T()).item()));
  }
  return figure;
}

FIGURE(clocks) {
  Figure figure;
  const Turns turns = turns_at(0, 40, 12, 100);
  const auto value = [&](int pair, int position) { return turns.cos.at({position, pair}); };
  const Grid map =
      heat_map(figure, {0, 0}, 6, 40, value, {.shades = Shades::diverging, .cell = 13});
  figure.text(map.top(16), "positions 0 to 39");
  figure.text(map.cell(0, 0).left(8), "fast", {.anchor = Anchor::end});
  figure.text(map.cell(5, 0).left(8), "slow", {.anchor = Anchor::end});
  return figure;
}

FIGURE(gate) {
  Figure figure;
  const Rect x = box(figure, {0, 0}, "x", {black, 40, 34});
  const Rect gate = box(figure, {110, -40}, "gate", {orange, 70, 34});
  const Rect bend = box(figure, {220, -40}, "silu", {orange, 70, 34});
  const Rect up = box(figure, {165, 40}, "up", {blue, 70, 34});
  const Rect times = box(figure, {330, 0}, "×", {black, 40, 34});
  const Rect down = box(figure, {430, 0}, "down", {blue, 70, 34});
  for (const auto& [from, to] :
       {std::pair{x, gate}, {gate, bend}, {bend, times}, {x, up}, {up, times}, {times, down}}) {
    arrow(figure, from, to);
  }
  figure.text(around(gate, bend).top(16), "whether to speak", {.colour = orange});
  figure.text(up.bottom(16), "what to say", {.colour = blue});
  return figure;
}

FIGURE(groups) {
  Figure figure;
  const std::array colours = {blue, orange, green};
  const auto query = [&](int, int h) { return Cell{fmt::to_string(h), colours[h / 3]}; };
  const Grid queries = grid(figure, {0, 0}, 1, 9, query, {.cell_width = 46});
  figure.text(queries.left(14), "queries", {.anchor = Anchor::end});
  figure.text(queries.left(14) + Point{0, 90}, "keys and\nvalues", {.anchor = Anchor::end});
  for (int g = 0; g < 3; ++g) {
    const Rect shared = box(figure, queries.cell(0, 3 * g + 1).centre() + Point{0, 90},
                            fmt::to_string(g), {colours[g], 46, 36});
    for (int i = 0; i < 3; ++i) {
      arrow(figure, queries.cell(0, 3 * g + i).bottom(4), shared.top(4) + Point{12.0 * (i - 1), 0},
            {.colour = colours[g]});
    }
  }
  return figure;
}

FIGURE(forgetting) {
  Figure figure;
  const auto row = [&](double y, const char* when, int first, int last, int unread_from) {
    figure.text({-12, y}, when, {.anchor = Anchor::end});
    box(figure, {36, y}, "system", {first > 1 ? orange : grey, 68, 30});
    for (int i = first; i <= last; ++i) {
      box(figure, {124 + 100.0 * (i - first), y}, fmt::format("exchange {}", i),
          {i >= unread_from ? orange : grey, 96, 30});
    }
  };
  row(0, "second turn", 1, 2, 2);
  row(44, "third turn", 1, 3, 3);
  row(88, "fourth turn", 4, 4, 4);
  line(figure, {400, -24}, {400, 112}, {.colour = red, .dashed = true});
  figure.text({400, -36}, "the context ends", {.colour = red});
  figure.text({180, 132}, "orange is read; grey is in the cache", {.colour = grey});
  return figure;
}
