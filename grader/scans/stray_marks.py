"""Noticing that a student may have marked an arc as pruned, but not in its box."""

from collections.abc import Sequence
from functools import partial
from math import dist

import numpy as np

from .ink import InkedPage
from .marks import Mark
from .pixels import Mask, Pixels, px, spread, steps

_AT_THE_NODE = px(1.5)
"""So much of an arc's upper end is left out. All the node's arcs meet there."""
_BESIDE_THE_NODE = px(5)
_OWN_EDGE, _TOUCHING = px(0.8), px(1.5)
"""How far from an arc's middle line its own print may lie in a scan, and ink that touches it."""
_AROUND_A_TREE = px(20)
_SHORTEST_ARM, _LONG_ARM = px(1.7), px(3)
_BETWEEN_ARMS = tuple(way + turn for way in range(0, 360, 90) for turn in range(-15, 16, 5))


def is_on_arc(ink: Mask, top: tuple[int, int], bend: tuple[int, int]) -> bool:
    """Whether ink touches the arc between these two pixels.

    Working that stands beside the upper node may touch it there, so only ink on both sides counts.
    """
    first = np.maximum(np.minimum(top, bend) - _TOUCHING, 0)
    last = np.maximum(top, bend) + _TOUCHING
    near = ink[first[1] : last[1] + 1, first[0] : last[0] + 1]
    if not near.any():
        return False
    places, length = np.argwhere(near)[:, ::-1] + first - top, dist(top, bend)
    right, down = np.subtract(bend, top) / length
    along, across = places @ (right, down), places @ (-down, right)
    away = np.hypot(across, np.maximum(along - length, 0))
    touching = (away > _OWN_EDGE) & (away <= _TOUCHING) & (along > _AT_THE_NODE)
    is_lower = along > min(_BESIDE_THE_NODE, length / 3)
    on_each_side = min(np.count_nonzero(touching & side) for side in (across < 0, across > 0))
    return bool(on_each_side >= 2 or np.count_nonzero(touching & is_lower) >= 3)


def nearest_to_far_crosses(
    page: InkedPage, marks: Sequence[Mark], ink: Mask, dark: Mask
) -> set[Mark]:
    """A student may cross a leaf, or the paper near an arc, and mean that it is pruned."""
    on_arcs = [mark for mark in marks if mark.box.arc]
    if not on_arcs:
        return set()
    points = np.array([page.place(*point) for mark in on_arcs for point in mark.box.arc])
    left, top = np.maximum(points.min(axis=0) - _AROUND_A_TREE, 0).tolist()
    right, bottom = (points.max(axis=0) + _AROUND_A_TREE).tolist()
    ink, dark = (mask[top:bottom, left:right] for mask in (ink, dark))
    if not ink.any():
        return set()
    by_centre = {mark.centre: mark for mark in on_arcs}
    crosses = (_far_crosses(ink, dark) + np.array([left, top])).tolist()
    return {by_centre[min(by_centre, key=partial(dist, cross))] for cross in crosses}


def _far_crosses(ink: Mask, dark: Mask) -> Pixels:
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


def _at(mask: Mask, places: Pixels) -> Mask:
    return mask.take(places, mode="clip")
