"""A traced search, retold step by step with the node that each bound came from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .numbers import Number
from .search import Search
from .shapes import ROOT


class Bound(NamedTuple):
    value: Number
    source: int | None = None
    """The node whose returned value set it, or None for the starting window."""


@dataclass(frozen=True)
class Step:
    """The search enters a node, or the node returns.

    On `enter`, α and β are the node's own. On `return` they are its parent's, once the parent has
    taken the value, and `pruned` holds the siblings that this cuts off.
    """

    event: Literal["enter", "return"]
    node: int
    alpha: Bound
    beta: Bound
    value: Number
    pruned: tuple[int, ...] = ()


def steps(found: Search) -> list[Step]:
    """The steps of a search that was run with `traced=True`."""
    alpha, beta = map(Bound, found.rules.window)
    return [*_descend(found, ROOT, alpha, beta), Step("return", ROOT, alpha, beta, found.value)]


def _descend(found: Search, node: int, alpha: Bound, beta: Bound) -> Iterator[Step]:
    shape, visits = found.tree.shape, found.visits
    yield Step("enter", node, alpha, beta, visits[node].value)
    maximises = found.rules.maximises(shape.depth(node))
    moves = found.rules.order(shape)[node]
    searched = [child for child in moves if child in visits]
    for child in searched:
        yield from _descend(found, child, alpha, beta)
        value = visits[child].value
        if maximises and value > alpha.value:
            alpha = Bound(value, child)
        elif not maximises and value < beta.value:
            beta = Bound(value, child)
        pruned = moves[len(searched) :] if child == searched[-1] else ()
        yield Step("return", child, alpha, beta, value, tuple(pruned))
