import { element } from "../dom.js";
import { labelled } from "./labelled.js";

export const beside = (options, place) => [place + 1, place - 1].flatMap((other) => options[other] ?? []);

export function choiceInput(control, set) {
  const entries = control.options.map((option) => element("option", { selected: option === control.value }, option));
  const menu = element("select", { onchange: () => set(control.options[menu.selectedIndex]) }, ...entries);
  return Object.assign(labelled(control, menu), { neighbours: () => beside(control.options, menu.selectedIndex) });
}
