// A lesson's quiz. Its page holds several draws of the questions, with the library's answers.

// As the tutor judges: brackets, commas and case do not count, and a fraction will do.
function isSameAnswer(given, right) {
  const wordsIn = (text) =>
    text.toLowerCase().replaceAll("−", "-").split(/[\s[\](){},;]+/).filter((word) => !["", "a", "an"].includes(word));
  const numberIn = (word) => word.split("/").map(Number).reduce((a, b) => a / b);
  const [a, b] = [given, right].map(wordsIn);
  return a.length === b.length && a.every((word, i) => word === b[i] || Math.abs(numberIn(word) - numberIn(b[i])) < 1e-3);
}

for (const quiz of document.querySelectorAll(".quiz")) {
  const draws = JSON.parse(quiz.dataset.draws);
  const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
  const list = html("ol");
  let turn = 0;

  function question([asks, right, why], number) {
    const field = html("input", { type: "text", "aria-label": `answer ${number + 1}`, autocapitalize: "off", autocomplete: "off" });
    const verdict = html("div", { class: "verdict", "aria-live": "polite" });
    const explain = (...start) => verdict.replaceChildren(...start, " ", ...withCode(why));
    const submit = (event) => {
      event.preventDefault();
      if (isSameAnswer(field.value, right)) explain(html("b", { class: "right" }, "Right."));
      else verdict.replaceChildren(html("b", { class: "wrong" }, "Not yet."));
    };
    const reveal = () => explain("It is ", html("b", {}, right), ".");
    const buttons = [html("button", { class: "choice" }, "Check"), html("button", { class: "choice", type: "button", click: reveal }, "Show")];
    return html("li", {}, withCode(asks), html("form", { class: "choices", submit }, field, buttons), verdict);
  }

  const deal = () => list.replaceChildren(...draws[turn++ % draws.length].map(question));
  deal();
  quiz.replaceChildren(list, html("button", { class: "choice", click: deal }, "Other numbers"));
}
