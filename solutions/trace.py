"""The steps of a traced search, with the node that each bound came from."""

from typing import Literal, NamedTuple

from .numbers import Number
from .search import Search
from .shapes import ROOT


class Bound(NamedTuple):
    value: Number
    source: int | None = None
    """The node that returned it or, as a chance node, handed it down. None is the start."""


class Step(NamedTuple):
    """One step of a search: it enters a node, or a node returns.

    On `enter`, α and β are the node's own. On `return` they are its parent's, after the parent has
    used the value, and `pruned` holds the siblings that are pruned as a result.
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
    trace = [Step("enter", ROOT, alpha, beta, found.value)]
    _descend(found, ROOT, alpha, beta, trace)
    return [*trace, Step("return", ROOT, alpha, beta, found.value)]


def _descend(found: Search, node: int, alpha: Bound, beta: Bound, trace: list[Step]) -> None:
    """Add the steps that happen between entering an inner node and its return."""
    shape, visits = found.tree.shape, found.visits
    player, moves = found.rules.players(shape)[node], found.rules.order(shape)[node]
    searched = [child for child in moves if child in visits]
    for child in searched:
        low, high, value = visits[child]
        window = (Bound(low, node), Bound(high, node)) if player == "chance" else (alpha, beta)
        trace.append(Step("enter", child, *window, value))
        if shape.forwards[child]:
            _descend(found, child, *window, trace)
        if player == "max" and value > alpha.value:
            alpha = Bound(value, child)
        elif player == "min" and value < beta.value:
            beta = Bound(value, child)
        pruned = tuple(moves[len(searched) :]) if child == searched[-1] else ()
        trace.append(Step("return", child, alpha, beta, value, pruned))
