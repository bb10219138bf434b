// A queue of requests to one Python worker, which can be stopped and starts again on demand.
import { load } from "./parts.js";

// A megabyte of code in the worker's own URL would take four times as long to read.
const WAIT_FOR_CODE = `onmessage = ({ data }) => {
  new Function(data.worker)();
  serve(data).catch((error) => postMessage({ crash: String(error) }));
};`;

class Engine {
  ready = false;
  #queue = [];
  #worker = null;

  get busy() {
    return this.#queue.length > 0;
  }

  async start() {
    if (this.#worker) return;
    // A page opened from disk may start a module worker only from a data: URL.
    const worker = (this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(WAIT_FOR_CODE)}`, { type: "module" }));
    const hear = (message) => worker === this.#worker && this.#receive(message);
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => hear({ crash: message });
    try {
      worker.postMessage(await load("engine"));
      worker.postMessage(await load("library"));
    } catch (error) {
      worker.onerror(error);
    }
  }

  /** Resolves with Python's reply, or with `{error}`. Aborting the signal stops the request. */
  ask(request, { signal, onStart, onNews } = {}) {
    return new Promise((resolve) => {
      const job = { request, resolve, onStart, onNews };
      signal?.addEventListener("abort", () => this.#abandon(job, "Stopped."));
      this.#queue.push(job);
      if (this.#queue.length === 1) this.#advance();
    });
  }

  #advance() {
    if (!this.#queue.length) return;
    if (!this.ready) return this.start();
    this.#worker.postMessage(JSON.stringify(this.#queue[0].request));
    this.#queue[0].onStart?.();
  }

  #receive({ ready, news, reply, crash }) {
    if (news) return this.#queue[0].onNews(JSON.parse(news));
    if (ready) {
      this.ready = true;
    } else if (reply) {
      const answer = JSON.parse(reply);
      this.#queue.shift().resolve(answer);
      // The code may have changed Python itself, which the next request must not inherit.
      if (answer.spent) this.#replaceWorker();
    } else if (this.ready) {
      return this.#abandon(this.#queue[0], `Python crashed (${crash}).`);
    } else {
      this.#discardWorker();
      for (const job of this.#queue.splice(0)) job.resolve({ error: `Python could not start: ${crash}.` });
    }
    this.#advance();
  }

  #abandon(job, error) {
    const position = this.#queue.indexOf(job);
    if (position < 0) return;
    this.#queue.splice(position, 1);
    job.resolve({ error });
    if (position === 0 && this.ready) this.#replaceWorker();
  }

  #replaceWorker() {
    this.#discardWorker();
    this.start();
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = null;
    this.ready = false;
  }
}

export const bookEngine = new Engine();
const readerEngines = [];

/** A reader's code never waits in line, so that an endless loop cannot hold up anything else. */
export function readerEngine() {
  const idle = readerEngines.filter((engine) => !engine.busy);
  if (!idle.length) readerEngines.push((idle[0] = new Engine()));
  return idle.find((engine) => engine.ready) ?? idle[0];
}

export const RUNNING = "Running your code…";
export const STARTING = "Starting Python in this page…";
