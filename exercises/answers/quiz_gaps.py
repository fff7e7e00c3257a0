"""How an answer is asked in the quiz of a learning platform, which marks each gap by itself.

Unlike a blank, a gap holds its right answers. What a student sees of it must still give nothing
away, so a part has the same gaps and options whatever the answer is.

Nor may a gap pay for less than plyset does. So it holds a whole entry, such as a board and not one
queen, and no gap of several has an option such as "none", which is often right with no work.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from ...solutions.numbers import Number, format_number

NONE = "none"


@dataclass(frozen=True)
class NumberGap:
    right: Sequence[Number]
    tolerance: Number = 0
    is_decimal: bool = False
    """Whether the question expects a decimal. If not, students may think in fractions."""


@dataclass(frozen=True)
class WindowGap:
    right: Sequence[tuple[Number, Number]]


@dataclass(frozen=True)
class TextGap:
    right: Sequence[str]
    """Every spelling that earns the marks, since a platform only compares text."""


@dataclass(frozen=True)
class ChoiceGap:
    options: Sequence[str]
    right: Set[str]
    """Any one of these earns full marks."""
    shares: Mapping[str, Fraction] = field(default_factory=dict[str, Fraction])
    """What other options earn, on a platform that gives part marks for one."""


@dataclass(frozen=True)
class TickGap:
    options: Sequence[str]
    right: Set[str]
    """All of these must be ticked. It is never empty, because no platform could mark that."""
    harmless: Set[str] = frozenset()
    """The options that are true, but need no tick."""
    lazy_ticks: Sequence[Set[str]] = ()
    """The sets of ticks that must earn nothing, as ticking every box must."""

    @property
    def penalty(self) -> Fraction:
        """How many right ticks a wrong one must cancel, so that those sets do earn nothing."""
        counts = [
            (len(ticks & self.right), len(ticks - self.right - self.harmless))
            for ticks in ({*self.options} - {NONE}, *self.lazy_ticks)
        ]
        return max([Fraction(1), *(Fraction(right, wrong) for right, wrong in counts if wrong)])


Gap: TypeAlias = NumberGap | WindowGap | TextGap | ChoiceGap | TickGap

Place: TypeAlias = str
"""The label of a gap. It is empty if the part has only one."""


@dataclass(frozen=True)
class QuizGaps:
    gaps: Mapping[Place, Gap]
    help: str = ""
    """How to answer, for the student."""
    difference: str = ""
    """How its marks differ from plyset's, for the instructor."""
    opposite: "QuizGaps | None" = None
    """Tick boxes for what the answer leaves out, where a wrong tick cannot cost enough."""
    spare_gap: Callable[[int], tuple[Place, Gap]] | None = None
    """If the number of gaps is a secret, the gap with some later number, counted from 1."""


def one_choice(options: Iterable[str], right: Iterable[str]) -> QuizGaps:
    return QuizGaps({Place(): ChoiceGap([*options], {*right})})


def tick_list(gap: TickGap, help: str = "", opposite: QuizGaps | None = None) -> QuizGaps:
    difference = "A wrong tick costs marks, so part marks differ from plyset's."
    return QuizGaps(
        {Place(): gap}, f"{help} A wrong tick costs marks.".strip(), difference, opposite
    )


def any_of(options: Sequence[str], right: Set[str], denial: str, remark: str = "") -> QuizGaps:
    """Tick boxes for some options, of which any number may be right."""
    gap = TickGap([*options, NONE], right or {NONE})
    return tick_list(gap, remark, all_but(options, right, denial))


def all_but(options: Sequence[str], right: Set[str], denial: str) -> QuizGaps:
    """Tick boxes for the options that are not right, each with words such as "is not chosen"."""
    boxes = {f"{option} {denial}": option not in right for option in options}
    gap = TickGap([*boxes, NONE], {text for text, is_true in boxes.items() if is_true} or {NONE})
    return tick_list(gap, f"Here, give your answer by ticking each one that {denial}.")


def typed_numbers(numbers: Sequence[Number]) -> TextGap:
    """A few numbers in order, with commas or spaces between, and with or without brackets."""
    texts = [*map(format_number, numbers)]
    rows = (between.join(texts) for between in (", ", ",", " "))
    spellings = [form.format(row) for row in rows for form in ("({})", "[{}]", "{}")]
    return TextGap([*dict.fromkeys([*spellings, *(x.replace("∞", "inf") for x in spellings)])])


def typed_digits(states: Iterable[Sequence[int]]) -> TextGap:
    """Any of some rows of digits, with or without something between them."""
    betweens = "", " ", ",", ", ", "-"
    spellings = (between.join(map(str, state)) for state in states for between in betweens)
    return TextGap([*dict.fromkeys(spellings)])
