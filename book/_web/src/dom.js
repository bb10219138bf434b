/** An element with these properties and children. Strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

/** What the build wrote into this element for its script. */
export const dataOf = (root) => JSON.parse(root.querySelector(":scope > script").textContent);

export function whenNear(node, act) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      act();
    },
    { rootMargin: "100% 0px" },
  );
  observer.observe(node);
}

/** Scrolls as little as possible. Where not all of them fit, the last is the one that shows. */
export function bringIntoView(...nodes) {
  for (const node of nodes) node.scrollIntoView({ block: "nearest", behavior: "instant" });
}

/** Hands the reader a file. */
export function save({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  // Safari reads the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Returns a function that says whether its argument differs, as JSON, from the one before. */
export function changeDetector() {
  let last;
  return (value) => last !== (last = JSON.stringify(value));
}

export const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let serial = 0;
export const freshId = () => `book-input-${serial++}`;
