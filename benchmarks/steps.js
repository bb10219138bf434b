// Times a figure's steps from inside the page, each from the input to the finished layout, in seconds.
let requests = 0;
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (...message) {
  requests++;
  postMessage.apply(this, message);
};

const drawn = (root) =>
  new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${root.id} drew nothing for a minute`)), 60_000);
    new MutationObserver((_, observer) => {
      if (root.ariaBusy !== "false") return;
      observer.disconnect();
      root.getBoundingClientRect();
      resolve(performance.now());
    }).observe(root, { attributeFilter: ["aria-busy"] });
  });

globalThis.steps = {
  async reach(root) {
    const slide = root.closest(".slides > section");
    if (slide) deck.slide(deck.getIndices(slide).h, 0, Infinity);
    else root.scrollIntoView({ behavior: "instant" });
    if (root.ariaBusy !== "false") await drawn(root);
  },

  /** The key that takes this input further from its nearer end, and how often it can. */
  wayOf(input) {
    if (input.tagName === "BUTTON") return ["Enter", Infinity];
    const [at, last] = input.tagName === "SELECT" ? [input.selectedIndex, input.length - 1] : [input.valueAsNumber, Number(input.max)];
    const [back, on] = input.tagName === "SELECT" ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"];
    return 2 * at > last ? [back, at] : [on, last - at];
  },

  /** Makes `steps.press` the promise of the time that the next key will take. */
  awaitKey(root) {
    const pressed = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => resolve(timeStamp), { capture: true, once: true }));
    steps.press = Promise.all([pressed, drawn(root)]).then(([start, end]) => (end - start) / 1000);
  },

  /** Each control in turn goes through all its values, or twelve spread over its range. */
  async jumps(root) {
    const times = [];
    async function time(change) {
      await new Promise(requestAnimationFrame);
      const [start, before] = [performance.now(), requests];
      change();
      const end = root.ariaBusy === "true" && (await drawn(root));
      // A chart that the page had kept would flatter the result.
      if (requests > before) times.push((end - start) / 1000);
    }
    for (const input of root.querySelectorAll(".control :is(select, [type=range])")) {
      const [key, last, event] = input.tagName === "SELECT" ? ["selectedIndex", input.length - 1, "change"] : ["value", input.max, "input"];
      const stops = new Set(Array.from({ length: 12 }, (_, i) => Math.round((i * last) / 11)));
      for (const stop of [...stops, input[key]]) await time(() => ((input[key] = stop), input.dispatchEvent(new Event(event))));
    }
    for (const button of root.querySelectorAll(".control-button button, .control:not(.control-file) .primary")) {
      for (let i = 0; i < 3; i++) await time(() => button.click());
    }
    for (const box of root.querySelectorAll(".control :is(textarea, [type=text])")) {
      await time(() => ((box.value = box.value.slice(0, -1)), box.dispatchEvent(new Event("input"))));
    }
    return times;
  },
};
