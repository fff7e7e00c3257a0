"""Game trees, which are built from nested lists and checked once at that time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, TypeVar

from .errors import InputError
from .names import positional_name
from .numbers import MAX_WHOLE, Number, exact, to_json
from .shapes import MAX_DEPTH, MAX_LEAVES, Nested, Shape

T = TypeVar("T")

_EXAMPLE = "[[3,12,8],[2,4,6]]"
_LISTS: Any = (list, tuple)

# Questions often have the same shape. Caching it lets them share its computed properties.
_MAX_CACHED_LEAVES = 512
_cached_shape = lru_cache(maxsize=64)(Shape)


@dataclass(frozen=True)
class Tree:
    """A shape, and the value of each leaf from left to right."""

    shape: Shape
    leaves: tuple[Number, ...]

    @classmethod
    def of(cls, nested: object) -> "Tree":
        """The tree that nested lists of numbers describe."""
        if isinstance(nested, Tree):
            return nested
        shape, leaves, types = _take_apart(nested)
        if types == {int} and sum(map(abs, leaves)) < MAX_WHOLE:
            return cls(shape, tuple(leaves))
        return cls(shape, read_each(shape, leaves, exact))

    @cached_property
    def utilities(self) -> Sequence[Number | None]:
        """Each node's value if it is a leaf, else None. The search reads this at every node."""
        if self.shape.is_level:
            return (None,) * (self.shape.node_count - len(self.leaves)) + tuple(self.leaves)
        utilities: list[Number | None] = [None] * self.shape.node_count
        for node, leaf in zip(self.shape.leaves, self.leaves, strict=True):
            utilities[node] = leaf
        return utilities

    def leaf(self, node: int) -> Number:
        return self.leaves[self.shape.places[node]]

    @property
    def json_leaves(self) -> list[int | float | str]:
        return [to_json(leaf) for leaf in self.leaves]

    def nested(self) -> "Nested[int | float | str]":
        """The tree as nested lists of JSON values."""
        return self.shape.nest(self.json_leaves)


def unnest(nested: object, read_leaf: Callable[[object], T]) -> tuple[Shape, tuple[T, ...]]:
    """Split nested lists into a shape and its leaves, each read by `read_leaf`."""
    shape, leaves, _ = _take_apart(nested)
    return shape, read_each(shape, leaves, read_leaf)


def read_each(shape: Shape, given: Sequence[object], read: Callable[[object], T]) -> tuple[T, ...]:
    """Read the leaves of a shape. An error names its leaf."""
    leaves: list[T] = []
    try:
        leaves.extend(map(read, given))
    except InputError as error:
        raise InputError(f"leaf {shape.name(shape.leaves[len(leaves)])}: {error}") from None
    return tuple(leaves)


def _take_apart(nested: Any) -> tuple[Shape, list[Any], set[type]]:
    """Split nested lists into a shape, its unchecked leaves and the types of those leaves.

    It takes a whole row at a time. That is fast, and needs no recursion, so that even very deep
    nesting gives an `InputError`.
    """
    if not isinstance(nested, _LISTS):
        raise InputError(f"a tree is nested lists with numbers as leaves, such as {_EXAMPLE}.")
    rows: list[list[Any]] = []
    counts: list[tuple[int, ...]] = []
    leaf_types: set[type] = set()
    row: list[Any] = [nested]
    leaves = 1
    while row:
        if len(rows) > MAX_DEPTH:
            raise InputError(f"the tree is deeper than the limit of {MAX_DEPTH}.")
        inner, types = _inner_nodes(row)
        counts.append(_counts(row, inner, len(rows)))
        if inner and (leaves := leaves + sum(counts[-1]) - len(inner)) > MAX_LEAVES:
            raise InputError(f"the tree has more leaves than the limit of {MAX_LEAVES:,}.")
        rows.append(row)
        leaf_types |= types
        row = []
        for children in inner:
            row += children
    shape = _cached_shape(tuple(counts)) if leaves <= _MAX_CACHED_LEAVES else Shape(tuple(counts))
    if len(rows[-1]) == leaves:
        return shape, rows[-1], leaf_types
    nodes = list(chain.from_iterable(rows))
    return shape, [nodes[leaf] for leaf in shape.leaves], leaf_types


def _inner_nodes(row: list[Any]) -> tuple[list[Any], set[type]]:
    """The lists in a row, and the types of its other items."""
    each_type: list[type] = [*map(type, row)]
    is_uniform = each_type.count(each_type[0]) == len(row)  # counting is quicker than hashing
    types = {each_type[0]} if is_uniform else set(each_type)
    if types == {list}:
        return row, set()
    leaf_types = {each for each in types if not issubclass(each, _LISTS)}
    if leaf_types == types:
        return [], leaf_types
    return [item for item in row if type(item) not in leaf_types], leaf_types


def _counts(row: Sequence[Any], inner: Sequence[Any], depth: int) -> tuple[int, ...]:
    if not all(inner):
        index = next(n for n, item in enumerate(row) if isinstance(item, _LISTS) and not item)
        name = positional_name(depth, index)
        raise InputError(f"node {name} is an empty list. Give it a child, or make it a number.")
    if len(inner) in {0, len(row)}:
        return tuple(map(len, inner)) or (0,) * len(row)
    return tuple([len(item) if isinstance(item, _LISTS) else 0 for item in row])
