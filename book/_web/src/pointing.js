// A panel's values, shown to a mouse, a finger or the arrow keys.
// The tip is a second plot over the first. It is made when someone points, so a redraw pays nothing.
import * as Plot from "@observablehq/plot";
import { minIndex } from "d3";
import { element } from "./dom.js";
import { readableMarks, seriesOf } from "./readings.js";
import { svgOf } from "./svg.js";

const KEYS = "← → move along, ↑ ↓ change series";
const STRIDES = 10; // presses of Page Down from one end of a series to the other

function tipsOver(layout, spots, choose = (options) => options) {
  const place = { x: "x", y: "y", maxRadius: layout.width };
  const text = { title: (_, index) => index, format: (index) => spots[index].text(), lineWidth: 15, lineHeight: 1.15, textPadding: 6 };
  const paper = { fill: "var(--pst-color-background)", stroke: "var(--chart-guide)" };
  return svgOf({
    ...layout,
    marks: [Plot.dot(spots, choose({ ...place, ...paper, r: 4, stroke: "currentColor", strokeWidth: 2 })), Plot.tip(spots, choose({ ...place, ...text, ...paper }))],
  });
}

export function mountPointing(stage) {
  const tips = element("div", { className: "tips", ariaHidden: "true" });
  const spoken = element("div", { className: "spoken", ariaLive: "polite" });
  const node = element("div", { className: "pointing", role: "application", tabIndex: 0 }, tips, spoken);
  node.ariaRoleDescription = "chart";
  node.dataset.keys = KEYS;
  stage.append(node);
  let panel, layout, series, following, shown;
  let [row, column] = [0, 0];

  function hide() {
    shown?.abort();
    tips.replaceChildren();
    shown = following = null;
  }

  function display(plot) {
    hide();
    tips.append(plot);
    const { signal } = (shown = new AbortController());
    addEventListener("keydown", (event) => event.key === "Escape" && hide(), { signal });
    addEventListener("pointerdown", (event) => event.target === node || hide(), { signal });
    return plot;
  }

  function follow({ clientX, clientY }) {
    series ??= seriesOf(panel);
    const nearest = panel.marks.some((mark) => mark.kind === "bars") ? Plot.pointerX : Plot.pointer;
    following ??= display(tipsOver(layout, series.flat(), nearest));
    following.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
  }

  /** Shows the spot to which a key leads, or with no key the present one. Returns whether it did. */
  function step(key) {
    series ??= seriesOf(panel);
    if (!series.length) return false;
    row = Math.min(row, series.length - 1);
    const last = series[row].length - 1;
    const from = series[row][(column = Math.min(column, last))];
    const stride = Math.ceil(last / STRIDES);
    const along = { ArrowLeft: -1, ArrowRight: 1, PageUp: -stride, PageDown: stride, Home: -last, End: last }[key];
    const across = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (across) {
      row = (row + across + series.length) % series.length;
      column = minIndex(series[row], (spot) => Math.abs(spot.x - from.x));
    } else if (key && along === undefined) return false;
    else column = Math.min(Math.max(column + (along ?? 0), 0), last);
    const spot = series[row][column];
    display(tipsOver(layout, [spot]));
    spoken.textContent = spot.text().replaceAll("\n", ", ");
    return true;
  }

  node.onpointerdown = node.onpointermove = follow;
  node.onpointercancel = node.onblur = hide;
  // A finger hides what it points at, so its tip stays when it lifts.
  node.onpointerleave = (event) => event.pointerType === "touch" || hide();
  // A click must not take the arrow keys away from a slider, the page or a deck of slides.
  node.onmousedown = (event) => event.preventDefault();
  node.onfocus = () => step();
  node.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !step(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
  };

  function show(described, laidOut) {
    [panel, layout, series] = [described, laidOut, null];
    hide();
    node.hidden = !readableMarks(panel).length;
    const axes = [panel.y.label, panel.x.label].filter(Boolean).join(" against ");
    node.ariaLabel = [panel.title, axes, "The arrow keys read its values"].filter(Boolean).join(". ");
  }

  return { show };
}
