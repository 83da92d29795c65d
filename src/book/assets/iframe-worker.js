// Search runs in a Worker, which a page opened from a file may not start. There, a hidden frame
// stands in for it.
const RealWorker = window.Worker;
if (location.protocol === "file:") {
  window.Worker = class {
    constructor(address) {
      this.frame = Object.assign(document.createElement("iframe"), { hidden: true });
      document.body.append(this.frame);
      const inside = this.frame.contentWindow;
      inside.postMessage = (data) => this.onmessage?.({ data: structuredClone(data) });
      const script = inside.document.createElement("script");
      script.src = new URL(address, location.href);
      script.onerror = (event) => this.onerror?.(event);
      this.loaded = new Promise((resolve) => (script.onload = resolve));
      inside.document.head.append(script);
    }

    postMessage(data) {
      // A worker gets a copy, and this one writes on what it gets.
      const copy = this.frame.contentWindow.structuredClone(data);
      this.loaded.then(() => this.frame.contentWindow?.onmessage({ data: copy }));
    }

    terminate() {
      this.frame.remove();
    }
  };
}
