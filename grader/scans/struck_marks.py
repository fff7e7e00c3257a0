"""Noticing a line through a cross or a tick, by which some students try to cancel it."""

from functools import cache

import numpy as np

from .ink import PRINT_MARGIN
from .pixels import Mask, Pixels, px
from .strokes import Strokes
from .windows import AROUND, SPECK, InkedBox, grid

_BEYOND = px(0.7)
"""How far a line is followed out of the box."""
_SLOPES = np.linspace(-0.3, 0.3, 9)


def is_struck_out(strokes: Strokes, box: InkedBox) -> bool:
    """Whether some level or upright line is darker than the mark's own strokes can make it.

    Ink that is no part of them counts three times, unless it may be a cross's loop. That stands
    upright at the left or the right, so a level line only crosses it.
    """
    stray = box.ink & (grid(box.half).beyond <= _BEYOND + 1)
    stray[stray] = strokes.aside(stray) > strokes.reach
    if not stray.any():
        return False
    wedges, (level, upright) = strokes.arms.wedges(stray), _lines(box.half)
    sides = wedges == 0, wedges == 2
    in_loop = np.any([side & _is_tall(strokes, stray, side) for side in sides], axis=0)
    weights = box.dark.astype(np.float32)
    weights[stray] = np.where(in_loop, 1.5, 3)
    darkest = weights.take(level).sum(axis=1).max()
    weights[stray] = np.where(sides[0] | sides[1], 0.85, 3)
    darkest = max(darkest, weights.take(upright).sum(axis=1).max())
    return bool(darkest - 2 * min(strokes.pen_width, px(1)) > 1.8 * box.half)


def _is_tall(strokes: Strokes, stray: Mask, part: Mask) -> bool:
    right, down = strokes.arms.places(stray)
    return bool(part.sum() > 2 * SPECK and down[part].std() > right[part].std())


@cache
def _lines(half: int) -> tuple[Pixels, Pixels]:
    """The pixels of each level and each upright line in the flattened window.

    An upright line keeps away from the sides, where the loop of a large cross lies.
    """
    inner, centre = half - PRINT_MARGIN - 1, half + AROUND
    along = np.arange(-half - _BEYOND, half + _BEYOND + 1)
    across = [
        np.rint(start + slope * along)
        for start in np.arange(-2 * inner, 2 * inner + 1) / 2
        for slope in _SLOPES
        if abs(start) + abs(slope) * inner <= inner
    ]
    one, other, width = np.array(across, int) + centre, along + centre, 2 * centre + 1
    is_inner = abs(one[:, len(along) // 2] - centre) <= half * 0.6
    return one * width + other, other * width + one[is_inner]
