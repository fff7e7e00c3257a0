"""What shape the ink in one box has."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import numpy as np

from .crosses import Fit, clear_fits, extent_of
from .ink import INK, PRINT_MARGIN, TRACE
from .outlines import is_traced, may_be_print
from .pixels import Mask, Pixels, blurred, px, spread
from .struck_marks import is_struck_out
from .windows import LONGEST_OVERSHOOT, SPECK, InkedBox, grid, sides

_THICKEST_COVER = 0.82
"""No cross is clear that takes more of its box."""


class Shape(Enum):
    NOTHING = auto()
    CROSS = auto()
    TICK = auto()
    CROSS_OR_TICK = auto()
    SOLID = auto()
    HEAVY = auto()
    """More than half is dark, but it is neither a clear cross nor solid."""
    TRACED = auto()
    """There is nothing in the box, but there is ink along its outline."""
    OTHER = auto()


_BY_ARMS: dict[tuple[int, ...], Shape] = {
    (4,): Shape.CROSS,
    (2,): Shape.TICK,
    (2, 4): Shape.CROSS_OR_TICK,
}


@dataclass(frozen=True)
class Mark:
    shape: Shape
    darkness: int = 0
    extent: Mask | None = None
    """For a cross, a tick or a solid box: where in the window its ink may lie."""
    fit: Fit | None = None
    """For a cross or a tick."""

    @property
    def origin(self) -> tuple[int, int] | None:
        """The pixel of the window at which its strokes meet."""
        return self.fit and (self.fit.strokes.arms.x, self.fit.strokes.arms.y)


def read_mark(darkness: Pixels, printed: Mask, half: int) -> Mark:
    """The arrays are the box's window."""
    inside = grid(half).inside
    if _is_bare(darkness, printed, half):
        return Mark(Shape.TRACED if is_traced(darkness, printed, half) else Shape.NOTHING)
    traces = np.sort(darkness[inside & (darkness > TRACE)])
    strength = int(traces[len(traces) * 85 // 100])
    level = max(strength // 2, TRACE)
    dark = darkness > level
    if _is_solid(dark, half):
        return Mark(Shape.SOLID, strength, extent=_around_a_filled_box(half))
    cover = dark[inside].mean()
    box = InkedBox(dark, may_be_print(darkness, printed, half, level), half)
    fits = clear_fits(box) if cover <= _THICKEST_COVER else []
    extent = extent_of(fits, box, (darkness > TRACE) & ~box.printed) if fits else None
    if extent is not None and not is_struck_out(fits[0].strokes, box):
        shape = _BY_ARMS[tuple(len(fit.strokes.arms.angles) for fit in fits)]
        return Mark(shape, strength, extent, fits[0])
    return Mark(Shape.HEAVY if cover > 0.6 else Shape.OTHER, strength)


def _is_bare(darkness: Pixels, printed: Mask, half: int) -> bool:
    """The corner of a shadow is dark around the box too, and noise is scattered. Ink is neither."""
    beyond, inside = grid(half).beyond, grid(half).inside
    if np.count_nonzero(darkness[inside] > TRACE) <= SPECK:
        return True
    if np.count_nonzero(darkness[inside] > INK + TRACE) > 4 * SPECK:
        return False
    around = np.sort(darkness[(beyond <= px(1.5)) & ~spread(printed, PRINT_MARGIN)])
    darker = (darkness - np.float32(min(around[len(around) // 2], INK))) * inside
    return bool(((darker > TRACE) & (blurred(darker, 1) > TRACE * 0.8)).sum() <= SPECK)


def _is_solid(dark: Mask, half: int) -> bool:
    """The thickest cross still leaves paper at the box's sides, and a ring at its centre."""
    beyond, inside = grid(half).beyond, grid(half).inside
    if dark[inside].mean() < 0.92 or dark[beyond <= 3 - half].mean() < 0.9:
        return False
    middles = sides(dark, half, 1, PRINT_MARGIN + 3)[..., half * 2 // 3 : -half * 2 // 3]
    gaps = np.count_nonzero(~middles, axis=(1, 2))
    return (gaps > 1).sum() <= 1 and gaps.max() <= half


@cache
def _around_a_filled_box(half: int) -> Mask:
    """The filling spills a little, and the cross under it may stick out at the corners."""
    x, y, beyond, _ = grid(half)
    at_corners = abs(abs(x) - abs(y)) <= px(1.8) + beyond / 3
    return (beyond <= px(1)) | (at_corners & (beyond <= LONGEST_OVERSHOOT))
