"""The leaves that alpha-beta prunes in at least one filling of a shape.

Only what the search sees before a node decides whether it is pruned. The window there is narrowest
if MAX has seen the highest value wherever it has had a move, and MIN the lowest. So one filling
decides each node.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..numbers import Number
from ..rules import Rules
from ..shapes import ROOT, Shape
from ..trees import Tree


def prunable_arcs(
    shape: Shape, values: Sequence[Number], rules: Rules, *, shallow: bool = False
) -> list[int]:
    """The topmost arcs that some filling from ascending `values` prunes, in search order.

    With `shallow`, a node gets only its parent's own bound, as in the mistake of that name.
    """
    order, players = rules.order(shape), rules.players(shape)

    def narrowed(node: int, alpha: Number, beta: Number) -> tuple[Number, Number]:
        return (values[-1], beta) if players[node] == "max" else (alpha, values[0])

    def under(node: int, window: tuple[Number, Number]) -> Iterator[int]:
        if not (moves := order[node]):
            return
        inherited = rules.window if shallow else window
        yield from under(moves[0], inherited)
        for move in moves[1:]:
            if rules.passes(*narrowed(node, *window)):
                yield move
            else:
                yield from under(move, narrowed(node, *inherited))

    return list(under(ROOT, rules.window))


def narrowest_filling(shape: Shape, values: Sequence[Number], rules: Rules, node: int) -> Tree:
    """A filling that prunes a node, if any filling does."""
    leaves = [values[0]] * len(shape.leaves)
    for child, parent in pairwise(shape.lineage(node)):
        moves = rules.order(shape)[parent]
        for earlier in moves[: moves.index(child)] if rules.maximises(shape, parent) else ():
            for place in shape.span(earlier):
                leaves[place] = values[-1]
    return Tree(shape, tuple(leaves))
