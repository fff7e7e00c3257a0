"""The states of a local search, which are all written as digits from 1 to 9."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from ...formats.json_values import Json
from ...solutions.errors import InputError
from ...solutions.phrases import quoted
from ..answers.base import (
    OVERLAP_NOTE,
    Answer,
    Entries,
    EntryByEntry,
    MisplacedError,
    all_or_nothing,
    by_place,
    explain_overlap,
    overlap,
)
from ..answers.blanks import Blank, DigitGrid, QueenBoards, Selection, Tour
from ..answers.empty_entries import EMPTY, IncompleteError, is_empty
from ..answers.integer_tuples import IntTuple
from ..answers.lists import as_text, is_none, row_items
from ..answers.quiz_gaps import Place, QuizGaps, any_of, typed_digits
from .digit_grids import fits_layout, has_size_of, without_dark_cells

_BETWEEN_DIGITS = r"[\s,;/|&\[\](){}]|-?>|(?<=\d) ?[-.] ?(?=\d)|\b(?:and|then)\b"
_TYPE_ROWS = "Write the rows of the queens from left to right, with only a space between them."


def read_digits(given: Json, *, has_dark_cells: bool = False) -> IntTuple:
    """The digits of "2 4 1 3", 2413 or [2, 4, 1, 3], or of a grid such as "91./.65"."""
    text = without_dark_cells(given) if has_dark_cells else as_text(given)
    digits = re.sub(_BETWEEN_DIGITS, "", text)
    if not re.fullmatch("[1-9]+", digits):
        raise InputError(f"{quoted(as_text(given))} cannot be read. Use the digits 1 to 9.")
    return tuple(map(int, digits))


def _with_empty_places(given: Json) -> IntTuple:
    """The digits of a student's state, with 0 for each place that is left empty."""
    if isinstance(given, list):
        return tuple(digit for item in given for digit in _with_empty_places(item))
    marks = EMPTY if is_empty(given) else re.sub(_BETWEEN_DIGITS, "", as_text(given))
    if not re.fullmatch("[1-9?]+", marks):
        raise InputError(f"{quoted(as_text(given))} cannot be read. Use the digits 1 to 9.")
    return tuple(map(int, marks.replace(EMPTY, "0")))


def _joined(state: IntTuple) -> str:
    return "".join(map(str, state)).replace("0", EMPTY) if any(state) else EMPTY


@dataclass(frozen=True)
class AnyState(Answer[IntTuple]):
    """Any state that passes a test."""

    how_to_write: str
    write: Callable[[IntTuple], str]
    example: IntTuple
    passes: Callable[[IntTuple], bool]
    lengths: Container[int]
    room: Tour | QueenBoards | DigitGrid
    layout: Sequence[str] = ()
    """For a grid, its rows: with a dot for each dark cell."""

    labels = "state", "final state", "result", "tour", "grid"

    @property
    def format_help(self) -> str:
        return self.how_to_write

    @property
    def key(self) -> Json:
        return self.plain(self.example)

    def parse(self, given: Json) -> IntTuple:
        digits = _with_empty_places(without_dark_cells(given) if self.layout else given)
        if isinstance(self.room, Tour) and isinstance(given, list) and len(given) == len(digits):
            digits += (0,) * (self.room.count - len(digits))  # a worksheet lists those so far
        if len(digits) not in ([len(self.example)] if 0 in digits else self.lengths):
            raise self.miscounted(len(digits), "digit")
        if self.layout and not fits_layout(given, self.layout):
            error = MisplacedError if has_size_of(given, self.layout) else InputError
            raise error(f"Its rows or dark cells are not the grid's. Write {self.format_help}.")
        if 0 in digits:
            raise IncompleteError(f"place {digits.index(0) + 1}")
        return digits

    def plain(self, answer: IntTuple) -> Json:
        return self.write(answer)

    def credit(self, answer: IntTuple) -> Fraction:
        return all_or_nothing(self.passes(answer))

    @property
    def blank(self) -> Blank:
        return self.room

    @property
    def quiz_gaps(self) -> QuizGaps | None:
        """A grid of digits may have too many right answers to list."""
        if isinstance(self.room, QueenBoards):
            return QuizGaps({Place(): typed_digits([self.example])}, _TYPE_ROWS)
        if isinstance(self.room, Tour):
            help = "Write the cities in order, with only a space between them."
            return QuizGaps({Place(): typed_digits(_readings(self.example))}, help)
        return None

    @property
    def other_answers_note(self) -> str:
        is_tour = isinstance(self.room, Tour)
        return "The same tour from another city, or backwards, is right too." if is_tour else ""

    def plausible_answers(self, numbers: int) -> int:
        """A state is taken to be two changes away from one that is shown."""
        return len(self.example) ** 2


class Subset(Answer[IntTuple]):
    labels = "state", "final state", "result"

    def __init__(self, members: IntTuple, count: int) -> None:
        """`members` are some of the sets 1 to `count`."""
        self.members, self.count = members, count

    @property
    def format_help(self) -> str:
        return 'the numbers of the chosen sets in any order, such as "1 2", or "none"'

    @property
    def key(self) -> Json:
        return self.plain(self.members)

    def parse(self, given: Json) -> IntTuple:
        if is_none(given) or given == "no sets":
            return ()
        if isinstance(given, list):
            given = [item for item in given if not is_empty(item)]
        text = re.sub(r"\b(?:sets?|s):? ?(?=[\d(\[{])", "", as_text(given))
        for low, high in re.findall(r"(?<![\d-])(\d) ?- ?(\d)(?! ?-)", text):
            if int(high) - int(low) > 1:
                raise InputError(f"{low}-{high} may be two sets or a run of them. List each set.")
        return tuple(sorted(set(read_digits(text))))

    def plain(self, answer: IntTuple) -> Json:
        return list(answer)

    def credit(self, answer: IntTuple) -> Fraction:
        return overlap(set(answer), set(self.members))

    def explain_credit(self, answer: IntTuple) -> str:
        return explain_overlap("Sets", set(answer), set(self.members))

    @property
    def blank(self) -> Blank:
        return Selection("Set", self.count, "No set is chosen")

    @property
    def quiz_gaps(self) -> QuizGaps:
        sets = [f"Set {n}" for n in range(1, self.count + 1)]
        return any_of(sets, {sets[n - 1] for n in self.members}, "is not chosen")

    @property
    def part_marks_note(self) -> str:
        return OVERLAP_NOTE

    def plausible_answers(self, numbers: int) -> int:
        return self.count**2


class StateRow(EntryByEntry[Sequence[IntTuple]]):
    """Several states of one length, in order."""

    def __init__(self, states: Sequence[IntTuple], item: str = "Board") -> None:
        self.states, self.length, self.item = states, len(states[0]), item

    @property
    def format_help(self) -> str:
        one, other = "1" * self.length, "2" * self.length
        return (
            f'{len(self.states)} boards in order, with commas between, such as "{one}, {other}, …"'
        )

    @property
    def key(self) -> Json:
        return self.plain(self.states)

    def parse(self, given: Json) -> Sequence[IntTuple]:
        """If the boards can be told apart, a missing or extra digit spoils only its own board."""
        count, length = len(self.states), self.length
        groups = self._groups(given)
        if len(groups) == count and max(map(len, groups)) > 1:
            if any(0 in board and len(board) != length for board in groups):
                raise self.unreadable(given)
            return groups
        if isinstance(given, str):
            groups = self._groups(given.replace("/", " "))
        digits = [digit for group in groups for digit in group]
        if not (groups and self._keeps_boards_apart(groups)) or len(digits) > length * count:
            raise InputError(f"each board has {length} digits. Write {self.format_help}.")
        return [tuple(digits[start : start + length]) for start in range(0, len(digits), length)]

    def _groups(self, given: Json) -> list[IntTuple]:
        """The digits of each item. Among whole boards, an empty item is a whole board too."""
        groups = [*map(_with_empty_places, row_items(given, len(self.states)))]
        empty = (0,) * (self.length if max(map(len, groups), default=0) > 1 else 1)
        return [empty if group == (0,) else group for group in groups]

    def _keeps_boards_apart(self, groups: Sequence[IntTuple]) -> bool:
        """Whether groups of digits make whole boards, and none has pieces of two."""
        ends, length = [0, *accumulate(map(len, groups))], self.length
        return not ends[-1] % length and all(
            start // length == (end - 1) // length or not (start % length or end % length)
            for start, end in pairwise(ends)
        )

    def plain(self, answer: Sequence[IntTuple]) -> Json:
        return list(map(_joined, answer))

    def entries(self, answer: Sequence[IntTuple]) -> Entries:
        return by_place(answer, self.states)

    @property
    def blank(self) -> Blank:
        captions = [f"{self.item} {n}" for n in range(1, len(self.states) + 1)]
        return QueenBoards(self.length, captions)

    @property
    def quiz_gaps(self) -> QuizGaps:
        gaps = {f"{self.item} {n}": typed_digits([x]) for n, x in enumerate(self.states, 1)}
        return QuizGaps(gaps, _TYPE_ROWS)

    def plausible_answers(self, numbers: int) -> int:
        return self.length ** (2 * len(self.states))


def _readings(tour: IntTuple) -> list[IntTuple]:
    """A tour from each of its cities, in both directions, without and with the return."""
    trips = [way[n:] + way[:n] for way in (tour, tour[::-1]) for n in range(len(tour))]
    return [*trips, *((*trip, trip[0]) for trip in trips)]
