"""Things in order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...solutions.numbers import PLAIN_SIGNS
from ...solutions.shapes import Shape
from ..jsontext import Json
from .base import Answer, items, read_node

_THEN = re.compile(r"-*>|→|-|\bthen\b|\band\b|\.\s*$")


@dataclass(frozen=True)
class NodeSequence(Answer[Sequence[int]]):
    shape: Shape
    nodes: Sequence[int]

    @property
    def how(self) -> str:
        return 'a list of names in order, such as ["c1", "c2"]'

    @property
    def key(self) -> Json:
        return self.shape.names(self.nodes)

    def read(self, given: Json) -> Sequence[int]:
        if isinstance(given, str):
            given = _THEN.sub(",", given.translate(PLAIN_SIGNS))
        return [read_node(self.shape, item) for item in items(given)]

    def credit(self, answer: Sequence[int]) -> Fraction:
        return Fraction(agreement(answer, self.nodes), max(len(answer), len(self.nodes)))


def agreement(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items two sequences share from the start."""
    pairs = list(zip(one, other, strict=False))
    return next((index for index, (a, b) in enumerate(pairs) if a != b), len(pairs))
