"""Crosses, ticks and fillings, in many hands, for a box whose corners are at ±1 ± 1j."""

from cmath import rect
from math import pi, radians

import numpy as np
from strokes import any_way, hooked, line, moved, near, rounded


def cross(dice):
    return in_a_box(dice, cross_shape(dice), any_size(dice))


def cross_shape(dice):
    """Many draw a cross without lifting the pen, so a loop or a part of one may join two arms."""
    haste = dice.choice([0, 0.5, 0.5, 1, 1, 1.3])
    turn, squash = radians(dice.uniform(-20, 20)) * haste, radians(dice.uniform(-14, 14)) * haste
    one, other = rect(2**0.5, pi / 4 + turn + squash), rect(2**0.5, 3 * pi / 4 + turn - squash)
    ends = [arm * (1 + haste * dice.uniform(-0.45, 0.3)) for arm in (-other, other, -one, one)]
    bow = 0.1 * haste
    if dice.random() < 0.48:
        ends[1:3] = (end * dice.uniform(0.65 - 0.12 * haste, 1) for end in ends[1:3])
        looped = hooked(dice, line(dice, *ends, bow=max(bow, 0.04)), haste)
        looped = rounded(looped, dice.choice([0, 0, 1, 2, 4]))
        return moved([looped], times=dice.choice([1, 1, 1, 1, 1, -1, 1j, -1j]))
    strokes = [hooked(dice, line(dice, *pair, bow=bow), haste) for pair in (ends[:2], ends[2:])]
    if dice.random() < 0.12:
        strokes.append(line(dice, ends[1], ends[1] + (ends[2] - ends[1]) * dice.uniform(0.2, 0.7)))
    if dice.random() < 0.08:
        strokes += moved(strokes[: dice.randint(1, 2)], near(dice, 0.14))
    return moved(strokes, times=dice.choice([1, -1]))


def tick(dice):
    return in_a_box(dice, tick_shape(dice), dice.uniform(0.62, 1.45))


def tick_shape(dice):
    point = 0.55j - dice.uniform(0.05, 0.35)
    left = point + rect(dice.uniform(0.6, 1.2), radians(dice.uniform(208, 255)))
    right = point + rect(dice.uniform(1.4, 2.3), radians(dice.uniform(290, 325)))
    tick = hooked(dice, rounded(line(dice, left, point, right), dice.choice([0, 0, 1])))
    return [-tick.conj() if dice.random() < 0.1 else tick]


def filling(dice, size, gap):
    """To and fro over a square or a disc, in any direction."""
    turn = dice.choice([1, 1, 1j, any_way(dice), any_way(dice)])
    is_round, widest = dice.random() < 0.2, abs(turn.real) + abs(turn.imag)
    turns, slip = max(2, round(2 * size * widest / gap)), dice.choice([0, 0.2, 0.6]) * gap
    points = []
    for number in range(turns + 1):
        down = size * widest * (2 * number / turns - 1) + dice.uniform(-slip, slip)
        point = complex((-1) ** number * size * widest, down) * turn
        if is_round:
            point *= min(1, 1.2 * size / abs(point))
        point = complex(*(min(max(part, -size), size) for part in (point.real, point.imag)))
        points.append(point * dice.uniform(0.97, 1.12))
    return [np.array(points)]


def any_size(dice):
    return dice.uniform(0.42, 1.9) if dice.random() < 0.3 else dice.uniform(0.6, 1.35)


def in_a_box(dice, strokes, size):
    """A little off its centre, and not far out of it."""
    centre = near(dice, dice.choice([0.05, 0.22, 0.22, 0.35, 0.5]))
    farthest = max(abs(stroke.view(float)).max() for stroke in strokes)
    return moved(strokes, centre, min(size, 1.9 / farthest))
