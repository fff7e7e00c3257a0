"""One round of Monte Carlo tree search: selection by UCB1, and backpropagation."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from .shapes import ROOT, Shape


class Playouts(NamedTuple):
    """A node's playouts. The wins are those of the player who moved into it."""

    wins: int
    visits: int

    def __str__(self) -> str:
        return f"{self.wins}/{self.visits}"


@dataclass(frozen=True)
class CountedTree:
    shape: Shape
    counts: Sequence[Playouts]
    """The count of every node."""


Score: TypeAlias = Callable[[int], float]
"""How much the selection wants a node, as against its siblings."""


def ucb(
    tree: CountedTree, exploration: float, node: int, log: Callable[[int], float] = math.log
) -> float:
    wins, visits = tree.counts[node]
    if not visits:
        return math.inf
    parent = tree.counts[tree.shape.parents[node]]
    return wins / visits + exploration * math.sqrt(log(parent.visits) / visits)


def selection(shape: Shape, score: Score) -> list[int]:
    """The path from the root to a leaf, by the highest score. A tie goes to the left."""
    path = [ROOT]
    while moves := shape.children[path[-1]]:
        path.append(max(moves, key=score))
    return path


def backpropagation(
    tree: CountedTree, path: Sequence[int], gains: Callable[[int], bool]
) -> dict[int, Playouts]:
    """The new counts on a path. `gains` says whether the playout is a win at some depth."""
    return {
        node: Playouts(tree.counts[node].wins + gains(depth), tree.counts[node].visits + 1)
        for depth, node in enumerate(path)
    }


def counted_tree(shape: Shape, given: Mapping[int, Playouts]) -> CountedTree:
    """A tree from the counts of its leaves, and of any inner nodes.

    Any other node has had its children's playouts, and has won those that they lost.
    """
    counts = dict(given)
    for node in reversed(shape.inner):
        below = (counts[child] for child in shape.children[node])
        wins, visits = map(sum, zip(*below, strict=True))
        counts.setdefault(node, Playouts(visits - wins, visits))
    return CountedTree(shape, [counts[node] for node in range(shape.node_count)])
