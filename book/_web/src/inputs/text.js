import { button, element } from "../dom.js";
import { labelled } from "./labelled.js";

export function textInput(control, set) {
  const properties = { value: control.value, spellcheck: false, autocapitalize: "off", autocomplete: "off" };
  const box = control.rows > 1 ? element("textarea", { ...properties, rows: control.rows }) : element("input", { ...properties, type: "text" });
  box.oninput = () => set(box.value);
  const edit = (label, change, className) =>
    button(label, () => {
      set((box.value = change(box.value)));
      box.scrollLeft = box.scrollWidth;
    }, className);
  const keys = Object.entries(control.keys).map(([label, key]) => edit(label, (text) => text + key, "primary"));
  const { cleared } = control;
  const undo = (text) => (text ? [...text].slice(0, -1).join("") : (cleared.pop() ?? ""));
  const clear = (text) => (text && cleared.push(text), "");
  if (keys.length) keys.push(edit("Undo", undo), edit("Clear", clear));
  const neighbours = () => Object.values(control.keys).map((key) => box.value + key);
  return Object.assign(labelled(control, box, element("div", { className: "buttons" }, ...keys)), { neighbours });
}
