// The front page: chapter 7's network, trained while the visitor watches.
if (HAS_LIBRARY) {
  defineFigure("names", "This is the library itself, running in your browser", () => {
    const [STEPS, STRIDE] = [3000, 50];
    const list = html("textarea", { "aria-label": "your names", rows: 5, placeholder: "One name on each line: towns, cheeses, dinosaurs…" });
    const button = html("button", { class: "choice go", click: () => (run ? stop("Stopped.") : train()) }, "Train");
    const status = says("It knows no names yet. Press Train.");
    const curve = html("div");
    const names = html("div", { class: "invented", "aria-label": "invented names" });
    let run = null;

    function plot(losses) {
      const values = losses.map(([, loss]) => loss);
      const low = Math.floor(2 * Math.min(2, ...values)) / 2;
      const high = Math.ceil(2 * Math.max(3.5, ...values)) / 2;
      const { picture, line, dot } = chart("The loss on held-out names", [0, STEPS], [low - 0.05, high], {
        height: 130,
        xTicks: [0, 1000, 2000, 3000],
        yTicks: [low, (low + high) / 2, high],
      });
      line(losses, "accent");
      if (losses.length > 0) dot(losses.at(-1), "accent");
      curve.replaceChildren(picture, caption("The loss on names that it is not shown, by step"));
    }

    function stop(...why) {
      run = null;
      button.textContent = "Train";
      status.append(" ", ...why);
    }

    // The library has no Unicode tables here, so the browser brings each name to one spelling.
    function cleaned(text) {
      if (text.length > 1e6) throw new Error("This page takes a list of up to a million characters.");
      return text.toLowerCase().normalize("NFC").replace(/\p{Cf}/gu, "").replace(/\p{Zs}+/gu, " ").replace(/[‘’]/g, "'").trim();
    }

    async function train() {
      const thisRun = (run = {});
      button.textContent = "Stop";
      status.replaceChildren("Starting…");
      try {
        const facts = await ask("start names", { list: cleaned(list.value) });
        const losses = [];
        for (let step = 0; step <= STEPS; step += STRIDE) {
          const rate = 0.8 * (1 - (step - STRIDE) / STEPS);
          const found = await ask("train names", { steps: step > 0 ? STRIDE : 0, rate });
          if (run !== thisRun) return;
          losses.push([step, found.loss]);
          plot(losses);
          if (step % 250 === 0) names.replaceChildren(...found.names.map((name) => html("span", {}, name)));
          status.replaceChildren(`Step ${step} on ${facts.names} names: loss `, strong(fixed(found.loss)), ".");
        }
        const lowest = Math.min(...losses.map(([, loss]) => loss));
        stop(losses.at(-1)[1] > lowest + 0.2 ? "The loss rose as it learned the list by heart: give it more names." : "None of these is in the list.");
      } catch (error) {
        if (run !== thisRun) return;
        status.replaceChildren();
        stop(html("b", { class: "wrong" }, error.message));
      }
    }

    plot([]);
    const own = html("details", {}, html("summary", {}, "Use a list of your own"), list);
    return [curve, names, html("div", { class: "run" }, button, status), own];
  });
}
