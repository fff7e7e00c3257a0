"""A move from the root. Any best one is right."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from ...formats.json_values import Json
from ...solutions.errors import InputError
from ...solutions.phrases import listed, quoted
from ...solutions.shapes import ROOT, Shape
from ..figures import TreeFigure
from .arcs import read_arcs, with_labels_apart
from .base import A_FEW, Answer, all_or_nothing
from .blanks import Blank, Moves
from .integer_tuples import IntTuple, Notation
from .lists import as_text, without_brackets
from .quiz_gaps import QuizGaps, one_choice


@dataclass(frozen=True)
class BestMove(Answer[frozenset[int]]):
    """A child of the root. A student may name several, if every one of them is best."""

    shape: Shape
    best: Sequence[int]
    notation: Notation | None = None
    """In a game's tree, how the game writes its own moves."""
    played: Mapping[IntTuple, int] = field(default_factory=dict[IntTuple, int])
    """The child that each of the game's own moves leads to."""
    is_pictured: bool = True
    """False if the move is about other leaves than those in the figure."""

    labels = "move", "best move", "move to", "node"

    @property
    def format_help(self) -> str:
        return self.shape.example('the name of a child of the root, such as "b1"')

    @property
    def key(self) -> Json:
        return self.shape.name(self.best[0])

    def read(self, given: Json, labels: Sequence[str] = ()) -> frozenset[int]:
        of_game = self.notation.labels if self.notation else ()
        return super().read(given, (*of_game, *labels))

    def parse(self, given: Json) -> frozenset[int]:
        children = self.shape.children[ROOT]
        for read in (self._by_name, self._by_both_ends, self._as_the_game_writes):
            with suppress(InputError):
                if (moves := frozenset(read(given))) and moves.issubset(children):
                    return moves
        options = listed(self.shape.names(children), "or")
        raise InputError(f"{quoted(as_text(given))} is not a move from the root. Write {options}.")

    def _by_name(self, given: Json) -> Iterable[int]:
        text = without_brackets(as_text(given)).replace(" or ", ", ")
        is_pair = text.startswith(f"{self.shape.name(ROOT).casefold()},")
        return read_arcs(self.shape, f"({text})" if is_pair else text)

    def _by_both_ends(self, given: Json) -> Iterable[int]:
        """A label such as AB names no move, so it means the arc from A to B."""
        return self._by_name(with_labels_apart(self.shape, as_text(given), even_labels=True))

    def _as_the_game_writes(self, given: Json) -> Iterable[int]:
        moves = self.notation.parse(given) if self.notation else ()
        return (self.played.get(move, ROOT) for move in moves)

    def plain(self, answer: frozenset[int]) -> Json:
        return " or ".join(self.shape.names(sorted(answer)))

    def credit(self, answer: frozenset[int]) -> Fraction:
        return all_or_nothing(answer.issubset(self.best))

    @property
    def blank(self) -> Blank:
        return Moves(self.shape)

    @property
    def quiz_gaps(self) -> QuizGaps:
        return one_choice(self.shape.names(self.shape.children[ROOT]), self.shape.names(self.best))

    @property
    def other_answers_note(self) -> str:
        return "Any of these moves is right." if len(self.best) > 1 else ""

    def plausible_answers(self, numbers: int) -> int:
        return min(len(self.shape.children[ROOT]), A_FEW)

    def written_on(self, figure: TreeFigure, answer: frozenset[int]) -> TreeFigure:
        return figure.choosing(answer) if self.is_pictured else figure

    def ringed_on(self, figure: TreeFigure, answer: frozenset[int]) -> TreeFigure:
        return figure.ringing(answer.difference(self.best)) if self.is_pictured else figure
