"""Answers that have an entry for each depth of an iterative search."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....formats.json_values import Json
from ....solutions.errors import InputError, at
from ....solutions.numbers import Number
from ....solutions.phrases import counted
from ....solutions.shapes import ROOT, Shape
from ...answers.base import Entries, EntryByEntry
from ...answers.blanks import Blank, TickRows
from ...answers.empty_entries import EMPTY, is_empty, is_from_boxes
from ...answers.lists import row_items
from ...answers.moves import BestMove
from ...answers.number_rows import NumberRow, Row
from ...answers.numbers import agrees
from ...answers.quiz_gaps import ChoiceGap, Place, QuizGaps


@dataclass(frozen=True)
class MovePerDepth(EntryByEntry[Sequence[int | None]]):
    """A move from the root for each depth. None stands for a depth that was left blank."""

    shape: Shape
    best: Sequence[Sequence[int]]

    labels = "move", "best move", "best moves"

    @property
    def format_help(self) -> str:
        count = counted(len(self.best), "name")
        return f"{count} of children of the root, for depth 1 first, with commas between"

    @property
    def key(self) -> Json:
        return self.plain([moves[0] for moves in self.best])

    @property
    def lazy_answers(self) -> Sequence[Json]:
        return [self.plain([self.shape.children[ROOT][0]] * len(self.best))]

    def parse(self, given: Json) -> Sequence[int | None]:
        found = row_items(given, len(self.best))
        if len(found) != len(self.best):  # with one missing, nobody knows which depth has which
            raise self.miscounted(len(found))
        moves = [self._move(depth, item) for depth, item in enumerate(found, 1)]
        if not any(moves):
            raise self.unreadable(given)
        return moves

    def _move(self, depth: int, given: Json) -> int | None:
        if is_empty(given) or given == "-":
            return None
        with at(f"depth {depth}"):
            move, *others = BestMove(self.shape, ()).parse(given)
            if others:
                raise InputError("this is more than one move. If several tie, give any one.")
        return move

    def plain(self, answer: Sequence[int | None]) -> Json:
        return [EMPTY if move is None else self.shape.name(move) for move in answer]

    def entries(self, answer: Sequence[int | None]) -> Entries:
        return {place: move in self.best[place] for place, move in enumerate(answer)}

    @property
    def blank(self) -> Blank:
        depths = [f"Depth {depth}" for depth in range(1, len(self.best) + 1)]
        return TickRows(depths, self.shape.names(self.shape.children[ROOT]))

    @property
    def quiz_gaps(self) -> QuizGaps:
        moves = self.shape.names(self.shape.children[ROOT])
        return QuizGaps(
            {
                Place(f"Depth {depth}"): ChoiceGap(moves, {*self.shape.names(best)})
                for depth, best in enumerate(self.best, 1)
            }
        )

    def plausible_answers(self, numbers: int) -> int:
        return len(self.shape.children[ROOT]) ** len(self.best)


class NumberPerDepth(NumberRow):
    def __init__(self, values: Sequence[Number]) -> None:
        super().__init__(values, "Depth")

    @property
    def format_help(self) -> str:
        return f"{counted(len(self.values), 'number')}, for depth 1 first, with commas between"

    def parse(self, given: Json) -> Row:
        found = row_items(given, len(self.values))
        if len(found) < len(self.values) and not is_from_boxes(given, found):
            raise self.miscounted(len(found))
        return super().parse(given)

    def agrees(self, answer: Number, value: Number) -> bool:
        return agrees(answer, value)
