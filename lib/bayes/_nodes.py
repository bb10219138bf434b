"""The state of a context tree, in which a step copies one branch and shares all the others."""

from dataclasses import dataclass
from typing import Self

# Most long contexts occur only once. All that came of that one visit is kept as its symbol and the
# symbols before it, and is unfolded into nodes only as far as a second visit follows it.
type Folded = tuple[int, tuple[int, ...]]


@dataclass(slots=True, eq=False)
class Node:
    """What one context u has seen, and ln(P(u)/Π Q(au)), the log odds that it is a leaf."""

    counts: dict[int, float]  # whole numbers, but Python is quicker where all are floats
    children: dict[int, Node | Folded]
    visits: float = 0.0
    log_odds: float = 0.0
    leaf: float = 0.5
    split: float = 0.5


def full_depth(counts: dict[int, float]) -> Node:
    """A context that can only be a leaf."""
    return Node(counts, {}, float(len(counts)), 0.0, 1.0, 0.0)


@dataclass(slots=True, eq=False)
class Branch:
    """The last symbols, newest first, and the nodes of their contexts, as far as they occurred."""

    recent: tuple[int, ...]
    nodes: list[Node]

    def copy(self) -> Branch:
        """The same tree, with new nodes along this branch."""
        nodes = [
            Node(u.counts.copy(), u.children.copy(), u.visits, u.log_odds, u.leaf, u.split)
            for u in self.nodes
        ]
        for parent, symbol, child in zip(nodes, self.recent, nodes[1:], strict=False):
            parent.children[symbol] = child
        return Branch(self.recent, nodes)

    def move_on(self, symbol: int) -> None:
        """Note the symbol under the contexts that are new, and become the next context's branch."""
        recent, nodes = self.recent, self.nodes
        if len(nodes) <= len(recent):
            nodes[-1].children[recent[len(nodes) - 1]] = symbol, recent
        self.recent = recent = (symbol, *recent)[:-1]
        self.nodes = nodes = [node := nodes[0]]
        for older in recent:
            child = node.children.get(older)
            if type(child) is not Node:
                if not isinstance(child, tuple):
                    break
                # Other states may share this node, but unfolding changes nothing that it means.
                node.children[older] = child = _unfolded(child, len(nodes))
            nodes.append(node := child)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # No step changes it, and a deep tree would overflow the stack.


def _unfolded(visit: Folded, depth: int) -> Node:
    symbol, before = visit
    if depth == len(before):
        return full_depth({symbol: 1.0})
    return Node({symbol: 1.0}, {before[depth]: visit}, 1.0)
