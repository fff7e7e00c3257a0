"""The kind `tictactoe`: evaluate a board, look ahead from it, and count the rest of the game."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from ....generator import positions
from ....generator.dice import Dice
from ....solutions.errors import InputError, at, counted, listed
from ....solutions.games.endings import extent, positions_by_ply
from ....solutions.games.game import Move
from ....solutions.games.tictactoe import EMPTY, LINES, TicTacToe, mover, winners
from ....solutions.numbers import Number, exact, plain, shown
from ...answers import Quantity
from ...figures import Grid, Square
from ...jsontext import Fields
from .. import settings
from ..base import Brief, Draw, Hint, Kind, Part
from . import boards, lookahead
from .scenes import plan_scenes, sentences

_COUNTS = ("positions", "games", "depth")
_MOST_EMPTY = 9
_MOST_EMPTY_DRAWN = 7
"""The limit where each student's game must be counted afresh."""
_DEFAULTS: Fields = {"plies": 2, "symmetry": False, "evaluation": "weighted", "win": "inf"}
_FIELDS: Fields = {
    "board": boards.BOARD,
    "lines": boards.LINES,
    "plies": lookahead.PLIES,
    "symmetry": settings.FLAG,
    "evaluation": settings.one_of(["weighted", "open-lines"]),
    "win": {**settings.NUMBER, "description": 'what a win is worth, such as 10 or "inf"'},
}
_FORMULAS = {
    "weighted": (
        "3·X₂ + X₁ − 3·O₂ − O₁, where Xₙ is the number of lines with exactly n X's and no O, and "
        "Oₙ is the number with exactly n O's and no X"
    ),
    "open-lines": "X's open lines (those with no O in them) minus O's (those with no X)",
}


class TicTacToeScene(lookahead.LookAhead[str]):
    kind = "tictactoe"
    smaller = "Lower plies, set symmetry = true, or leave fewer squares empty."
    move_is = "the number of a square"

    def __init__(self, instance: Fields) -> None:
        given = settings.with_defaults(instance, _DEFAULTS)
        self.rows = boards.read_rows(instance["board"])
        start = "".join(self.rows)
        lines = boards.read_lines(instance.get("lines", LINES), len(start))
        self.tictactoe = TicTacToe(lines, given["evaluation"], _win(given), given["symmetry"])
        super().__init__(instance, self.tictactoe, start, given["plies"])
        if len(winners(lines, start)) > 1:
            raise InputError("board: both players have a line. Take a mark away.")
        if self.covers(*_COUNTS):
            _check_countable(start.count(EMPTY), _MOST_EMPTY)
            self.effort = 3 ** start.count(EMPTY) // 2

    @property
    def gist(self) -> Hashable:
        return extent(self.game, self.start) if self.covers(*_COUNTS) else super().gist

    @property
    def is_usual(self) -> bool:
        return self.tictactoe.lines == LINES and [*map(len, self.rows)] == [3, 3, 3]

    @property
    def game_in_words(self) -> str:
        lines = self.tictactoe.lines
        written = listed((f"{{{', '.join(map(str, line))}}}" for line in lines), most=len(lines))
        over = self.game.is_over(self.start)
        order = "row by row from the top left" if len(self.rows) > 1 else "from the left"
        return (
            "In tic-tac-toe, X and O take turns to mark an empty square, until one of them wins by "
            f"holding a whole line or the board is full. Squares are numbered 1 to "
            f"{len(self.start)}, {order}. The lines are "
            f"{'the 3 rows, 3 columns and 2 diagonals' if self.is_usual else written}. The board "
            f"is “{'/'.join(self.rows)}”{'' if over else f' with {mover(self.start)} to move'}."
        )

    @property
    def evaluation_in_words(self) -> str:
        win = shown(self.tictactoe.win)
        return (
            f"X is MAX and O is MIN. A board's evaluation is {win} if X has won, -{win} if O has, "
            f"and otherwise {_FORMULAS[self.tictactoe.heuristic]}."
        )

    @property
    def alike_in_words(self) -> str:
        if self.is_usual:
            return "Two boards are alike if one is a rotation or reflection of the other."
        return (
            "Two boards are alike if one becomes the other under a renumbering of the squares that "
            "takes every line to a line."
        )

    @property
    def order_in_words(self) -> str:
        merging = f"{self.alike_in_words} Of moves that give alike boards, only the first is kept."
        order = "Moves stand in the order of their squares."
        return sentences([order, merging * self.tictactoe.symmetry])

    @property
    def wording(self) -> str:
        unsaid = self.tictactoe.symmetry and not self.covers(*lookahead.SEARCHED)
        return sentences([super().wording, self.alike_in_words * unsaid])

    @property
    def grids(self) -> Sequence[Grid]:
        numbers = [Square(str(square), "light") for square in range(1, len(self.start) + 1)]
        marks = self.board(self.start).rows
        return [Grid(marks, "The board"), Grid(self._in_rows(numbers), "Its squares")]

    def board(self, position: str) -> Grid:
        return Grid(self._in_rows([Square(mark.strip(EMPTY)) for mark in position]))

    def _in_rows(self, squares: Sequence[Square]) -> list[Sequence[Square]]:
        width = len(self.rows[0])
        return [squares[start : start + width] for start in range(0, len(squares), width)]

    def move_in_words(self, move: Move) -> str:
        return f"square {move[0]}"

    def evaluating(self, position: str) -> str:
        game = self.tictactoe
        value = shown(game.evaluation(position))
        if won := winners(game.lines, position):
            return f"{min(won)} has won, which is worth {value}"
        x, o = (game.open_lines(position, mark) for mark in "XO")
        if game.heuristic == "open-lines":
            free = f"X has {counted(x.total(), 'open line')} and O has {o.total()}"
            return f"{free}, which gives {value}"
        return f"X₂ = {x[2]}, X₁ = {x[1]}, O₂ = {o[2]} and O₁ = {o[1]}, which gives {value}"

    def explain(self) -> Iterator[str]:
        yield from super().explain()
        if self.covers("positions"):
            counts = positions_by_ply(self.game, self.start)
            terms = " + ".join(f"{count:,}" for count in counts)
            yield f"Counting ply by ply from this one, there are {terms} = {sum(counts):,} boards."
        if self.covers("games", "depth"):
            yield from map(self.following, self.game.options(self.start))
            _, games, depth = extent(self.game, self.start)
            yield f"That is {counted(games, 'game')}, the longest of {counted(depth, 'move')}."

    def following(self, move: Move) -> str:
        _, games, depth = extent(self.game, self.game.result(self.start, move))
        return (
            f"Square {move[0]} begins {counted(games, 'game')}, the longest of "
            f"{counted(depth + 1, 'move')}."
        )


def _check_countable(empty: int, most: int) -> None:
    if empty > most:
        raise InputError(
            f"the rest of this game is counted up to a limit of {most} empty squares. Leave fewer "
            f"empty, or do not ask for {listed(_COUNTS, 'or')}."
        )


def _win(given: Fields) -> Number:
    with at("win"):
        if (win := exact(given["win"])) <= 0:
            raise InputError(f'{shown(win)} is too low. Give more than 0, such as 10 or "inf".')
    return win


def _positions(scene: TicTacToeScene) -> Part[Number]:
    counts = positions_by_ply(scene.game, scene.start)

    def hint(answer: Number) -> Hint:
        if answer == sum(counts) - 1:
            return Hint("You are one short.", "The board as it stands counts too.")
        if answer == extent(scene.game, scene.start).nodes:
            return Hint("That is the number of nodes.", "Count a board once, however it arises.")
        early = listed(f"{count:,}" for count in counts[:3])
        return Hint(f"Ply by ply, the count begins {early}.", "No move follows a win.")

    once = "alike boards" if scene.tictactoe.symmetry else "a board that arises in several ways"
    prompt = (
        "How many different boards can arise from here to the end of the game? Include this one "
        f"and the final ones, and count {once} once."
    )
    return Part(prompt, Quantity(sum(counts)), hint)


def _of_the_rest(scene: TicTacToeScene, prompt: str, count: int) -> Part[Number]:
    def hint(answer: Number) -> Hint:
        first = [scene.following(move) for move in scene.game.options(scene.start)][:1]
        verdict = f"{shown(answer)} is too {'many' if answer > count else 'few'}."
        return Hint(sentences([verdict, *first]), "A game stops as soon as somebody wins.")

    return Part(prompt, Quantity(count), hint)


def _games(scene: TicTacToeScene) -> Part[Number]:
    prompt = "How many different games (sequences of moves) lead from here to the end?"
    merging = "At each turn, count moves that give alike boards as one." * scene.tictactoe.symmetry
    return _of_the_rest(scene, sentences([prompt, merging]), extent(scene.game, scene.start).games)


def _depth(scene: TicTacToeScene) -> Part[Number]:
    prompt = "How many more moves has the longest game from here, counting both players'?"
    return _of_the_rest(scene, prompt, extent(scene.game, scene.start).depth)


def _draw(brief: Brief, dice: Dice) -> TicTacToeScene:
    given, squares = brief.settings, boards.count_squares(brief.settings)
    lines = given.get("lines") or (LINES if squares == 9 else positions.lines(squares, dice))
    lines = boards.read_lines(lines, squares)
    board = given.get("board") or boards.in_rows(
        positions.board(lines, squares, boards.count_empty(given), dice)
    )
    own = {} if lines == LINES else {"lines": [list(line) for line in lines]}
    rules = settings.with_defaults(given, _DEFAULTS)
    rules["win"] = plain(_win(rules))
    board = "/".join(boards.read_rows(board))
    return TicTacToeScene({"board": board, **own, **rules, "covers": sorted(brief.asked)})


def _plan(brief: Brief) -> Draw:
    settings.refuse_beside(brief.settings, "board", ["empty"])
    if any(part in brief.asked for part in _COUNTS) and not boards.is_one_game(brief.settings):
        _check_countable(boards.count_empty(brief.settings), _MOST_EMPTY_DRAWN)
    unfolds, wishes = lookahead.searches(brief.asked), lookahead.wishes(brief.asked)
    return plan_scenes(brief, partial(_draw, brief), unfolds=unfolds, wishes=wishes)


KIND: Kind[TicTacToeScene] = Kind(
    name=TicTacToeScene.kind,
    settings={**_FIELDS, "squares": boards.SQUARES, "empty": boards.EMPTY_SQUARES},
    fields=lookahead.fields(_FIELDS),
    required=["board"],
    plan=_plan,
    pose=TicTacToeScene,
    parts={
        **lookahead.PARTS,
        "nodes": lookahead.nodes,
        "positions": _positions,
        "games": _games,
        "depth": _depth,
    },
    asked=["evaluation", "value", "move"],
    cure=lambda _: "Leave 4 to 6 squares empty, or ask for more parts.",
    lend=lambda instance: TicTacToeScene(instance).lent(),
    needs_tree=False,
    is_fixed=lambda given: "board" in given,
    root=boards.root,
)
