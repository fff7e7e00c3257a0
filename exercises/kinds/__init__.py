"""The registry of kinds. Schemas, marking and the shared tests all find a kind through it."""

from typing import Any

from . import alphabeta, chance, choice, extremal, knight, minimax, reorder, unknown, written
from .base import Kind
from .games import nim, pursuit, tictactoe
from .games.borrowing import borrowing_games
from .local import climb, genetic, kakuro

_ALL: list[Kind[Any]] = [
    borrowing_games(minimax.KIND),
    borrowing_games(alphabeta.KIND),
    extremal.KIND,
    borrowing_games(unknown.KIND),
    borrowing_games(reorder.KIND),
    borrowing_games(chance.KIND),
    tictactoe.KIND,
    nim.KIND,
    pursuit.KIND,
    knight.KIND,
    kakuro.KIND,
    climb.KIND,
    genetic.KIND,
    choice.KIND,
    written.KIND,
]
KINDS = {kind.name: kind for kind in _ALL}
