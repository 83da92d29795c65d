#include <gradus/tuning.hpp>
#include <lesson/lesson.hpp>

using namespace gradus;
using namespace gradus::svg;

FIGURE(memory) {
  const LlamaConfig smollm2{
      .vocab_size = 49152, .layers = 30, .heads = 9, .key_heads = 3, .width = 576};
  const TrainingMemory bytes = training_memory(smollm2, 4 * 256);
  const auto bar = [](const char* name, double count, Colour colour) {
    return Bar{name, count / 1e6, colour, fmt::format("{:.0f} MB", count / 1e6)};
  };
  Figure figure;
  bar_chart(figure, {0, 0},
            {bar("weights", bytes.weights, blue), bar("gradients", bytes.learning / 3, orange),
             bar("Adam's means", 2 * bytes.learning / 3, orange),
             bar("activations", bytes.activations, green), bar("logits", bytes.logits, green)});
  return figure;
}

FIGURE(adapter) {
  Figure figure;
  const Rect w = figure.rectangle({0, 0, 150, 150}, {grey.ink, grey.tint});
  figure.text(w.centre(), "W\nfrozen");
  figure.text(w.bottom(18), "576 × 576", {.colour = grey});
  figure.text(w.right(35), "+", {.size = 22});
  const Rect b = figure.rectangle({220, 0, 14, 150}, {orange.ink, orange.tint});
  figure.text(b.top(14), "B", {.colour = orange});
  figure.text(b.bottom(18), "576 × 8", {.colour = grey});
  const Rect a = figure.rectangle({250, 0, 150, 14}, {blue.ink, blue.tint});
  figure.text(a.top(14), "A", {.colour = blue});
  figure.text(a.right(12), "8 × 576", {.colour = grey, .anchor = Anchor::start});
  figure.text(figure.rectangle({250, 30, 150, 120}, {.stroke = grey.ink, .dashed = true}).centre(),
              "their product is\nas large as W", {.colour = grey});
  return figure;
}

FIGURE(marked) {
  // A token for each character, with one letter for each role, and brackets for the markers.
  struct Short : CharTokenizer {
    Short() : CharTokenizer("\n<>?AUno") {}
    Tokens encode(std::string_view text) const override {
      if (text == "assistant\n") return CharTokenizer::encode("A\n");
      return CharTokenizer::encode(text == "user\n?" ? "U\n?" : text);
    }
  };
  const auto letters = std::make_shared<Short>();
  const Example example = example_of({{"user", "?"}, {"assistant", "no"}}, {letters, 1, 2});
  const auto cell = [&](int row, int t) {
    const int64_t token = row == 0 ? example.inputs[t] : example.targets[t];
    if (token == unmarked) return Cell{"", grey, true};
    return Cell{token == 0 ? "¶" : letters->token(token), row == 0 ? blue : orange};
  };
  Figure figure;
  const Grid table = grid(figure, {0, 0}, 2, std::ssize(example.inputs), cell,
                          {.row_labels = {"inputs", "targets"}});
  brace(figure, around(table.cell(0, 0), table.cell(0, 5)), Side::top, "the user's turn");
  brace(figure, around(table.cell(0, 6), table.cell(0, 8)), Side::top, "the opening");
  brace(figure, around(table.cell(0, 9), table.cell(0, 11)), Side::top, "the answer");
  return figure;
}

FIGURE(recomputing) {
  Figure figure;
  const auto row = [&](double y, const char* name, int first_kept, int last_kept) {
    const auto cell = [&](int, int i) {
      if (i % 4 == 0) return Cell{"x", blue};
      return i / 4 >= first_kept && i / 4 <= last_kept ? Cell{"", green} : Cell{"", grey, true};
    };
    const Grid cells = grid(figure, {0, y}, 1, 16, cell, {.cell_width = 26, .cell_height = 28});
    figure.text(cells.left(12), name, {.anchor = Anchor::end});
    return cells;
  };
  const Grid top = row(0, "keeping all", 0, 3);
  for (int i = 0; i < 4; ++i)
    brace(figure, around(top.cell(0, 4 * i), top.cell(0, 4 * i + 3)), Side::top,
          fmt::format("block {}", i));
  row(56, "recomputing", 1, 0);
  row(96, "back through 3", 3, 3);
  row(136, "back through 2", 2, 2);
  return figure;
}
