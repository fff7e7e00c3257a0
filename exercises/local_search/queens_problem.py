"""n-queens, as a problem for local search and for the genetic algorithm."""

from typing import Any

from ...generator import local_search_problems
from ...generator.seeded_random import Dice
from ...solutions.errors import InputError, at
from ...solutions.local_search.landscape import Change, State
from ...solutions.local_search.queens import Queens, attacks
from ...solutions.phrases import listed
from ..answers.base import Answer
from ..answers.blanks import QueenBoards
from ..answers.integer_tuples import IntTuple
from ..figures import Grid, Square, numbered_grid
from ..kind import Instance, Sentence, listed_rules
from ..setting_types import Settings, refuse_together
from .digit_states import AnyState
from .problem import MAX_SIZE, LocalProblem, read_state


def read_queens(given: Any, size: int | None = None) -> State:
    board = read_state(given)
    if not 2 <= len(board) <= MAX_SIZE:
        raise InputError(f"a board has from 2 queens up to the limit of {MAX_SIZE}.")
    if max(board) > len(board) or len(board) != (size or len(board)):
        size = size or len(board)
        raise InputError(f"give {size} rows from 1 to {size}, one for the queen of each column.")
    return board


def queens_grid(board: State, caption: str) -> Grid:
    rows = range(1, len(board) + 1)
    return numbered_grid(
        [[Square("Q" if row == own else "") for own in board] for row in rows], caption
    )


def attacks_in_words(board: State) -> str:
    pairs = [f"({left}, {right})" for left, right in attacks(board)]
    if not pairs:
        return "no queens attack each other"
    return f"the queens attack each other in the pairs of columns {listed(pairs, most=len(pairs))}"


QUEENS_IN_WORDS = (
    "A board has one queen in each column. It is written as their rows, from the left. Row 1 is "
    "on top.",
    "Two queens attack each other if they share a row or a diagonal, even with another between "
    "them.",
)


class QueensProblem(LocalProblem):
    neighbourhood = "A neighbour moves one queen to another row of its column."
    order = "by column, then by the row moved to"

    def __init__(self, instance: Instance) -> None:
        with at("state"):
            self.start = read_queens(instance["state"])
        self.landscape = Queens(len(self.start))

    @staticmethod
    def like(instance: Instance) -> Settings:
        return {"size": len(read_state(instance["state"]))}

    @staticmethod
    def draw(given: Settings, dice: Dice) -> Instance:
        refuse_together(given, "state", ["size"])
        return {
            "state": given.get("state", [*local_search_problems.queens(given.get("size", 5), dice)])
        }

    @property
    def statement(self) -> list[Sentence]:
        rules = listed_rules(
            *QUEENS_IN_WORDS, "The cost is the number of pairs that attack each other."
        )
        return [Sentence(f"This is the {len(self.start)}-queens problem."), *rules]

    def read(self, given: Any) -> State:
        return read_queens(given, len(self.start))

    def random_state(self, dice: Dice) -> State:
        return local_search_problems.queens(len(self.start), dice)

    def grid(self, state: State, caption: str) -> Grid:
        return queens_grid(state, f"{caption}: {self.written(state)}")

    def explain_cost(self, state: State) -> str:
        return attacks_in_words(state)

    def change_in_words(self, change: Change) -> str:
        return f"put the queen of column {change[0]} in row {change[1]}"

    def answer(self, state: State) -> Answer[IntTuple]:
        format_help = f"the rows of the {len(self.start)} queens, from left to right"
        room = QueenBoards(len(state))
        return AnyState(format_help, self.written, state, state.__eq__, [len(state)], room)
