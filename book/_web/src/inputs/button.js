import { button, element } from "../dom.js";

export function buttonInput(control, set) {
  let presses = control.value;
  const neighbours = () => [presses + 1];
  return element("div", { className: "control control-button", neighbours }, button(control.label, () => set(++presses)));
}
