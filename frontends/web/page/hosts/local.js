// The controller of the static site. One worker keeps it and another thinks, so that neither the page nor
// an undo waits for a search.

/** @import { Connect, ControllerReport, Order, ThinkerReport } from "../types.js" */

// Without it the site still plays, but not offline. Browsers withhold it from plain HTTP.
navigator.serviceWorker?.register("service-worker.js").catch(console.warn);

/** @param {WebAssembly.Module} module */
function hire(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  tell(worker, { module, seed: crypto.getRandomValues(new Uint32Array(1))[0] });
  return worker;
}

/** @param {Worker} worker @param {Order} order */
function tell(worker, order) {
  worker.postMessage(order);
}

/** Runs the job that the controller wants, and no other. */
class Thinker {
  /** @type {number | undefined} */
  #job;
  #isBusy = false;
  #module;
  #worker;
  #report;

  /** @param {WebAssembly.Module} module @param {(news: string) => void} report */
  constructor(module, report) {
    this.#module = module;
    this.#worker = hire(module);
    this.#report = report;
  }

  /** @param {ControllerReport} report */
  follow({ job, pace }) {
    const { id } = JSON.parse(job ?? "{}");
    if (id === this.#job) return;
    this.#job = id;
    if (this.#isBusy) {
      // A worker that is searching hears no messages.
      this.#worker.terminate();
      this.#worker = hire(this.#module);
    }
    this.#isBusy = job !== undefined;
    if (job === undefined) return;

    const due = performance.now() + pace;
    this.#worker.onmessage = (/** @type {MessageEvent<ThinkerReport>} */ { data }) => {
      this.#isBusy = !data.isLast;
      setTimeout(() => this.#report(data.news), data.isLast ? due - performance.now() : 0);
    };
    this.#worker.onerror = () =>
      this.#report(JSON.stringify({ do: "forfeit", job: id, reason: "its search failed" }));
    tell(this.#worker, { think: job });
  }

  dismiss() {
    this.#worker.terminate();
  }
}

/** @type {Connect} */
export async function connect(hear, lose) {
  const response = await fetch(new URL("qipan_bg.wasm", import.meta.url));
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const controller = hire(module);
  const thinker = new Thinker(module, (news) => tell(controller, { hear: news }));
  controller.onmessage = (/** @type {MessageEvent<ControllerReport>} */ { data }) => {
    thinker.follow(data);
    hear(data.reply);
  };
  controller.onerror = () => {
    controller.onerror = null;
    controller.terminate();
    thinker.dismiss();
    lose();
  };
  return (request) => tell(controller, { ask: request });
}
