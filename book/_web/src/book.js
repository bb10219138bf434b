// Brings a built page to life.
import { onErrand, runErrand } from "./apart.js";
import { mountChart } from "./chart.js";
import { mountContents } from "./contents.js";
import { dataOf } from "./dom.js";
import { addressDownloads } from "./downloads.js";
import { closeDrawersOnLinks } from "./drawers.js";
import { bookEngine } from "./engine.js";
import { mountExercises } from "./exercise.js";
import { mountExplorable } from "./explorable.js";
import { mountFolds } from "./folds.js";
import { mountLookup } from "./lookup/index.js";
import { openPage } from "./opening.js";
import { mountRunnables } from "./runnables.js";
import { offerWorkFromElsewhere } from "./saved.js";
import { keepScrollersMarked } from "./scrollers.js";
import { supported } from "./support.js";
import { mountTransfer } from "./transfer.js";

// Asked for first, the engine arrives while the page is laid out.
if (supported && !onErrand && document.querySelector("article .explorable")) bookEngine.start();
openPage();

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
