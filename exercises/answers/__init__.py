"""Answer types. Each reads what a student wrote, however it is spelled, and gives it credit."""

from .arcs import Arcs
from .base import Answer, is_blank
from .lists import NodeSequence
from .moves import Move
from .numbers import Quantity
from .options import Options
from .ranges import Range
from .rows import LeafTable, NumberRow, Odds, Trace
from .states import AnyState, StateRow, Subset
from .tables import Cells, Table, ValueTable, WindowTable
from .text import Text
from .tuples import AnyTuple, Whole
from .witnesses import Filling, Rearrangement
from .words import Word

__all__ = [
    "Answer",
    "AnyState",
    "AnyTuple",
    "Arcs",
    "Cells",
    "Filling",
    "LeafTable",
    "Move",
    "NodeSequence",
    "NumberRow",
    "Odds",
    "Options",
    "Quantity",
    "Range",
    "Rearrangement",
    "StateRow",
    "Subset",
    "Table",
    "Text",
    "Trace",
    "ValueTable",
    "Whole",
    "WindowTable",
    "Word",
    "is_blank",
]
