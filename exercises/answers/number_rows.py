"""Several numbers in order."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ...formats.json_values import Json
from ...solutions.errors import InputError
from ...solutions.numbers import Number, decimals, to_json
from ...solutions.phrases import counted
from .base import FULL, Entries, EntryByEntry, by_place
from .blanks import Blank, BoxRow, OpenRow
from .box_contents import PROBABILITY
from .gaps import ChoiceGap, Gap, NumberGap, Place, QuizForm
from .lists import is_none, items
from .node_sequences import agreement, explain_agreement
from .numbers import agreed, equal_forms, one_number, read_number

_NO_STEP = "no such step"


class NumberRow(EntryByEntry[Sequence[Number]]):
    def __init__(self, values: Sequence[Number], item: str = "Entry") -> None:
        """`item` says what each number is about, such as "Board"."""
        self.values, self.item = values, item

    @property
    def format_help(self) -> str:
        return f"{counted(len(self.values), 'number')} in order, with commas between"

    @property
    def key(self) -> Json:
        return self.plain(self.values)

    def parse(self, given: Json) -> Sequence[Number]:
        return [read_number(entry) for entry in self._items(given)]

    def _items(self, given: Json) -> list[Json]:
        found = items(given, len(self.values))
        if not 0 < len(found) <= len(self.values):
            raise InputError(f"this has {counted(len(found), 'item')}. Write {self.format_help}.")
        return found

    def plain(self, answer: Sequence[Number]) -> Json:
        return [to_json(value) for value in answer]

    def agrees(self, answer: Number, value: Number) -> bool:
        return answer == value

    def entries(self, answer: Sequence[Number]) -> Entries:
        return by_place(answer, self.values, self.agrees)

    @property
    def blank(self) -> Blank:
        return BoxRow.numbered(self.item, len(self.values))

    @property
    def quiz_form(self) -> QuizForm:
        return QuizForm(
            {Place(f"{self.item} {n}"): self.gap(x) for n, x in enumerate(self.values, 1)}
        )

    def gap(self, value: Number) -> Gap:
        return NumberGap([value])


class Odds(NumberRow):
    """Probabilities: exact, or rounded to a whole percent or finer."""

    @property
    def format_help(self) -> str:
        forms = 'each as a fraction ("2/7") or to the nearest percent ("29%")'
        return f"{super().format_help}, {forms}"

    def parse(self, given: Json) -> Sequence[Number]:
        entries = [equal_forms(entry) for entry in self._items(given)]
        texts = [text for forms in entries for text in forms]
        in_percent = (
            not any("%" in t or "/" in t for t in texts) and max(map(one_number, texts)) > 1
        )
        return [
            agreed([_probability(text, in_percent) for text in forms], self.agrees)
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
    def quiz_form(self) -> QuizForm:
        return replace(super().quiz_form, help="Choose the nearest percent.")

    def gap(self, value: Number) -> Gap:
        percents = {f"{n}%": Fraction(n, 100) for n in range(101)}
        return ChoiceGap(
            [*percents], {text for text, x in percents.items() if self.agrees(x, value)}
        )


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

    def parse(self, given: Json) -> Sequence[Number]:
        if not (found := items(given)) and not is_none(given):
            raise self.unreadable(given)
        return [] if is_none(given) else [read_number(entry) for entry in found]

    def steps(self, answer: Sequence[Number]) -> Sequence[Number]:
        """The costs that stand for steps.

        It is no mistake to list the first cost too, or to repeat the last one after a stop.
        """
        count, last = len(self.values), [self.start, *self.values][-1]
        readings = [answer]
        if list(answer[:1]) == [self.start] and (self.stops or len(answer) > count):
            readings.insert(0, answer[1:])
        if self.stops:
            readings += [reading[:count] for reading in readings if set(reading[count:]) == {last}]
        return max(readings, key=self.share_before_a_slip)

    def entries(self, answer: Sequence[Number]) -> Entries:
        return super().entries(self.steps(answer))

    @property
    def blank(self) -> Blank:
        return OpenRow(self.item, "No step is taken") if self.stops else super().blank

    @property
    def quiz_form(self) -> QuizForm:
        if not self.stops:
            return super().quiz_form
        gaps = dict(map(self._step_gap, range(1, len(self.values) + 1)))
        return QuizForm(
            gaps,
            f"For each step after the search has ended, choose “{_NO_STEP}”.",
            f"A right “{_NO_STEP}” earns a share too.",
            spare_gap=self._step_gap,
        )

    def _step_gap(self, step: int) -> tuple[Place, Gap]:
        """After the last step, its cost may be repeated."""
        cost = [self.start, *self.values][min(step, len(self.values))]
        gap = NumberGap([cost], absent=_NO_STEP, is_absent=step > len(self.values))
        return Place(f"{self.item} {step}"), gap

    def without_follow_through(self) -> "Trace":
        return _TraceUpToASlip(self.start, self.values, stops=self.stops)

    def share_before_a_slip(self, costs: Sequence[Number]) -> Fraction:
        longer = max(len(costs), len(self.values))
        return Fraction(agreement(costs, self.values), longer) if longer else FULL


class _TraceUpToASlip(Trace):
    """A trace that earns only the share before its first wrong entry."""

    def credit(self, answer: Sequence[Number]) -> Fraction:
        return self.share_before_a_slip(self.steps(answer))

    def explain_credit(self, answer: Sequence[Number]) -> str:
        return explain_agreement(self.steps(answer), self.values)
