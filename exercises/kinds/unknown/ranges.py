"""The numbers that an unknown may be. Two ranges are the same if they admit the same ones."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ....formats.json_values import Json
from ....solutions.errors import InputError
from ....solutions.numbers import INFINITY, Number, format_number
from ....solutions.phrases import quoted
from ....solutions.puzzles.number_sets import Integers, Interval, Numbers
from ...answers.base import Answer, all_or_nothing
from ...answers.blanks import Blank, Intervals
from ...answers.box_contents import NUMBER
from ...answers.lists import is_none
from ...answers.numbers import agrees
from .range_notation import RangeReader

MAX_RANGE_LENGTH = 500

_EVERY_INTEGER = Integers.every()


@dataclass(frozen=True)
class Range(Answer[Numbers]):
    admitted: Numbers
    domain: Numbers = _EVERY_INTEGER
    letter: str = "X"

    @property
    def format_help(self) -> str:
        x = self.letter
        if isinstance(self.domain, Integers):
            return f'a range, such as "{x} < 5" or "2 <= {x} <= 7"; or "any", or "none"'
        return f'a range, such as "{x} < 0.9" or "1/7 <= {x} < 0.9"; or "any", or "none"'

    @property
    def key(self) -> Json:
        return self.plain(self.admitted)

    def parse(self, given: Json) -> Numbers:
        if isinstance(given, dict | bool):
            raise self.unreadable(given)
        if len(text := self._as_text(given)) > MAX_RANGE_LENGTH:
            raise InputError(f"a range has at most {MAX_RANGE_LENGTH} characters.")
        try:
            return RangeReader(type(self.domain), self.letter).read(text) & self.domain
        except InputError as error:
            typed = re.sub(r"\bx\b", self.letter, text)
            raise InputError(f"{quoted(typed)} is not a range: {error}") from None

    def _as_text(self, given: Json) -> str:
        """A list is an interval, or some values, that lost its quotes; or else several ranges."""
        if not isinstance(given, list):
            return self._with_x(str(given))
        texts = [self._as_text(item) for item in given]
        if any(isinstance(item, list) for item in given):
            return " or ".join(texts)
        inside = ", ".join(texts)
        if "x" in inside.casefold() or len(texts) == 1:
            return inside
        return f"[{inside}]" if len(texts) == 2 else f"{{{inside}}}"

    def _with_x(self, text: str) -> str:
        """The letter stays where it is something else: in "n/a", as a union or as a set's name."""
        letter = rf"(?<!∈)(?<!∈ )(?<!in )\b{self.letter.lower()}\b(?! ?[(\[\]])"
        return text if is_none(text) or len(text) == 1 else re.sub(letter, "x", text)

    def plain(self, answer: Numbers) -> Json:
        return in_words(answer, self.domain, self.letter)

    def credit(self, answer: Numbers) -> Fraction:
        return all_or_nothing(self.unrounded(answer) == self.admitted)

    @property
    def blank(self) -> Blank:
        return Intervals(self.letter, NUMBER, MAX_RANGE_LENGTH)

    def plausible_answers(self, numbers: int) -> int:
        return numbers

    def unrounded(self, answer: Numbers) -> Numbers:
        """An answer with the right end in place of each one that is a rounding of it."""
        ends = [edge.number for edge in self.admitted.edges]

        def meant(number: Number) -> Number:
            return next((end for end in ends if agrees(number, end)), number)

        return type(answer).union(
            answer.between(meant(low), meant(high), open_low=open_low, open_high=open_high)
            for low, high, open_low, open_high in answer.intervals
        )


def in_words(numbers: Numbers, domain: Numbers, letter: str) -> str:
    """A set as a range. A real range leaves the ends of its domain unsaid, as in "p < 0.5"."""
    if numbers and not isinstance(numbers, Integers):
        unbounded = dict(zip(domain.edges, Numbers.every().edges, strict=True))
        if all(each.low < each.high for each in numbers.intervals):
            numbers = Numbers(tuple(unbounded.get(edge, edge) for edge in numbers.edges))
    if numbers == numbers.every():
        return "any"
    return " or ".join(_interval_in_words(each, letter) for each in numbers.intervals) or "none"


def _interval_in_words(interval: Interval, x: str) -> str:
    low, high = format_number(interval.low), format_number(interval.high)
    above, below = ("" if is_open else "=" for is_open in (interval.open_low, interval.open_high))
    if interval.low == interval.high:
        return f"{x} = {low}"
    if interval.low == -INFINITY:
        return f"{x} <{below} {high}"
    if interval.high == INFINITY:
        return f"{x} >{above} {low}"
    return f"{low} <{above} {x} <{below} {high}"
