// The charts of the book's own explorables. These are pure, so a chart can be kept, or made before it is wanted.
import { wait } from "./dom.js";
import { bookEngine } from "./engine.js";
import { load } from "./parts.js";

const MOST_KEPT = 40; // charts, for each figure
// In milliseconds. Python cannot be interrupted, so it works ahead only in a lull, and only on quick figures.
const LULL = 50;
const QUICK = 150;

// Only one figure is in use, so one plan of work serves the whole page.
let plan = null;

/** `name` is the figure's, and the rest is what the build wrote about it. */
export function answersOf(name, { source, controls, chart, frames }) {
  const keyOf = (settings) => JSON.stringify(Object.entries(controls).map(([control, { value }]) => settings[control] ?? value));
  // In order of use, the latest last.
  const kept = new Map();

  function compute(key, settings) {
    // The first answer also pays for the cell's imports.
    const typical = kept.size > 0;
    let start;
    const answer = { reply: bookEngine.ask({ task: "draw", source, settings }, { onStart: () => (start = performance.now()) }) };
    answer.reply.then(({ error }) => {
      answer.slow = typical && performance.now() - start > QUICK;
      if (error) kept.delete(key);
    });
    return answer;
  }

  function replyTo(settings) {
    const key = keyOf(settings);
    const answer = kept.get(key) ?? compute(key, settings);
    kept.delete(key);
    kept.set(key, answer);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
    return answer.reply;
  }

  /** Resolves with Python's reply. */
  function draw(settings) {
    plan = null;
    return replyTo(settings);
  }

  /** Draws each of these settings while Python has nothing else to do, until the reader does something. */
  async function workAhead(likely) {
    const mine = (plan = Symbol());
    for (const settings of likely.filter((each) => !kept.has(keyOf(each)))) {
      do await wait(LULL);
      while (plan === mine && bookEngine.busy);
      if (plan !== mine || !bookEngine.ready || [...kept.values()].some(({ slow }) => slow)) return;
      await replyTo(settings);
    }
  }

  /** Resolves with the chart that the build computed for these settings, if it did. */
  async function fromBuild(settings) {
    const moves = await load(name, frames).catch(() => []);
    return [{ settings: {}, chart }, ...moves].find((frame) => keyOf(frame.settings) === keyOf(settings))?.chart;
  }

  return { draw, workAhead, fromBuild };
}
