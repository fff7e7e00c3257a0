"""Noticing a choice that was marked outside its box: a cross beside it, or a slash on its arc.

Both are made of long straight strokes, and most of working is not. In each function, `hidden` is
where print could hide ink, and a stroke may run on under it.
"""

from math import dist

import numpy as np

from .ink import CELL
from .pixels import Mask, Pixels, px, spread, steps
from .windows import AROUND, grid

_SPILL = px(0.9)
"""So far may any mark spill out of its box."""
_AT_THE_NODE = px(1.5)
"""So much of an arc's upper end is left out. All the node's arcs meet there."""
_SHORTEST_SLASH, _SHORTEST_ARM, _LONG_ARM = px(2.8), px(1.7), px(3)
_SHARE_SEEN = 0.65
"""So much of a cross must be clear of the print."""
_EVERY_WAY = tuple(range(0, 180, 12))
_BETWEEN_ARMS = tuple(way + turn for way in range(0, 360, 90) for turn in range(-15, 16, 5))
_SLANTS = 27, 36, 45, 54, 63, 117, 126, 135, 144, 153


def runs_out(ink: Mask, dark: Mask, half: int, origin: tuple[int, int] | None) -> Mask:
    """The ink in a box's window that a straight, unbroken stroke from `origin` could have left.

    That is a pixel of the window, and by default its centre.
    """
    beyond, (x, y) = grid(half).beyond, origin or (half + AROUND, half + AROUND)
    running, outside = np.copy(ink), ink & (beyond > _SPILL)
    if outside.any():
        down, right = np.nonzero(outside)
        back = np.linspace(0, beyond[outside] / (beyond[outside] + half), 12)
        columns = np.rint(right + (x - right) * back).astype(int)
        rows = np.rint(down + (y - down) * back).astype(int)
        running[outside] = spread(dark, 1)[rows, columns].all(axis=0)
    return running


def has_cross(ink: Mask, hidden: Mask, centres: Mask) -> bool:
    """Whether two slanting strokes cross at one of `centres`, with paper between their arms."""
    ink, enough = ink & ~hidden, _SHARE_SEEN * 4 * _SHORTEST_ARM
    if np.count_nonzero(ink) < enough:
        return False
    thick = spread(ink, 1)
    passable = thick | hidden
    points = np.flatnonzero(centres & passable & spread(ink, px(1)))
    between = steps((0, 90, 180, 270), px(1.7), len(ink))[px(1) :].ravel()
    points = points[_at(ink, points[:, None] + between).sum(axis=1) <= 1]
    one_way = steps(_SLANTS, _SHORTEST_ARM, len(ink))
    lines = points[:, None] + np.concatenate([one_way, -one_way])[:, None]
    seen = _at(thick & ~hidden, lines).sum(axis=0) * _at(passable, lines).all(axis=0)
    strokes = np.reshape(seen, (len(points), 2, len(_SLANTS) // 2)).max(axis=2)
    return bool(((strokes.min(axis=1) > 0) & (strokes.sum(axis=1) >= enough)).any())


def far_crosses(ink: Mask, dark: Mask) -> Pixels:
    """The x and y at which two strokes cross anywhere, even on top of a leaf's number.

    Working is all around, so both must be dark from end to end, and all four ends must be seen.
    """
    width, ends = ink.shape[1], spread(ink, 1)
    points = np.flatnonzero(dark & spread(ends, px(1.5)))
    for quarter in range(0, 360, 90):
        rays = steps(tuple(range(quarter + 30, quarter + 61, 5)), _LONG_ARM, width)
        point, way = np.nonzero(_at(dark, points[:, None] + rays[px(1.4)]))
        arms = points[point] + rays[:, way]
        is_unbroken = _at(dark, arms[:_SHORTEST_ARM]).all(axis=0)
        is_seen = _at(ends, arms[px(1.2) :]).any(axis=0)
        points = np.unique(points[point[is_unbroken & is_seen]])
    # In a line of writing, other signs are close by.
    between = np.unique(steps(_BETWEEN_ARMS, _LONG_ARM + px(0.5), width)[px(1.2) :])
    points = points[~_at(ink, points[:, None] + between).any(axis=1)]
    # A blot of writing that lies on a printed line is dark every way.
    beside = np.reshape(steps(_BETWEEN_ARMS, px(1.5), width)[px(1.2) :], (2, 4, -1))
    is_open = _at(dark, points[:, None, None, None] + beside).any(axis=(1, 3)).sum(axis=1) <= 1
    rows, columns = np.divmod(points[is_open], width)
    return np.column_stack([columns, rows])


def has_slash(
    ink: Mask, hidden: Mask, dark: Mask, top: tuple[int, int], bend: tuple[int, int]
) -> bool:
    """Whether a straight stroke crosses the arc between these two pixels of a page."""
    (left, upper), (right, lower) = _around(top, bend)
    ink, hidden, dark = (mask[upper:lower, left:right] for mask in (ink, hidden, dark))
    if not ink.any():
        return False
    ink, width = spread(ink, 1), ink.shape[1]
    arc = np.linspace(top, bend, round(dist(top, bend)) + 1)[_AT_THE_NODE::2]
    points = np.rint(arc - (left, upper)).astype(int) @ (1, width)
    one_way = np.transpose(steps(_EVERY_WAY, _SHORTEST_SLASH, width))
    near = one_way[:, px(0.7) : px(1.7) : 2]
    sides = np.array([_at(ink, points[:, None, None] + way * near).any(axis=2) for way in (1, -1)])
    point, angle = np.nonzero(sides[0] | sides[1])
    rays = points[point, None] + np.stack([one_way[angle], -one_way[angle]])
    unbroken = np.logical_and.accumulate(_at(ink | hidden, rays), axis=2)
    reach = ((unbroken & _at(ink, rays)) * np.arange(1, _SHORTEST_SLASH + 1)).max(axis=2)
    is_seen = (sides[0] & sides[1])[point, angle] & (reach.min(axis=0) > 0)
    is_seen &= reach.sum(axis=0) >= _SHORTEST_SLASH
    # One half may lie along the box's outline, or another arc, and then it is only dark.
    along = np.subtract(bend, top)
    turns = np.radians(_EVERY_WAY)[angle] - np.arctan2(along[1], along[0])
    # A thin stroke wavers off the ray here and there.
    starts = rays[..., :_SHORTEST_ARM]
    is_dark = _at(spread(dark, 1), starts).all(axis=(0, 2)) & (abs(np.sin(turns)) > 0.5)
    is_dark &= _at(dark, starts).mean(axis=2).min(axis=0) >= 0.8
    return bool((is_seen | (is_dark & (reach.max(axis=0) >= px(1.5)))).any())


def has_gap(lost_print: Mask, top: tuple[int, int], bend: tuple[int, int]) -> bool:
    """Whether cells of print around this arc are not in the scan, so a slash may be lost too."""
    (left, upper), (right, lower) = (corner // CELL for corner in _around(top, bend))
    return bool(lost_print[upper:lower, left:right].sum() > 3)


def _around(top: tuple[int, int], bend: tuple[int, int]) -> tuple[Pixels, Pixels]:
    """The corners of the room that a slash on an arc may take."""
    first = np.maximum(np.minimum(top, bend) - _SHORTEST_SLASH, 0)
    return first, np.maximum(top, bend) + _SHORTEST_SLASH + 1


def _at(mask: Mask, places: Pixels) -> Mask:
    return mask.take(places, mode="clip")
