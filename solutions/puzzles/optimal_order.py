"""The order of children in which alpha-beta skips the most leaves.

Sorting by value is not enough on an uneven tree, where a small subtree that is nearly best can be a
better first move than a large one that is best. So this uses dynamic programming over (node, α, β).
The table stays small because a narrower window never costs more: only the children that raise the
bound need an order, and the others are cheapest after the bound has stopped rising.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..errors import InputError
from ..numbers import Number
from ..rules import Rules
from ..search import minimax_values
from ..shapes import ROOT, Shape
from ..trees import Tree
from .reordered_trees import reordered

MAX_CHILDREN = 8
MAX_REORDER_LEAVES = 512


class _ChildOrder(NamedTuple):
    cost: int
    improving: tuple[int, ...] = ()
    """The children to search first, each of which raises the bound."""


def check_size(shape: Shape) -> None:
    if max(map(max, shape.rows)) > MAX_CHILDREN or len(shape.leaves) > MAX_REORDER_LEAVES:
        raise InputError(
            f"reorder works out the best order for up to {MAX_CHILDREN} children a node and "
            f"{MAX_REORDER_LEAVES} leaves. Lower depth or branching; for a game, set symmetry or "
            "leave fewer moves."
        )


class Reordering:
    """The best order of a tree's children, and how many leaves alpha-beta then skips.

    Windows are in negamax form: MIN's are negated, so higher is always better.
    """

    def __init__(self, tree: Tree, rules: Rules) -> None:
        check_size(tree.shape)
        self._tree, self._rules = tree, rules
        self._players = players = rules.players(tree.shape)
        self._gains = [
            value if players[parent] == "max" else -value
            for parent, value in zip(tree.shape.parents, minimax_values(tree, rules), strict=True)
        ]
        """What each node is worth to its parent."""
        self._best_order = cache(self._cheapest)
        low, high = rules.window
        self._window = (low, high) if rules.root == "max" else (-high, -low)
        self.skipped = len(tree.leaves) - self._best_order(ROOT, *self._window).cost

    def _cheapest(self, node: int, alpha: Number, beta: Number) -> _ChildOrder:
        children, gains, passes = self._tree.shape.children, self._gains, self._rules.passes
        moves = children[node]
        top = max(alpha, *(gains[child] for child in moves))

        def cost(child: int, bound: Number) -> int:
            if not children[child]:
                return 1
            return self._best_order(child, *self._handed_down(node, child, bound, beta)).cost

        deferred_costs = {child: 0 if passes(top, beta) else cost(child, top) for child in moves}
        # The best order of the remaining children for each possible bound, highest bound first.
        best_from: dict[Number, _ChildOrder] = {}
        for bound in sorted({alpha, *(max(alpha, gains[child]) for child in moves)}, reverse=True):
            if bound == top or passes(bound, beta):
                best_from[bound] = _ChildOrder(sum(deferred_costs.values()))
                continue
            rests = ((child, best_from[gains[child]]) for child in moves if gains[child] > bound)
            best_from[bound] = min(
                _ChildOrder(
                    cost(child, bound) - deferred_costs[child] + rest.cost, (child, *rest.improving)
                )
                for child, rest in rests
            )
        return best_from[alpha]

    def _handed_down(
        self, node: int, child: int, alpha: Number, beta: Number
    ) -> tuple[Number, Number]:
        """A node's window, as the player at its child sees it."""
        return (alpha, beta) if self._players[child] == self._players[node] else (-beta, -alpha)

    def best(self) -> Tree:
        """The tree with its children in one of the best orders."""
        orders = dict(self._arranged(ROOT, *self._window))
        return reordered(self._tree, lambda node: orders.get(node, self._tree.shape.children[node]))

    def _arranged(self, node: int, alpha: Number, beta: Number) -> Iterator[tuple[int, list[int]]]:
        """Each inner node that is visited from a node down, with its children from the left."""
        children = self._tree.shape.children
        improving = self._best_order(node, alpha, beta).improving
        moves = [*improving, *(move for move in children[node] if move not in improving)]
        yield node, moves if self._rules.forwards else moves[::-1]
        for child in moves:
            if self._rules.passes(alpha, beta):
                break
            if children[child]:
                yield from self._arranged(child, *self._handed_down(node, child, alpha, beta))
            alpha = max(alpha, self._gains[child])
