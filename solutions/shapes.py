"""The shape of a tree: its nodes, their names, who moves at each, and how they are related.

A node is an int. Nodes are numbered row by row from the left, as their names are, so the root is 0.
"""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, cycle
from typing import TypeAlias, TypeVar

from .errors import InputError
from .names import POSITIONAL, ROW_LETTERS, label_pattern, place_of, positional_name
from .phrases import listed, quoted

T = TypeVar("T")
Nested: TypeAlias = "T | list[Nested[T]]"
ChildOrder: TypeAlias = Sequence[range] | Mapping[int, range]
"""Each node's children, in the order of a search."""

ROOT = 0
MAX_DEPTH = len(ROW_LETTERS) - 1
MAX_LEAVES = 1_000_000
OPPONENT = {"max": "min", "min": "max"}

_MAX_EAGER_NODES = 1000
_NO_CHILDREN = range(0)


class _LazyOrder(dict[int, range]):
    """A `ChildOrder` that is worked out on first use. A search skips most of a large tree."""

    def __init__(self, first_children: Sequence[int], *, forwards: bool) -> None:
        self._firsts, self._forwards = first_children, forwards

    def __missing__(self, node: int) -> range:
        if node + 1 >= len(self._firsts):  # it is in the last row
            return _NO_CHILDREN
        moves = range(self._firsts[node], self._firsts[node + 1])
        self[node] = moves = moves if self._forwards else moves[::-1]
        return moves


@dataclass(frozen=True)
class Shape:
    """How many children each node has, row by row."""

    rows: tuple[tuple[int, ...], ...]
    labels: tuple[str, ...] = ()
    """Each node's name, if it is not the one that its place gives it."""
    players: tuple[str, ...] = ()
    """Who moves at each node, with "" at a leaf. If it is empty, MAX and MIN take turns."""

    @property
    def whole(self) -> "Shape":
        """The shape that a picture shows. It is larger if this one stops at a depth limit."""
        return self

    @property
    def node_count(self) -> int:
        return self._row_starts[-1]

    @cached_property
    def is_level(self) -> bool:
        """Whether every leaf is in the last row."""
        return all(map(all, self.rows[:-1]))

    @cached_property
    def children(self) -> Sequence[range]:
        """Each node's children, from the left."""
        firsts = self._first_children
        return [*map(range, firsts, firsts[1:]), *[_NO_CHILDREN] * len(self.rows[-1])]

    @cached_property
    def forwards(self) -> ChildOrder:
        if self.node_count > _MAX_EAGER_NODES:
            return _LazyOrder(self._first_children, forwards=True)
        return self.children

    @cached_property
    def backwards(self) -> ChildOrder:
        if self.node_count > _MAX_EAGER_NODES:
            return _LazyOrder(self._first_children, forwards=False)
        return [moves[::-1] if moves else moves for moves in self.children]

    @cached_property
    def _first_children(self) -> Sequence[int]:
        """Where each node's children start, down to the first node of the last row."""
        return list(accumulate(chain.from_iterable(self.rows[:-1]), initial=1))

    def parent(self, node: int) -> int:
        """One node's parent, without the cost of finding all of `parents`."""
        return bisect_right(self._first_children, node) - 1

    @cached_property
    def parents(self) -> Sequence[int]:
        """Each node's parent. The root has -1."""
        return [-1] + [node for node, moves in enumerate(self.children) for _ in moves]

    @cached_property
    def inner(self) -> Sequence[int]:
        return [node for node, moves in enumerate(self.children) if moves]

    @cached_property
    def leaves(self) -> Sequence[int]:
        """The leaves, from left to right."""
        return list(self.row(len(self.rows) - 1)) if self.is_level else self.leaves_outside(())

    def leaves_outside(self, arcs: Container[int]) -> list[int]:
        """The leaves that are not under any of some arcs, from left to right."""
        firsts, leaves, waiting = self._first_children, list[int](), [ROOT]
        last_row = len(firsts) - 1
        while waiting:
            if (node := waiting.pop()) in arcs:
                continue
            if node >= last_row or firsts[node] == firsts[node + 1]:
                leaves.append(node)
            else:
                waiting += range(firsts[node], firsts[node + 1])
        return leaves[::-1]

    @cached_property
    def sizes(self) -> Sequence[int]:
        """How many leaves lie under each node."""
        sizes = [1] * len(self.children)
        for node in reversed(self.inner):
            moves = self.children[node]
            sizes[node] = sum(sizes[moves.start : moves.stop])
        return sizes

    @cached_property
    def places(self) -> Sequence[int]:
        """How many leaves lie to the left of each node."""
        places, sizes = [0], self.sizes
        for node in self.inner:
            place = places[node]
            for child in self.children[node]:
                places.append(place)
                place += sizes[child]
        return places

    @cached_property
    def _row_starts(self) -> Sequence[int]:
        return list(accumulate(map(len, self.rows), initial=0))

    def row(self, depth: int) -> range:
        return range(self._row_starts[depth], self._row_starts[depth + 1])

    def depth(self, node: int) -> int:
        return bisect_right(self._row_starts, node) - 1

    def span(self, node: int) -> range:
        """The indices of the leaves under a node, counted from the left."""
        return range(self.places[node], self.places[node] + self.sizes[node])

    def lineage(self, node: int) -> Iterator[int]:
        """A node, its parent, and so on up to the root."""
        while node >= ROOT:
            yield node
            node = self.parents[node]

    def by_rows(self, layers: Iterable[str]) -> tuple[str, ...]:
        """Who moves at each node, if each row has one player."""
        rows = zip(self.rows, layers, strict=False)
        return tuple([player if children else "" for row, player in rows for children in row])

    @cached_property
    def turns(self) -> tuple[str, ...]:
        """Who moves at each node, even in a shape that has no players of its own."""
        return self.players or self.by_rows(cycle(["max", "min"]))

    @cached_property
    def swapped_turns(self) -> tuple[str, ...]:
        return tuple([OPPONENT.get(player, player) for player in self.turns])

    def name(self, node: int) -> str:
        if self.labels:
            return self.labels[node]
        depth = self.depth(node)
        return positional_name(depth, node - self._row_starts[depth])

    def names(self, nodes: Iterable[int]) -> list[str]:
        return [self.name(node) for node in nodes]

    def node(self, name: str) -> int:
        """The node that a name such as "c5" stands for. A tree with labels has no other names."""
        return self._labelled(name) if self.labels else self._placed(*place_of(name))

    def _labelled(self, name: str) -> int:
        if (node := self.nodes_by_label.get(name.strip().casefold())) is None:
            known = listed(self.labels, most=16)
            raise InputError(f"this tree has no node {quoted(name)}: its nodes are {known}.")
        return node

    def _placed(self, depth: int, index: int) -> int:
        if depth >= len(self.rows):
            cause = f"its last row is {ROW_LETTERS[len(self.rows) - 1]}"
        elif 0 <= index < len(self.rows[depth]):
            return self._row_starts[depth] + index
        else:
            row = self.row(depth)
            cause = f"that row runs from {self.name(row[0])} to {self.name(row[-1])}"
        raise InputError(f"this tree has no node {positional_name(depth, index)}: {cause}.")

    @cached_property
    def nodes_by_label(self) -> Mapping[str, int]:
        """Each node, by its label in lower case."""
        return {label.casefold(): node for node, label in enumerate(self.labels)}

    @cached_property
    def name_pattern(self) -> str:
        """The pattern that finds this tree's names in an answer."""
        return label_pattern(self.labels) if self.labels else POSITIONAL

    def example(self, text: str) -> str:
        """One of plyset's own examples, such as "b2-c5", with this tree's labels if it has any."""

        def label_near(name: re.Match[str]) -> str:
            depth, index = place_of(name[0])
            row = self.row(min(depth, len(self.rows) - 1))
            return self.labels[row[min(index, len(row) - 1)]]

        return re.sub(POSITIONAL, label_near, text) if self.labels else text

    def nest(self, leaves: Sequence[T], node: int = ROOT) -> "Nested[T]":
        """Nested lists of this shape, filled from the left."""
        if moves := self.children[node]:
            return [self.nest(leaves, child) for child in moves]
        return leaves[self.places[node]]
