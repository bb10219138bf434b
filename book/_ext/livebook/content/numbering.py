"""On a page with no chapter number, exercises and results count from 1.

Sphinx would run one count through all such pages.
"""

import copy
from typing import Any

from sphinx.application import Sphinx

from livebook.rewriting import rewrite_on_change


def restore_sphinx_numbers(app: Sphinx, env: Any) -> list[str]:
    """Sphinx writes a page again if it finds other numbers there than it gives."""
    env.toc_fignumbers = getattr(env, "livebook_sphinx_numbers", {})
    return []


def count_from_one(app: Sphinx, env: Any) -> list[str]:
    env.livebook_sphinx_numbers = copy.deepcopy(env.toc_fignumbers)
    for kinds in env.toc_fignumbers.values():
        for numbers in kinds.values():
            if all(len(number) == 1 for number in numbers.values()):
                for place, label in enumerate(sorted(numbers, key=numbers.__getitem__), start=1):
                    numbers[label] = (place,)
    return []


def setup(app: Sphinx) -> None:
    # Sphinx gives its numbers at priority 500.
    app.connect("env-get-updated", restore_sphinx_numbers, priority=400)
    app.connect("env-get-updated", count_from_one, priority=600)
    # Any page may cite a number.
    rewrite_on_change(app, "numbers", lambda env: env.toc_fignumbers)
