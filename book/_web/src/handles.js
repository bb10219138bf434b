// The rings by which a reader drags a figure's sliders. Python says where each stop of a slider lies.
import { cross, greatest, least, range } from "d3";
import { element } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function mountHandle(stage, settings) {
  const node = element("div", { className: "handle", role: "slider", tabIndex: 0 });
  let handle, plot, held;
  const inputs = () => handle.sliders.map((name) => settings.querySelector(`[data-name="${name}"] [type=range]`));
  const stepsTo = ({ stops }, from) => stops.reduce((steps, stop, i) => steps + Math.abs(stop - from[i]), 0);
  const present = () => inputs().map((input) => input.valueAsNumber);

  /** Every place where the ring can be, in pixels, with the stops of its sliders there. */
  function places() {
    const pixel = ({ apply, domain: [low, high] }, value) => apply(Math.min(Math.max(value, low), high));
    const [x, y] = [plot.scale("x"), plot.scale("y")];
    return cross(...handle.shape.map((count) => range(count))).map((stops, i) => ({ stops, x: pixel(x, handle.x[i]), y: pixel(y, handle.y[i]) }));
  }

  function here() {
    const from = present();
    return least(places(), (place) => stepsTo(place, from));
  }

  function moveTo({ stops }) {
    for (const [i, input] of inputs().entries()) {
      if (input.valueAsNumber === stops[i]) continue;
      input.value = stops[i];
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function place() {
    const sliders = inputs();
    // An edit may have changed the controls and then failed to draw.
    if ((node.hidden = sliders.includes(null))) return;
    const { x, y } = here();
    Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
    // Asking an input for its `labels` would search the whole page.
    node.ariaLabel = `In the chart: ${sliders.map((input) => input.parentNode.querySelector("label").textContent).join(", ")}`;
    node.ariaValueText = sliders.map((input) => input.ariaValueText).join(", ");
    [node.ariaValueNow, node.ariaValueMax] = [sliders[0].value, sliders[0].max];
  }

  // A slide is magnified, so a pixel of the screen need not be one of the plot.
  function pointed({ clientX, clientY }) {
    const box = stage.getBoundingClientRect();
    const scale = plot.getAttribute("width") / box.width;
    return [(clientX - box.left) * scale, (clientY - box.top) * scale];
  }

  node.onpointerdown = (event) => {
    if (event.button) return;
    node.setPointerCapture(event.pointerId);
    // The axes may change during a drag. Against the old ones, a still hand leaves the ring still.
    const [{ x, y }, [fromX, fromY]] = [here(), pointed(event)];
    held = { places: places(), dx: x - fromX, dy: y - fromY };
  };
  node.onpointermove = (event) => {
    if (!held) return;
    const [x, y] = pointed(event);
    moveTo(least(held.places, (place) => Math.hypot(place.x - x - held.dx, place.y - y - held.dy)));
  };
  node.onlostpointercapture = () => (held = null);

  node.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const end = { Home: 0, End: -1 }[event.key];
    if (end !== undefined) moveTo(places().at(end));
    else if (event.key in ARROWS) {
      const [from, [right, down]] = [here(), ARROWS[event.key]];
      const heading = ({ x, y }) => ((x - from.x) * right + (y - from.y) * down) / Math.hypot(x - from.x, y - from.y);
      const neighbours = places().filter((place) => stepsTo(place, from.stops) === 1 && heading(place) > 0.01);
      moveTo(greatest(neighbours, heading) ?? from);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };

  function show(described, drawn) {
    [handle, plot] = [described, drawn];
    place();
  }

  stage.append(node);
  return { node, place, show };
}

export function mountHandles(stage, settings) {
  const handles = [];
  // A ring follows its slider at once, without waiting for Python.
  settings.addEventListener("input", () => handles.forEach((handle) => handle.place()));

  function show(described, plot) {
    for (const spare of handles.splice(described.length)) spare.node.remove();
    for (const [index, handle] of described.entries()) (handles[index] ??= mountHandle(stage, settings)).show(handle, plot);
  }

  return { show };
}
