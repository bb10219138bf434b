"""Links of the form `[text](other-page.ipynb#label)`, which also work in JupyterLab."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.nodes import make_refnode

from livebook.chapters import LEFT_OUT, is_left_out, renumbered


class LinkToLabels(SphinxPostTransform):
    """MyST looks for a heading after the `#`. This lets it be a statement or any other label.

    It also keeps links right when `_toc.yml` leaves a chapter out or puts a new one in.
    """

    default_priority = 8  # MyST's own resolver has 9

    def run(self, **_: Any) -> None:
        labels = self.env.domaindata["std"]["anonlabels"]
        pages = {label: page for label, (page, _) in labels.items()}
        for label, statement in getattr(self.env, "proof_list", {}).items():
            pages[label] = statement["docname"]

        for link in list(self.document.findall(addnodes.pending_xref)):
            label, page = link.get("reftargetid"), link["reftarget"]
            if link["reftype"] != "myst":
                continue
            for words in list(link.findall(nodes.Text)):
                if not isinstance(words.parent, nodes.math | nodes.literal):
                    words.parent.replace(words, nodes.Text(renumbered(self.env, page, words)))
            if is_left_out(self.env, page):
                link.replace_self([link[0], nodes.Text(LEFT_OUT)])
                continue
            if label and pages.get(label) == page:
                here = link["refdoc"]
                link.replace_self(make_refnode(self.app.builder, here, page, label, link[0]))


def setup(app: Sphinx) -> None:
    app.add_post_transform(LinkToLabels)
