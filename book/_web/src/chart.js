// A chart description drawn at the width of its box.
import { mountBoard } from "./board.js";
import { element } from "./dom.js";
import { mountExtras } from "./extras.js";
import { mountPanel } from "./panel.js";
import { mountTranscript } from "./transcript.js";

const NARROWEST_PANEL = 270;
const WIDE_ENOUGH_FOR_ALL = 900;
const MOST_IN_A_SLIDES_ROW = 3;
const GAP = 16;

/**
 * Takes over from the still in `root`. Returns a function that shows another description.
 * `settings` is the element that holds an explorable's controls.
 */
export function mountChart(root, first, settings) {
  const drawing = element("div", { className: "drawing", role: "group" });
  const board = mountBoard((node) => (settings ?? drawing).before(node));
  const panels = [];
  const note = element("p", { className: "note" });
  const transcript = mountTranscript();
  const extras = mountExtras();
  root.querySelector(".chart").append(drawing, transcript.node, note, extras.node);
  root.classList.add("drawn");
  let width = 0;
  // A slide sets the height of its plots, and may show only some of them.
  let height;
  const chosen = root.dataset.panels && JSON.parse(root.dataset.panels);

  function show(chart) {
    root.description = chart;
    drawing.ariaLabel = chart.alt;
    transcript.show(chart);
    extras.show(chart);
    board.show(chart.board);
    // A board speaks for itself, and Play would never let a screen reader finish a sentence.
    note.ariaLive = chart.board || settings?.querySelector(".under-way") ? "off" : "polite";
    if (note.textContent !== chart.note) note.textContent = chart.note;
    drawPanels(chart);
  }

  // The width is not measured here, where that would lay out the page twice for each move.
  function drawPanels(chart) {
    if (!width) return;
    const shown = chosen ? chosen.flatMap((place) => chart.panels[place] ?? []) : chart.panels;
    const count = shown.length;
    const perRow = width >= WIDE_ENOUGH_FOR_ALL || (height && count <= MOST_IN_A_SLIDES_ROW) ? count : width >= 2 * NARROWEST_PANEL + GAP ? 2 : 1;
    const share = (index) => {
      const inRow = Math.min(perRow, count - index + (index % perRow));
      return Math.floor((width + GAP) / inRow) - GAP;
    };
    for (const spare of panels.splice(count)) spare.node.remove();
    for (const [index, panel] of shown.entries()) {
      if (!panels[index]) drawing.append((panels[index] = mountPanel(settings)).node);
      panels[index].show(panel, share(index), height);
    }
  }

  show(first);
  root.redraw = (wanted = height) => {
    if (drawing.clientWidth === width && wanted === height) return;
    [width, height] = [drawing.clientWidth, wanted];
    drawPanels(root.description);
  };
  root.redraw();
  new ResizeObserver(() => requestAnimationFrame(() => root.redraw())).observe(drawing);
  return show;
}
