// The live figures of Parts I and II. src/book/live/gradients.cpp answers them.

defineLiveFigure("unbroadcasting", "Choose a shape for b, then press a gradient to raise it", {
  state: { shape: [3], upstream: [1, 2, 0, 3, 3, 1] },
  controls: (_, update) => [
    choice(["[3]", "[2, 1]", "[]", "[2, 3]"], (name) => update({ shape: JSON.parse(name) })),
  ],
  draw({ b, y, grad }, { upstream }, update) {
    // Each number of b has a colour, which follows it there and back.
    const colours = ["blue", "green", "purple", "yellow", "red", "faint"];
    const tinted = (from) => (_, i, j) => ({ style: `--tint: var(--${colours[from[i][j] / 10 - 1]})` });
    const raise = (number, i, j) => ({
      ...tinted(y)(number, i, j),
      click: () => update({ upstream: upstream.with(3 * i + j, (number + 1) % 10) }),
    });
    const terms = upstream.filter((_, i) => y.flat()[i] === 10);
    return [
      beside(matrix("b", b, tinted(b)), "→", matrix("b, broadcast", y, tinted(y))),
      beside(matrix("b's gradient", grad, tinted(b)), "←", matrix("the result's gradient", [upstream.slice(0, 3), upstream.slice(3)], raise)),
      says("The 10 collects from every place that it went to: ", strong(`${terms.join(" + ")} = ${grad[0][0]}`)),
    ];
  },
});

defineLiveFigure("softmax", "Move the scores. Then move them all at once, or divide them by a temperature", {
  state: { scores: [1, 2, 3], shift: 100, temperature: 1 },
  controls: (state, update) => [
    ...["first", "second", "third"].map((name, i) =>
      slider(name, state.scores[i], [-5, 5, 0.5], (score) => update({ scores: state.scores.with(i, score) })),
    ),
    slider("added to all", state.shift, [-1000, 1000, 100], (shift) => update({ shift })),
    slider("temperature", state.temperature, [0.1, 5, 0.1], (temperature) => update({ temperature })),
  ],
  draw: ({ scores, chances }) => [
    bars(scores.map(numberText), chances),
    says("Only the gaps between the scores count. The shares add up to ", strong(fixed(chances.reduce((a, b) => a + b)))),
  ],
});

defineLiveFigure("lookup", "Choose the three rows to pick, and see where their gradients go", {
  state: { indices: [2, 0, 2] },
  controls: (state, update) =>
    ["first", "second", "third"].map((name, i) =>
      slider(`${name} index`, state.indices[i], [0, 2, 1], (row) => update({ indices: state.indices.with(i, row) })),
    ),
  draw({ table, picked, upstream, grad }, { indices }) {
    const tinted = (rows) => (_, i) => ({ style: `--tint: var(--${["blue", "green", "purple"][rows[i]]})` });
    return [
      beside(matrix("the table", table, tinted([0, 1, 2])), "→", matrix("picked", picked, tinted(indices))),
      beside(matrix("the table's gradient", grad, tinted([0, 1, 2])), "←", matrix("their gradient", upstream, tinted(indices))),
    ];
  },
});

defineLiveFigure("derivatives", "Choose a function, and how many times to call grad on it", {
  state: { function: "tanh(x)", order: 3 },
  controls: (state, update) => [
    choice(["tanh(x)", "sigmoid(x)", "gelu(x)", "relu(x)", "exp(-x * x)"], (name) => update({ function: name })),
    slider("times", state.order, [0, 4, 1], (order) => update({ order })),
  ],
  draw({ x, curves }) {
    const colours = ["ink", "blue", "accent", "green", "purple"];
    const top = Math.ceil(Math.max(...curves.flat().map(Math.abs)) - 1e-9);
    const { picture, line } = chart("The function and its derivatives", [-3, 3], [-top * 1.03, top * 1.03], {
      xTicks: [-3, -2, -1, 0, 1, 2, 3],
      yTicks: [-top, 0, top],
    });
    curves.forEach((curve, order) => line(x.map((at, i) => [at, curve[i]]), colours[order]));
    const atZero = (curve, order) => [`f${"′".repeat(order)}(0) = ${fixed(curve[60])}`, colours[order]];
    return [picture, legend(curves.map(atZero))];
  },
});

defineLiveFigure("race", "Race three optimisers down the valley. What happens from a rate of 0.02?", {
  state: { steps: 40, rate: 0.019, momentum: 0.75, adam: 0.3 },
  controls: (state, update) => [
    slider("steps", state.steps, [1, 100, 1], (steps) => update({ steps })),
    slider("rate", state.rate, [0.001, 0.036, 0.001], (rate) => update({ rate })),
    slider("momentum", state.momentum, [0, 0.99, 0.01], (momentum) => update({ momentum })),
    slider("Adam's rate", state.adam, [0.05, 1.5, 0.05], (adam) => update({ adam })),
  ],
  draw(walks) {
    const colours = ["blue", "accent", "green"];
    const { picture, line, dot } = chart("Three walks, seen from above", [-3.5, 10.5], [-1.5, 1.5], { height: 190 });
    const round = Array.from({ length: 73 }, (_, i) => (i * Math.PI) / 36);
    for (const size of [1, 3, 6, 10, 14]) {
      line(round.map((angle) => [size * Math.cos(angle), (size / 10) * Math.sin(angle)]), "rule", "rule");
    }
    walks.forEach(({ places }, i) => line(places, colours[i], "walk"));
    walks.forEach(({ places }, i) => dot(places.at(-1), colours[i], 5));
    dot([0, 0], "ink", 2.5);
    const score = (name, i) => [`${name}: loss ${numberText(walks[i].loss.toPrecision(3))}`, colours[i]];
    return [picture, legend(["plain", "momentum", "Adam"].map(score))];
  },
});
