"""The values of a tree's nodes as functions of one unknown.

An average of straight lines is a straight line. So is a maximum or a minimum of them, except where
two of them cross. So each value is a straight line between a few points, called bends.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from ..numbers import INFINITY, Number, format_number, simplest
from ..shapes import Shape
from .number_sets import Interval

ValuesAt: TypeAlias = Callable[[Number], Sequence[Number]]
"""Every node's value, for one value of the unknown."""


class Line(NamedTuple):
    constant: Number
    slope: Number = 0

    @classmethod
    def through(cls, x1: Number, y1: Number, x2: Number, y2: Number) -> "Line":
        if y1 == y2:  # they may be infinite
            return cls(y1)
        slope = Fraction(y2 - y1) / (x2 - x1)
        return cls(simplest(y1 - slope * x1), simplest(slope))

    def at(self, x: Number) -> Number:
        return simplest(self.constant + self.slope * x)

    def crossing(self, other: "Line") -> Number | None:
        if self.slope == other.slope:
            return None
        return simplest((other.constant - self.constant) / Fraction(self.slope - other.slope))

    def written(self, letter: str) -> str:
        """The line as a formula, such as "1 - p" or "2X/3"."""
        if not self.slope:
            return format_number(self.constant)
        top, bottom = abs(self.slope).as_integer_ratio()
        term = f"{top if top > 1 else ''}{letter}{f'/{bottom}' if bottom > 1 else ''}"
        if not self.constant:
            return term if self.slope > 0 else f"-{term}"
        return f"{format_number(self.constant)} {'+' if self.slope > 0 else '-'} {term}"


class Piece(NamedTuple):
    """The stretch between two bends, with each node's value there."""

    stretch: Interval
    lines: Sequence[Line]


def pieces(points: Sequence[Number], values_at: ValuesAt) -> Iterator[Piece]:
    for low, high in pairwise([-INFINITY, *points, INFINITY]):
        x1, x2 = (stretch := Interval(low, high)).inner_points(2)
        pairs = zip(values_at(x1), values_at(x2), strict=True)
        yield Piece(stretch, [Line.through(x1, y1, x2, y2) for y1, y2 in pairs])


def bends(shape: Shape, values_at: ValuesAt) -> list[Number]:
    """Every point at which two siblings change their order, ascending.

    It works up from the leaves, because a row's lines are straight only between the bends below it.
    """
    points: list[Number] = []
    for depth in reversed(range(len(shape.rows) - 1)):
        families = [shape.children[node] for node in shape.row(depth)]
        found = [x for piece in pieces(points, values_at) for x in _crossings(families, piece)]
        points = sorted({*points, *found})
    return points


def _crossings(families: Sequence[range], piece: Piece) -> Iterator[Number]:
    for siblings in families:
        for one, other in combinations({piece.lines[node] for node in siblings}, 2):
            x = one.crossing(other)
            if x is not None and piece.stretch.low < x < piece.stretch.high:
                yield x
