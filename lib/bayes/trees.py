"""Context trees, and the mixture of them all (Willems, Shtarkov and Tjalkens 1995)."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product
from math import exp, log

import numpy as np

from lib._core.checks import Floats, Ints, require_size, whole_number
from lib.bayes._contexts import Indices, Visits, levels, most_contexts, renumber
from lib.bayes._nodes import Branch, Node, full_depth
from lib.bayes.counting import Counting
from lib.bayes.measure import brief
from lib.bayes.mixture import Mixture
from lib.bayes.strings import Symbols, as_symbols

MOST_TREES = 1000

# A context takes 16 bytes in an array, and about 500 in the state of one step.
MOST_CONTEXTS = 10**8
MOST_NODES = 10**7
MOST_VISITS = 2 * 10**9

# An encoder steps through a shorter sequence, and through one that would take more numbers at once.
FEW_SYMBOLS = 200
MOST_AT_ONCE = 2**24

# Log odds are kept in full, so a context can always recover, and clipped only on the way to exp.
SURE = 600.0
UNSEEN = 1e-16

type Context = tuple[int, ...]


def weighted(log_p: Floats, log_children: Floats) -> Floats:
    """ln Q(u), where Q(u) = ½ P(u) + ½ Π_a Q(au): the context u is either a leaf or split."""
    return np.logaddexp(log_p, log_children) - log(2)


def _odds(visits: Visits, ratios: Floats) -> Floats:
    """P(u)/Π Q(au) at each position: the product of the ratios at the earlier visits to u."""
    return np.exp(visits.sums(np.log(ratios)).clip(-SURE, SURE))


def _odds_by_steps(visits: Visits, ratios: Floats) -> Floats:
    """The same, rounded as stepping rounds it. NumPy's log and exp may differ in the last digit."""
    log_odds = visits.sums_in_turn(_each(log, ratios, 1))
    return _each(exp, np.minimum(log_odds, SURE), 0)


def _each(f: Callable[[float], float], values: Floats, commonest: float) -> Floats:
    results, others = np.full(len(values), f(commonest)), values != commonest
    results[others] = np.fromiter(map(f, values[others].tolist()), np.float64)
    return results


class ContextTree(Counting):
    """Context-tree weighting: the mixture of every :class:`FixedTree` of at most this depth.

    A tree has prior weight 2^−Γ, where Γ counts its nodes that are less deep than `depth`. With
    P(u) for the Krichevsky-Trofimov probability of the symbols that followed the context u,
    the mixture is Q at the empty context, where

        Q(u) = P(u) at full depth, and otherwise Q(u) = ½ P(u) + ½ Π_a Q(au).

    `past` holds the symbols before the first, oldest first, and is all zeros by default. A
    `pseudocount` below ½ suits large alphabets, such as that of a text. Time and memory grow as
    depth × n, and a job that would need gigabytes is refused.

    Source: Willems, Shtarkov and Tjalkens (1995), whose example this is.

    >>> import lib
    >>> round(lib.ContextTree(depth=3, past="010").prob("0110100") * 32768, 9)
    95.0
    """

    def __init__(
        self,
        depth: int,
        alphabet_size: int = 2,
        past: Symbols | None = None,
        *,
        pseudocount: float = 0.5,
    ) -> None:
        self.depth = whole_number(depth, "depth")
        super().__init__(self.depth, alphabet_size, past, pseudocount)

    def start(self) -> Branch:
        return Branch(
            tuple(self.past.tolist()[::-1]), [Node({}, {}) if self.depth else full_depth({})]
        )

    def chances(self, state: Branch) -> list[float]:
        size, beta = self.alphabet_size, self.pseudocount
        spread = size * beta
        # No chance is below what the root gives to a new symbol, so this much is lost in rounding.
        lost = UNSEEN * beta / (state.nodes[0].visits + spread)
        # From the root down, each context takes its share of the weight that is left.
        p, left, per_count = [0.0] * size, 1.0, 0.0
        for node in state.nodes:
            if (weight := left * node.leaf) > lost:
                per_count += (share := weight / (node.visits + spread))
                for symbol, count in node.counts.items():
                    p[symbol] += share * count
            if (left := left * node.split) < lost:
                break
        unseen = per_count * beta + left / size
        return [entry + unseen for entry in p]

    def step(self, state: Branch, symbol: int) -> Branch:
        return self._advance(state.copy(), symbol)

    def _advance(self, state: Branch, symbol: int) -> Branch:
        beta, spread = self.pseudocount, self.alphabet_size * self.pseudocount
        # A context that occurs for the first time gives every symbol the same chance.
        q, deepest = beta / spread, state.nodes[-1] if len(state.nodes) > self.depth else None
        for node in reversed(state.nodes):
            count = node.counts.get(symbol, 0.0)
            p = (count + beta) / (node.visits + spread)
            below, q = q, node.leaf * p + node.split * q
            node.counts[symbol] = count + 1.0
            node.visits += 1.0
            if p != below and node is not deepest:
                node.log_odds = log_odds = node.log_odds + log(p / below)
                odds = exp(log_odds if log_odds < SURE else SURE)
                node.split = split = 1.0 / (1.0 + odds)
                node.leaf = odds * split
        state.move_on(symbol)
        return state

    def _chances_along(self, x: Ints) -> Iterable[list[float]]:
        """:meth:`chances` for all positions at once: the same operations, in the same order."""
        n, size, beta = len(x), self.alphabet_size, self.pseudocount
        if n < FEW_SYMBOLS or n * (4 * size + 7 * self.depth) > MOST_AT_ONCE:
            return super()._chances_along(x)
        self._require_room(n)
        lost = UNSEEN * beta / (np.arange(n) + size * beta)
        p, left, per_count = np.zeros((n, size)), np.ones(n), np.zeros(n)
        for visits, leaf, split, _ in reversed(list(self._climb(x[None], _odds_by_steps))):
            reached, weight = (visits.earlier > 0) & (left >= lost), left * leaf
            share = np.where(reached & (weight > lost), weight / (visits.earlier + size * beta), 0)
            if share.any():
                per_count += share
                p += share[:, None] * visits.counts(x, size)
            left = np.where(reached, left * split, left)
        p += (per_count * beta + left / size)[:, None]
        p[0] = self.chances(self.start())
        return map(np.ndarray.tolist, p)

    def _require_room(self, n: int) -> None:
        nodes, width = 0, 1
        for _ in range(self.depth + 1):
            nodes, width = nodes + width, min(n, width * self.alphabet_size)
        require_size(nodes, "the number of contexts that may occur", MOST_NODES, "lower depth")

    def _levels(self, x: Ints) -> Iterator[tuple[Indices, Indices]]:
        if x.size * self.depth > MOST_CONTEXTS:
            for contexts, depth in most_contexts(x, self.past, self.alphabet_size):
                mend = "lower depth"
                require_size(contexts, "the estimated number of contexts", MOST_CONTEXTS, mend)
                require_size(depth * x.size, "depth × len(x)", MOST_VISITS, mend)
        return levels(x, self.past, self.alphabet_size)

    def _log_whole(self, x: Ints) -> float:
        tree = [
            (self._log_blocks(x, numbering), parents)
            for numbering, parents in self._levels(x[None])
        ]
        log_q, parents = tree.pop()
        for log_p, grandparents in reversed(tree):
            log_q = weighted(log_p, np.bincount(parents, log_q))
            parents = grandparents
        return float(log_q[0])

    def _climb(
        self, x: Ints, odds_of: Callable[[Visits, Floats], Floats] = _odds
    ) -> Iterator[tuple[Visits, Floats, Floats, Floats]]:
        """The levels, deepest first, each with three numbers for every position.

        They are the posterior probabilities that the position's context is a leaf and that it is
        split, if it is in the tree, and the probability that its Q gives to the symbol that came.
        """
        tree = []
        for numbering, parents in self._levels(x):  # noqa: B007 - the deepest numbering is kept
            tree.append(parents)
        q = None
        for parents in reversed(tree):
            visits = Visits(numbering)
            p = self._given(x.ravel(), numbering, visits)
            if q is None:
                leaf, split, q = np.ones(x.size), np.zeros(x.size), p
            else:
                odds = odds_of(visits, p / q)
                split = 1 / (1 + odds)
                leaf = odds * split
                q = leaf * p + split * q
            yield visits, leaf, split, q
            numbering = parents[numbering]

    def _path(self, x: Ints) -> Floats:
        return deque(self._climb(x[None]), maxlen=1)[0][-1]

    def _predictions(self, x: Ints, last: bool = False) -> Floats:
        kept = 1 if last else x.size
        rows = np.zeros((kept, self.alphabet_size))
        for visits, leaf, split, _ in self._climb(x):
            p = self._rules(x, visits, last)
            p *= leaf[-kept:, None]
            rows *= split[-kept:, None]
            rows += p
        return rows

    def __repr__(self) -> str:
        beta = [] if self.pseudocount == 0.5 else [f"pseudocount={brief(self.pseudocount)}"]
        return self._describe(f"depth={self.depth}", *beta)


class FixedTree(Counting):
    """One context tree, with a Krichevsky-Trofimov rule at each leaf.

    The `leaves` are contexts, oldest symbol first, and every history must end in exactly one.
    `past` and `pseudocount` are those of :class:`ContextTree`.

    >>> import lib
    >>> lib.FixedTree(["1", "10", "00"]).predict("10110")
    array([0.25, 0.75])
    """

    def __init__(
        self,
        leaves: Iterable[Symbols],
        alphabet_size: int = 2,
        past: Symbols | None = None,
        *,
        pseudocount: float = 0.5,
    ) -> None:
        if isinstance(leaves, str) or not isinstance(leaves, Iterable):
            raise TypeError(f"leaves must be a list of contexts, like ['0', '1'], not {leaves!r}")
        size = whole_number(alphabet_size, "alphabet_size", least=1)
        self.leaves: tuple[Context, ...] = tuple(
            tuple(as_symbols(leaf, size, f"leaves[{i}]").tolist()) for i, leaf in enumerate(leaves)
        )
        depth = max(map(len, self.leaves), default=0)
        first = {leaf: i for i, leaf in reversed(list(enumerate(self.leaves)))}
        for i, leaf in enumerate(self.leaves):
            if first[leaf] < i or any(leaf[start + 1 :] in first for start in range(len(leaf))):
                raise ValueError(f"leaves[{i}] is {list(leaf)}, which ends in another: drop one")
        if sum(size ** (depth - len(leaf)) for leaf in self.leaves) != size**depth:
            raise ValueError("some history ends in none of the leaves: add the missing contexts")
        super().__init__(depth, size, past, pseudocount)
        # The leading 1 tells apart contexts that differ only by zeros at the start.
        self._keys = frozenset(self._as_number((1, *leaf)) for leaf in self.leaves)

    def _context(self, recent: int) -> int:
        span = 1
        while (key := span + recent % span) not in self._keys:
            span *= self.alphabet_size
        return key

    def _numbering(self, x: Ints) -> Indices:
        (rows, n), depth, count = x.shape, len(self.past), len(self.leaves)
        padded = np.hstack([np.broadcast_to(self.past, (rows, depth)), x])
        keys = np.arange(rows, dtype=np.int64).repeat(n).reshape(rows, n) * count
        for i, leaf in enumerate(self.leaves):
            here = np.ones(x.shape, dtype=bool)
            for start, symbol in enumerate(leaf, depth - len(leaf)):
                here &= padded[:, start : start + n] == symbol
            keys[here] += i
        return renumber(keys.ravel(), rows * count)[0]

    def __repr__(self) -> str:
        few = len(self.leaves) <= 8
        shown = str([list(leaf) for leaf in self.leaves]) if few else f"<{len(self.leaves)} leaves>"
        beta = [] if self.pseudocount == 0.5 else [f"pseudocount={brief(self.pseudocount)}"]
        return self._describe(shown, *beta)


def all_trees(depth: int, alphabet_size: int = 2, past: Symbols | None = None) -> Mixture:
    """:class:`ContextTree` the slow way: a plain mixture that lists up to 1,000 trees.

    >>> import lib
    >>> lib.all_trees(2).weights
    array([0.5  , 0.125, 0.125, 0.125, 0.125])
    """
    checked = ContextTree(depth, alphabet_size, past)
    size = checked.alphabet_size
    if checked.depth:
        require_size(size, "alphabet_size", MOST_TREES, "use ContextTree, the same measure")
    trees: list[list[Context]] = [[()]]
    for _ in range(checked.depth):
        if len(trees) ** size >= MOST_TREES:
            raise ValueError(
                f"depth is {depth}, which allows more than {MOST_TREES:,} trees: lower it, or use "
                "ContextTree, which is the same measure"
            )
        grown = [[[(*leaf, a) for leaf in tree] for tree in trees] for a in range(size)]
        trees = [[()], *(list(chain(*branches)) for branches in product(*grown))]
    nodes = ({leaf[start:] for leaf in tree for start in range(len(leaf) + 1)} for tree in trees)
    weights = [0.5 ** sum(len(node) < depth for node in tree) for tree in nodes]
    return Mixture((FixedTree(tree, size, checked.past) for tree in trees), weights)
