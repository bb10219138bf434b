// What can be read off a panel, as a list of series. A series is a list of spots, { x, y, text() }.
import { range } from "d3";
import { briefly } from "./numbers.js";

const DAY = 86_400_000;
const SPOTS_ON_A_RULE = 15;

/** The position that looks this share of the way from one to another. */
const alongAxis = (axis, [from, to], share) => (axis.log ? from * (to / from) ** share : from + (to - from) * share);

function valueOn(axis, value) {
  if (axis.dates) return new Date(Math.round(value * DAY)).toISOString().slice(0, 19).replace("T00:00:00", "").replace("T", " ");
  // Beside a range that is far larger, a value is only rounding error.
  const negligible = !axis.log && Math.abs(value) < 1e-12 * (axis.domain[1] - axis.domain[0]);
  return axis.ticks?.find(([position]) => position === value)?.[1] ?? briefly(negligible ? 0 : value);
}

const named = (axis, text) => (axis.label ? `${axis.label}: ${text}` : text);
const reading = (axis, value) => named(axis, valueOn(axis, value));
const textOf = (...lines) => lines.filter(Boolean).join("\n");

function curve(label, { x, y }, panel) {
  return x.map((_, i) => ({ x: x[i], y: y[i], text: () => textOf(label, reading(panel.x, x[i]), reading(panel.y, y[i])) }));
}

/** A cell holds one of 256 levels, so it is read to no more decimals than they can tell apart. */
function shade({ limits: [low, high], clipped: [under, over] }, level) {
  if (level === 0 && under) return `about ${briefly(low)} or less`;
  if (level === 255 && over) return `about ${briefly(high)} or more`;
  const step = (high - low) / 255;
  const unit = 10 ** Math.ceil(Math.log10(step));
  return `about ${briefly(unit * Math.round((low + step * level) / unit))}`;
}

const readers = {
  line: (mark, panel) => mark.paths.map((path) => curve(mark.label, path, panel)),
  points: (mark, panel) => [curve(mark.label, mark, panel)],
  bars: (mark, panel) => {
    const middle = (i) => alongAxis(panel.x, [mark.left[i], mark.right[i]], 0.5);
    return [curve(mark.label, mark, panel).map((spot, i) => (spot.x === null ? spot : { ...spot, x: middle(i) }))];
  },
  band: ({ label, x, low, high }, panel) => {
    const text = (i) => textOf(label, reading(panel.x, x[i]), named(panel.y, [low[i], high[i]].map((end) => valueOn(panel.y, end)).join(" to ")));
    const whole = range(x.length).filter((i) => low[i] !== null && high[i] !== null);
    return [high, low].map((edge) => whole.map((i) => ({ x: x[i], y: edge[i], text: () => text(i) })));
  },
  rule: ({ label, axis, at }, panel) => {
    const other = axis === "x" ? "y" : "x";
    const text = () => textOf(label, reading(panel[axis], at));
    const spot = (i) => ({ [axis]: at, [other]: alongAxis(panel[other], panel[other].domain, (i + 0.5) / SPOTS_ON_A_RULE), text });
    return [range(SPOTS_ON_A_RULE).map(spot)];
  },
  heatmap: (mark, panel) =>
    [...mark.levels].reverse().map((levels, fromTop, rows) =>
      levels.flatMap((level, column) => {
        // The edges are rounded, so a centre is too, or it would miss the tick that names it.
        const centre = (axis, cell, cells) => Number(alongAxis(panel[axis], mark[axis], (cell + 0.5) / cells).toPrecision(7));
        const [x, y] = [centre("x", column, levels.length), centre("y", rows.length - 1 - fromTop, rows.length)];
        const place = () => (panel.axes ? [reading(panel.x, x), reading(panel.y, y)] : []);
        return level < 0 ? [] : { x, y, text: () => textOf(named(mark, shade(mark, level)), ...place()) };
      }),
    ),
};

/** A diagram's positions mean nothing, so only its colours can be read. */
export const readableMarks = (panel) => panel.marks.filter(({ kind }) => readers[kind] && (panel.axes || kind === "heatmap"));

export function seriesOf(panel) {
  const within = ({ domain: [low, high] }, value) => value !== null && low <= value && value <= high;
  // The keyboard starts on the first series, which should be the data and not their background.
  const background = (mark) => Number(mark.kind === "rule" || mark.colour === "guide");
  return readableMarks(panel)
    .sort((one, other) => background(one) - background(other))
    .flatMap((mark) => readers[mark.kind](mark, panel))
    .map((spots) => spots.filter(({ x, y }) => within(panel.x, x) && within(panel.y, y)))
    .filter((spots) => spots.length)
    .map((spots) => (spots[0].x > spots.at(-1).x ? spots.reverse() : spots));
}
