import { element } from "../dom.js";
import { beside } from "./choice.js";
import { labelled } from "./labelled.js";
import { playButton } from "./play.js";

export function sliderInput(control, set) {
  const { options, value } = control;
  const input = element("input", { type: "range", min: 0, max: options.length - 1, value: options.indexOf(value) });
  const readout = element("span", { className: "readout", ariaHidden: "true" });
  const announce = () => (readout.textContent = input.ariaValueText = options[input.value]);
  let drawn;
  input.oninput = () => {
    announce();
    drawn = set(options[input.value]);
  };
  announce();
  const play = control.secondsPerStop ? [playButton(input, control, () => drawn)] : [];
  const node = labelled(control, input, readout, ...play);
  node.classList.toggle("playable", play.length > 0);
  return Object.assign(node, { neighbours: () => beside(options, input.valueAsNumber) });
}
