// The live figures of Parts IV and V. src/book/live/models.cpp answers them.

const rowsOf = (list, width) => Array.from({ length: list.length / width }, (_, i) => list.slice(i * width, (i + 1) * width));

const FILTERS = {
  "upright edges": [-1, 0, 1, -1, 0, 1, -1, 0, 1],
  "level edges": [-1, -1, -1, 0, 0, 0, 1, 1, 1],
  blur: [1, 1, 1, 1, 1, 1, 1, 1, 1],
  spots: [0, -1, 0, -1, 4, -1, 0, -1, 0],
};

defineLiveFigure("filters", "Press the pixels to draw, and the filter's weights to change them", {
  state: {
    filter: FILTERS["upright edges"],
    picture: rowsOf([...Array(100).keys()], 10).flatMap((row, i) =>
      row.map((_, j) => Number(i >= 2 && i < 8 && j >= 2 && j < (i < 5 ? 5 : 8))),
    ),
  },
  controls: (_, update) => [choice(Object.keys(FILTERS), (name) => update({ filter: FILTERS[name] }))],
  draw(result, { picture, filter }, update) {
    const pixel = (ink, i, j) => ({
      text: "",
      style: shade(ink),
      "aria-label": `pixel ${i}, ${j}`,
      "aria-pressed": ink === 1,
      click: () => update({ picture: picture.with(10 * i + j, 1 - ink) }),
    });
    const weight = (now, i, j) => ({ click: () => update({ filter: filter.with(3 * i + j, now >= 2 ? -2 : now + 1) }) });
    const largest = Math.max(1, ...result.flat().map(Math.abs));
    return [
      beside(
        matrix("the picture", rowsOf(picture, 10), pixel, "pixels"),
        matrix("the filter", rowsOf(filter, 3), weight),
        matrix("the result", result, (number) => ({ style: shade((0.55 * number) / largest) }), "pixels"),
      ),
    ];
  },
});

defineLiveFigure("merges", "Type a text of your own, and let the merges form", {
  state: { text: "the cat that sat on the hat saw that the rat ate the other hat", count: 3 },
  controls(state, update) {
    const input = (event) => update({ text: event.target.value });
    return [
      html("textarea", { "aria-label": "text", rows: 3, maxlength: 2000, input }, state.text),
      slider("merges", state.count, [0, 100, 1], (count) => update({ count })),
    ];
  },
  question({ text, count }) {
    const words = text.match(/'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+/gu) ?? [];
    return { words: words.map((word) => [...new TextEncoder().encode(word)]), count };
  },
  draw({ merges, tokens }, { count }) {
    const bytesOf = (id) => (id < 256 ? [id] : merges[id - 256].pair.flatMap(bytesOf));
    const spell = (id) => new TextDecoder().decode(Uint8Array.from(bytesOf(id))).replaceAll(" ", "␣").replaceAll("\n", "↵");
    const token = (id) => html("span", { class: id < 256 ? "" : id === 255 + merges.length ? "now" : "read" }, spell(id));
    const last = merges.at(-1);
    return [
      html("div", { class: "tokens" }, tokens.map(token)),
      says(
        strong(`${tokens.flatMap(bytesOf).length} bytes in ${tokens.length} tokens.`),
        last ? ` Merge ${merges.length} joined ${last.pair.map(spell).join(" and ")}, a pair seen ${last.count} times.` : "",
        merges.length < count ? " No pair is left that occurs twice." : "",
      ),
    ];
  },
});

defineLiveFigure("attention", "Type a word, and choose what each letter's query asks for", {
  state: { text: "banana", looksFor: "the same letter", sharpness: 3, causal: true },
  controls(state, update) {
    const input = (event) => update({ text: event.target.value || " " });
    return [
      html("label", {}, "word", html("input", { type: "text", maxlength: 10, value: state.text, input })),
      choice(["the same letter", "the place before", "what followed this letter"], (looksFor) => update({ looksFor })),
      choice(["future hidden", "future seen"], (name) => update({ causal: name === "future hidden" })),
      slider("a match scores", state.sharpness, [0, 8, 0.5], (sharpness) => update({ sharpness })),
    ];
  },
  // A query and a key are one-hot rows, so they match if they stand for the same number.
  question({ text, looksFor, ...rest }) {
    const letters = [...text].map((letter, _, all) => all.indexOf(letter));
    const places = [...letters.keys()];
    const shifted = (list) => [15, ...list.slice(0, -1)];
    const [asks, offers] = {
      "the same letter": [letters, letters],
      "the place before": [shifted(places), places],
      "what followed this letter": [letters, shifted(letters)],
    }[looksFor];
    return { asks, offers, ...rest };
  },
  draw(weights, { text }) {
    const letters = [...text];
    const rows = [["", ...letters], ...weights.map((row, i) => [letters[i], ...row])];
    const look = (cell) =>
      typeof cell === "string"
        ? { class: "name", text: cell }
        : { text: cell === 0 ? "" : fixed(cell).replace("0.", ".").replace("1.00", "1"), style: shade(0.55 * cell) };
    return [matrix("Each row is a query, and shares 1 among the keys", rows, look, "weights")];
  },
});

defineLiveFigure("sampling", "Steer the choice of the next token", {
  state: { temperature: 1, k: 10, p: 1 },
  controls: (state, update) => [
    slider("temperature", state.temperature, [0, 3, 0.1], (temperature) => update({ temperature })),
    slider("top-k", state.k, [1, 10, 1], (k) => update({ k })),
    slider("top-p", state.p, [0.05, 1, 0.05], (p) => update({ p })),
  ],
  draw: (chances) => [
    bars([...chances.keys()], chances),
    says(strong(`${chances.filter((chance) => chance > 0).length} of the 10`), " tokens can be drawn."),
  ],
});

defineLiveFigure("turning", "Move the query and the key apart, and then along together", {
  state: { query: 1, key: 0, along: 0 },
  controls: (state, update) => [
    slider("query at", state.query, [0, 10, 1], (query) => update({ query })),
    slider("key at", state.key, [0, 10, 1], (key) => update({ key })),
    slider("both, further on", state.along, [0, 50, 1], (along) => update({ along })),
  ],
  question: ({ query, key, along }) => ({ query: query + along, key: key + along }),
  draw({ query, key, score }, state) {
    const { picture, line, dot } = chart("The query and the key as arrows", [-2.8, 2.8], [-1.1, 1.1], { height: 165 });
    line(Array.from({ length: 73 }, (_, i) => [Math.cos((i * Math.PI) / 36), Math.sin((i * Math.PI) / 36)]), "rule", "rule");
    for (const [tip, colour] of [[query, "accent"], [key, "blue"]]) {
      line([[0, 0], tip], colour);
      dot(tip, colour, 5);
    }
    return [
      picture,
      legend([[`query at ${state.query + state.along}`, "accent"], [`key at ${state.key + state.along}`, "blue"]]),
      says(`At a distance of ${numberText(state.query - state.key)}, the score is `, strong(fixed(score))),
    ];
  },
});

defineLiveFigure("rounding", "Round a block of 32 weights. Then make its last weight large", {
  state: { kind: "4 bits, even", last: 0.3, seed: 1 },
  controls: (state, update) => [
    choice(["4 bits, even", "4 bits, bell", "8 bits"], (kind) => update({ kind })),
    slider("last weight", state.last, [0, 3, 0.1], (last) => update({ last })),
    slider("another block", state.seed, [1, 20, 1], (seed) => update({ seed })),
  ],
  draw({ weights, rounded, levels }) {
    const [low, high] = [Math.min(...weights, ...rounded) - 0.08, Math.max(...weights, ...rounded) + 0.08];
    const { picture, line, dot } = chart("Weights, and what they become", [-1, 32], [low, high], { height: 220, yTicks: [0] });
    for (const level of levels) line([[-1, level], [32, level]], "rule", "rule");
    weights.forEach((weight, i) => {
      line([[i, weight], [i, rounded[i]]], "accent");
      dot([i, rounded[i]], "accent");
      dot([i, weight], "blue", 2.5);
    });
    const squares = weights.reduce((sum, weight, i) => sum + (weight - rounded[i]) ** 2, 0);
    return [
      picture,
      legend([["a weight", "blue"], ["what it becomes", "accent"]]),
      says("The root of the mean squared error is ", strong(fixed(Math.sqrt(squares / 32), 4))),
    ];
  },
});
