// Brings a built page to life.
import { onErrand, runErrand } from "./apart.js";
import { mountChart } from "./chart.js";
import { mountContents } from "./contents.js";
import { dataOf } from "./dom.js";
import { addressDownloads } from "./downloads.js";
import { closeDrawersOnLinks } from "./drawers.js";
import { mountExercises } from "./exercise.js";
import { mountExplorable } from "./explorable.js";
import { mountFolds } from "./folds.js";
import { mountLookup } from "./lookup/index.js";
import { mountRunnables } from "./runnables.js";
import { offerWorkFromElsewhere } from "./saved.js";
import { keepScrollersMarked } from "./scrollers.js";
import { supported } from "./support.js";
import { mountTransfer } from "./transfer.js";

// The main fonts are inside the style sheet, but are decoded late. Until then, show nothing that would jump.
const FONTS = ['1em "Source Serif 4 Variable"', 'italic 1em "Source Serif 4 Variable"', '1em "Source Sans 3 Variable"', "1em KaTeX_Main", "italic 1em KaTeX_Math"];
document.body.style.opacity = 0;
Promise.allSettled(FONTS.map((font) => document.fonts.load(font))).then(() =>
  requestAnimationFrame(() => requestAnimationFrame(() => (document.body.style.opacity = ""))),
);

if (onErrand) {
  runErrand();
} else if (supported) {
  document.documentElement.classList.add("alive");
  for (const root of document.querySelectorAll(".explorable")) mountExplorable(root);
  for (const root of document.querySelectorAll(".static-chart")) mountChart(root, dataOf(root).chart);
  mountRunnables(document.querySelectorAll("article .runnable"));
  mountExercises(document.querySelectorAll(".checker"));
  offerWorkFromElsewhere((offer) => document.querySelector(".handouts")?.after(offer));
  const updateContents = mountContents();
  for (const root of document.querySelectorAll(".transfer")) mountTransfer(root, updateContents);
}
addressDownloads();
closeDrawersOnLinks();
mountFolds();
mountLookup();
keepScrollersMarked();
