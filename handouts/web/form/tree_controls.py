"""The input boxes, crosses and buttons that a page puts over a tree's picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape

from ....exercises.answers.blanks import (
    ChildOrder,
    Crosses,
    LeafOrder,
    Moves,
    PathEnd,
    Ticks,
    Values,
    Windows,
)
from ....exercises.answers.box_contents import Content
from ....exercises.figures import TreeFigure
from ....solutions.shapes import ROOT
from ...fields import Field, QuestionFields
from ...pictures.scene import SMALL, Box, length, text_width
from ...pictures.tree_layout import Placement
from ...pictures.tree_scene import slope

SCRATCH = "scratch work"
"""The part name for a node's box that no part asks about. No real part has this name."""

_CROSS_SIZE, _BUTTON_HEIGHT = 15, 15
_TEXT_BOX = '<input type="text" autocomplete="off" autocapitalize="off" spellcheck="false" {}>'
_TAGS = {
    "value": _TEXT_BOX,
    "bound": _TEXT_BOX,
    "cross": '<input type="checkbox" autocomplete="off" {}>',
    "pick": '<button type="button" {}><span class="reused"></span></button>',
    "move": '<button type="button" tabindex="-1" {}></button>',
}


@dataclass(frozen=True)
class Control:
    role: str
    part: str
    node: str
    label: str
    box: Box
    more: dict[str, str] = field(default_factory=dict[str, str])
    """The attributes that only its role has."""
    turn: float = 0

    @property
    def html(self) -> str:
        """A template would be plainer, but controls are most of a page, and this is far faster."""
        (x, y), width, height = self.box.centre, self.box.width, self.box.height
        style = f"--x:{length(x)};--y:{length(y)};--w:{length(width)};--h:{length(height)}"
        attributes = {
            "class": self.role,
            "data-part": self.part,
            "data-node": self.node,
            "aria-label": self.label,
            "style": f"{style};--turn:{length(self.turn)}" if self.turn else style,
            **self.more,
        }
        written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
        return _TAGS[self.role].format(written)


def controls(fields: QuestionFields, figure: TreeFigure, placed: Placement) -> Sequence[Control]:
    """The controls of a question's parts, and a box for scratch work in each other empty node."""
    asked = [control for each in fields.per_part for control in _for_field(each, fields, placed)]
    taken = {control.node for control in asked if control.role in {"value", "pick"}}
    scratch = (
        Control("value", SCRATCH, name, f"Scratch work at {name}", placed.value(node))
        for node in placed.nodes
        if node not in figure.labels and (name := figure.shape.name(node)) not in taken
    )
    return [*asked, *scratch]


def _for_field(asked: Field, fields: QuestionFields, placed: Placement) -> Iterator[Control]:
    part, shape = asked.name, placed.shape
    match asked.blank:
        case Crosses(searched):
            yield from (_cross(part, placed, n) for n in placed.nodes[1 : searched.node_count])
        case Values() as table:
            yield from (box for n in table.nodes for box in _value_boxes(part, placed, n, table))
        case Windows(searched) as table:
            yield from (box for n in searched.inner for box in _bound_boxes(part, placed, n, table))
        case LeafOrder(searched) if _orders_leaves(asked):
            for leaf in searched.leaves:
                name = shape.name(leaf)
                yield _pick(part, placed, leaf, f"Add {name} to the order", name)
        case PathEnd(searched) as path if not any(map(_orders_leaves, fields.per_part)):
            for leaf in searched.leaves:
                label = f"End the path at {shape.name(leaf)}"
                yield _pick(part, placed, leaf, label, path.path_to(leaf))
        case Ticks() if part == _first_move(fields):
            yield from (_move(part, placed, node) for node in shape.children[ROOT])
        case _:
            pass


def _first_move(fields: QuestionFields) -> str:
    """The part that a click on a child of the root answers, if there is one."""
    parts = fields.question.parts.items()
    return next((name for name, part in parts if isinstance(part.answer.blank, Moves)), "")


def _orders_leaves(asked: Field) -> bool:
    return isinstance(asked.blank, LeafOrder) and not isinstance(asked.blank, ChildOrder)


def _cross(part: str, placed: Placement, node: int) -> Control:
    upper, lower = placed.shape.names([placed.shape.parents[node], node])
    more = {
        "value": lower,
        "data-row": str(placed.shape.depth(node)),
        # With both ends of the arc, a click anywhere along it counts.
        "data-arc": " ".join(length(number) for end in placed.arc(node) for number in end),
    }
    label = f"Prune the arc from {upper} to {lower}"
    box = Box(placed.crossing(node), _CROSS_SIZE, _CROSS_SIZE)
    return Control("cross", part, lower, label, box, more, math.degrees(slope(placed, node)))


def _value_boxes(part: str, placed: Placement, node: int, table: Values) -> Iterator[Control]:
    name, whole = placed.shape.name(node), placed.value(node)
    if table.count == 1:
        leaf = {} if placed.shape.children[node] else {"data-leaf": str(placed.shape.places[node])}
        more = _typing(name, table.content) | leaf
        yield Control("value", part, name, f"Value of {name}", whole, more)
        return
    for place in range(table.count):
        centre = whole.at((2 * place + 1) / table.count - 1, 0)
        label = f"Player {place + 1} at {name}"
        box = Box(centre, whole.width / table.count - 1, whole.height)
        yield Control("value", part, name, label, box, _typing(label, table.content))


def _bound_boxes(part: str, placed: Placement, node: int, table: Windows) -> Iterator[Control]:
    name = placed.shape.name(node)
    for bound, box in zip(("Alpha", "Beta"), placed.window(node), strict=True):
        label = f"{bound} at {name}"
        yield Control("bound", part, name, label, _after_letter(box), _typing(label, table.content))


def _typing(name: str, content: Content) -> dict[str, str]:
    """`name` is what a message calls the box."""
    return {"data-name": name, **({"data-infinite": ""} if content.may_be_infinite else {})}


def _pick(part: str, placed: Placement, leaf: int, label: str, answer: str) -> Control:
    more = {"value": answer, "data-row": str(placed.shape.depth(leaf))}
    return Control("pick", part, placed.shape.name(leaf), label, placed.outline(leaf), more)


def _move(part: str, placed: Placement, node: int) -> Control:
    """A button on a node's name, since a box may fill the node itself."""
    name, outline = placed.shape.name(node), placed.outline(node)
    width = text_width(name, SMALL)
    if placed.shape.children[node]:
        centre = outline.centre.moved(*placed.name_offset(node)).moved(-width / 2, 0)
    else:
        centre = outline.at(0, 1).moved(0, _BUTTON_HEIGHT / 2)
    box = Box(centre, max(width + 6, _BUTTON_HEIGHT), _BUTTON_HEIGHT)
    return Control("move", part, name, f"Move to {name}", box)


def _after_letter(box: Box) -> Box:
    letter = text_width("α=", SMALL)
    return Box(box.centre.moved(letter / 2, 0), box.width - letter, box.height - 0.5)
