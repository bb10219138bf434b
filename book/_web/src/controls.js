// Native inputs for the controls that Python describes.
import { buttonInput } from "./inputs/button.js";
import { choiceInput } from "./inputs/choice.js";
import { fileInput } from "./inputs/file.js";
import { keypadInput } from "./inputs/keypad.js";
import { sliderInput } from "./inputs/slider.js";
import { textInput } from "./inputs/text.js";

// Each takes a control's description and a function to call with a new value, and returns an element.
// The element may have a method `neighbours`, which lists the values that its next move can give.
const builders = {
  button: buttonInput,
  choice: choiceInput,
  file: fileInput,
  keypad: keypadInput,
  slider: sliderInput,
  spreadsheet: fileInput,
  text: textInput,
};

/** Whether what a reader did to one control still applies to another. A new starting value wins. */
const carriesOver = (old, value, control) =>
  old.kind === control.kind && (!control.options || (old.value === control.value && control.options.includes(value)));

/**
 * The controls of one figure. What the reader has set outlives a change of the figure's code.
 * `onUse` gets the name of a control that the reader has moved, or is about to.
 */
export function mountControls(panel, { onChange, onUse }) {
  const moves = new Map();
  const cleared = {};
  let controls = {};

  const settings = () =>
    Object.fromEntries(
      [...moves]
        .filter(([name, { control, value }]) => controls[name] && carriesOver(control, value, controls[name]))
        .map(([name, { value }]) => [name, value]),
    );

  function show(described) {
    if (JSON.stringify(described) === JSON.stringify(controls)) return;
    controls = described;
    build();
  }

  function build() {
    const kept = settings();
    const nodes = Object.entries(controls).map(([name, control]) => {
      const node = builders[control.kind]({ ...control, value: kept[name] ?? control.value, cleared: (cleared[name] ??= []) }, (value) => {
        moves.set(name, { control, value });
        const drawn = onChange();
        onUse(name);
        return drawn;
      });
      for (const approach of ["focusin", "pointerenter"]) node.addEventListener(approach, () => onUse(name));
      node.dataset.name = name;
      return node;
    });
    panel.replaceChildren(...nodes);
  }

  /** The settings that are one move of this control away. */
  function neighbours(name) {
    const values = [...panel.children].find((node) => node.dataset.name === name)?.neighbours?.() ?? [];
    return values.map((value) => ({ ...settings(), [name]: value }));
  }

  /** Hands each input the further questions that Python has about its value. */
  function ask(questions = {}) {
    for (const node of panel.children) node.ask?.(questions[node.dataset.name]);
  }

  /** Takes over the settings of another copy of the figure. */
  function adopt(given) {
    moves.clear();
    for (const [name, value] of Object.entries(given)) moves.set(name, { control: controls[name], value });
    build();
  }

  return { show, settings, neighbours, ask, adopt };
}
