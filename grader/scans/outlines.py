"""Finding the printed outline of a box in the scan."""

import numpy as np

from ...course.scans.layouts import Box
from .ink import INK, PRINT_MARGIN, InkedPage
from .pixels import px, window

_OFFSETS = np.array([0, -1, 1, -2, 2, -3, 3, -4, 4])


def half_side(box: Box) -> int:
    return px(box.size / 2)


def found_centre(page: InkedPage, box: Box) -> tuple[int, int]:
    """The print is laid over the scan only to a few pixels, so the box is sought around there."""
    (x, y), half, edge = page.place(box.x, box.y), half_side(box), int(_OFFSETS.max())
    square = window(page.darkness, x, y, half + edge)
    lines = edge + _OFFSETS + [[0], [2 * half]]
    columns, rows = square[edge:-edge].sum(axis=0), square[:, edge:-edge].sum(axis=1)
    right, down = (int(_OFFSETS[sums[lines].min(axis=0).argmax()]) for sums in (columns, rows))
    return x + right, y + down


def has_outline(page: InkedPage, box: Box, centre: tuple[int, int]) -> bool:
    """Blank paper is an empty box only if all four sides of the box are there around it."""
    dark = window(page.darkness, *centre, half_side(box) + PRINT_MARGIN) > INK
    strip = slice(2 * PRINT_MARGIN + 1), slice(PRINT_MARGIN, -PRINT_MARGIN)
    turned = np.transpose(dark)
    sides = np.array([each[strip] for each in (dark, dark[::-1], turned, turned[::-1])])
    return bool(sides.any(axis=1).sum(axis=1).min() >= 0.7 * sides.shape[2])
