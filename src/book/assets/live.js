// The frame of a figure whose numbers the library computes as the reader plays, and its parts.

// `controls(state, update)` gives the elements that change `state`, and `draw(answer, state, update)`
// those that show the answer to `question(state)`. Without the library, the still picture stays.
function defineLiveFigure(name, title, { state, controls, question = (given) => given, draw }) {
  if (!HAS_LIBRARY) return;
  defineFigure(name, title, () => {
    const view = html("div", { class: "live" });
    let isBusy = false;
    let isStale = false;

    // A slider moves faster than answers come, so only its latest place is asked about.
    async function update(changes = {}) {
      Object.assign(state, changes);
      isStale = true;
      if (isBusy) return;
      for (isBusy = true; isStale; ) {
        isStale = false;
        const asked = structuredClone(state);
        const parts = await ask(name, question(asked)).then(
          (answer) => draw(answer, asked, update),
          (error) => [says(html("b", { class: "wrong" }, error.message))],
        );
        const focused = [...view.querySelectorAll("button")].indexOf(document.activeElement);
        view.replaceChildren(...parts);
        view.querySelectorAll("button")[focused]?.focus();
      }
      isBusy = false;
    }

    update();
    return [html("div", { class: "knobs" }, controls(state, update)), view];
  });
}

const fixed = (number, digits = 2) => numberText(Number(number.toFixed(digits)).toFixed(digits));
const says = (...text) => html("div", { class: "says", "aria-live": "polite" }, ...text);
const strong = (text) => html("b", {}, text);
const beside = (...parts) => html("div", { class: "beside" }, ...parts);

function slider(label, value, [min, max, step], onChange) {
  const shown = html("output", {}, numberText(value));
  const input = (event) => {
    shown.textContent = numberText(event.target.value);
    onChange(Number(event.target.value));
  };
  const attributes = { type: "range", "aria-label": label, min, max, step, value, input };
  return html("label", { class: "slider" }, html("span", {}, label), html("input", attributes), shown);
}

// One button for each name, of which the first starts pressed.
function choice(names, onChange) {
  const buttons = names.map((name, i) => {
    const click = () => {
      buttons.forEach((button, j) => button.setAttribute("aria-pressed", i === j));
      onChange(name);
    };
    return html("button", { class: "choice", "aria-pressed": i === 0, click }, name);
  });
  return html("div", { class: "choices" }, buttons);
}

// Rows of numbers, as boxes. `look(number, row, column)` may give a box's text and attributes.
function matrix(title, rows, look = () => ({}), kind = "") {
  const boxes = rows.flatMap((row, i) =>
    row.map((number, j) => {
      const { text = numberText(number), ...attributes } = look(number, i, j);
      return html(attributes.click ? "button" : "div", { class: "box read", ...attributes }, text);
    }),
  );
  const grid = html("div", { class: `grid ${kind}`, style: `--columns: ${rows[0].length}` }, boxes);
  return html("div", { "data-shows": title }, grid, caption(title));
}

// The style of a box that is as dark as `share` is large: blue above 0, and the accent below.
const shade = (share) =>
  `background: color-mix(in srgb, var(--${share < 0 ? "accent" : "blue"}) ${Math.min(Math.abs(share), 1) * 100}%, var(--paper))`;

function bars(labels, chances) {
  const bar = (chance, i) =>
    html(
      "div",
      {},
      html("span", { class: "chance" }, fixed(chance)),
      html("div", { class: "bar", style: `height: ${chance * 7}rem` }),
      html("span", {}, labels[i]),
    );
  return html("div", { class: "bars" }, chances.map(bar));
}

// Axes over these ranges. `line` and `dot` draw in them, and are clipped at their edges.
function chart(label, [left, right], [bottom, top], { height = 180, xTicks = [], yTicks = [] } = {}) {
  const [width, margin] = [420, yTicks.length ? 30 : 4];
  const limited = (number) => Math.max(-1e4, Math.min(1e4, number)) || 0;
  const x = (value) => limited(((value - left) / (right - left)) * width);
  const y = (value) => limited(((top - value) / (top - bottom)) * height);
  const inside = svg("svg", { width, height });
  const picture = svg(
    "svg",
    { class: "chart", role: "img", "aria-label": label, viewBox: `${-margin} -8 ${width + margin + 16} ${height + 28}` },
    xTicks.map((at) => svg("text", { x: x(at), y: height + 15 }, numberText(at))),
    yTicks.map((at) => svg("text", { class: "y", x: -5, y: y(at) + 4 }, numberText(at))),
    yTicks.map((at) => svg("path", { class: "rule", d: `M0 ${y(at)}H${width}` })),
    inside,
  );
  const line = (points, colour, kind = "curve") => {
    const path = points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ");
    inside.append(svg("polyline", { class: kind, points: path, style: `stroke: var(--${colour})` }));
  };
  const dot = ([a, b], colour, r = 3.5) =>
    inside.append(svg("circle", { cx: x(a), cy: y(b), r, style: `fill: var(--${colour})` }));
  return { picture, line, dot };
}

const legend = (entries) =>
  html("div", { class: "facts" }, entries.map(([text, colour]) => html("span", { style: `color: var(--${colour})` }, text)));
