"""The registry of kinds. Schemas, marking and the shared tests all find a kind through it."""

from typing import Any

from . import alphabeta, chance, choice, extremal, minimax, reorder, unknown, written
from .base import Kind

_ALL: list[Kind[Any]] = [
    minimax.KIND,
    alphabeta.KIND,
    extremal.KIND,
    unknown.KIND,
    reorder.KIND,
    chance.KIND,
    choice.KIND,
    written.KIND,
]
KINDS = {kind.name: kind for kind in _ALL}
