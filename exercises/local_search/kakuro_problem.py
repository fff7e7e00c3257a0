"""Kakuro as a local-search problem. In every state, the row blocks are already right."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from ...formats.json_values import Schema
from ...generator import local_search_problems
from ...generator.seeded_random import Dice
from ...solutions.errors import InputError, at
from ...solutions.local_search.kakuro import DARK, MAX_TRIALS, Block, Kakuro, Layout
from ...solutions.local_search.landscape import Change, State
from ...solutions.phrases import counted, quoted
from ..answers.base import Answer
from ..answers.blanks import DigitGrid
from ..answers.integer_tuples import IntTuple
from ..figures import Grid, Square
from ..kind import Instance, Sentence, listed_rules
from ..setting_types import Settings, list_of, refuse_together, whole_number, without
from .digit_states import AnyState
from .problem import LocalProblem, read_state

_LONGEST_SIDE = 6
_CLUES = list_of(
    whole_number(1, 45), 1, _LONGEST_SIDE**2, "a clue from 1 to 45 for each block, as [14, 16]"
)
GRID: Schema = {"type": "string", "description": 'rows in quotes, such as "??./???/.??"'}
FIELDS: Mapping[str, Schema] = {
    "rows": _CLUES,
    "columns": _CLUES,
    "weights": list_of(
        whole_number(0, 1000), 3, 3, "three whole numbers up to 1,000, such as [3, 1, 2]"
    ),
}


class KakuroProblem(LocalProblem):
    own = ("grid", *FIELDS)
    needs = ("rows", "columns")
    temperature = 8
    neighbourhood = (
        "A neighbour changes two cells of one row block: it swaps them, or adds 1 to one and takes "
        "1 from the other. The block's digits must stay different, and from 1 to 9."
    )
    order = (
        "by the first cell in reading order, then by the second; for the same two cells, the swap, "
        "then adding to the first, then taking from it"
    )

    def __init__(self, instance: Instance) -> None:
        with at("state"):
            layout = _layout(instance["state"])
        self.landscape = self.puzzle = _puzzle(layout, instance)
        with at("state"):
            self.start = self.read(instance["state"])
        self.solution = _solution(self.puzzle)

    @staticmethod
    def like(instance: Instance) -> Settings:
        return without(instance, "state", "rows", "columns") | {
            "size": instance["state"].count("/") + 1
        }

    @staticmethod
    def draw(given: Settings, dice: Dice) -> Instance:
        layout = _shaped(given, dice)
        instance = {**_clues(layout, given, dice), "weights": given.get("weights", [1, 1, 1])}
        puzzle = _puzzle(layout, instance)
        _solution(puzzle)  # with no solution, a row might have no digits to draw
        state = given.get("state") or layout.written(
            local_search_problems.kakuro_state(puzzle, dice)
        )
        return {"state": state, **instance}

    @property
    def statement(self) -> list[Sentence]:
        violated, difference, duplicates = self.puzzle.weights
        task = (
            "In Kakuro, each block (an unbroken run of white cells in a row or a column) needs "
            "different digits from 1 to 9 that add up to its clue."
        )
        rules = listed_rules(
            "In a dark cell, the clue left of the diagonal is for the block below, and the clue "
            "right of it is for the block to the right.",
            "In this state the row blocks are right already. Now look at the column blocks.",
            "V is the number of them whose sum is not their clue.",
            "D is the total of |sum − clue|.",
            "P is the number of pairs of equal digits in the same block (three equal digits are "
            "3 pairs).",
        )
        cost = f"The cost is {violated}·V + {difference}·D + {duplicates}·P."
        return [Sentence(task), *rules, Sentence(cost)]

    def read(self, given: Any) -> State:
        state, cells = read_state(given), len(self.puzzle.layout.places)
        if len(state) != cells:
            raise InputError(f"give a digit for each of the {cells} white cells.")
        if wrong := [block for block in self.puzzle.rows if not block.is_right(state)]:
            raise InputError(f"{self.explain_block(wrong[0], state)}. Make every row block right.")
        return state

    def random_state(self, dice: Dice) -> State:
        return local_search_problems.kakuro_state(self.puzzle, dice)

    def written(self, state: State) -> str:
        return self.puzzle.layout.written(state)

    def grid(self, state: State, caption: str) -> Grid:
        """A state as a grid. The clues are in an extra row and column, which have no number."""
        places, pattern = self.puzzle.layout.places, self.puzzle.layout.pattern
        digits = dict(zip(places.values(), state, strict=True))
        down, across = (
            {places[block.cells[0]]: str(block.clue) for block in blocks}
            for blocks in (self.puzzle.columns, self.puzzle.rows)
        )

        def square(row: int, column: int) -> Square:
            if (row, column) in digits:
                return Square(str(digits[row, column]))
            below, beside = (row + 1, column), (row, column + 1)
            return Square("", "dark", down.get(below, ""), across.get(beside, ""))

        rows, columns = range(len(pattern) + 1), range(len(pattern[0]) + 1)
        labels = (["", *map(str, line[1:])] for line in (rows, columns))
        squares = [[square(row, column) for column in columns] for row in rows]
        return Grid(squares, f"{caption}: {self.written(state)}", *labels)

    def explain_cost(self, state: State) -> str:
        violated, difference, duplicates = self.puzzle.costs(state)
        return f"V = {violated}, D = {difference} and P = {duplicates}"

    def explain_block(self, block: Block, state: State) -> str:
        """Describe a block's digits and their sum, next to its clue."""
        row, column = self.puzzle.layout.places[block.cells[0]]
        across = any(block is other for other in self.puzzle.rows)
        name = f"row {row} from column {column}" if across else f"column {column} from row {row}"
        digits, pairs = block.digits(state), block.duplicates(state)
        total = f"{' + '.join(map(str, digits))} = {sum(digits)}"
        equal = f", with {counted(pairs, 'pair')} of equal digits" if pairs else ""
        return f"{name} has {total} for a clue of {block.clue}{equal}"

    def change_in_words(self, change: Change) -> str:
        (row, one), (_, other) = (self.puzzle.layout.places[cell] for cell in change[:2])
        if not change[2]:
            return f"swap the digits in columns {one} and {other} of row {row}"
        up, down = (one, other) if change[2] > 0 else (other, one)
        return f"add 1 in column {up} and take 1 in column {down} of row {row}"

    def any_state(self, example: State, passes: Callable[[IntTuple], bool]) -> AnyState:
        blank = re.sub(r"\d", "d", self.written(example))
        format_help = f'the digits row by row, as "{blank}" with a digit for each d'
        lengths, layout = [len(example)], self.puzzle.layout.pattern
        return AnyState(format_help, self.written, example, passes, lengths, self._room, layout)

    @cached_property
    def _room(self) -> DigitGrid:
        grid = self.grid(self.start, "")
        rows = [[x if x.shade == "dark" else Square() for x in row] for row in grid.rows]
        return DigitGrid(Grid(rows, "", grid.row_labels, grid.column_labels))

    def answer(self, state: State) -> Answer[IntTuple]:
        return self.any_state(state, state.__eq__)


def _layout(given: object) -> Layout:
    rows = "".join(str(given).split()).split("/")
    if not re.fullmatch(r"[.]*[1-9?][1-9?.]*", "".join(rows)) or len(set(map(len, rows))) > 1:
        raise InputError(
            f"{quoted(given)} is not a grid. Write equal rows with / between, and a dot for a dark "
            'cell, such as "91./652/.71".'
        )
    if max(len(rows), len(rows[0])) > _LONGEST_SIDE:
        raise InputError(f"a grid is past the limit of {_LONGEST_SIDE} rows or columns.")
    return Layout([re.sub(f"[^{DARK}]", "?", row) for row in rows])


def _puzzle(layout: Layout, given: Settings) -> Kakuro:
    for name, blocks in {"rows": layout.across, "columns": layout.down}.items():
        if len(given[name]) != len(blocks):
            raise InputError(
                f"{name}: give a clue for each of its {counted(len(blocks), 'block')}."
            )
    return Kakuro(layout, given["rows"], given["columns"], given.get("weights", (1, 1, 1)))


def _solution(puzzle: Kakuro) -> State:
    rows, columns = (tuple(b.clue for b in blocks) for blocks in (puzzle.rows, puzzle.columns))
    if solution := _solved(tuple(puzzle.layout.pattern), rows, columns):
        return solution
    raise InputError(
        f"found no digits that meet these clues, within the limit of {MAX_TRIALS:,} trials. Check "
        "the clues, or use a smaller grid."
    )


@lru_cache(maxsize=1024)
def _solved(pattern: Sequence[str], rows: Sequence[int], columns: Sequence[int]) -> State | None:
    return Kakuro(Layout(pattern), rows, columns).solution()


def _shaped(given: Settings, dice: Dice) -> Layout:
    """The layout of dark cells, from the `grid` or `state` setting, or else drawn at random."""
    layouts: list[Layout] = []
    for name in (name for name in ("grid", "state") if name in given):
        refuse_together(given, name, ["size"])
        with at(name):
            layouts.append(_layout(given[name]))
    if layouts and layouts[0].pattern != layouts[-1].pattern:
        raise InputError("grid and state have different dark cells. Make them agree.")
    if (size := given.get("size", 3)) > _LONGEST_SIDE - 1:
        raise InputError(f"size: a grid is drawn up to a limit of {_LONGEST_SIDE - 1}. Lower it.")
    return layouts[0] if layouts else local_search_problems.kakuro_layout(size, dice)


def _clues(layout: Layout, given: Settings, dice: Dice) -> Instance:
    """The clues from the settings, or else the sums of a solution that is given or drawn."""
    clues = {name: given[name] for name in ("rows", "columns") if name in given}
    solved = "?" not in given.get("grid", "?")
    if not solved and re.search(r"\d", given.get("grid", "")):
        raise InputError("grid: give a digit in every white cell, or a ? in every one.")
    if len(clues) == 2 and ("grid" in given or "state" in given):
        return clues
    if clues or ("state" in given and not solved):
        raise InputError(
            "clues need a grid or a state, and a state needs clues. Give rows and columns with "
            "one of those, or give a solved grid."
        )
    digits = (
        read_state(given["grid"]) if solved else local_search_problems.kakuro_solution(layout, dice)
    )
    sides = {"rows": layout.across, "columns": layout.down}
    return {
        name: [sum(digits[cell - 1] for cell in cells) for cells in blocks]
        for name, blocks in sides.items()
    }
