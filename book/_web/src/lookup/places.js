// What the build wrote about the places of each page.
import { load, site } from "../parts.js";

/** A part that is made from the book's text, and so changes whenever pages do. */
export const loadText = (name) => load(name, Date.parse(document.lastModified));

const pageAt = (url) => decodeURIComponent(url.pathname.slice(site.pathname.length)).replace(/\.html$/, "");

/** Whether this address names a place inside one of the book's own pages. */
export const isPlace = (url) => Boolean(url.hash) && url.href.startsWith(site.href) && !pageAt(url).startsWith("source/");

/** Each has its `html`, its `url`, and the title of its `page`. */
export async function placesOn(url) {
  const { title, places } = await loadText(`previews/${pageAt(url)}`);
  return places.map((place) => ({ ...place, page: title, url: new URL(`#${place.anchors.at(-1)}`, url) }));
}

export async function placeAt(url) {
  const anchor = decodeURIComponent(url.hash.slice(1));
  const place = (await placesOn(url)).find(({ anchors }) => anchors.includes(anchor));
  return place && { ...place, url };
}

/** Makes a copy of part of the page at `url` fit to stand elsewhere. */
export function transplanted(copy, url) {
  for (const mark of copy.querySelectorAll(".headerlink")) mark.remove();
  for (const node of [copy, ...copy.querySelectorAll("[id]")]) node.removeAttribute("id");
  for (const link of copy.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), url);
  return copy;
}
