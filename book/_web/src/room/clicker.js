// A clicker is a keyboard with two keys. They turn the slide, whichever control was last touched.
const PAGES = ["PageUp", "PageDown"];
const ARROWS = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];

/** Whether an arrow has anywhere to take the caret. */
function movesCaret({ selectionStart, selectionEnd, value }, { key, repeat, shiftKey }) {
  const edge = key === "ArrowLeft" || key === "ArrowUp" ? 0 : value.length;
  return repeat || shiftKey || selectionStart !== edge || selectionEnd !== edge;
}

export function obeyClicker(deck) {
  // Someone who reached a control with Tab has no mouse, and needs the arrows to work it.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);
  deck.on("slidechanged", () => document.activeElement.closest(".explorable") && document.activeElement.blur());

  function onKey(event) {
    const { target, key } = event;
    tabbed ||= key === "Tab";
    if (!target.closest?.(".explorable") || event.altKey || event.ctrlKey || event.metaKey) return;
    const writing = target.matches("textarea, [type=text]");
    const free = !tabbed && !(writing && (!ARROWS.includes(key) || movesCaret(target, event)));
    if (!free && !PAGES.includes(key)) return;
    target.blur();
    if (!PAGES.includes(key) && !ARROWS.includes(key)) return;
    event.preventDefault();
    event.stopPropagation();
    deck.triggerKey(event.keyCode);
  }
  addEventListener("keydown", onKey, true);
  // reveal.js leaves an input its keys, but would take those of a menu, and Space from a button.
  deck.configure({ keyboardCondition: ({ key }) => !document.activeElement.matches(key === " " ? ".explorable *" : "select") });
}
