// Optional sections open for a link that points inside them, and for printing.
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  let fold = target?.closest("section.optional")?.querySelector(":scope > details.optional");
  for (; fold; fold = fold.parentElement.closest("details.optional")) fold.open = true;
  if (target?.closest("details.optional")) target.scrollIntoView();
}

export function mountFolds() {
  reveal();
  addEventListener("hashchange", reveal);
  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll("details.optional")) fold.open = true;
  });
}
