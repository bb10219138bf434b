// Observable Plot's pictures, made fit to be replaced many times a second.
import * as Plot from "@observablehq/plot";

/** Plot puts a style sheet in each picture, whose arrival restyles the whole page. figures.css has its rules. */
export function unstyled(svg) {
  svg.querySelector("style").remove();
  return svg;
}

export const svgOf = (options) => unstyled(Plot.plot(options));
