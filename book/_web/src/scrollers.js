// What scrolls sideways on a narrow screen must be reachable by keyboard.
const SCROLLERS = ".formula, .highlight pre, .pst-scrollable-table-container";

function mark(nodes) {
  for (const node of nodes) {
    if (node.scrollWidth > node.clientWidth + 1) node.tabIndex = 0;
    else node.removeAttribute("tabindex");
  }
}

export const markScrollersIn = (root) => mark(root.querySelectorAll(SCROLLERS));

/** The theme marks code and tables too, but not when a fold opens or a late font widens them. */
export function keepScrollersMarked() {
  const resizing = new ResizeObserver((entries) => mark(entries.map(({ target }) => target)));
  for (const node of document.querySelectorAll(SCROLLERS)) resizing.observe(node);
  document.fonts.addEventListener("loadingdone", () => markScrollersIn(document));
}
