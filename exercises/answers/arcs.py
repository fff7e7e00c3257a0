"""The arcs that a search prunes. Two lists are the same answer if they cut off the same leaves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from ...solutions.errors import InputError, quoted
from ...solutions.numbers import PLAIN_SIGNS
from ...solutions.search import cut_off
from ...solutions.shapes import ROOT, Shape
from ..jsontext import Json
from .base import NOTHING, Answer, overlap, read_node

_NONE = {"none", "nothing", "no arcs", "empty", "∅", "ø", "[]", "{}"}
_NAME = r"[a-z]_?\d+"
_JOIN = r"\s*(?:-*>|=>|-+|→|⟶|\bto\b)\s*"
_TOKEN = re.compile(
    rf"\(\s*(?P<upper>{_NAME})\s*,\s*(?P<lower>{_NAME})\s*\)"
    rf"|(?P<first>{_NAME})(?:(?:{_JOIN})?(?P<second>{_NAME}))?"
    r"""|[\s,;&\[\](){}"']|\band\b|\.$|(?P<junk>.)"""
)
_INNER_PAIR = re.compile(r"(?<=.)\[([^\[\]]*)\]|\[([^\[\]]*)\](?=.)")


@dataclass(frozen=True)
class Arcs(Answer[frozenset[int]]):
    """An answer is read as the places of the leaves that it cuts off."""

    shape: Shape
    pruned: Sequence[int]

    @property
    def how(self) -> str:
        return 'a list of arcs, each named by its lower node, such as ["c2", "b3"]; [] for none'

    @property
    def key(self) -> Json:
        return self.shape.names(self.pruned)

    def read(self, given: Json) -> frozenset[int]:
        listed = given if isinstance(given, list) else [given]
        return cut_off(self.shape, (arc for item in listed for arc in self._arcs(item)))

    def credit(self, answer: frozenset[int]) -> Fraction:
        if len(answer) == len(self.shape.leaves):
            return NOTHING
        right = cut_off(self.shape, self.pruned)
        return overlap(topmost(self.shape, answer), topmost(self.shape, right))

    def _arcs(self, item: Json) -> list[int]:
        if isinstance(item, str):
            return list(read_arcs(self.shape, item))
        if isinstance(item, list) and len(item) in {1, 2}:
            return [_arc(self.shape, *(read_node(self.shape, end) for end in item))]
        raise self.unreadable(item)


def read_arcs(shape: Shape, text: str) -> Iterator[int]:
    """The arcs in a text such as "c5, b2->c6"."""
    cleaned = text.strip().casefold().translate(PLAIN_SIGNS)
    if cleaned.rstrip(".") in _NONE:
        return
    for token in _TOKEN.finditer(_INNER_PAIR.sub(r"(\1\2)", cleaned)):
        if token["junk"]:
            raise InputError(f'{quoted(text)} cannot be read. Write an arc as "c5" or "b2-c5".')
        ends = [shape.node(name) for name in token.group(1, 2, 3, 4) if name]
        if token["upper"] and shape.parents[max(ends)] != min(ends):
            yield from (_arc(shape, end) for end in ends)  # a list of two, in round brackets
        elif ends:
            yield _arc(shape, *ends)


def _arc(shape: Shape, *ends: int) -> int:
    upper, lower = min(ends), max(ends)
    if len(ends) == 2 and shape.parents[lower] != upper:
        pair = f"{shape.name(upper)} and {shape.name(lower)}"
        raise InputError(f"no arc joins {pair}. List arcs one by one, each by its lower node.")
    if lower == ROOT:
        raise InputError("a1 is the root, so no arc leads to it. Name an arc by its lower node.")
    return lower


def topmost(shape: Shape, places: frozenset[int]) -> set[int]:
    """The highest arcs whose leaves are all among some places."""
    before = list(accumulate((place in places for place in range(len(shape.leaves))), initial=0))
    arcs: set[int] = set()
    waiting = list(shape.children[ROOT])
    for node in waiting:
        span = shape.span(node)
        count = before[span.stop] - before[span.start]
        if count == len(span):
            arcs.add(node)
        elif count:
            waiting += shape.children[node]
    return arcs
