"""The settings that describe a tic-tac-toe board: its squares, its marks and its winning lines."""

import re
from collections.abc import Sequence
from math import isqrt

from ....solutions.errors import InputError, at, quoted
from ....solutions.games.tictactoe import EMPTY, Lines
from ...jsontext import Fields
from .. import settings

_MOST_SQUARES = 16
_MOST_LINES = 40
_EXAMPLE = '"X.O/.../..."'

SQUARES = settings.whole(3, _MOST_SQUARES)
EMPTY_SQUARES = settings.whole(1, _MOST_SQUARES)
BOARD: Fields = {"type": "string", "minLength": 1, "description": f"a board such as {_EXAMPLE}"}
_LINE: Fields = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "uniqueItems": True}
LINES = settings.list_of(
    _LINE,
    1,
    _MOST_LINES,
    f"up to {_MOST_LINES} lines of two or more different squares, such as [[1, 2, 3], [2, 4, 6]]",
)


def in_rows(board: str) -> str:
    """A square board in its rows, and any other in a single one."""
    side = isqrt(len(board))
    return "/".join(re.findall("." * side, board)) if side**2 == len(board) else board


def read_rows(given: str) -> list[str]:
    text = "".join(given.upper().replace("…", "...").split())
    rows = (text if "/" in text or not text else in_rows(text)).split("/")
    board = "".join(rows)
    with at("board"):
        if set(board) - {"X", "O", EMPTY} or len(set(map(len, rows))) > 1:
            cure = f"Write equal rows of X, O and dots, such as {_EXAMPLE}."
            raise InputError(f"{quoted(given)} is not a board. {cure}")
        if not 3 <= len(board) <= _MOST_SQUARES:
            raise InputError(f"a board has from 3 squares up to the limit of {_MOST_SQUARES}.")
        if board.count("X") - board.count("O") not in {0, 1}:
            raise InputError("X moves first, so give X as many marks as O, or one more.")
    return rows


def read_lines(given: Sequence[Sequence[int]], squares: int) -> Lines:
    """A line that is given twice is one line."""
    if stray := [square for line in given for square in line if not 1 <= square <= squares]:
        raise InputError(f"lines: there is no square {stray[0]}. Number them from 1 to {squares}.")
    return tuple(dict.fromkeys(tuple(sorted(line)) for line in given))


def count_squares(given: Fields) -> int:
    if "board" not in given:
        highest = max(map(max, given.get("lines", [[9]])))
        return given.get("squares", min(max(highest, 3), _MOST_SQUARES))
    squares = len("".join(read_rows(given["board"])))
    if given.get("squares", squares) != squares:
        raise InputError(f"squares is {given['squares']}, but board has {squares}. Remove squares.")
    return squares


def count_empty(given: Fields) -> int:
    if "board" in given:
        return "".join(read_rows(given["board"])).count(EMPTY)
    squares = count_squares(given)
    if (empty := given.get("empty", min(4, squares))) > squares:
        raise InputError(f"empty is {empty}, but there are only {squares} squares. Lower it.")
    return empty


def is_one_game(given: Fields) -> bool:
    """Whether all the students' boards are positions of one small game."""
    squares = count_squares(given)
    return squares == 9 or ("lines" in given and ("board" in given or squares < 9))


def root(given: Fields) -> str:
    return "min" if (count_squares(given) - count_empty(given)) % 2 else "max"
