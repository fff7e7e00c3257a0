"""Whether each box on a page is empty, crossed or cancelled, or needs a person."""

from collections.abc import Sequence
from math import dist

import numpy as np

from ...course.scans.layouts import Box
from .ink import CELL, INK, PRINT_MARGIN, TRACE, InkedPage
from .marks import Mark, Shape, read_marks
from .outlines import has_outline
from .pixels import Mask, px, spread
from .readings import BoxDoubt, BoxReading, BoxState
from .stray_marks import is_on_arc, nearest_to_far_crosses

_NEAR, _NEAR_IN_A_TREE = px(3), px(2)
"""Ink that comes this close to a box may be meant for it. A tree must leave room for working."""
_NEAR_CANCELLED = px(4)
"""Whoever cancels a box by mistake crosses again beside it, where print may hide most of that."""
_DUST, _SPILL = 5, 30
"""So many pixels beside a box are not ink, and so many may belong to an unclear mark in it."""
_LONGEST_OVERSHOOT, _LONGEST_BREAK = px(3), px(0.5)
"""How far a mark's strokes may run out of its box, and how much of one a scan may lose."""
_INTO_THE_NEXT_BOX = px(5)
_FAINTEST = 50
"""The least darkness of a mark that is believed."""
_RUBBED_OUT = 0.55
"""A mark may have been rubbed out if it has less than this share of the page's darkest."""
_CURL = px(0.9)
"""How much further curled paper may move one end of an arc than the other."""
_AROUND_AN_ARC = px(2.8)

_STATES = {
    Shape.NOTHING: BoxState.EMPTY,
    Shape.CROSS: BoxState.CROSSED,
    Shape.TICK: BoxState.CROSSED,
    Shape.CROSS_OR_TICK: BoxState.CROSSED,
    Shape.SOLID: BoxState.CANCELLED,
}


def read_boxes(page: InkedPage, boxes: Sequence[tuple[str, Box]]) -> tuple[list[BoxReading], Mask]:
    """Each box comes with its part. Also gives all the ink that is not a clear mark in a box."""
    marks = read_marks(page, boxes)
    choices = [mark for mark in marks if mark.is_choice]
    dark = _dark(page, marks)
    other_ink, lost_print = _other_ink(page, dark, marks), page.lost_print(1)
    not_found = _not_found(page, marks)
    near_a_cross = nearest_to_far_crosses(page, marks, other_ink, dark)
    readings: list[BoxReading] = []
    for mark in marks:
        doubt = (
            (BoxDoubt.NOT_FOUND if mark in not_found else None)
            or _doubt_of_ink_beside(mark, other_ink)
            or _doubt_of_mark(mark, choices)
            or _doubt_of_arc(mark, page, other_ink, lost_print)
            or (BoxDoubt.CROSS_ON_TREE if mark in near_a_cross else None)
        )
        state = BoxState.DOUBTFUL if doubt else _STATES[mark.shape]
        readings.append(BoxReading(mark.part, mark.box.means, state, doubt))
    return readings, other_ink


def _not_found(page: InkedPage, marks: Sequence[Mark]) -> set[Mark]:
    """A fold that hides one row of digits may bring the next row to just where that one was."""
    lost = {mark for mark in marks if not has_outline(page, mark.box, mark.centre)}
    shifted = {mark.part for mark in lost if not mark.box.arc}
    return lost | {mark for mark in marks if mark.part in shifted and not mark.box.arc}


def _dark(page: InkedPage, marks: Sequence[Mark]) -> Mask:
    """Ink and print alike. Where a student's marks are faint, so is the rest of their writing."""
    darkest = max((mark.darkness for mark in marks if mark.is_clear), default=255)
    return page.darkness > min(max(darkest // 2, TRACE), INK)


def _other_ink(page: InkedPage, dark: Mask, marks: Sequence[Mark]) -> Mask:
    """The ink outside the boxes, less the overshoot of clear marks.

    A stroke from an unclear mark in the next box is no overshoot. It may make a cross of a slash.
    """
    ink, unclear = dark & ~page.around_print, np.zeros_like(dark)
    for mark in marks:
        if mark.shape is Shape.OTHER:
            unclear[mark.square(0)] = ink[mark.square(0)]
        ink[mark.square(PRINT_MARGIN + 1)] = False
    for mark in marks:
        around, further = mark.square(_LONGEST_OVERSHOOT), mark.square(_INTO_THE_NEXT_BOX)
        if not (mark.is_clear and ink[around].any()):
            continue
        if not _joined(unclear[further], dark[further], _INTO_THE_NEXT_BOX).any():
            ink[around] &= ~_joined(ink[around], dark[around], _LONGEST_OVERSHOOT)
    return ink


def _joined(ink: Mask, dark: Mask, margin: int) -> Mask:
    """The ink that is joined to a box. The masks are of that box, with a margin."""
    if not ink.any():
        return ink
    reached = np.zeros_like(dark)
    reached[margin:-margin, margin:-margin] = True
    for _ in range(margin // _LONGEST_BREAK):
        reached = spread(reached & dark, _LONGEST_BREAK)
    return ink & reached


def _doubt_of_mark(mark: Mark, choices: Sequence[Mark]) -> BoxDoubt | None:
    """A mark is weighed against the student's other crosses and ticks."""
    darkest = max((each.darkness for each in choices), default=0)
    if mark.darkness and mark.darkness < max(_FAINTEST, _RUBBED_OUT * darkest):
        return BoxDoubt.FAINT
    match mark.shape:
        case Shape.OTHER:
            return BoxDoubt.PARTLY_FILLED if mark.cover > 0.6 else BoxDoubt.NOT_A_CROSS
        case Shape.SOLID if all(each.part != mark.part for each in choices):
            return BoxDoubt.ONLY_FILLED
        case Shape.TICK if any(each.shape is Shape.CROSS for each in choices):
            return BoxDoubt.TICK_AMONG_CROSSES
        case Shape.TICK | Shape.CROSS_OR_TICK if len(choices) == 1:
            return BoxDoubt.NOT_A_CROSS
        case _:
            return None


def _doubt_of_ink_beside(mark: Mark, other_ink: Mask) -> BoxDoubt | None:
    near = _NEAR_IN_A_TREE if mark.box.arc else _NEAR
    around = mark.square(_NEAR_CANCELLED if mark.shape is Shape.SOLID else near)
    most = _SPILL if mark.shape is Shape.OTHER and mark.darkness else _DUST
    return BoxDoubt.INK_BESIDE if np.count_nonzero(other_ink[around]) > most else None


def _doubt_of_arc(
    mark: Mark, page: InkedPage, other_ink: Mask, lost_print: Mask
) -> BoxDoubt | None:
    """A slash on the arc may mean that it is pruned, and a fold may have hidden such a slash.

    A fold loses print, or moves the arc's ends together, or both.
    """
    if mark.is_choice or not mark.box.arc:
        return None
    top, bend = (page.place(*point) for point in mark.box.arc[:2])
    if is_on_arc(other_ink, top, bend):
        return BoxDoubt.INK_ON_ARC
    left, upper = np.maximum(np.minimum(top, bend) - _AROUND_AN_ARC, 0) // CELL
    right, lower = (np.maximum(top, bend) + _AROUND_AN_ARC + 1) // CELL
    has_gap = np.count_nonzero(lost_print[upper:lower, left:right]) > 3
    is_shorter = dist(page.shift(*mark.box.arc[0]), page.shift(mark.box.x, mark.box.y)) > _CURL
    return BoxDoubt.ARC_NOT_FOUND if has_gap or is_shorter else None
