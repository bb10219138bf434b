"""Names are resolved as Python would resolve them, and not by how they look."""

import pytest
from livebook.lookup.definitions import uses_in


def resolved(*blocks):
    """The names in the last block."""
    return [(blocks[-1][u.start : u.end], u.definition.path) for u in uses_in(list(blocks))[-1]]


@pytest.mark.parametrize(
    ("above", "cell", "names"),
    [
        ("from lib import coins as bag", "bag([0.5])", [("bag", "lib.bayes.mixture.coins")]),
        ("from lib.losses import *", "square", [("square", "lib.losses.real.square")]),
        ("import lib as b", "b.losses.square", [("square", "lib.losses.real.square")]),
        (
            "import lib\nθ, game = 1, lib.hedge([])",
            "print(f'ξ {game.regret}')",
            [("regret", "lib.experts.game.Game.regret")],
        ),
        ("from lib import hedge\ndef hedge(): ...", "hedge()", []),
        ("from lib import hedge", "def mine(hedge):\n    return hedge", []),
        ("import lib", "# lib.hedge\n'lib.hedge'", []),
        ("class Mine:\n    regret = 0", "Mine().regret", []),
        ("import lib", "%time\nlib.KT(", [("KT", "lib.bayes.counting.KT")]),
    ],
)
def test_what_a_name_means(above, cell, names):
    assert resolved(above, cell) == names


def test_a_long_page_is_resolved_to_its_end():
    names = resolved("import lib", "lib.KT().predict()\n" * 200)
    assert [name for name, _ in names] == ["KT", "predict"] * 200
