// While a proof is read, a bar stays at the top of the screen and unfolds what is being proved.
import { element } from "../dom.js";
import { markScrollersIn } from "../scrollers.js";
import { transplanted } from "./places.js";

function statementsOf(proof) {
  return [...proof.classList].filter((name) => name.startsWith("of-")).map((name) => document.getElementById(name.slice("of-".length)));
}

export function pinStatements(article) {
  for (const proof of article.querySelectorAll(".argument")) {
    const statements = statementsOf(proof);
    const names = statements.map((statement) => statement.querySelector(".caption-number").textContent.trim());
    const summary = element("summary", {}, `Statement of ${new Intl.ListFormat("en-GB").format(names)}`);
    const body = element("div", { className: "preview-body", tabIndex: 0 });
    const bar = element("details", { className: "to-prove" }, summary, body);
    bar.addEventListener("toggle", () => {
      body.replaceChildren(...(bar.open ? statements : []).map((statement) => transplanted(statement.cloneNode(true), location.href)));
      markScrollersIn(body);
    });
    bar.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      summary.focus({ preventScroll: true });
      bar.open = false;
    });
    proof.prepend(bar);
  }
}
