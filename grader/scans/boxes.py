"""Whether each box on a page is empty, crossed or cancelled, or needs a person."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import dist
from statistics import median_low

import numpy as np

from ...course.scans.layouts import Box
from .ink import INK, PRINT_MARGIN, TRACE, InkedPage
from .marks import Mark, Shape, read_mark
from .outlines import has_outline, offset
from .pixels import Mask, Pixels, px, window
from .readings import BoxDoubt, BoxReading, BoxState
from .stray_marks import far_crosses, has_cross, has_gap, has_slash, runs_out
from .windows import AROUND, grid

_NEAR, _NEAR_IN_A_TREE = px(3), px(2)
"""Ink that comes this close to a box may be meant for it. A tree must leave room for working."""
_NEAR_CANCELLED = px(4)
"""Whoever cancels a box by mistake crosses again beside it, where print may hide most of that."""
_STRAY = 5
"""So many pixels beside a box are dust, or the hook at the end of a stroke."""
_FAINTEST = 50
"""The least darkness of a mark that is believed."""
_PALE = 70
"""A paler mark may have strokes that the scan lost, so it must be a plain cross."""
_RUBBED_OUT = 0.55
"""A mark may have been rubbed out if it has less than this share of the page's darkest."""
_AROUND_A_TREE = px(20)
_CURL = px(0.9)
"""How much further curled paper may move one end of an arc than the other."""
_ENOUGH_TO_COMPARE = 3
_BALLPOINT = px(0.5)
_THINNER = 0.94
"""The wider a pen, the more it hides, so a mark must be explained by this share of its width."""
_SHORTER = 0.65
"""A mark's strokes may have this share of the length that is usual on its page."""

_STATES = {
    Shape.NOTHING: BoxState.EMPTY,
    Shape.CROSS: BoxState.CROSSED,
    Shape.TICK: BoxState.CROSSED,
    Shape.CROSS_OR_TICK: BoxState.CROSSED,
    Shape.SOLID: BoxState.CANCELLED,
}


@dataclass(frozen=True)
class _SeenBox:
    part: str
    box: Box
    centre: tuple[int, int]
    half: int
    arc: Sequence[tuple[int, int]]
    has_outline: bool
    is_folded: bool
    """Whether a fold has taken a strip out of its arc."""
    mark: Mark

    def around(self, pixels: Pixels) -> Pixels:
        return window(pixels, *self.centre, self.half + AROUND)

    def own(self, ink: Mask, dark: Mask) -> Mask:
        """Of some ink in the window, what is joined to the mark. `dark` is the whole page's."""
        return runs_out(ink, self.around(dark), self.half, self.mark.origin)

    def square(self, margin: int) -> tuple[slice, slice]:
        x, y = (
            slice(max(at - self.half - margin, 0), at + self.half + margin + 1)
            for at in self.centre
        )
        return y, x


@dataclass(frozen=True)
class _Surroundings:
    """Masks of the whole page."""

    hidden: Mask
    """The print and the boxes, with a wide margin."""
    dark: Mask
    """Ink and print alike."""
    ink: Mask
    unclear_ink: Mask
    """The ink in boxes whose marks are not clear."""
    other_ink: Mask
    """The ink that is neither in a box nor part of a clear mark."""
    lost_print: Mask
    """By cells."""


def read_boxes(page: InkedPage, boxes: Sequence[tuple[str, Box]]) -> tuple[list[BoxReading], Mask]:
    """Each box comes with its part. Also gives all the ink that is not a clear mark in a box."""
    seen = [_seen(page, part, box) for part, box in boxes]
    clear = [each for each in seen if each.mark.extent is not None]
    around = _surroundings(page, seen)
    # A fold that hides one row of digits may bring the next row to just where that one was.
    shifted = {each.part for each in seen if not each.has_outline and not each.arc}
    near_a_cross = _nearest_to_far_crosses([each for each in seen if each.arc], around)
    readings: list[BoxReading] = []
    for each in seen:
        if not each.has_outline or (each.part in shifted and not each.arc):
            doubt = BoxDoubt.NOT_FOUND
        else:
            doubt = _doubt_of_mark(each, clear) or _doubt_of_surroundings(each, around)
        if not doubt and each.centre in near_a_cross:
            doubt = BoxDoubt.CROSS_ON_TREE
        state = BoxState.DOUBTFUL if doubt else _STATES[each.mark.shape]
        readings.append(BoxReading(each.part, each.box.means, state, doubt))
    return readings, around.other_ink


def _seen(page: InkedPage, part: str, box: Box) -> _SeenBox:
    (x, y), half = page.place(box.x, box.y), px(box.size / 2)
    right, down = offset(window(page.darkness, x, y, half + AROUND), half)
    centre = x + right, y + down
    darkness = window(page.darkness, *centre, half + AROUND)
    mark = read_mark(darkness, window(page.printed, x, y, half + AROUND) > INK, half)
    arc = [page.place(*point) for point in box.arc]
    is_folded = bool(arc) and dist(page.shift(*box.arc[0]), page.shift(box.x, box.y)) > _CURL
    return _SeenBox(part, box, centre, half, arc, has_outline(darkness, half), is_folded, mark)


def _surroundings(page: InkedPage, seen: Sequence[_SeenBox]) -> _Surroundings:
    """Where a student's marks are faint, so is the rest of their writing."""
    clear = [each for each in seen if each.mark.extent is not None]
    darkest = max((each.mark.darkness for each in clear), default=255)
    hidden = np.copy(page.around_print)
    dark = page.darkness > min(max(darkest // 2, TRACE), INK)
    ink = dark & ~hidden
    other_ink, unclear_ink = np.copy(ink), np.zeros_like(ink)
    for each in clear:
        rows, columns = np.nonzero(each.own(each.around(ink) & each.mark.extent, dark))
        left, top = np.subtract(each.centre, each.half + AROUND)
        other_ink[rows + top, columns + left] = False
    for each in seen:
        other_ink[each.square(PRINT_MARGIN + 1)], hidden[each.square(px(1))] = False, True
        if each.mark.shape in (Shape.HEAVY, Shape.OTHER):
            unclear_ink[each.square(0)] = ink[each.square(0)]
    return _Surroundings(hidden, dark, ink, unclear_ink, other_ink, page.lost_print(1))


def _nearest_to_far_crosses(
    on_arcs: Sequence[_SeenBox], around: _Surroundings
) -> set[tuple[int, int]]:
    """A student may cross a leaf, or the paper near an arc, and mean that it is pruned."""
    if not on_arcs:
        return set()
    points = np.array([point for each in on_arcs for point in each.arc])
    left, top = np.maximum(points.min(axis=0) - _AROUND_A_TREE, 0).tolist()
    right, bottom = (points.max(axis=0) + _AROUND_A_TREE).tolist()
    ink, dark = (mask[top:bottom, left:right] for mask in (around.other_ink, around.dark))
    if not ink.any():
        return set()
    centres = [each.centre for each in on_arcs]
    crosses = (far_crosses(ink, dark) + np.array([left, top])).tolist()
    return {min(centres, key=partial(dist, cross)) for cross in crosses}


def _doubt_of_mark(seen: _SeenBox, clear: Sequence[_SeenBox]) -> BoxDoubt | None:
    """A mark is weighed against the student's others."""
    if seen.mark.shape is Shape.NOTHING:
        return None
    if seen.mark.shape is Shape.TRACED:
        return BoxDoubt.NOT_A_CROSS
    choices = [each for each in clear if each.mark.shape is not Shape.SOLID]
    darkest = max((each.mark.darkness for each in choices), default=0)
    if seen.mark.darkness < max(_FAINTEST, _RUBBED_OUT * darkest):
        return BoxDoubt.FAINT
    shapes = {each.mark.shape for each in choices}
    match seen.mark.shape:
        case Shape.HEAVY:
            return BoxDoubt.PARTLY_FILLED
        case Shape.OTHER:
            return BoxDoubt.NOT_A_CROSS
        case Shape.SOLID:
            return None if any(each.part == seen.part for each in choices) else BoxDoubt.ONLY_FILLED
        case Shape.TICK if Shape.CROSS in shapes:
            return BoxDoubt.TICK_AMONG_CROSSES
        case Shape.TICK | Shape.CROSS_OR_TICK if len(choices) == 1:
            return BoxDoubt.NOT_A_CROSS
        case _:
            return _doubt_of_strokes(seen.mark, [each.mark for each in choices])


def _doubt_of_strokes(mark: Mark, choices: Sequence[Mark]) -> BoxDoubt | None:
    """A cross with a few more strokes over it looks like a thicker pen's, so the thinner marks on
    the page say what the pen is. Where there is little to compare, a ballpoint is assumed."""
    assert mark.fit, "a cross or a tick"
    strokes = [each.fit.strokes for each in choices if each.fit]
    pen = sorted(each.pen_width for each in strokes)[(len(strokes) - 1) // 3]
    if mark.fit.is_plain:
        pen = max(pen, _BALLPOINT)
    elif mark.darkness < _PALE:
        return BoxDoubt.FAINT
    elif mark.fit.strokes.length < _SHORTER * median_low(each.length for each in strokes):
        return BoxDoubt.NOT_A_CROSS
    elif len(strokes) < _ENOUGH_TO_COMPARE:
        pen = min(pen, _BALLPOINT)
    return BoxDoubt.PARTLY_FILLED if mark.fit.thinnest_pen > _THINNER * pen else None


def _doubt_of_surroundings(seen: _SeenBox, around: _Surroundings) -> BoxDoubt | None:
    state, (x, y, beyond, _) = _STATES[seen.mark.shape], grid(seen.half)
    near = _NEAR_IN_A_TREE if seen.arc else _NEAR
    if state is BoxState.CANCELLED:
        near = _NEAR_CANCELLED
    other_ink = seen.around(around.other_ink)
    if np.count_nonzero(other_ink & (beyond <= near)) > _STRAY:
        return BoxDoubt.INK_BESIDE
    if state is BoxState.CROSSED:
        # A stroke that runs on into the next box may have made a cross of a slash.
        next_box = seen.around(around.unclear_ink)
        return BoxDoubt.INK_BESIDE if seen.own(next_box, around.dark).any() else None
    if (ink := seen.around(around.ink)).any():
        centres = x**2 + y**2 <= (seen.half + px(3.8)) ** 2
        if has_cross(ink, seen.around(around.hidden), centres):
            return BoxDoubt.INK_BESIDE
    if seen.arc and has_slash(around.other_ink, around.hidden, around.dark, *seen.arc[:2]):
        return BoxDoubt.INK_ON_ARC
    if seen.is_folded or (seen.arc and has_gap(around.lost_print, *seen.arc[:2])):
        return BoxDoubt.ARC_NOT_FOUND
    return None
