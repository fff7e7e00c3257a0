"""What the ink in each box is like. A network tells its shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np
from PIL import Image

from ...course.scans.layouts import BOX_SIZE, Box
from .ink import INK, PRINT_MARGIN, TRACE, InkedPage
from .network import probabilities
from .outlines import found_centre, half_side
from .pixels import PER_MM, Pixels, px, window

_REACH = px(5.3)
"""How far from its centre the network sees, for a box of the usual size."""
_SURE, _SURE_OF_NOTHING = 0.9, 0.5
"""The least probability that is believed. Ink in or near an empty box is also noticed by rule."""
_SPECK = 12
"""The most pixels of ink in an empty box."""
_LEAST_SOLID = 0.8
"""The share of a solid box that must be dark."""


class Shape(Enum):
    """The first five are the network's classes."""

    NOTHING = 0
    CROSS = 1
    TICK = 2
    SOLID = 3
    OTHER = 4
    CROSS_OR_TICK = 5


@dataclass(frozen=True, eq=False)
class Mark:
    part: str
    box: Box
    centre: tuple[int, int]
    """The pixel of the scan at which the box is."""
    shape: Shape
    darkness: int
    """That of its strokes. It is 0 if there is no ink within the outline."""
    cover: float
    """The share of the box that is dark."""

    @property
    def is_choice(self) -> bool:
        return self.shape in (Shape.CROSS, Shape.TICK, Shape.CROSS_OR_TICK)

    @property
    def is_clear(self) -> bool:
        return self.is_choice or self.shape is Shape.SOLID

    def square(self, margin: int) -> tuple[slice, slice]:
        """The rows and the columns of the box, and of so many pixels around it."""
        reach = half_side(self.box) + margin
        columns, rows = (slice(max(at - reach, 0), at + reach + 1) for at in self.centre)
        return rows, columns


def read_marks(page: InkedPage, boxes: Sequence[tuple[str, Box]]) -> list[Mark]:
    """Each box comes with its part."""
    if not boxes:
        return []
    centres = [found_centre(page, box) for _, box in boxes]
    pictures = [_picture(page, box, at) for (_, box), at in zip(boxes, centres, strict=True)]
    shapes = map(_shape, probabilities(np.array(pictures)).tolist())
    return [
        _mark(page, part, box, centre, shape)
        for (part, box), centre, shape in zip(boxes, centres, shapes, strict=True)
    ]


def box_picture(
    page: InkedPage, printed: tuple[int, int], found: tuple[int, int], size: float
) -> Pixels:
    """From its centres on the blank page and in the scan. A large box is shrunk to the usual."""
    reach = round(_REACH * size / BOX_SIZE)
    windows = [window(page.darkness, *found, reach), window(page.blank, *printed, reach)]
    return np.dstack([each if reach == _REACH else _shrunk(each) for each in windows])


def _shrunk(pixels: Pixels) -> Pixels:
    side = 2 * _REACH + 1
    return np.asarray(Image.fromarray(pixels).resize((side, side), Image.Resampling.BILINEAR))


def _picture(page: InkedPage, box: Box, found: tuple[int, int]) -> Pixels:
    return box_picture(page, (int(box.x * PER_MM), int(box.y * PER_MM)), found, box.size)


def _shape(likely: list[float]) -> Shape:
    if likely[Shape.NOTHING.value] > _SURE_OF_NOTHING:
        return Shape.NOTHING
    if max(likely) >= _SURE:
        return Shape(likely.index(max(likely)))
    is_choice = likely[Shape.CROSS.value] + likely[Shape.TICK.value] >= _SURE
    return Shape.CROSS_OR_TICK if is_choice else Shape.OTHER


def _mark(page: InkedPage, part: str, box: Box, centre: tuple[int, int], shape: Shape) -> Mark:
    """The network's shape stands only if the amount of ink fits it."""
    inside = window(page.darkness, *centre, half_side(box) - PRINT_MARGIN - 2)
    if shape is Shape.NOTHING and np.count_nonzero(inside > INK + TRACE) <= _SPECK:
        return Mark(part, box, centre, shape, darkness=0, cover=0)
    traces = np.sort(inside[inside > TRACE])
    darkness = int(traces[len(traces) * 85 // 100]) if len(traces) else 0
    cover = float(np.mean(inside > max(darkness // 2, TRACE)))
    if shape is Shape.NOTHING or cover <= (_LEAST_SOLID if shape is Shape.SOLID else 0):
        shape = Shape.OTHER
    return Mark(part, box, centre, shape, darkness, cover)
