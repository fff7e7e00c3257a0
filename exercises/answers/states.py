"""The states of a local search, which are all written as digits from 1 to 9."""

import re
from collections.abc import Callable, Container, Sequence
from fractions import Fraction

from ...solutions.errors import InputError, counted, quoted
from ..jsontext import Json
from .base import Answer, all_or_nothing, items, overlap
from .tuples import Whole, as_text, is_none

_NOT_DIGITS = r"""null|\b(?:sets?|s)(?![a-z])|\band\b|\b0\b|[\s,;/|.#_x*>→\[\](){}"'-]"""
"""Separators, and what people put in a dark cell."""


def read_digits(given: Json) -> Whole:
    """The digits of "2 4 1 3", 2413, [2, 4, 1, 3] or "91./.65"."""
    text = as_text(given)
    text = text.replace("0", ".") if "/" in text else text  # in a grid's rows, 0 is a dark cell
    digits = "" if is_none(given) else re.sub(_NOT_DIGITS, "", text)
    if not re.fullmatch("[1-9]*", digits):
        raise InputError(f"{quoted(as_text(given))} cannot be read. Use the digits 1 to 9.")
    return tuple(map(int, digits))


class AnyState(Answer[Whole]):
    """Any state that passes a test."""

    def __init__(
        self, how: str, example: str, passes: Callable[[Whole], bool], lengths: Container[int]
    ) -> None:
        self._how, self._example, self._passes, self._lengths = how, example, passes, lengths

    @property
    def how(self) -> str:
        return self._how

    @property
    def key(self) -> Json:
        return self._example

    def read(self, given: Json) -> Whole:
        if len(digits := read_digits(given)) not in self._lengths:
            raise InputError(f"this has {counted(len(digits), 'digit')}. Write {self.how}.")
        return digits

    def credit(self, answer: Whole) -> Fraction:
        return all_or_nothing(self._passes(answer))


class Subset(Answer[Whole]):
    def __init__(self, members: Whole) -> None:
        self.members = members

    @property
    def how(self) -> str:
        return 'the numbers of the chosen sets in any order, such as "1 2", or "none"'

    @property
    def key(self) -> Json:
        return list(self.members)

    def read(self, given: Json) -> Whole:
        return tuple(sorted(set(read_digits(given))))

    def credit(self, answer: Whole) -> Fraction:
        return overlap(set(answer), set(self.members))


class StateRow(Answer[Sequence[Whole]]):
    """Several states of one length, in order. Each earns its own share."""

    def __init__(self, states: Sequence[Whole]) -> None:
        self.states, self.length = states, len(states[0])

    @property
    def how(self) -> str:
        one, other = "1" * self.length, "2" * self.length
        return (
            f'{len(self.states)} boards in order, with commas between, such as "{one}, {other}, …"'
        )

    @property
    def key(self) -> Json:
        return ["".join(map(str, state)) for state in self.states]

    def read(self, given: Json) -> Sequence[Whole]:
        """Where the boards can be told apart, a digit too few or too many spoils only its own."""
        for pieces in (items(given), as_text(given).split(",")):
            if len(pieces) == len(self.states) != self.length:
                return [read_digits(piece) for piece in pieces]
        digits = read_digits(given)
        if not digits or len(digits) % self.length:
            raise InputError(f"each board has {self.length} digits. Write {self.how}.")
        return [digits[start : start + self.length] for start in range(0, len(digits), self.length)]

    def credit(self, answer: Sequence[Whole]) -> Fraction:
        right = sum(theirs == ours for theirs, ours in zip(answer, self.states, strict=False))
        return Fraction(right, max(len(answer), len(self.states)))
