// Each kind of mark in a chart description, as Observable Plot marks and as a legend swatch.
import * as Plot from "@observablehq/plot";
import { svgOf } from "./svg.js";

export const colourOf = (mark) => (mark.colour ? `var(--chart-${mark.colour})` : "currentColor");
const dashOf = (mark) => (mark.dash?.length ? mark.dash.join(" ") : undefined);
const stroke = (mark) => ({ stroke: colourOf(mark), strokeDasharray: dashOf(mark) });
const lineStyle = (mark) =>
  mark.faint
    ? { stroke: colourOf(mark), strokeWidth: 1, strokeOpacity: 0.4 }
    : { ...stroke(mark), strokeWidth: 2, strokeLinecap: "butt" };
const bandStyle = (mark) => ({ ...stroke(mark), fill: colourOf(mark), fillOpacity: 0.2, strokeOpacity: 0.6, strokeWidth: 0.8 });
const barStyle = (mark) => ({ fill: colourOf(mark), fillOpacity: mark.opacity, stroke: colourOf(mark) });

export const painters = {
  line: (mark) => mark.paths.map(({ x, y }) => Plot.line(x, { x, y, ...lineStyle(mark), clip: true })),
  band: (mark) => Plot.areaY(mark.x, { x: mark.x, y1: mark.low, y2: mark.high, ...bandStyle(mark), clip: true }),
  rule: (mark) => (mark.axis === "x" ? Plot.ruleX : Plot.ruleY)([mark.at], { ...stroke(mark), strokeWidth: 1.5, clip: true }),
  points: (mark, panel) => {
    // Clipping would cut in half a marker on the edge of the frame.
    const within = (axis, value) => panel[axis].domain[0] <= value && value <= panel[axis].domain[1];
    const filter = (x, i) => within("x", x) && within("y", mark.y[i]);
    return Plot.dot(mark.x, { x: mark.x, y: mark.y, filter, r: mark.radius, symbol: mark.shape, fill: colourOf(mark) });
  },
  bars: (mark, panel) => {
    const base = panel.y.log ? panel.y.domain[0] : 0;
    return Plot.rect(mark.y, { x1: mark.left, x2: mark.right, y1: () => base, y2: mark.y, ...barStyle(mark), clip: true });
  },
  labels: ({ x, y, texts, shift: [right, up], ...mark }) =>
    Plot.text(texts, {
      x,
      y,
      fontSize: `${mark.size}em`,
      dx: 7 * right,
      dy: -7 * up,
      textAnchor: ["end", "middle", "start"][right + 1],
      lineAnchor: ["top", "middle", "bottom"][up + 1],
      fill: colourOf(mark),
    }),
  heatmap: ({ x: [x1, x2], y: [y1, y2], levels, texts, limits: [low, high] }) => {
    const values = new Float64Array(levels.flat()).map((level) => (level < 0 ? NaN : low + ((high - low) * level) / 255));
    // With no x and y, each value is simply one pixel of the image, whatever the axes' scales.
    const grid = { width: levels[0].length, height: levels.length, x1, x2, y1, y2, x: null, y: null, fill: values };
    return [
      Plot.raster(values, { ...grid, imageRendering: "pixelated" }),
      Plot.text(texts, { x: "0", y: "1", text: "2", fill: { value: "3", scale: null }, fontSize: 14, className: texts.every(([, , text]) => [...text].length < 2) ? "letters" : null }),
    ];
  },
};

/** A mark with the same look, whose data are a sample for the legend. */
export function miniature(mark) {
  const sample = {
    line: { paths: [{ x: [0, 1], y: [0.5, 0.5] }] },
    rule: { axis: "y", at: 0.5 },
    band: { x: [0, 1], low: [0.1, 0.1], high: [0.9, 0.9] },
    points: { x: [0.5], y: [0.5], radius: 4 },
    bars: { x: [0.5], left: [0.25], right: [0.75], y: [0.9] },
  }[mark.kind];
  return { ...mark, ...sample };
}

export function swatch(mark) {
  const unit = { domain: [0, 1], axis: null };
  const marks = painters[mark.kind](mark, { x: unit, y: unit });
  return svgOf({ width: 30, height: 12, margin: 0, x: unit, y: unit, marks: [marks] });
}
