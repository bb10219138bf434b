// One panel of a chart. Its elements outlive a redraw, and so keep the focus and a drag in progress.
import { frameOf, scaleOf } from "./axes.js";
import { changeDetector, element } from "./dom.js";
import { mountHandles } from "./handles.js";
import { miniature, painters, swatch } from "./marks.js";
import { briefly } from "./numbers.js";
import { mountPointing } from "./pointing.js";
import { svgOf, unstyled } from "./svg.js";

const RAMP = { width: 190, height: 32, marginTop: 2, marginLeft: 14, marginRight: 14, ticks: 3, tickFormat: briefly };

export function mountPanel(settings) {
  const header = element("div", { ariaHidden: "true" });
  const picture = element("div", { ariaHidden: "true" });
  const stage = element("div", { className: "plot" }, picture);
  const pointing = mountPointing(stage);
  const handles = settings && mountHandles(stage, settings);
  let frame, layout;
  const [frameChanged, headerChanged] = [changeDetector(), changeDetector()];

  // The axes have more elements than the marks, which lie in a picture of their own inside them.
  function showFrame(panel, width, height) {
    if (!frameChanged([panel.axes, panel.x, panel.y, width, height])) return;
    const { marks, ...margins } = frameOf(panel, width, height);
    layout = { ...margins, width, height, x: scaleOf(panel.x), y: scaleOf(panel.y) };
    picture.replaceChildren((frame = svgOf({ ...layout, marks })));
  }

  // Each swatch is a plot of its own, and most moves change none of them.
  function showHeader({ title, legend, marks }, heatmap, plot) {
    const samples = legend.map((entry) => miniature(marks[entry]));
    if (!headerChanged([title, samples, heatmap?.label, heatmap?.scheme, heatmap?.limits])) return;
    const entries = samples.map((sample) => element("span", {}, swatch(sample), sample.label));
    if (heatmap) entries.push(element("span", { className: "ramp" }, heatmap.label, unstyled(plot.legend("color", RAMP))));
    header.replaceChildren(element("div", { className: "panel-title" }, title), element("div", { className: "legend" }, ...entries));
  }

  function show(panel, width, height = width > 500 ? 290 : 250) {
    const heatmap = panel.marks.find((mark) => mark.kind === "heatmap");
    showFrame(panel, width, height);
    const plot = svgOf({
      ...layout,
      color: heatmap && { type: "linear", scheme: heatmap.scheme, domain: heatmap.limits },
      marks: panel.marks.map((mark) => painters[mark.kind](mark, panel)),
    });
    frame.querySelector("svg")?.remove();
    frame.append(plot);
    showHeader(panel, heatmap, plot);
    pointing.show(panel, layout);
    handles?.show(panel.handles ?? [], plot);
  }

  return { node: element("div", { className: "panel" }, header, stage), show };
}
