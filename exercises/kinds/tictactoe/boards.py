"""The settings that describe a tic-tac-toe board: its squares, its marks and its winning lines."""

import re
from collections.abc import Sequence
from math import isqrt

from ....formats.json_values import Schema
from ....solutions.errors import InputError, at
from ....solutions.games.tictactoe import EMPTY, Lines
from ....solutions.phrases import quoted
from ...setting_types import Settings, list_of, whole_number

_MAX_SQUARES = 16
_MAX_LINES = 40
_EXAMPLE = '"X.O/.../..."'

SQUARES = whole_number(3, _MAX_SQUARES)
EMPTY_SQUARES = whole_number(1, _MAX_SQUARES)
BOARD: Schema = {"type": "string", "minLength": 1, "description": f"a board such as {_EXAMPLE}"}
_LINE: Schema = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "uniqueItems": True}
LINES = list_of(
    _LINE,
    1,
    _MAX_LINES,
    f"up to {_MAX_LINES} lines of two or more different squares, such as [[1, 2, 3], [2, 4, 6]]",
)


def in_rows(board: str) -> str:
    """Split a square board into rows with "/". Any other board stays as one row."""
    side = isqrt(len(board))
    return "/".join(re.findall("." * side, board)) if side**2 == len(board) else board


def read_rows(given: str) -> list[str]:
    text = "".join(given.upper().replace("…", "...").split())
    rows = (text if "/" in text or not text else in_rows(text)).split("/")
    board = "".join(rows)
    with at("board"):
        if set(board) - {"X", "O", EMPTY} or len(set(map(len, rows))) > 1:
            advice = f"Write equal rows of X, O and dots, such as {_EXAMPLE}."
            raise InputError(f"{quoted(given)} is not a board. {advice}")
        if not 3 <= len(board) <= _MAX_SQUARES:
            raise InputError(f"a board has from 3 squares up to the limit of {_MAX_SQUARES}.")
        if board.count("X") - board.count("O") not in {0, 1}:
            raise InputError("X moves first, so give X as many marks as O, or one more.")
    return rows


def read_lines(given: Sequence[Sequence[int]], squares: int) -> Lines:
    """Check and sort the winning lines, and remove duplicates."""
    if stray := [square for line in given for square in line if not 1 <= square <= squares]:
        raise InputError(f"lines: there is no square {stray[0]}. Number them from 1 to {squares}.")
    return tuple(dict.fromkeys(tuple(sorted(line)) for line in given))


def count_squares(given: Settings) -> int:
    if "board" not in given:
        highest = max(map(max, given.get("lines", [[9]])))
        return given.get("squares", min(max(highest, 3), _MAX_SQUARES))
    squares = len("".join(read_rows(given["board"])))
    if given.get("squares", squares) != squares:
        raise InputError(f"squares is {given['squares']}, but board has {squares}. Remove squares.")
    return squares


def count_empty(given: Settings) -> int:
    if "board" in given:
        return "".join(read_rows(given["board"])).count(EMPTY)
    squares = count_squares(given)
    if (empty := given.get("empty", min(4, squares))) > squares:
        raise InputError(f"empty is {empty}, but there are only {squares} squares. Lower it.")
    return empty


def is_one_game(given: Settings) -> bool:
    """Whether all the students' boards are positions of one small game."""
    squares = count_squares(given)
    return squares == 9 or ("lines" in given and ("board" in given or squares < 9))


def root(given: Settings) -> str:
    return "min" if (count_squares(given) - count_empty(given)) % 2 else "max"
