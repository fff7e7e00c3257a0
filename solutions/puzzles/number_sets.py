"""Sets of real numbers and sets of integers, each a union of intervals."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from ..numbers import INFINITY, Number, simplest


class Edge(NamedTuple):
    """A place on the number line: just before a number, or just after it."""

    number: Number
    is_after: bool = False


class Interval(NamedTuple):
    low: Number
    high: Number
    open_low: bool = False
    open_high: bool = False

    def inner_points(self, count: int) -> list[Number]:
        """Some numbers between the ends, in ascending order. They are whole if there is room."""
        if isinstance(self.low, float):
            first = 0 if isinstance(self.high, float) else math.ceil(self.high) - count
        else:
            first = math.floor(self.low) + 1
        if first + count - 1 < self.high:
            return list(range(first, first + count))
        step = Fraction(self.high - self.low) / (count + 1)
        return [simplest(self.low + step * n) for n in range(1, count + 1)]


@dataclass(frozen=True)
class Numbers:
    """A set of real numbers. Equal sets compare equal."""

    edges: tuple[Edge, ...] = ()
    """Where the number line goes into the set and out of it, by turns."""

    @classmethod
    def between(
        cls, low: Number, high: Number, *, open_low: bool = False, open_high: bool = False
    ) -> "Numbers":
        start, stop = cls._edge(low, open_low), cls._edge(high, not open_high)
        return cls((start, stop) if start < stop else ())

    @classmethod
    def every(cls) -> "Numbers":
        return cls.between(-INFINITY, INFINITY)

    @classmethod
    def union(cls, sets: Iterable["Numbers"]) -> "Numbers":
        return reduce(Numbers.__or__, sets, cls())

    @staticmethod
    def _edge(number: Number, is_after: bool) -> Edge:
        return Edge(number, is_after and not isinstance(number, float))

    @property
    def intervals(self) -> list[Interval]:
        pairs = zip(self.edges[::2], self.edges[1::2], strict=True)
        return [Interval(a.number, b.number, a.is_after, not b.is_after) for a, b in pairs]

    def __or__(self, other: "Numbers") -> "Numbers":
        return self._combined(other, lambda here, there: here or there)

    def __and__(self, other: "Numbers") -> "Numbers":
        return self._combined(other, lambda here, there: here and there)

    def __xor__(self, other: "Numbers") -> "Numbers":
        return self._combined(other, lambda here, there: here != there)

    def __invert__(self) -> "Numbers":
        return self ^ self.every()

    def _combined(self, other: "Numbers", keeps: Callable[[bool, bool], bool]) -> "Numbers":
        edges: list[Edge] = []
        for edge in sorted({*self.edges, *other.edges}):
            if keeps(self._is_inside(edge), other._is_inside(edge)) != len(edges) % 2:
                edges.append(edge)
        return type(self)(tuple(edges))

    def _is_inside(self, edge: Edge) -> bool:
        """Whether the numbers just past an edge are in the set."""
        return bisect_right(self.edges, edge) % 2 == 1

    def __contains__(self, number: Number) -> bool:
        return self._is_inside(Edge(number))

    def __bool__(self) -> bool:
        return bool(self.edges)

    def example(self) -> Number:
        """A member of the set. It is the first end of an interval that is one, if there is any."""
        ends = (end for interval in self.intervals for end in (interval.low, interval.high))
        members = (end for end in ends if not isinstance(end, float) and end in self)
        member = next(members, None)
        return self.intervals[0].inner_points(1)[0] if member is None else member

    def split_at(self, points: Iterable[Number]) -> Iterator["Numbers"]:
        """The set in ascending pieces: each of the points, and each stretch between them."""
        cuts = (self._edge(point, is_after) for point in points for is_after in (False, True))
        for start, stop in pairwise(sorted({*self.edges, *cuts})):
            if self._is_inside(start):
                yield type(self)((start, stop))


class Integers(Numbers):
    """A set of integers. Every edge is just before an integer, so 3 to 7 stops just before 8."""

    @staticmethod
    def _edge(number: Number, is_after: bool) -> Edge:
        if isinstance(number, float):
            return Edge(number)
        return Edge(math.floor(number) + 1 if is_after else math.ceil(number))

    @property
    def intervals(self) -> list[Interval]:
        return [Interval(each.low, each.high - 1) for each in super().intervals]
