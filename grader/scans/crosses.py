"""Whether the ink in a box is a clear cross, or a clear tick.

A cross is four arms that meet at a point, with paper between them and no other ink. That holds
for any pen, so how much of the box is dark never decides that it is crossed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .arms import CROSS, SQUARE_CROSS, TICK, Fans, fit_arms
from .ink import PRINT_MARGIN
from .pixels import Mask, Pixels, deviations, px, spread
from .strokes import Strokes, follow
from .windows import LONGEST_OVERSHOOT, SPECK, InkedBox, grid

_WIDEST_PEN = px(1.25)
_PEN_VARIES = 1.3
"""By so many pixels may the width of one pen's strokes differ from box to box."""
_HOOKS = 7
"""So many pixels of a cross may lie beside its strokes, where the pen came down or was lifted."""
_LONG_ARMS = px(1.2)
"""With less clearance than this, arms are easily fitted to a few signs of working."""


class Fit(NamedTuple):
    strokes: Strokes
    thinnest_pen: float
    """The width of the thinnest pen that could have left the box's ink in these strokes."""
    is_plain: bool = False
    """Whether it is a cross with nothing else, and deep wedges of paper between its arms."""


def clear_fits(box: InkedBox) -> list[Fit]:
    """A tick's two arms, a cross's four, both or neither.

    The point of a thick tick can pass for two short arms of a cross.
    """
    cross = _cross(box, CROSS)
    if not cross or cross.thinnest_pen > cross.strokes.pen_width - 0.8:
        # Within a thick cross, or along a loop, there is room for arms at the wrong angles.
        crosses = filter(None, [cross, _cross(box, SQUARE_CROSS)])
        cross = min(crosses, key=lambda fit: fit.thinnest_pen, default=None)
    if cross and cross.strokes.clearance >= px(0.6) + cross.strokes.pen_width / 4:
        return [cross]
    return list(filter(None, [_tick(box), cross]))


def _cross(box: InkedBox, fans: Fans) -> Fit | None:
    """Many draw a cross without lifting the pen, so a loop may join two of its arms."""
    strokes = _strokes(box, box.ink & (grid(box.half).beyond <= -px(0.8)), fans)
    if not strokes or not _is_cross(strokes, box):
        return None
    aside, wedges = strokes.aside(box.inner_ink), strokes.arms.wedges(box.inner_ink)
    stray = np.bincount(wedges, aside > strokes.reach, len(fans))
    if stray.max() > box.half**2 * 0.36:
        return None
    # A loop draws the arms on each side of it a little towards itself.
    leeway = 0.5 + (strokes.pen_width / 25 if stray.max() > _HOOKS else 0)
    fit = _fit(strokes, np.sort(aside[wedges != stray.argmax()])[:-_HOOKS] - leeway)
    return fit and fit._replace(is_plain=stray.sum() <= SPECK and _is_open(strokes, box))


def _tick(box: InkedBox) -> Fit | None:
    """Its point may be so low that the outline hides it, and then its strokes are placed badly."""
    x, y, beyond, _ = grid(box.half)
    points = (box.ink | box.printed) & spread(box.inner_ink, PRINT_MARGIN)
    points &= (beyond <= -PRINT_MARGIN) & (y >= 0) & (x <= box.half / 3)
    strokes = _strokes(box, points, TICK)
    if not strokes or not _is_tick(strokes, box):
        return None
    return _fit(strokes, np.sort(strokes.aside(box.inner_ink))[:-SPECK] - 1.8)


def _strokes(box: InkedBox, centres: Mask, fans: Fans) -> Strokes | None:
    arms = fit_arms(box.ink, box.printed, centres, fans, box.half * 3 // 2)
    return arms and follow(arms, box.ink, ~box.dark)


def _fit(strokes: Strokes, aside: Pixels) -> Fit | None:
    """`aside` says how far from the strokes the ink lies that they must explain."""
    thinnest = max(2 * float(aside.max(initial=0)), strokes.pen_width - _PEN_VARIES)
    return Fit(strokes, thinnest) if thinnest <= strokes.pen_width <= _WIDEST_PEN else None


def _is_cross(strokes: Strokes, box: InkedBox) -> bool:
    arms = strokes.arms
    off_diagonal = abs(arms.angles % 90 - 45)
    return bool(
        off_diagonal.mean() <= 18
        and np.count_nonzero(off_diagonal > 20) <= 1
        and strokes.clearance >= px(0.5)
        # One thick stroke has no paper ahead of it or behind it.
        and np.reshape(arms.between(box.paper), (2, 2)).sum(axis=0).min() > 2 * SPECK
        and not _may_be_working(strokes, box)
    )


def _may_be_working(strokes: Strokes, box: InkedBox) -> bool:
    """Arms that are fitted to signs jump from one to the next, or leave ink over."""
    if strokes.clearance >= _LONG_ARMS:
        return _ink_at_the_outline(strokes, box) > 7 * SPECK
    return bool(
        strokes.arms.breaks.max() * strokes.pen_width > 2 * SPECK
        or (strokes.clearance < px(0.7) and np.count_nonzero(strokes.stray(box.inner_ink)) > 1)
        or _ink_at_the_outline(strokes, box) > 2 * SPECK
    )


def _ink_at_the_outline(strokes: Strokes, box: InkedBox) -> int:
    """How many pixels, on either side of the outline, are no part of a stroke."""
    _, _, beyond, inside = grid(box.half)
    return int(np.count_nonzero(strokes.stray(box.ink & ~inside & (beyond <= px(1)), 1)))


def _is_open(strokes: Strokes, box: InkedBox) -> bool:
    return bool(
        strokes.clearance >= px(0.85)
        and strokes.pen_width <= px(0.9)
        and strokes.arms.between(box.paper).min() >= box.half**2 / 6
    )


def _is_tick(strokes: Strokes, box: InkedBox) -> bool:
    arms = strokes.arms
    left, right = arms.angles
    return bool(
        50 <= right - left <= 130
        and _bend(box.inner_ink) >= (1.05 if strokes.clearance >= px(0.7) else 1.15)
        and arms.seen[0] >= px(0.6)
        and arms.seen[1] >= px(1.5)
        and strokes.clearance > px(0.4)
        # A piece of a circle that cuts a corner of the box has no paper beyond it.
        and arms.between(box.paper & ~box.printed).min() >= box.half**2 / 20
        and _ink_at_the_outline(strokes, box) <= 2 * SPECK
        # Unlike a ring, it is open at the top.
        and arms.between(strokes.stray(box.inner_ink))[1] <= 1
    )


def _bend(ink: Mask) -> float:
    """How much more room the ink takes than a straight stroke with as much ink would."""
    return 12 * float(np.prod(deviations(ink))) / np.count_nonzero(ink)


def extent_of(fits: Sequence[Fit], box: InkedBox, traces: Mask) -> Mask | None:
    """Which of the traces in the window may be the mark's.

    None if it was not meant for this box: it lies to one side, or goes on and on.
    """
    x, y, beyond, _ = grid(box.half)
    own = box.ink & (beyond <= px(1))
    if np.hypot(x[own].mean(), y[own].mean()) > box.half * 0.6 or _goes_on(fits[0].strokes, box):
        return None
    in_reach = traces & (beyond > px(0.9)) & (beyond <= LONGEST_OVERSHOOT)
    stray = np.all([fit.strokes.stray(in_reach, px(0.6)) for fit in fits], axis=0)
    return (in_reach & ~stray) | (beyond <= px(0.9))


def _goes_on(strokes: Strokes, box: InkedBox) -> bool:
    x, _, beyond, _ = grid(box.half)
    outside = box.ink & (beyond > 0) & (beyond <= px(4.5))
    outside[outside] = strokes.aside(outside) <= strokes.pen_width / 2 + 1
    return max(len(np.unique(beyond[outside & side])) for side in (x < 0, x >= 0)) > px(3.7)
