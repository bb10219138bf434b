// The one panel in which a place of the book is shown without going there.
import { button, element } from "../dom.js";
import { load } from "../parts.js";
import { markScrollersIn } from "../scrollers.js";
import { transplanted } from "./places.js";

const ID = "book-preview";

/** The open preview: its `subject`, which is a link or a range of text, and its `panel`. */
export let shown = null;
let requests = 0;

export function closePreview() {
  requests++;
  if (!shown) return;
  const { subject, panel, release } = shown;
  // While `shown` stands, the focus comes back without opening the preview again.
  if (panel.contains(document.activeElement)) subject.focus?.({ preventScroll: true });
  shown = null;
  release();
  subject.removeAttribute?.("aria-describedby");
  panel.remove();
}

function panelFor({ html, name, page, url }) {
  const body = transplanted(element("div", { className: "preview-body", innerHTML: html, tabIndex: 0 }), url);
  const go = element("a", { href: url }, name ? `Go to ${name}` : "Go there");
  const keys = element("span", { className: "preview-keys" }, "↓ to enter");
  const close = Object.assign(button("×", closePreview), { ariaLabel: "Close the preview", title: "Close (Esc)" });
  const foot = element("div", { className: "preview-foot" }, go, element("span", { className: "preview-page" }, page), keys, close);
  const panel = element("div", { id: ID, className: "preview" }, body, foot);
  panel.setAttribute("role", "tooltip");
  panel.addEventListener("click", ({ target }) => target.closest("a") && setTimeout(closePreview));
  // The panel is last in the page, but a reader who tabs out of it expects to be at its link.
  panel.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.target !== (event.shiftKey ? body : close)) return;
    event.preventDefault();
    closePreview();
  });
  return panel;
}

/** Shows the place that is promised, unless the reader has moved on. False if there is none. */
export async function openPreview(subject, promised) {
  const request = ++requests;
  const [place, keepBeside] = await Promise.all([promised, load("anchoring")]).catch(() => []);
  if (!place) return false;
  if (request !== requests) return true;
  closePreview();
  const panel = panelFor(place);
  document.querySelector("article.bd-article").append(panel);
  markScrollersIn(panel);
  subject.setAttribute?.("aria-describedby", ID);
  shown = { subject, panel, release: keepBeside(subject, panel) };
  return true;
}

export function closePreviewOnLeaving() {
  addEventListener("keydown", ({ key }) => key === "Escape" && closePreview());
  addEventListener("pointerdown", ({ target }) => shown?.panel.contains(target) || shown?.subject.contains?.(target) || closePreview());
}
