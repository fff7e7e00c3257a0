"""Answer types. Each reads what a student wrote, however it is spelled, and gives it credit."""

from .arcs import Arcs
from .base import Answer, is_blank
from .lists import NodeSequence
from .moves import Move
from .numbers import Quantity
from .options import Options
from .ranges import Range
from .tables import Cells, Table, ValueTable, WindowTable
from .text import Text
from .witnesses import Filling, Rearrangement

__all__ = [
    "Answer",
    "Arcs",
    "Cells",
    "Filling",
    "Move",
    "NodeSequence",
    "Options",
    "Quantity",
    "Range",
    "Rearrangement",
    "Table",
    "Text",
    "ValueTable",
    "WindowTable",
    "is_blank",
]
