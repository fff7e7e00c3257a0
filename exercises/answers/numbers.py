"""A number."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ...solutions.numbers import Number, decimals, exact, plain
from ..jsontext import Json
from .base import Answer, all_or_nothing

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[, \u00a0\u202f]\d{3})+")
_TRUSTED_DECIMALS = 12
"""Past these a computer's digits are noise: it makes 0.3 + 0.7 × 7 into 5.199999999999999."""

_TRIMMINGS = re.compile(r"^\s*(?:[≈~]|(?:value|v)?\s*=)|(?:\.\.\.|…)\s*$", re.IGNORECASE)
_MIXED = re.compile(r"\s*(-?)(\d{1,9}) +(\d{1,9}/\d{1,9})\s*")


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
        if isinstance(given, str) and (mixed := _MIXED.fullmatch(given)):
            return (-1 if mixed[1] else 1) * (exact(mixed[2]) + exact(mixed[3]))
        if isinstance(given, str) and (recurring := self._recurring(given)):
            return recurring
        return exact(_TRIMMINGS.sub("", given) if isinstance(given, str) else given)

    def _recurring(self, given: str) -> Number | None:
        """The value, if a text such as "6.666..." gives the start of its endless decimals."""
        start = re.fullmatch(r"\s*(-?\d{1,9}\.(\d{2,20}))(?:\.\.\.|…)\s*", given)
        if start and decimals(self.value) is None:
            scale = 10 ** len(start[2])
            return self.value if int(self.value * scale) == exact(start[1]) * scale else None
        return None

    def credit(self, answer: Number) -> Fraction:
        return all_or_nothing(agrees(answer, self.value))


def agrees(answer: Number, value: Number) -> bool:
    """Whether an answer is a value or, if its decimals never end, a rounding to two or more."""
    if answer == value:
        return True
    if (
        isinstance(answer, float)
        or isinstance(value, float)
        or (places := decimals(answer)) is None
    ):
        return False
    error = abs(answer - value)
    if places >= _TRUSTED_DECIMALS:
        return error <= Fraction(max(abs(value), 1), 10**_TRUSTED_DECIMALS)
    if decimals(value) is not None:
        return False
    # A long decimal that was copied off a display is cut short, not rounded.
    return error <= Fraction(1, 10**places if places >= 6 else 2 * 10 ** max(places, 2))
