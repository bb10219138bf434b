"""What a line such as `@statement telescoping` takes from a chapter."""

import copy
import html
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from livebook.decks.material import Chapter, Shelf, Unresolved, the_one, without
from livebook.decks.slide import paragraph, parsed
from livebook.markup import data_script

LINE = re.compile(
    r'@(?P<kind>\w+)(?: +(?P<label>[\w:-]+))?(?: +"(?P<first>.+?)"(?: +to +"(?P<last>.+?)")?)?'
    r'(?P<panels>(?: +panel +".+?")*)(?: +in +(?P<scope>(?:proof +)?[\w:-]+))?'
    r"(?P<rows> +by rows)?(?: +from +(?P<source>[\w-]+))?"
)
PARAGRAPH = "p:not(.admonition-title, .provenance, table p, .cell p)"
BLOCK = f"{PARAGRAPH}, .equation, table"
# In the room it is the lecturer who moves the figure, on a later slide.
TO_THE_READER = re.compile(r"(?s)(?:Choose|Decide),\s+(?:and\s+)?then\s.*?(?=</p>)")
# A slide shows no editor, but it can run an edit that was saved in the chapter.
EDITORS_PLACE = (
    '<details class="fold"><summary></summary><p><i class="highlight"></i></p></details>'
)


@dataclass
class Inclusion:
    chapter: Chapter
    label: str
    first: str
    last: str
    panels: list[str]
    scope: str
    rows: bool
    notes: str = ""
    """What it adds to the speaker's notes."""

    def select(self, selector: str) -> list[Any]:
        """What matches within its scope."""
        if not self.scope:
            return self.chapter.select(selector)
        if len(words := self.scope.split()) == 2:
            places = self.chapter.proofs_of(words[1])
        else:
            node = self.chapter.labelled("label", self.scope)
            # A section's label is an empty element inside it.
            places = [node if node.contents else node.parent]
        return [found for place in places for found in place.select(selector)]

    def cell(self) -> Any:
        prefix = f"cell-{self.chapter.name}-"
        return self.chapter.labelled("cell's key", self.label, "runnable", prefix)


def data_of(node: Any) -> Any:
    return json.loads(node.find("script", recursive=False).string)


def _run(wanted: Inclusion, within: Any, selector: str) -> str:
    """The block with the first phrase, or all from there to the block with the last."""
    if not wanted.last:
        start = end = the_one("paragraph", wanted.first, within.select(selector))
    else:
        ends = (wanted.first, wanted.last)
        start, end = (the_one("paragraph or formula", one, within.select(BLOCK)) for one in ends)
    around_end = {id(node) for node in end.parents}
    parent = next(node for node in start.parents if id(node) in around_end)
    blocks = parent.find_all(recursive=False)
    low, high = (
        next(
            place for place, block in enumerate(blocks) if id(block) in map(id, [one, *one.parents])
        )
        for one in (start, end)
    )
    if low > high:
        raise Unresolved(f'"{wanted.last}" comes before "{wanted.first}"')
    markup = "".join(map(str, blocks[low : high + 1])).replace("<strong>Proof.</strong>", "")
    if parent.name in ("ul", "ol"):
        return f'<{parent.name} start="{low + 1}">{markup}</{parent.name}>'
    return markup


def _end_cleanly(block: Any, marks: str) -> None:
    """Drop the mark at its end, which belongs to a sentence that goes on in the chapter."""
    last = [text for text in block.find_all(string=True) if text.strip()][-1]
    if equation := last.find_parent(class_="equation"):
        last = equation.select_one(".math").string
    ending = rf"(?<!\\)(?<!\\right)[{marks}](?=\s*(\\end\{{\w+\}}\s*)?$)"
    last.replace_with(re.sub(ending, "", last))


def statement_box(statement: Any) -> Any:
    return without(statement, ".provenance")


def _statement(wanted: Inclusion) -> str:
    box = statement_box(wanted.chapter.labelled("statement", wanted.label, "statement"))
    if wanted.first:
        box.section.replace_with(parsed(_run(wanted, box, BLOCK)))
        _end_cleanly(box, ",;")
    return str(box)


def _proof(wanted: Inclusion) -> str:
    return f'<div class="proving">{_statement(wanted)}</div>{paragraph("Proof", "proof-title")}'


def _displayed(wanted: Inclusion, equation: Any) -> str:
    equation = copy.copy(equation)
    _end_cleanly(equation, ".,;")
    if wanted.rows:
        if r"\begin{aligned}" not in equation.text:
            raise Unresolved("only an 'aligned' formula can unfold by rows")
        equation["class"] = ["equation", "by-rows"]
    return str(equation)


def _equation(wanted: Inclusion) -> str:
    found = wanted.chapter.labelled("equation", wanted.label, "equation", "equation-")
    return _displayed(wanted, found)


def _formula(wanted: Inclusion) -> str:
    found = the_one("displayed formula", wanted.first, wanted.select(".formula"))
    return _displayed(wanted, found.parent)


def _text(wanted: Inclusion) -> str:
    return _run(wanted, wanted, PARAGRAPH)


def _table(wanted: Inclusion) -> str:
    return str(the_one("table", wanted.first, wanted.select("table")))


def picture(image: Any) -> str:
    return f'<div class="picture">{image}</div>'


def _picture(wanted: Inclusion) -> str:
    images = wanted.select("img:not(.cell img)")
    return picture(the_one("picture", wanted.first, images, lambda image: image.get("alt", "")))


def figure(node: Any, panels: list[int], caption: bool = False) -> str:
    """A chart or an explorable, without its code. With no panels named, it shows them all."""
    data, live = data_of(node), "explorable" in node["class"]
    data.pop("uses", None)
    if not live and not caption:
        data["chart"]["note"] = ""
    opening = f'id="{node["id"]}" data-state="still"' if live else ""
    opening += f' data-panels="{panels}"' if panels else ""
    fold = EDITORS_PLACE if live else ""
    return (
        f'<div class="{" ".join(node["class"])}" {opening}>{data_script(data).astext()}'
        f'<div class="chart"></div>{fold}</div>'
    )


def _with_panels(wanted: Inclusion, node: Any) -> str:
    names = [
        f"{panel['title']}; {panel['y']['label']}; {panel['x']['label']}"
        for panel in data_of(node)["chart"]["panels"]
    ]
    places = range(len(names))
    return figure(node, [the_one("panel", one, places, names.__getitem__) for one in wanted.panels])


def _figure(wanted: Inclusion) -> str:
    cell = wanted.cell()
    if chart := cell.select_one(".static-chart"):
        return _with_panels(wanted, chart)
    if not cell.img or wanted.panels:
        raise Unresolved(f"the cell {wanted.label} shows no {'chart' if cell.img else 'figure'}")
    return "".join(map(picture, cell.select("img")))


def _explorable(wanted: Inclusion) -> str:
    found = wanted.chapter.labelled("explorable", wanted.label, "explorable", "explore-")
    return _with_panels(wanted, found)


def _lines(wanted: Inclusion, text: str) -> str:
    if not wanted.first:
        return text.rstrip()
    lines = text.splitlines()
    low, high = (
        the_one("line", phrase, range(len(lines)), lines.__getitem__)
        for phrase in (wanted.first, wanted.last or wanted.first)
    )
    if low > high:
        raise Unresolved(f'"{wanted.last}" comes before "{wanted.first}"')
    return "\n".join(lines[low : high + 1])


def _output(wanted: Inclusion) -> str:
    cell = wanted.cell()
    if printed := "".join(part.text for part in cell.select(".cell_output pre")):
        return f'<pre class="printout">{html.escape(_lines(wanted, printed))}</pre>'
    if table := cell.select_one(".cell_output table"):
        return str(table)
    raise Unresolved(f"the cell {wanted.label} prints nothing")


def _code(wanted: Inclusion) -> str:
    source = _lines(wanted, data_of(wanted.cell())["source"])
    return highlight(source, PythonLexer(), HtmlFormatter())


def _check_of(wanted: Inclusion) -> tuple[Any, Any, str]:
    """A quick check, what its checker knows, and its answer. Its reason goes into the notes."""
    check = wanted.chapter.labelled("quick check", wanted.label, "check")
    reason = check.select_one(".sd-card-body")
    wanted.notes = reason.decode_contents()
    answer = the_one("paragraph of its reason", "Answer:", reason.select("p"))
    return check, data_of(check.select_one(".checker")), answer.decode_contents()


def _question(wanted: Inclusion, answered: bool = False) -> str:
    check, checker, answer = _check_of(wanted)
    asked = without(check, ".admonition-title, .checker, details").decode_contents()
    asked = TO_THE_READER.sub("", asked)
    options = ""
    for option in checker.get("options", []):
        right = answered and checker["verdicts"][option]["correct"]
        marked = ' class="fragment custom right"' if right else ""
        options += f"<li{marked}>{html.escape(option)}</li>"
    if options:
        asked += f'<ol class="options" type="A">{options}</ol>'
    elif answered:
        asked += f'<p class="answer fragment">{answer}</p>'
    return f'<div class="question">{asked}</div>'


def _answer(wanted: Inclusion) -> str:
    return f'<p class="answer">{_check_of(wanted)[2]}</p>'


# What takes each kind from its chapter, what its line must give, and what else it may give.
KINDS: dict[str, tuple[Callable[[Inclusion], str], str, set[str]]] = {
    "statement": (_statement, "label", {"first", "last"}),
    "proof": (_proof, "label", {"first", "last"}),
    "equation": (_equation, "label", {"rows"}),
    "formula": (_formula, "first", {"scope", "rows"}),
    "text": (_text, "first", {"last", "scope"}),
    "table": (_table, "first", {"scope"}),
    "picture": (_picture, "first", {"scope"}),
    "figure": (_figure, "label", {"panels"}),
    "explorable": (_explorable, "label", {"panels"}),
    "output": (_output, "label", {"first", "last"}),
    "code": (_code, "label", {"first", "last"}),
    "check": (lambda wanted: _question(wanted, answered=True), "label", set()),
    "question": (_question, "label", set()),
    "answer": (_answer, "label", set()),
}


def include(line: str, home: str, shelf: Shelf) -> tuple[str, str]:
    """What the line puts on its slide, and what it adds to the notes."""
    found = LINE.fullmatch(line)
    if not found or found["kind"] not in KINDS:
        kinds = ", ".join(f"@{kind}" for kind in KINDS)
        raise Unresolved(f"this is no inclusion. docs/decks.md describes {kinds}")
    parts = found.groupdict("")
    take, needed, allowed = KINDS[parts.pop("kind")]
    source = parts.pop("source") or home
    if not parts[needed]:
        raise Unresolved(f"it needs {'a label' if needed == 'label' else 'a phrase in quotes'}")
    for name, part in parts.items():
        if part and name not in {needed, *allowed}:
            raise Unresolved(f"this kind of inclusion cannot take '{part.strip()}'")
    if not source:
        raise Unresolved("this deck has no chapter of its own, so end the line with 'from CHAPTER'")
    panels, rows = re.findall(r'panel +"(.+?)"', parts.pop("panels")), bool(parts.pop("rows"))
    wanted = Inclusion(shelf[source], panels=panels, rows=rows, **parts)
    return take(wanted), wanted.notes
