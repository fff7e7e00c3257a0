"""Answer types. Each reads what a student wrote, however it is spelled, and gives it credit."""

from .arcs import Arcs
from .base import Answer, is_blank
from .choices import Move
from .lists import NodeSequence
from .numbers import Quantity
from .tables import Cell, Cells, Table, ValueTable, WindowTable

__all__ = [
    "Answer",
    "Arcs",
    "Cell",
    "Cells",
    "Move",
    "NodeSequence",
    "Quantity",
    "Table",
    "ValueTable",
    "WindowTable",
    "is_blank",
]
