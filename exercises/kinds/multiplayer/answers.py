"""A number for each player, such as (1, 2, 3): alone, or in a table of nodes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ....formats.json_values import Json
from ....solutions.errors import InputError
from ....solutions.multiplayer import Utilities, format_utilities
from ....solutions.phrases import counted
from ....solutions.shapes import ROOT, Shape
from ...answers.base import Answer, all_or_nothing
from ...answers.blanks import Blank, BoxRow, Values
from ...answers.empty_entries import IncompleteError, is_empty, is_from_boxes
from ...answers.lists import row_items
from ...answers.node_tables import Cell, Cells, Table, ways_to_back_up
from ...answers.numbers import agrees, read_number
from ...answers.quiz_gaps import Place, QuizGaps, typed_numbers
from ...figures import TreeFigure


@dataclass(frozen=True)
class UtilityTuple(Answer[Utilities]):
    value: Utilities

    @property
    def format_help(self) -> str:
        return f"a number for each player, such as {_example(self.value)}"

    @property
    def key(self) -> Json:
        return self.plain(self.value)

    def parse(self, given: Json) -> Utilities:
        return _read(given, self.value)

    def plain(self, answer: Utilities) -> Json:
        return format_utilities(answer)

    def without_key(self) -> "UtilityTuple":
        return UtilityTuple((0,) * len(self.value))

    def credit(self, answer: Utilities) -> Fraction:
        return all_or_nothing(all(map(agrees, answer, self.value)))

    @property
    def blank(self) -> Blank:
        return BoxRow.numbered("Player", len(self.value))

    @property
    def quiz_gaps(self) -> QuizGaps:
        return QuizGaps({Place(): typed_numbers(self.value)}, _how_to_type(self.value))

    def plausible_answers(self, numbers: int) -> int:
        return numbers  # it is one of the leaves


@dataclass(frozen=True)
class UtilityTable(Table):
    shape: Shape
    values: Mapping[int, Utilities]

    @property
    def format_help(self) -> str:
        example = _example(self.values[ROOT])
        return self.shape.example(f'a tuple for each node, as in "a1: {example}, b1: {example}"')

    @property
    def rows(self) -> Sequence[int]:
        return self.shape.inner

    @property
    def key(self) -> Json:
        return {self.shape.name(node): format_utilities(self.values[node]) for node in self.rows}

    @property
    def lazy_answers(self) -> Sequence[Json]:
        return [dict.fromkeys(self.shape.names(self.rows), format_utilities(self.values[ROOT]))]

    def read_cell(self, node: int, given: Json) -> Cell:
        return Cell(_read(given, self.values[node]))

    def without_key(self) -> "UtilityTable":
        return replace(self, values=dict.fromkeys(self.values, (0,) * len(self.values[ROOT])))

    def plain(self, answer: Cells) -> Json:
        return {self.shape.name(node): text for node, text in _texts(answer).items()}

    def right_cells(self, cells: Mapping[int, Cell]) -> set[int]:
        return {n for n, cell in cells.items() if all(map(agrees, cell.numbers, self.values[n]))}

    @property
    def blank(self) -> Blank:
        count = len(self.values[ROOT])
        return Values(self.shape, self.rows, f"({', '.join(['00'] * count)})", count=count)

    def plausible_answers(self, numbers: int) -> int:
        return ways_to_back_up(self.shape, self.rows, numbers)

    @property
    def quiz_gaps(self) -> QuizGaps:
        gaps = {self.shape.name(node): typed_numbers(self.values[node]) for node in self.rows}
        return QuizGaps(gaps, _how_to_type(self.values[ROOT]))

    def written_on(self, figure: TreeFigure, answer: Cells) -> TreeFigure:
        return replace(figure, labels={**_texts(answer), **figure.labels})


def _read(given: Json, like: Utilities) -> Utilities:
    if isinstance(given, str):
        given = re.sub(r"^[<⟨](.*)[>⟩]$", r"(\1)", given)
    entries = row_items(given, len(like))
    if is_from_boxes(given, entries):
        entries += [None] * (len(like) - len(entries))
    if len(entries) != len(like):
        raise InputError(
            f"this has {counted(len(entries), 'item')}, but there are {len(like)} players. Write a "
            f"number for each, such as {_example(like)}."
        )
    pairs = zip(entries, like, strict=True)
    numbers = tuple(read_number(entry, size) for entry, size in pairs if not is_empty(entry))
    if len(numbers) < len(like):
        raise IncompleteError(f"player {[*map(is_empty, entries)].index(True) + 1}")
    return numbers


def _how_to_type(like: Utilities) -> str:
    return f"Write the numbers as the tree has them, with commas between, such as {_example(like)}."


def _example(like: Utilities) -> str:
    return format_utilities(tuple(range(1, len(like) + 1)))


def _texts(answer: Cells) -> dict[int, str]:
    return {node: format_utilities(cell.numbers) for node, cell in answer.read.items()}
