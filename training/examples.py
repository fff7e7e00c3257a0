"""Pictures of boxes, each with the shapes that it would be right to see in it.

Where a person could go either way, so may the network. It is never asked to see what a scan lost.
"""

from random import Random
from typing import NamedTuple

import clear_marks
import extras
import numpy as np
from scenes import Layer, Scene, any_pen, centre, pages
from strokes import moved

from plyset.grader.scans.ink import TRACE, InkedPage
from plyset.grader.scans.marks import Shape, box_picture
from plyset.grader.scans.pixels import spread

CLASSES = NOTHING, CROSS, TICK, SOLID, OTHER = [Shape(number) for number in range(5)]
_OFTEN = {
    (NOTHING, extras.nothing): 15,
    (NOTHING, extras.working_around): 3.5,
    (NOTHING, extras.working_over): 7.5,
    (NOTHING, extras.cross_beside): 3,
    (NOTHING, extras.circle): 4,
    (NOTHING, extras.dot): 1,
    (NOTHING, extras.slash): 2.5,
    (NOTHING, extras.scribble): 1.5,
    (NOTHING, extras.almost_a_choice): 3,
    (CROSS, extras.nothing): 30,
    (CROSS, extras.working_around): 4,
    (CROSS, extras.strike): 14,
    (CROSS, extras.zigzag): 7,
    (CROSS, extras.scribble): 1.5,
    (CROSS, extras.circle): 1,
    (CROSS, extras.working_over): 1,
    (TICK, extras.nothing): 7,
    (TICK, extras.working_around): 1.5,
    (TICK, extras.strike): 4.5,
    (TICK, extras.zigzag): 1,
    (SOLID, extras.nothing): 6,
    (SOLID, extras.working_around): 0.5,
    (SOLID, extras.cross_beside): 2,
    (SOLID, extras.circle_around): 0.5,
}
"""How often a box has each clear mark, with each sort of extra strokes."""
_NEEDS_A_PERSON = {
    extras.working_around: 0.9,
    extras.working_over: 0.9,
    extras.cross_beside: 2.2,
}
"""Within how many millimetres of the box extra strokes are a doubt. For the rest, it is 1.5."""
_FEWEST_PIXELS = 6
"""With less than this in the scan, nobody could tell that a stroke was made."""


class Layers(NamedTuple):
    neighbours: Layer
    mark: Layer
    extra: Layer


def example(seed):
    """A picture, and for each class whether it is right."""
    dice = Random(seed)
    page = dice.choice(pages())
    box, pen = dice.choice(page.boxes), any_pen(dice)
    [(shape, extra)] = dice.choices(list(_OFTEN), _OFTEN.values())
    other_pen = any_pen(dice) if extra is not extras.nothing and dice.random() < 0.15 else pen
    scene, mark = Scene(dice, page, box, [pen, other_pen]), _clear_mark(dice, pen, shape, box)
    layers = Layers(
        scene.ink(pen, _neighbours(dice, pen, page, box)),
        scene.ink(pen, mark),
        scene.ink(other_pen, moved(extra(dice), centre(box), box.size / 2)),
    )
    scan = scene.scan(*layers)
    right = _right_shapes(scene, shape, extra, layers, scan)
    if shape in (CROSS, TICK) and _is_blot(pen, np.concatenate(mark)):
        right.add(OTHER)
    # The reader finds the centre of a box only to about a pixel.
    found, printed = ([round(at - dice.gauss(0.5, 0.45)) for at in scene.centre] for _ in range(2))
    picture = box_picture(InkedPage(scan, scene.blank, None), printed, found, box.size)
    return picture, np.array([each in right for each in CLASSES])


def _clear_mark(dice, pen, shape, box):
    if shape is NOTHING:
        return []
    drawn = clear_marks.tick(dice) if shape is TICK else clear_marks.cross(dice)
    if shape is SOLID:
        gap = pen.width / box.size * dice.choice([0.7, dice.uniform(0.5, 2.2)])
        under = drawn if dice.random() < 0.85 else []
        drawn = under + clear_marks.filling(dice, dice.uniform(0.8, 1.1), gap)
    return moved(drawn, centre(box), box.size / 2)


def _neighbours(dice, pen, page, box):
    shapes = [NOTHING] * 5 + [CROSS, TICK, SOLID]
    near = (each for each in page.boxes if 0 < abs(centre(each) - centre(box)) < 2.5 * box.size)
    return [stroke for each in near for stroke in _clear_mark(dice, pen, dice.choice(shapes), each)]


def _is_blot(pen, points):
    return pen.width > min(1.1, 0.4 * min(np.ptp(points.real), np.ptp(points.imag)) + 0.1)


def _right_shapes(scene, shape, extra, layers, scan):
    inked = (layers.mark.covered | layers.extra.covered) & (scan > TRACE)
    filled = inked[scene.beyond < -0.25].mean()
    if _shows_extra(scene, shape, extra, layers, scan):
        return {SOLID, OTHER} if extra is extras.zigzag and filled >= 0.86 else {OTHER}
    right = _alone(scene, shape, layers.mark, scan, filled)
    near = scene.beyond < (1.8 if extra is extras.working_around else np.inf)
    if layers.extra.covered[near].any() or layers.neighbours.covered[scene.beyond < 0.4].any():
        right.add(OTHER)
    return right


def _alone(scene, shape, mark, scan, filled):
    """A one-bit scan can break a mark up, or lose it."""
    if shape is NOTHING:
        return {NOTHING}
    seen = (scan > TRACE)[mark.covered & ~spread(scene.print.covered, 2)]
    if np.count_nonzero(seen) < _FEWEST_PIXELS:
        return {NOTHING, OTHER}
    if shape is SOLID:
        return {OTHER} if filled < 0.86 else {SOLID} if filled > 0.95 else {SOLID, OTHER}
    return {shape, OTHER} if seen.mean() < 0.6 else {shape}


def _shows_extra(scene, shape, extra, layers, scan):
    """Whether the scan differs enough from one without the extra strokes, near the box."""
    drawn = layers.extra.covered & (scene.beyond < _NEEDS_A_PERSON.get(extra, 1.5))
    drawn &= ~spread(layers.mark.covered, 2 if shape is SOLID else 0)  # a filling's edge is ragged
    if not drawn.any():
        return False
    seen = drawn & (scan.astype(int) - scene.scan(layers.neighbours, layers.mark) > TRACE)
    # A stroke that the scan lost may still make the print a little bolder.
    if seen.sum() < (drawn & ~scene.print.covered).sum() / 2:
        seen &= ~spread(scene.print.covered, 2)
    return seen.sum() >= _FEWEST_PIXELS
