"""What a question shows, apart from how any output draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..solutions.numbers import Number, shown
from ..solutions.rules import Rules
from ..solutions.shapes import Shape

MOST_PICTURED_LEAVES = 128


@dataclass(frozen=True)
class TreeFigure:
    shape: Shape
    players: Sequence[str]
    """Who moves in each row: "max", "min" or "chance"."""
    labels: Mapping[int, str]
    """What is written at each leaf and, once solved, at inner nodes."""
    arc_labels: Mapping[int, str] = field(default_factory=dict[int, str])
    crossed: frozenset[int] = frozenset()

    @classmethod
    def of(cls, shape: Shape, leaves: Sequence[Number | str], rules: Rules) -> "TreeFigure":
        players = [rules.player(depth) for depth in range(len(shape.rows) - 1)]
        labels = (leaf if isinstance(leaf, str) else shown(leaf) for leaf in leaves)
        return cls(shape, players, dict(zip(shape.leaves, labels, strict=True)))

    def solved(self, values: Mapping[int, Number], crossed: Sequence[int] = ()) -> "TreeFigure":
        labels = {node: shown(value) for node, value in values.items()}
        return replace(self, labels={**self.labels, **labels}, crossed=frozenset(crossed))
