"""The registry of kinds. Schemas, marking and the shared tests all find a kind through it."""

from typing import Any

from . import alphabeta, minimax
from .base import Kind

_ALL: list[Kind[Any]] = [
    minimax.KIND,
    alphabeta.KIND,
]
KINDS = {kind.name: kind for kind in _ALL}
