"""Iterative deepening: alpha-beta to depth 1, then to depth 2, and so on down to the last row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .depth_limits import EstimatedTree
from .rules import Rules
from .search import Search, search
from .shapes import ROOT


class Iteration(NamedTuple):
    """The search to one depth."""

    depth: int
    moves: Sequence[int]
    """The root's moves in the order of this search, as nodes of the original tree."""
    arranged: EstimatedTree
    """The whole tree, with the root's moves in that order."""
    found: Search

    def original(self, move: int) -> int:
        """The node of the original tree that a move of the arranged one stands for."""
        return self.moves[self.found.rules.order(self.arranged.shape)[ROOT].index(move)]

    @property
    def evaluated(self) -> int:
        return len(self.found.tree.leaves) - self.found.skipped


def deepen(
    tree: EstimatedTree, rules: Rules, *, reorder: bool, leaders: Sequence[int | None] = ()
) -> Iterator[Iteration]:
    """The iteration for each depth.

    `leaders` has the move that a student found best at each depth. With `reorder`, it goes first.
    """
    moves, leading = list(rules.order(tree.shape)[ROOT]), dict(enumerate(leaders, 1))
    for depth in range(1, len(tree.shape.rows)):
        arranged = _with_root_order(tree, moves if rules.forwards else moves[::-1])
        found = search(arranged.cut(depth), rules, traced=True)
        yield (done := Iteration(depth, moves, arranged, found))
        if reorder:
            moves = sorted(_best_first(done), key=lambda move: move != leading.get(done.depth))


def _with_root_order(tree: EstimatedTree, moves: Sequence[int]) -> EstimatedTree:
    if moves == sorted(moves):
        return tree
    return tree.reordered(lambda node: moves if node == ROOT else tree.shape.children[node])


def _best_first(done: Iteration) -> list[int]:
    """The moves by the values that they returned. Equal ones and pruned ones keep their order."""
    visits, moves = done.found.visits, done.arranged.shape.children[ROOT]
    returned = {done.original(move): visits[move].value for move in moves if move in visits}
    searched, pruned = done.moves[: len(returned)], done.moves[len(returned) :]
    highest_first = done.found.rules.root == "max"
    return [*sorted(searched, key=returned.__getitem__, reverse=highest_first), *pruned]
