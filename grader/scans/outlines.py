"""The printed outline of a box, as this scan shows it, so that ink close to it can be seen.

The arrays are the box's window.
"""

import numpy as np

from .ink import INK, PRINT_MARGIN, TRACE
from .pixels import Mask, Pixels, spread
from .windows import AROUND, SPECK, grid, sides

_REACH = PRINT_MARGIN + 1
"""How far from its middle line an outline may be dark."""
_OFFSETS = np.array([0, -1, 1, -2, 2])
_BLACK, _SPECKLE = 250, 40


def offset(darkness: Pixels, half: int) -> tuple[int, int]:
    """How far right and down the outline lies, since a tile is placed only to a pixel or two."""
    along, lines = slice(AROUND, AROUND + 2 * half + 1), AROUND + _OFFSETS + [[0], [2 * half]]
    columns, rows = darkness[along].sum(axis=0), darkness[:, along].sum(axis=1)
    right, down = (int(_OFFSETS[sums[lines].min(axis=0).argmax()]) for sums in (columns, rows))
    return right, down


def has_outline(darkness: Pixels, half: int) -> bool:
    """Blank paper is an empty box only if all four sides of the box are there around it."""
    lines = sides(darkness, half, -PRINT_MARGIN, PRINT_MARGIN).max(axis=1)
    return bool((lines > INK).sum(axis=1).min() >= 0.7 * lines.shape[1])


def is_traced(darkness: Pixels, printed: Mask, half: int) -> bool:
    """Whether there is ink along the outline, such as a circle of the box's own size.

    A flaw in the outline is in one place, so less ink is enough if it is in several quarters.
    """
    square, (x, y, beyond, _) = _square(half), grid(half)
    darker = darkness[square] > _darkest(_profiles(darkness, half), darkness[square]) + TRACE
    darker &= beyond[square] >= -_REACH
    if np.count_nonzero(darker) <= 2 * SPECK:
        return False
    darker &= ~_other_print(printed, half)[square]
    quarters: list[int] = ((x[square][darker] > 0) + 2 * (y[square][darker] > 0)).tolist()
    return len(quarters) > (2 if len(set(quarters)) > 1 else 4) * SPECK


def may_be_print(darkness: Pixels, printed: Mask, half: int, level: int) -> Mask:
    """Where print alone may be as dark as `level`."""
    square, near = _square(half), _other_print(printed, half)
    profiles = _profiles(darkness, half)
    # A thick mark can cover most of a side, but the sides are printed alike.
    profiles = np.minimum(profiles, _widened(np.sort(profiles, axis=0)[1]))
    near[square] |= _darkest(profiles, darkness[square]) + TRACE / 2 > level
    return near


def _other_print(printed: Mask, half: int) -> Mask:
    return spread(printed & (grid(half).beyond >= _REACH), PRINT_MARGIN)


def _square(half: int) -> tuple[slice, slice]:
    edges = slice(AROUND - _REACH, AROUND + 2 * half + _REACH + 1)
    return edges, edges


def _profiles(darkness: Pixels, half: int) -> Pixels:
    """How dark each side is, from the outside in. It is so all along, and ink only adds to that."""
    levels = np.sort(sides(darkness, half, -_REACH, _REACH)[..., 1:-1])
    profiles = np.zeros((4, 2 * (half + _REACH) + 1), np.float32)
    profiles[:, : levels.shape[1]] = levels[..., levels.shape[2] // 5]
    profiles[range(4), levels.sum(axis=2).argmax(axis=1)] = levels[..., -2].max(axis=1)
    return profiles


def _darkest(profiles: Pixels, square: Pixels) -> Pixels:
    """How dark the outline can make each pixel.

    Its edges waver by a part of a pixel, or by a whole one if the scanner turns grey into black.
    """
    wider, is_ragged = _widened(profiles), square.max() >= _BLACK
    profiles = wider + _SPECKLE * (wider > 0) if is_ragged else (3 * profiles + wider) / 4
    profiles[profiles >= profiles.max(axis=1, keepdims=True) / 2] = 255
    rows, columns = np.maximum(profiles[::2], profiles[1::2, ::-1])
    return np.maximum(rows[:, None], columns)


def _widened(profiles: Pixels) -> Pixels:
    wider = np.copy(profiles)
    np.maximum(wider[..., 1:], profiles[..., :-1], out=wider[..., 1:])
    np.maximum(wider[..., :-1], profiles[..., 1:], out=wider[..., :-1])
    return wider
