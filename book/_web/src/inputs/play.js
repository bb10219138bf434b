// The button that takes a slider through its stops.
import { button, wait } from "../dom.js";

/** `drawn` gives a promise of whether the slider's latest move has been drawn without an error. */
export function playButton(input, { label, secondsPerStop }, drawn) {
  const node = button("", () => (run ? setRun(null) : play()), "play");
  const last = Number(input.max);
  const halfAStop = (1000 * secondsPerStop) / 2;
  let run = null;
  let moved = false;
  let stepping = false;

  function setRun(current) {
    run = current;
    node.textContent = run ? "Pause" : "Play";
    node.title = `${node.textContent}: ${label}`;
    node.classList.toggle("under-way", Boolean(run));
  }

  function moveTo(stop) {
    stepping = true;
    input.value = stop;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    stepping = false;
  }

  // Until the slider is moved it stands where the author left it, which is seldom the beginning.
  async function play() {
    const mine = Symbol();
    setRun(mine);
    for (let stop = moved && input.valueAsNumber < last ? input.valueAsNumber + 1 : 0; run === mine; stop++) {
      moveTo(stop);
      if (stop === last) return setRun(null);
      const [, fine] = await Promise.all([wait(halfAStop), drawn()]);
      // However slow it was to come, a chart is given time to be seen.
      await wait(halfAStop);
      if (run === mine && !(fine && inView())) setRun(null);
    }
  }

  function inView() {
    const box = node.closest(".explorable")?.getBoundingClientRect();
    return box && box.bottom > 0 && box.top < innerHeight;
  }

  input.addEventListener("input", () => {
    moved = true;
    if (!stepping) setRun(null);
  });
  setRun(null);
  return node;
}
