"""axe-core's findings on one part of a page."""

from tests.notebooks import ROOT

AXE = ROOT / "book/_web/node_modules/axe-core/axe.min.js"
# Most of a long page is the glyphs of formulas and the tokens of code, and axe's time goes by
# their number. A formula is MathML to a screen reader and inherits the colour of its text, so one
# letter stands in for it. In a block of code, the first token of each colour stands for the rest.
AUDIT_THINNED = """async (root) => {
    const formulas = [...root.querySelectorAll(".katex")]
        .map((node) => ({node, width: node.offsetWidth, parts: [...node.childNodes]}));
    for (const {node, width} of formulas) {
        const style = `display: inline-block; max-width: 100%; width: ${width}px`;
        node.innerHTML = `<span style="${style}">x</span>`;
    }
    for (const block of root.querySelectorAll(".highlight pre")) {
        const tokens = block.querySelectorAll(":scope > span:not(:has(*))");
        for (const [, ...rest] of Map.groupBy(tokens, (token) => token.className).values())
            for (const token of rest) token.replaceWith(token.textContent);
        block.normalize();
    }
    const {violations} = await axe.run(root, {resultTypes: ["violations"], preload: false});
    for (const {node, parts} of formulas) node.replaceChildren(...parts);
    return violations;
}"""


def described(rules):
    return [
        f"{rule['id']}: {node['html'][:200]} {node['failureSummary']}"
        for rule in rules
        for node in rule["nodes"][:3]
    ]


def load_axe(page):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)


def violations(root):
    load_axe(root.page)
    return described(root.evaluate("root => axe.run(root, {preload: false})")["violations"])


def serious_violations(article):
    load_axe(article.page)
    rules = article.evaluate(AUDIT_THINNED)
    return described(rule for rule in rules if rule["impact"] in ("serious", "critical"))
