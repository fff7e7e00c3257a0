"""Several numbers in order."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, repeat
from typing import TypeAlias

from ...formats.json_values import Json
from ...solutions.numbers import Number, decimals, to_json
from ...solutions.phrases import counted
from .base import Entries, EntryByEntry, by_place
from .blanks import Blank, BoxRow, OpenRow
from .box_contents import PROBABILITY
from .empty_entries import EMPTY, is_empty, with_places_kept, without_empty_end
from .lists import is_none, items, row_items
from .node_sequences import agreement_note, explain_agreement, share_before_an_error
from .numbers import agreed, equal_forms, one_number, read_number
from .quiz_gaps import NONE, ChoiceGap, Gap, NumberGap, Place, QuizGaps, TextGap, typed_numbers

Row: TypeAlias = Sequence[Number | None]
"""A student's numbers, with None for each entry that is left empty."""

_PERCENTS = {f"{n}%": Fraction(n, 100) for n in range(101)}


class NumberRow(EntryByEntry[Row]):
    def __init__(self, values: Sequence[Number], item: str = "Entry") -> None:
        """`item` says what each number is about, such as "Board"."""
        self.values, self.item = values, item

    @property
    def format_help(self) -> str:
        return f"{counted(len(self.values), 'number')} in order, with commas between"

    @property
    def key(self) -> Json:
        return self.plain(self.values)

    def parse(self, given: Json) -> Row:
        return _numbers(self._items(given))

    def _items(self, given: Json) -> list[Json]:
        found = row_items(given, len(self.values))
        if not 0 < len(found) <= len(self.values):
            raise self.miscounted(len(found))
        return found

    def plain(self, answer: Row) -> Json:
        return [EMPTY if value is None else to_json(value) for value in answer]

    def agrees(self, answer: Number, value: Number) -> bool:
        return answer == value

    def entries(self, answer: Row) -> Entries:
        return by_place(answer, self.values, self.agrees)

    def completed(self, answer: Row) -> list[Number]:
        """A student's numbers, with the right one wherever theirs is empty or only rounds it."""
        pairs = zip(self.values, chain(answer, repeat(None)), strict=False)
        return [value if x is None or self.agrees(x, value) else x for value, x in pairs]

    @property
    def blank(self) -> Blank:
        return BoxRow.numbered(self.item, len(self.values))

    @property
    def quiz_gaps(self) -> QuizGaps:
        return QuizGaps({f"{self.item} {n}": self.gap(x) for n, x in enumerate(self.values, 1)})

    def gap(self, value: Number) -> Gap:
        return NumberGap([value])

    def plausible_answers(self, numbers: int) -> int:
        return numbers ** len(self.values)


def _numbers(entries: Sequence[Json]) -> list[Number | None]:
    return [None if is_empty(entry) else read_number(entry) for entry in entries]


class Odds(NumberRow):
    """Probabilities: exact, or rounded to a whole percent or finer."""

    @property
    def format_help(self) -> str:
        forms = 'each as a fraction ("2/7") or to the nearest percent ("29%")'
        return f"{super().format_help}, {forms}"

    def parse(self, given: Json) -> Row:
        entries = [[] if is_empty(entry) else equal_forms(entry) for entry in self._items(given)]
        texts = [text for forms in entries for text in forms]
        are_bare = not any("%" in text or "/" in text for text in texts)
        in_percent = are_bare and any(one_number(text) > 1 for text in texts)
        return [
            agreed([_probability(text, in_percent) for text in forms], self.agrees)
            if forms
            else None
            for forms in entries
        ]

    def agrees(self, answer: Number, value: Number) -> bool:
        if (places := decimals(answer)) is None:
            return answer == value
        return abs(answer - value) <= Fraction(1, 2 * 10 ** min(max(places, 2), 12))

    @property
    def blank(self) -> Blank:
        return BoxRow.numbered(self.item, len(self.values), PROBABILITY)

    @property
    def quiz_gaps(self) -> QuizGaps:
        return replace(super().quiz_gaps, help="Choose the nearest percent.")

    def gap(self, value: Number) -> Gap:
        return ChoiceGap([*_PERCENTS], {*self._nearest_percents(value)})

    @property
    def other_answers_note(self) -> str:
        percents = ", ".join(" or ".join(self._nearest_percents(value)) for value in self.values)
        return f"To the nearest percent: {percents}. Finer rounding is right too."

    def _nearest_percents(self, value: Number) -> list[str]:
        return [text for text, share in _PERCENTS.items() if self.agrees(share, value)]


def _probability(text: str, in_percent: bool) -> Number:
    number = one_number(text.removesuffix("%").strip())
    return number * Fraction(1, 100) if in_percent or "%" in text or number > 1 else number


class Trace(NumberRow):
    """The cost after each step of a search."""

    def __init__(self, start: Number, values: Sequence[Number], *, stops: bool) -> None:
        """If the search `stops` when it is stuck, the number of steps is part of the answer."""
        super().__init__(values, "Step")
        self.start, self.stops = start, stops

    @property
    def format_help(self) -> str:
        if self.stops:
            return 'the costs in order, with commas between, or "none" if no step is taken'
        return super().format_help

    def parse(self, given: Json) -> Row:
        if is_none(given):
            return []
        if not (costs := without_empty_end(_numbers(items(with_places_kept(given))))):
            raise self.unreadable(given)
        return costs

    def steps(self, answer: Row) -> Row:
        """The costs that stand for steps.

        It is no mistake to list the first cost too, or to repeat the last one after a stop.
        """
        count, last = len(self.values), [self.start, *self.values][-1]
        readings = [answer]
        if list(answer[:1]) == [self.start] and (self.stops or len(answer) > count):
            readings.insert(0, answer[1:])
        if self.stops:
            readings += [reading[:count] for reading in readings if set(reading[count:]) == {last}]
        return max(readings, key=lambda costs: share_before_an_error(costs, self.values))

    def entries(self, answer: Row) -> Entries:
        return super().entries(self.steps(answer))

    @property
    def blank(self) -> Blank:
        return OpenRow(self.item, "No step is taken") if self.stops else super().blank

    @property
    def quiz_gaps(self) -> QuizGaps:
        if not self.stops:
            return super().quiz_gaps
        return QuizGaps(
            dict(map(self._step_gap, range(1, len(self.values) + 1))),
            "Answer for every step. After the search has ended, repeat the cost at which it ended.",
            "A repeated last cost earns a share too.",
            spare_gap=self._step_gap,
        )

    def _step_gap(self, step: int) -> tuple[Place, Gap]:
        cost = [self.start, *self.values][min(step, len(self.values))]
        return f"{self.item} {step}", NumberGap([cost])

    def plausible_answers(self, numbers: int) -> int:
        return numbers**2 if self.stops else super().plausible_answers(numbers)

    def without_follow_through(self) -> "Trace":
        return _TraceUpToASlip(self.start, self.values, stops=self.stops)


class _TraceUpToASlip(Trace):
    """A trace that earns only the share before its first wrong entry."""

    def credit(self, answer: Row) -> Fraction:
        return share_before_an_error(self.steps(answer), self.values)

    def explain_credit(self, answer: Row) -> str:
        return explain_agreement(self.steps(answer), self.values)

    @property
    def part_marks_note(self) -> str:
        return agreement_note("step")

    @property
    def quiz_gaps(self) -> QuizGaps:
        """A gap for each step would pay for the steps after a slip."""
        with_start = typed_numbers([self.start, *self.values]).right
        alone = typed_numbers(self.values).right if self.values else [NONE]
        gap = TextGap([*alone, *with_start])
        return QuizGaps({Place(): gap}, f"Write {self.format_help}.", "It earns all or nothing.")
