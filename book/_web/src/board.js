// The board of a game. Its height never changes, so the keys under it stay under the thumb.
import { changeDetector, element } from "./dom.js";
import { colourOf } from "./marks.js";

const unseen = (text) => element("span", { className: "spoken" }, text);

function rowOf({ name, cells, right, ...look }) {
  const cell = (text, i) => element("td", { className: right[i] ? "guessed" : "" }, element("span", {}, text), right[i] ? unseen(" right") : "");
  const row = element("tr", {}, element("th", { scope: "row" }, name), ...cells.map(cell));
  row.style.setProperty("--ink", colourOf(look));
  return row;
}

const barOf = () => element("li", {}, element("span", { className: "theory" }), element("span", { className: "bar" }), element("span", { className: "share" }));

function build() {
  const score = element("p", { className: "score" });
  const news = element("p", { className: "news" });
  const call = element("div", { className: "call", ariaLive: "polite", ariaAtomic: "true" }, score, news);
  const moves = element("tbody");
  const remarks = element("div", { className: "remarks" });
  const title = element("p", { className: "board-title" });
  const bars = element("ul", { className: "weights" });
  const table = element("table", { ariaLabel: "The latest moves and guesses, and the next" }, moves);
  const node = element("div", { className: "board" }, element("div", {}, call, table, remarks), element("div", { className: "theories" }, title, bars));

  const callChanged = changeDetector();
  function show(board) {
    // To write the same words again would announce them again.
    if (callChanged([board.score, board.news])) {
      score.replaceChildren(...board.score.map(([name, points]) => element("span", {}, `${name} `, element("b", {}, points), " ")));
      news.textContent = board.news;
    }
    moves.replaceChildren(...board.rows.map(rowOf));
    remarks.replaceChildren(...board.remarks.map((remark) => element("p", {}, remark)));
    title.textContent = board.title;
    // The bars are kept, so that they slide to their new heights.
    while (bars.children.length > board.weights.length) bars.lastChild.remove();
    for (const [index, [name, weight]] of board.weights.entries()) {
      const [theory, bar, share] = (bars.children[index] ?? bars.appendChild(barOf())).children;
      theory.textContent = name;
      bar.style.setProperty("--weight", weight);
      share.textContent = weight.toLocaleString("en", { style: "percent" });
    }
  }
  return { node, show };
}

/** `attach` puts the board in the page, when a chart first has one. */
export function mountBoard(attach) {
  let built;
  function show(board) {
    if (!board) return void (built = built?.node.remove());
    if (!built) attach((built = build()).node);
    built.show(board);
  }
  return { show };
}
