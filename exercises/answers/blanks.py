"""The room that an answer needs, on paper or on a page. A blank gives nothing away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ...solutions.shapes import Shape


@dataclass(frozen=True)
class Writing:
    """Room for text, which the answer type then reads as one string."""

    lines: int = 1


@dataclass(frozen=True)
class Ticks:
    options: Sequence[str]
    multiple: bool = False


@dataclass(frozen=True)
class OnTree:
    """An answer that is given on the picture of a tree."""

    shape: Shape


class Crosses(OnTree):
    """Arcs to cross."""


class Moves(OnTree):
    """A child of the root to choose."""


class LeafOrder(OnTree):
    """Leaves to name, one after another."""


@dataclass(frozen=True)
class Values(OnTree):
    """A number to write in each of some nodes."""

    nodes: Sequence[int]


class Windows(OnTree):
    """α and β to write beside each inner node."""


Blank: TypeAlias = Writing | Ticks | Crosses | Moves | LeafOrder | Values | Windows
