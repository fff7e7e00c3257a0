"""A value for each of some unknowns. Any values that do what was asked are right."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ....formats.json_values import Json
from ....solutions.errors import InputError, at
from ....solutions.numbers import Number, format_number, to_json
from ....solutions.phrases import listed
from ....solutions.puzzles.number_sets import Integers, Numbers
from ....solutions.puzzles.unknowns import Valuation
from ...answers.base import A_FEW, Answer, all_or_nothing
from ...answers.blanks import Blank, BoxRow
from ...answers.box_contents import FINITE, INTEGER
from ...answers.empty_entries import IncompleteError, is_empty
from ...answers.lists import as_text, is_none, row_items, without_brackets
from ...answers.numbers import read_number

_NO_VALUES = r"impossible|not possible|no (such )?(values?|solution)"
_LETTER = r"(?<![\w.])([a-z]) ?(?::|=(?![<>])|->|\bis\b)"


@dataclass(frozen=True)
class Example(Answer[Valuation]):
    """An answer with no values says that none will do."""

    domains: Mapping[str, Numbers]
    found: Valuation
    works: Callable[[Valuation], bool]
    extremes: Sequence[Valuation] = ()
    """The answers that only make each unknown very small or very large."""

    labels = "values", "for example"

    @property
    def format_help(self) -> str:
        form = ", ".join(f"{letter} = …" for letter in self.domains)
        return f'a number for each letter, as "{form}"; or "none" if no numbers do it'

    @property
    def key(self) -> Json:
        return self.plain(self.found)

    @property
    def lazy_answers(self) -> Sequence[Json]:
        return [*map(self.plain, self.extremes)]

    def parse(self, given: Json) -> Valuation:
        if is_none(given) or re.fullmatch(_NO_VALUES, str(given)):
            return {}
        typed = self._by_letter(given)
        if sorted(letter for letter, _ in typed) != sorted(map(str.lower, self.domains)):
            raise self.unreadable(given)
        return {letter: self._value(letter, dict(typed)[letter.lower()]) for letter in self.domains}

    def _by_letter(self, given: Json) -> list[tuple[str, Json]]:
        if isinstance(given, dict):
            return [*(dict.fromkeys(map(str.lower, self.domains)) | given).items()]
        start, *pieces = re.split(_LETTER, without_brackets(as_text(given)))
        if not pieces:
            return self._in_order(given)
        if start.strip():
            raise self.unreadable(given)
        typed: list[tuple[str, Json]] = []
        for letter, rest in zip(pieces[-2::-2], pieces[::-2], strict=True):
            value = re.sub(r"(?:[\s,;&]|\band\b)+$", "", rest).strip()
            is_chained = typed and not rest.strip()  # as in "A = B = 3"
            typed.append((letter, typed[-1][1] if is_chained else value))
        return typed

    def _in_order(self, given: Json) -> list[tuple[str, Json]]:
        """Bare numbers are read only if the tree has its letters in alphabetical order."""
        letters = [letter.lower() for letter in self.domains]
        numbers = row_items(given, len(letters))
        if letters != sorted(letters) or len(numbers) != len(letters):
            raise self.unreadable(given)
        return list(zip(letters, numbers, strict=True))

    def _value(self, letter: str, given: Json) -> Number:
        if is_empty(given):
            raise IncompleteError(letter)
        domain = self.domains[letter]
        with at(letter):
            value = read_number(given)
            if isinstance(value, float):
                raise InputError("give a finite number.")
            if isinstance(domain, Integers) and not isinstance(value, int):
                raise InputError(f"{format_number(value)} is not an integer.")
        return value

    def plain(self, answer: Valuation) -> Json:
        return {letter: to_json(value) for letter, value in answer.items()} or "none"

    def outside(self, answer: Valuation) -> list[str]:
        """The letters whose values the question does not allow."""
        return [letter for letter, value in answer.items() if value not in self.domains[letter]]

    def credit(self, answer: Valuation) -> Fraction:
        if not answer:
            return all_or_nothing(not self.found)
        return all_or_nothing(not self.outside(answer) and self.works(answer))

    @property
    def blank(self) -> Blank:
        contents = [INTEGER if isinstance(x, Integers) else FINITE for x in self.domains.values()]
        return BoxRow([*self.domains], contents, keyed=True, none="No numbers do it")

    @property
    def other_answers_note(self) -> str:
        if not self.found:
            return ""
        return "Other values may be right. Put the student's values in the tree, and solve it."

    def plausible_answers(self, numbers: int) -> int:
        return A_FEW


def values_in_words(values: Valuation) -> str:
    return listed(f"{letter} = {format_number(value)}" for letter, value in values.items())
