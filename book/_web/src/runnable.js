// One cell that a reader can run and edit.
import { mountCellOutput } from "./cell-output.js";
import { mountProgress } from "./cell-progress.js";
import { bringIntoView, button, element, whenNear } from "./dom.js";
import { readerEngine, STARTING } from "./engine.js";
import { workOn } from "./saved.js";
import { openEditor } from "./saving-editor.js";

export class Runnable {
  #above;
  #output;
  #fold;
  #listing;
  #editor;
  #running;
  /** The code, from the top of the page down to here, that gave the output on show. */
  #ranWith;
  #result;
  /** The code with which a failure above kept this cell from running. */
  #blockedWith;
  #progress = mountProgress();
  #bench = element("div", { className: "cell-editor", hidden: true });
  #status = element("span", { className: "cell-status", role: "status" });
  #stale = element("p", { className: "stale-note" });
  #edited = element("span", { className: "edited-note" });
  #traceback = element("pre", { className: "traceback", tabIndex: 0, hidden: true });
  #runButton = button("Run", () => this.run());
  #editButton = button("Edit", () => this.#toggleEditor());
  #resetButton = button("Reset", () => this.#reset());
  #stopButton = button("Stop", () => this.#running.abort());
  #bar = element("div", { className: "cell-bar" });

  /** `above` holds the notebook's earlier cells, each with its `code` and its `original`. */
  constructor(root, original, above) {
    Object.assign(this, { root, original, work: workOn(root.id) });
    this.#above = above;
    this.#output = mountCellOutput(root);
    this.#fold = root.querySelector(":scope > details");
    this.#listing = root.querySelector(":scope > .cell_input") ?? this.#fold.querySelector(".highlight").parentElement;
    this.#ranWith = this.#cells.map((cell) => cell.original);
    const buttons = element("span", { className: "cell-buttons" }, this.#stopButton, this.#resetButton, this.#editButton, this.#runButton);
    this.#bar.append(buttons, element("span", { className: "cell-news" }, this.#edited, this.#status, this.#progress.node));
    this.#listing.after(this.#bench);
    (this.#fold ?? this.#bench).after(this.#bar, this.#traceback);
    if (this.#fold) root.prepend(this.#stale);
    else this.#traceback.after(this.#stale);
    this.#fold?.addEventListener("toggle", () => this.refresh());
    // A reader who comes this close may well run it, so their Python gets a head start.
    const prepare = () => this.#running || readerEngine().start();
    root.addEventListener("focusin", prepare);
    for (const node of [this.#listing, buttons]) node.addEventListener("pointerenter", prepare);
  }

  get code() {
    return this.work.answer ?? this.original;
  }

  get #cells() {
    return [...this.#above, this];
  }

  get #isEditing() {
    return !this.#bench.hidden && this.#fold?.open !== false;
  }

  #differsFrom(sources) {
    return this.#cells.some((cell, place) => cell.code !== sources[place]);
  }

  get #isStale() {
    return this.#differsFrom(this.#ranWith);
  }

  /** Brings the marks and the buttons into line with the code, here and above. */
  refresh() {
    if (this.#blockedWith && this.#differsFrom(this.#blockedWith)) return this.#report(this.#result);
    const edited = this.code !== this.original;
    const stale = !this.#running && this.#isStale && (!this.#output.isEmpty() || !this.#traceback.hidden);
    const changed = this.code === this.#ranWith.at(-1) ? "a cell above has" : "the code has";
    // The book's listing must never pass for the code that will run.
    if (edited && !this.root.matches(".edited")) whenNear(this.root, () => this.code === this.original || this.#showEditor());
    this.root.classList.toggle("edited", edited);
    this.root.classList.toggle("stale", stale);
    this.#stale.textContent = stale ? `Out of date: ${changed} changed.` : "";
    this.#edited.textContent = !edited ? "" : this.work.failure ? "Edited" : "Edited · saved";
    if (this.#isStale && this.root.dataset.state === "live") this.#status.textContent = "";
    this.#editButton.textContent = this.#isEditing ? "Close" : "Edit";
    const hadFocus = document.activeElement;
    this.#resetButton.hidden = !edited;
    this.#editButton.hidden = edited && this.#isEditing;
    this.#stopButton.hidden = !this.#running;
    // A button that vanishes under the keyboard would send it back to the top of the page.
    if (hadFocus.hidden && this.#bar.contains(hadFocus)) this.#runButton.focus({ preventScroll: true });
  }

  async #showEditor() {
    const { work, original } = this;
    this.#editor ??= openEditor(this.root, { work, original, label: "Python for this cell", onRun: () => this.run() });
    const editor = await this.#editor;
    if (!editor) return (this.#editor = undefined);
    if (!this.#bench.firstChild) this.#bench.append(...editor.nodes);
    this.#swapListing(true);
    return editor;
  }

  #swapListing(editing) {
    this.#listing.hidden = editing;
    this.#bench.hidden = !editing;
    this.refresh();
  }

  async #toggleEditor() {
    if (this.#isEditing) return this.#swapListing(false);
    if (this.#fold) this.#fold.open = true;
    (await this.#showEditor())?.focus();
  }

  #reset() {
    this.#abandonRun();
    this.work.save({ answer: undefined });
    this.#show(undefined, this.#cells.map((cell) => cell.original));
  }

  #abandonRun() {
    this.#running?.abort();
    this.#running = undefined;
    this.#progress.stop();
  }

  /** With no result, the cell is as the book left it. */
  #show(result, sources) {
    this.#ranWith = sources;
    this.#result = result;
    this.#output.show(result);
    this.#report(result);
  }

  #report(result, blockedWith) {
    this.#blockedWith = blockedWith;
    this.#traceback.textContent = result?.traceback ?? "";
    this.#traceback.hidden = !result?.traceback;
    this.root.dataset.state = !result ? "still" : result.error ? "error" : "live";
    this.#status.replaceChildren(...(result ? [result.error ?? this.#success()].flat() : []));
    this.refresh();
  }

  #success() {
    return /^\s*assert\b/m.test(this.#ranWith.at(-1)) ? "Ran, and no assertion failed." : "Ran.";
  }

  /** A run of a cell below has run this one too. */
  overhear(result, sources) {
    if (!this.#running && (this.#isStale || result.error)) this.#show(result, sources);
  }

  async run() {
    this.#abandonRun();
    const mine = (this.#running = new AbortController());
    const [cells, engine] = [this.#cells, readerEngine()];
    const sources = cells.map((cell) => cell.code);
    const edited = [...cells.keys()].filter((place) => sources[place] !== cells[place].original);
    let output = "";
    this.root.dataset.state = "running";
    this.#traceback.hidden = true;
    this.#blockedWith = undefined;
    this.#status.textContent = engine.ready ? "Running…" : STARTING;
    this.refresh();
    this.#progress.start(() => output && this.#output.show({ output }));
    const reply = await engine.ask(
      { task: "run", sources, edited },
      {
        signal: mine.signal,
        onStart: () => (this.#status.textContent = "Running…"),
        onNews: (news) => {
          this.#progress.hear(news);
          output += news.printed ?? "";
          if (news.result) cells[news.place].overhear?.(news.result, sources.slice(0, news.place + 1));
        },
      },
    );
    if (this.#running !== mine) return;
    this.#running = undefined;
    this.#progress.stop();
    if ("blocked_by" in reply) return this.#report({ error: blockedBy(cells[reply.blocked_by]) }, sources);
    const watched = this.root.contains(document.activeElement) && isOnScreen(this.root);
    this.#show({ output, ...reply }, sources);
    if (watched) bringIntoView(this.#output.node, reply.traceback ? this.#traceback : this.#bar);
  }
}

function isOnScreen(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function blockedBy(cell) {
  if (!cell.root) return "Not run: the code of a figure or an exercise above fails with your edits.";
  return ["Not run, as ", element("a", { href: `#${cell.root.id}` }, "a cell above"), " failed. Mend or reset that one first."];
}
