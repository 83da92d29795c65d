// The library, as WebAssembly, on a thread of its own. Only a page that asks it something loads it.

// A page that is opened from a file may neither fetch nor start a worker from a file. So the
// library comes as a script that holds its text, and the worker is made from that.
const ASSETS = new URL(".", document.currentScript.src);
const waitingForAnswers = [];
let startedWorker = null;

function serveQuestions() {
  onmessage = ({ data }) => postMessage(Module.ccall("answer", "string", ["string", "string"], data));
}

async function startWorker() {
  await new Promise((load, error) =>
    document.head.append(html("script", { load, error, src: new URL("library.js", ASSETS) })),
  );
  const program = new Blob([LIBRARY, `;(${serveQuestions})()`], { type: "text/javascript" });
  const worker = new RealWorker(URL.createObjectURL(program));
  worker.onmessage = ({ data }) => waitingForAnswers.shift()(JSON.parse(data));
  worker.onerror = () => {
    startedWorker = null;
    const error = "This browser cannot run the library.";
    for (const hear of waitingForAnswers.splice(0)) hear({ error });
  };
  return worker;
}

// The answer to one of the questions in src/book/live. The library's errors are thrown.
async function ask(name, given) {
  const worker = await (startedWorker ??= startWorker());
  const { answer, error } = await new Promise((hear) => {
    waitingForAnswers.push(hear);
    worker.postMessage([name, JSON.stringify(given)]);
  });
  if (error) throw new Error(error);
  return answer;
}
