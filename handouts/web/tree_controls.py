"""The input boxes and crosses that a page puts over a tree's picture, and their positions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...exercises.answers.blanks import Crosses, LeafOrder, PathEnd, Values, Windows
from ...exercises.figures import TreeFigure
from ..forms import Field, Form
from ..pictures.scene import SMALL, Box, length, text_width
from ..pictures.tree_layout import Placement
from ..pictures.tree_scene import slope

SCRATCH = "scratch work"
"""The part name for a node's box that no part asks about. No real part has this name."""

_CROSS_SIZE = 15


@dataclass(frozen=True)
class Control:
    role: Literal["cross", "value", "bound", "pick"]
    part: str
    node: str
    label: str
    box: Box
    turn: float = 0
    arc: str = ""
    """The two ends of a cross's arc, so that a click anywhere along it counts."""
    row: int = 0
    """The depth of the node, for the arrow keys."""
    path: str = ""
    """The answer that a click gives, if the node ends a path."""

    @property
    def style(self) -> str:
        places = {"x": self.box.centre.x, "y": self.box.centre.y, "turn": self.turn}
        sizes = {"w": self.box.width, "h": self.box.height}
        return ";".join(f"--{name}:{length(value)}" for name, value in (places | sizes).items())


def controls(form: Form, figure: TreeFigure, placed: Placement) -> Sequence[Control]:
    has_order = any(isinstance(field.blank, LeafOrder) for field in form.fields)
    fields = [f for f in form.fields if not (has_order and isinstance(f.blank, PathEnd))]
    asked = [control for field in fields for control in _for_field(field, placed)]
    taken = {control.node for control in asked if control.role in {"value", "pick"}}
    scratch = (
        Control("value", SCRATCH, name, f"Scratch work at {name}", placed.value(node))
        for node in placed.nodes
        if node not in figure.labels and (name := figure.shape.name(node)) not in taken
    )
    return [*asked, *scratch]


def _for_field(field: Field, placed: Placement) -> Iterator[Control]:
    part, name = field.name, placed.shape.name
    match field.blank:
        case Crosses(shape):
            yield from (_cross(part, placed, node) for node in placed.nodes[1 : shape.node_count])
        case Values(_, nodes):
            for node in nodes:
                label = f"Value of {name(node)}"
                yield Control("value", part, name(node), label, placed.value(node))
        case Windows(shape):
            for node in shape.inner:
                for bound, box in zip(("Alpha", "Beta"), placed.window(node), strict=True):
                    label = f"{bound} at {name(node)}"
                    yield Control("bound", part, name(node), label, _after_letter(box))
        case LeafOrder(shape):
            for leaf in shape.leaves:
                label = f"Add {name(leaf)} to the order"
                box = placed.outline(leaf)
                yield Control("pick", part, name(leaf), label, box, row=shape.depth(leaf))
        case PathEnd(shape):
            yield from (_path_end(part, placed, leaf) for leaf in shape.leaves)
        case _:
            pass


def _cross(part: str, placed: Placement, node: int) -> Control:
    upper, lower = placed.shape.names([placed.shape.parents[node], node])
    return Control(
        "cross",
        part,
        lower,
        f"Prune the arc from {upper} to {lower}",
        Box(placed.crossing(node), _CROSS_SIZE, _CROSS_SIZE),
        math.degrees(slope(placed, node)),
        " ".join(length(number) for end in placed.arc(node) for number in end),
        placed.shape.depth(node),
    )


def _path_end(part: str, placed: Placement, leaf: int) -> Control:
    shape, box = placed.shape, placed.outline(leaf)
    name, path = shape.name(leaf), ", ".join(shape.names(sorted(shape.lineage(leaf))))
    return Control(
        "pick", part, name, f"End the path at {name}", box, row=shape.depth(leaf), path=path
    )


def _after_letter(box: Box) -> Box:
    letter = text_width("α=", SMALL)
    return Box(box.centre.moved(letter / 2, 0), box.width - letter, box.height - 1)
