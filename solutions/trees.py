"""Game trees: nested lists, checked once on the way in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar, cast

from .errors import InputError
from .numbers import Number, exact, plain
from .shapes import GREATEST_DEPTH, MOST_LEAVES, ROOT, Nested, Shape, node_name

T = TypeVar("T")

_EXAMPLE = "[[3,12,8],[2,4,6]]"


@dataclass(frozen=True)
class Tree:
    """A shape, and the value of each leaf from left to right."""

    shape: Shape
    leaves: tuple[Number, ...]

    @classmethod
    def of(cls, nested: object) -> "Tree":
        """The tree that nested lists of numbers describe."""
        return nested if isinstance(nested, Tree) else cls(*unnest(nested, exact))

    def leaf(self, node: int) -> Number:
        return self.leaves[self.shape.places[node]]

    def nested(self) -> "Nested[int | float | str]":
        """The tree as JSON holds it."""
        return self.shape.nest([plain(leaf) for leaf in self.leaves])


def unnest(nested: object, read_leaf: Callable[[object], T]) -> tuple[Shape, tuple[T, ...]]:
    """Take nested lists apart into a shape and its leaves, each read by `read_leaf`."""
    if not isinstance(nested, list | tuple):
        raise InputError(f"a tree is nested lists with numbers as leaves, such as {_EXAMPLE}.")
    shape, nodes = _rows(cast(object, nested))
    leaves: list[T] = []
    node = ROOT
    try:
        for node in shape.leaves:
            leaves.append(read_leaf(nodes[node]))
    except InputError as error:
        raise InputError(f"leaf {shape.name(node)}: {error}") from None
    return shape, tuple(leaves)


def _rows(root: object) -> tuple[Shape, list[object]]:
    """Walk row by row, without recursion, so that no nesting is too deep to refuse politely."""
    rows: list[tuple[int, ...]] = []
    nodes: list[object] = []
    row, leaves = [root], 1
    while row:
        if len(rows) > GREATEST_DEPTH:
            raise InputError(f"the tree is deeper than the limit of {GREATEST_DEPTH}.")
        branches = [_branches(item, len(rows), index) for index, item in enumerate(row)]
        leaves += sum(len(moves) - 1 for moves in branches if moves)
        if leaves > MOST_LEAVES:
            raise InputError(f"the tree has more leaves than the limit of {MOST_LEAVES:,}.")
        rows.append(tuple(map(len, branches)))
        nodes += row
        row = [child for moves in branches for child in moves]
    return Shape(tuple(rows)), nodes


def _branches(item: object, depth: int, index: int) -> Sequence[object]:
    if not isinstance(item, list | tuple):
        return ()
    if not item:
        name = node_name(depth, index)
        raise InputError(f"node {name} is an empty list. Give it a child, or make it a number.")
    return cast(Sequence[object], item)
