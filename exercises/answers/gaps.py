"""How an answer is asked in the quiz of a learning platform, which marks each gap by itself.

Unlike a blank, a gap holds its right answers. What a student sees of it must still give nothing
away, so a form has the same gaps and options whatever the answer is.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ...solutions.numbers import Number

NONE, NOT_VISITED = "none", "not visited"

SHARE_EACH = "Each entry earns a share, where plyset gives all or nothing."


@dataclass(frozen=True)
class NumberGap:
    right: Sequence[Number]
    tolerance: Number = 0
    is_decimal: bool = False
    """Whether the question expects a decimal. If not, students may think in fractions."""
    absent: str = ""
    """What to choose if there is no number to give, where that can be so."""
    is_absent: bool = False


@dataclass(frozen=True)
class ChoiceGap:
    options: Sequence[str]
    right: Set[str]
    """Any one of these earns full marks."""


@dataclass(frozen=True)
class TickGap:
    options: Sequence[str]
    right: Set[str]
    """All of these must be ticked. It is never empty, because no platform could mark that."""
    harmless: Set[str] = frozenset()
    """The options that are true, but need no tick."""


Gap: TypeAlias = NumberGap | ChoiceGap | TickGap


class Place(NamedTuple):
    """The labels of a gap: that of its row, and its own within the row."""

    row: str = ""
    column: str = ""


@dataclass(frozen=True)
class QuizForm:
    gaps: Mapping[Place, Gap]
    help: str = ""
    """How to answer, for the student."""
    difference: str = ""
    """How its marks differ from plyset's, for the instructor."""
    without_ticks: "QuizForm | None" = None
    """The same in drop-downs, if it has tick boxes."""
    spare_gap: Callable[[int], tuple[Place, Gap]] | None = None
    """If the number of gaps is a secret, the gap with some later number, counted from 1."""


def one_choice(options: Iterable[str], right: Iterable[str], difference: str = "") -> QuizForm:
    return QuizForm({Place(): ChoiceGap([*options], {*right})}, difference=difference)


def tick_list(
    gap: TickGap, help: str, without_ticks: Mapping[Place, Gap], help_without_ticks: str
) -> QuizForm:
    drop_downs = QuizForm(
        without_ticks,
        help_without_ticks,
        "Each drop-down earns a share, so a wrong answer earns more than in plyset.",
    )
    difference = "A wrong tick costs marks, so part marks differ from plyset's."
    warned = f"{help} A wrong tick costs marks.".strip()
    return QuizForm({Place(): gap}, warned, difference, drop_downs)


def any_of(options: Sequence[str], right: Set[str], remark: str = "") -> QuizForm:
    """Tick boxes for some options, of which any number may be right."""
    gap = TickGap([*options, NONE], right or {NONE})
    choose = f"Choose yes or no for each one. {remark}".strip()
    return tick_list(gap, remark, yes_or_no(options, right), choose)


def yes_or_no(options: Sequence[str], right: Set[str]) -> dict[Place, Gap]:
    return {Place(x): ChoiceGap(["yes", "no"], {"yes" if x in right else "no"}) for x in options}
