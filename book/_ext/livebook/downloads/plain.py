"""The book's markup as the Markdown that any Jupyter shows, with the book's own numbers.

A lone notebook has no neighbours. So a link to a result, an equation or a source that it does not
hold leads to a quotation at its end. Any other link names a page, and the script of the page that
offers the download adds the site's address.
"""

import functools
import html
import itertools
import posixpath
import re
from collections.abc import Iterable
from typing import Any

from docutils.nodes import make_id

from livebook.blocks import Block, blocks_in, blocks_of
from livebook.chapters import LEFT_OUT, is_left_out, number_of, renumbered, statement_name
from livebook.notebook import stored_notebook

EQUATION = re.compile(r"\$\$((?:(?!\$\$).)*)\$\$(?: \(([\w-]+)\))?", re.DOTALL)
ROLE = r"\{(?P<role>[a-z:]+)\}`(?:(?P<words>[^`<]*?)\s*<)?(?P<name>[^`<>]*)>?`"
LINK = r"(?<!!)\[(?P<text>(?:[^][]|\[[^][]*\])*)\]\((?P<file>[\w./-]+\.(?:ipynb|md))?"
REFERENCE = re.compile(rf"{ROLE}|`[^`]+`|{LINK}(?:#(?P<label>[\w.-]+))?\)")
EQUATIONS = ("equation", "{math}")


def _site_id(equation: str) -> str:
    return make_id(f"equation-{equation}")


def anchor(label: str) -> str:
    return f'<a id="{label}"></a>' if label else ""


def fold(title: str, markdown: str) -> str:
    return f"<details><summary><b>{html.escape(title)}</b></summary>\n\n{markdown}\n\n</details>"


def labels_in(blocks: Iterable[Block]) -> dict[str, Block]:
    """Each label, with the block that it marks."""
    found: dict[str, Block] = {}
    for block, following in itertools.pairwise([*blocks, Block("prose", "")]):
        if block.label:
            found[block.label] = following if block.kind == "target" else block
        if block.kind.startswith("{"):
            found |= labels_in(blocks_in(block.text))
        elif block.kind == "prose":
            for equation in EQUATION.finditer(block.text):
                if equation[2]:
                    found[equation[2]] = Block("equation", equation[0])
    return found


@functools.cache
def labels_on(env: Any, page: str) -> dict[str, Block]:
    return labels_in(blocks_of(stored_notebook(env, page).cells))


class Plain:
    """Rewrites the blocks of `page` for a notebook that holds the given labels."""

    def __init__(self, env: Any, page: str, held: Iterable[str]) -> None:
        self.env, self.page = env, page
        # The anchor at which a link to each label lands.
        self.anchors = {label: label for label in held}
        self._quoted: list[tuple[str, str]] = []
        self._quoting = False

    def markdown(self, text: str) -> str:
        return "\n\n".join(filter(None, map(self.block, blocks_in(text))))

    def block(self, block: Block) -> str:
        match block.kind:
            case "listing":
                return block.text
            case "target":
                return anchor(block.label)
            case "prose" | "heading" | "equation":
                return REFERENCE.sub(self._reference, EQUATION.sub(self._equation, block.text))
            case "{code-block}" | "{code}":
                return f"```{block.title}\n{block.text}\n```"
            case "{math}":
                label = f" ({block.label})" if block.label else ""
                return self.markdown(f"$$\n{block.text}\n$${label}")
            case "{image}" | "{figure}":
                picture = f"![{block.options.get('alt', '')}]({block.title})"
                return f"{anchor(block.label)}{picture}\n\n{self.markdown(block.text)}"
            case "{dropdown}":
                return anchor(block.label) + fold(block.title, self.markdown(block.text))
            case "{prf:proof}":
                return f"**Proof.**\n\n{self.markdown(block.text)}\n\n∎"
        if not block.text:
            return ""  # an index, which only the site can fill
        title = f"{anchor(block.label)}**{self.markdown(self.title(block))}**"
        # Markdown's own ">" would end up inside the formulas.
        return f"<blockquote>\n\n{title}\n\n{self.markdown(block.text)}\n\n</blockquote>"

    def title(self, block: Block) -> str:
        if block.kind == "{exercise}":
            return f"{self._name(self.page, block.label, block)}: {block.title}"
        if block.label in getattr(self.env, "proof_list", {}):
            name = statement_name(self.env, block.label)
            return f"{name} ({block.title})" if block.title else name
        return block.title or block.kind.strip("{}").removeprefix("prf:").title()

    def _name(self, page: str, label: str, block: Block) -> str:
        """What the book calls the thing that has this label."""
        if block.kind == "{exercise}":
            return f"Exercise {number_of(self.env, page, 'exercise', label)}"
        if block.kind in EQUATIONS:
            return f"({number_of(self.env, page, 'displaymath', _site_id(label))})"
        if block.kind.startswith("{prf:"):
            return statement_name(self.env, label)
        return block.title or block.text.lstrip("# ")

    def _equation(self, found: re.Match[str]) -> str:
        if not (label := found[2]):
            return found[0]
        number = self._name(self.page, label, Block("equation", "")).strip("()")
        return f"{anchor(label)}$${found[1]}\\tag{{{number}}}$$"

    def _reference(self, found: re.Match[str]) -> str:
        if found["role"]:
            label = found["name"]
            for page in [self.page, *sorted(self.env.found_docs)]:
                if block := labels_on(self.env, page).get(label):
                    return self._link(found["words"] or self._name(page, label, block), page, label)
            return found["words"] or label
        if not (found["file"] or found["label"]):
            return found[0]
        page = self.page
        if found["file"]:
            path = posixpath.join(posixpath.dirname(page), found["file"])
            page = posixpath.splitext(posixpath.normpath(path))[0]
        if is_left_out(self.env, page):
            return renumbered(self.env, page, found["text"]) + LEFT_OUT
        if page not in self.env.found_docs:
            return found["text"]
        return self._link(renumbered(self.env, page, found["text"]), page, found["label"] or "")

    def _link(self, text: str, page: str, label: str) -> str:
        block = labels_on(self.env, page).get(label)
        quotable = block and (block.kind in ("prose", *EQUATIONS) or block.kind.startswith("{prf:"))
        # A quotation's own links are not followed, or they would bring in half the book.
        if quotable and label not in self.anchors and not self._quoting:
            self._quoted.append((page, label))
            self.anchors[label] = label
        if label in self.anchors:
            return f"[{text}](#{self.anchors[label]})"
        if block and block.kind in EQUATIONS:
            label = _site_id(label)
        fragment = f"#{label}" if label else ""
        return f'<a data-page="{page}.html{fragment}">{text}</a>'

    def quotations(self) -> list[str]:
        """What the links so far have asked for. Sources, which are prose, come last."""
        self._quoting, texts = True, []
        blocks = [(page, label, labels_on(self.env, page)[label]) for page, label in self._quoted]
        statements = (block for *_, block in blocks if block.kind.startswith("{prf:"))
        inner = {label for block in statements for label in labels_in(blocks_in(block.text))}
        for page, label, block in sorted(blocks, key=lambda item: item[2].kind == "prose"):
            self.page = page
            if label not in inner:
                texts.append(anchor(label) * (block.kind == "prose") + self.block(block))
        return texts
