"""A number."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ...solutions.numbers import Number, decimals, exact, plain
from ..jsontext import Json
from .base import Answer, all_or_nothing

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[, \u00a0\u202f]\d{3})+")
_TRUSTED_DECIMALS = 12
"""A calculator's last digits may be rounded either way, so they are not held against anyone."""


@dataclass(frozen=True)
class Quantity(Answer[Number]):
    value: Number

    @property
    def how(self) -> str:
        return "a number"

    @property
    def key(self) -> Json:
        return plain(self.value)

    def read(self, given: Json) -> Number:
        if isinstance(given, list) and len(given) == 1:
            given = given[0]
        # 1,800 is 1.8 in much of the world. Whoever writes it when the answer is 1800 means that.
        if isinstance(given, str) and _THOUSANDS.fullmatch(given.strip()):
            grouped = exact(re.sub(r"[\s,]", "", given))
            if grouped == self.value or given.count(",") != 1:
                return grouped
        return exact(given)

    def credit(self, answer: Number) -> Fraction:
        return all_or_nothing(agrees(answer, self.value))


def agrees(answer: Number, value: Number) -> bool:
    """Whether an answer is a value or, if its decimals never end, a rounding to two or more."""
    if answer == value:
        return True
    places = decimals(answer)
    if decimals(value) is not None or places is None:
        return False
    return abs(answer - value) <= Fraction(1, 2 * 10 ** min(max(places, 2), _TRUSTED_DECIMALS))
