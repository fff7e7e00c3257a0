"""The tables of Monte Carlo tree search: UCB values, and counts of wins and visits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from ....formats.json_values import Json
from ....solutions.errors import InputError
from ....solutions.mcts import Playouts
from ....solutions.numbers import INFINITY, Number, exact, format_number, to_json
from ....solutions.phrases import counted, quoted
from ....solutions.shapes import Shape
from ...answers.blanks import Blank, Boxes, NewCounts
from ...answers.box_contents import tally
from ...answers.empty_entries import IncompleteError
from ...answers.lists import as_text, flat_row_items, named_entries, without_brackets
from ...answers.node_tables import Cell, Cells, Table
from ...answers.numbers import equal_forms, one_number
from ...answers.quiz_gaps import NumberGap, Place, QuizGaps, TickGap, tick_list
from ...figures import TreeFigure

UCB_TOLERANCE = Fraction(1, 100)
"""A value must be nearer than this, so it may be rounded up or down to two decimals."""

_HALF_A_COUNT = re.compile(r"(?:\?|null)? ?[/,] ?\d+|\d+ ?[/,] ?(?:\?|null)?")
_COUNT = re.compile(r"(\d{1,9})(?: wins?)?(?: ?[/,] ?| (?:out )?of )(\d{1,9})(?: visits?)?")


@dataclass(frozen=True)
class UcbTable(Table):
    """A value for each of some siblings: by name, or all of them from left to right."""

    shape: Shape
    values: Mapping[int, float]

    @property
    def format_help(self) -> str:
        return f"{counted(len(self.rows), 'number')} from left to right, with commas between"

    @property
    def rows(self) -> Sequence[int]:
        return list(self.values)

    @property
    def key(self) -> Json:
        return {self.shape.name(n): to_json(exact(two_decimals(x))) for n, x in self.values.items()}

    def parse(self, given: Json) -> Cells:
        if named_entries(self.shape, given):
            return super().parse(given)
        if len(values := flat_row_items(given, len(self.rows))) != len(self.rows) or "-" in values:
            raise self.miscounted(len(values))
        return super().parse(dict(zip(self.shape.names(self.rows), values, strict=True)))

    def read_cell(self, node: int, given: Json) -> Cell:
        if node not in self.values:
            raise InputError("this is not a child of the root. Leave it out.")
        first, *rest = map(one_number, equal_forms(given))
        if not all(_is_near(first, other) for other in rest):
            raise InputError(f"{quoted(as_text(given))} has different numbers. Give one.")
        return Cell((first,))

    def right_cells(self, cells: Mapping[int, Cell]) -> set[int]:
        # Past nine decimals, a float's noise could put 0.41 within the tolerance of 0.4.
        return {
            node
            for node, cell in cells.items()
            if _is_near(cell.numbers[0], exact(f"{self.values[node]:.9f}"))
        }

    @property
    def blank(self) -> Blank:
        return Boxes(self.shape, self.rows)

    @property
    def quiz_gaps(self) -> QuizGaps:
        return QuizGaps({Place(self.shape.name(n)): _ucb_gap(x) for n, x in self.values.items()})

    @property
    def other_answers_note(self) -> str:
        return f"Accept an error of less than {format_number(UCB_TOLERANCE)}."

    def plausible_answers(self, numbers: int) -> int:
        return numbers ** len(self.rows)

    def written_on(self, figure: TreeFigure, answer: Cells) -> TreeFigure:
        return replace(figure, arc_labels={n: format_number(x) for n, x in answer.values.items()})


def two_decimals(value: float) -> str:
    return "∞" if value == INFINITY else f"{value:.2f}"


def _ucb_gap(value: float) -> NumberGap:
    """A value may be rounded down or up, or be anything between."""
    if value == INFINITY:
        return NumberGap([value], is_decimal=True)
    hundredths = Fraction(f"{value:.9f}") * 100
    rounded = {Fraction(rounding(hundredths), 100) for rounding in (floor, ceil)}
    return NumberGap(sorted(rounded), UCB_TOLERANCE / 2, is_decimal=True)


def _is_near(one: Number, other: Number) -> bool:
    return one == other or abs(one - other) < UCB_TOLERANCE


@dataclass(frozen=True)
class CountTable(Table):
    """The counts that change. It is no mistake to give others too, as they were."""

    shape: Shape
    before: Sequence[Playouts]
    changed: Mapping[int, Playouts]

    @property
    def format_help(self) -> str:
        example = self.shape.example('"a1: 4/8, b1: 2/3"')
        return f"wins/visits for each node that changes, as in {example}"

    @property
    def rows(self) -> Sequence[int]:
        return list(self.changed)

    @property
    def key(self) -> Json:
        return {self.shape.name(node): str(count) for node, count in self.changed.items()}

    @property
    def lazy_answers(self) -> Sequence[Json]:
        """One more visit at every node."""
        counts = enumerate(self.before)
        return [
            {self.shape.name(n): str(Playouts(wins, visits + 1)) for n, (wins, visits) in counts}
        ]

    def read_cell(self, node: int, given: Json) -> Cell:
        if _HALF_A_COUNT.fullmatch(without_brackets(text := as_text(given))):
            raise IncompleteError
        if not (count := read_count(text)):
            raise InputError(f"{quoted(text)} is not a count. Write wins/visits, such as 3/6.")
        if count.visits < self.before[node].visits:
            raise InputError(
                f"{count} has fewer visits than before. Write wins/visits, and do not simplify it."
            )
        return Cell(count)

    def plain(self, answer: Cells) -> Json:
        return {self.shape.name(node): text for node, text in _texts(answer).items()}

    def right_cells(self, cells: Mapping[int, Cell]) -> set[int]:
        return {
            n for n, cell in cells.items() if cell.numbers == self.changed.get(n, self.before[n])
        }

    @property
    def blank(self) -> Blank:
        """Every node has a box, because which of them change is part of the answer."""
        contents = [(tally(), tally(count.visits)) for count in self.before]
        return NewCounts(self.shape, range(self.shape.node_count), contents, count=2)

    @property
    def quiz_gaps(self) -> QuizGaps:
        """Every node is offered with one more visit, as a loss and as a win."""
        name = self.shape.name
        boxes = [
            f"{name(node)}: {Playouts(wins + won, visits + 1)}"
            for node, (wins, visits) in enumerate(self.before)
            for won in (0, 1)
        ]
        right = {f"{name(node)}: {count}" for node, count in self.changed.items()}
        return tick_list(TickGap(boxes, right), "Tick the new count of each node that changes.")

    def plausible_answers(self, numbers: int) -> int:
        return len(self.shape.leaves)

    def written_on(self, figure: TreeFigure, answer: Cells) -> TreeFigure:
        return replace(figure, labels={**figure.labels, **_texts(answer)})


def read_count(text: str) -> Playouts | None:
    match = _COUNT.fullmatch(without_brackets(text.strip()))
    return Playouts(int(match[1]), int(match[2])) if match else None


def _texts(answer: Cells) -> dict[int, str]:
    return {node: "/".join(map(str, cell.numbers)) for node, cell in answer.read.items()}
