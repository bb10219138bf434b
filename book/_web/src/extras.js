// What a chart carries besides its picture: a table of results, and a file to download.
import { button, element, save } from "./dom.js";

function tableOf({ caption, columns, rows }) {
  const head = element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name)));
  const line = ([name, ...cells]) => element("tr", {}, element("th", { scope: "row" }, name), ...cells.map((cell) => element("td", {}, cell)));
  const title = caption ? [element("caption", {}, caption)] : [];
  return element("table", {}, ...title, element("thead", {}, head), element("tbody", {}, ...rows.map(line)));
}

export function mountExtras() {
  let file;
  const results = element("div", { className: "results", role: "group", tabIndex: 0 });
  // The button outlives a redraw, and so keeps the focus.
  const offer = button("", () => save(file), "download");
  function show({ table, download }) {
    file = download;
    results.hidden = !table;
    results.ariaLabel = table?.caption || "Results";
    results.replaceChildren(...(table ? [tableOf(table)] : []));
    if (!download) offer.remove();
    else if (!offer.isConnected) results.after(offer);
    offer.textContent = download?.label ?? "";
  }
  return { node: element("div", { className: "extras" }, results), show };
}
