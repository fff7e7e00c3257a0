"""All else that gets into a box or near it. The box's corners are at ±1 ± 1j."""

from cmath import rect
from math import pi

import numpy as np
from clear_marks import any_size, cross_shape, filling, in_a_box, tick_shape
from strokes import any_way, hooked, line, moved, near, rounded

from plyset.workflows.demo import pen

_Z, _C = (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j), (1 - 1j, -1 - 1j, -1 + 1j, 1 + 1j)


def nothing(dice):
    return []


def dot(dice):
    return moved(_ring(dice, dice.uniform(0.05, 0.25)), near(dice, 0.6))


def circle(dice):
    radius = dice.choice([dice.uniform(0.25, 2.1), dice.uniform(0.85, 1.35)])
    return moved(_ring(dice, radius), near(dice, 0.25))


def circle_around(dice):
    return moved(_ring(dice, dice.uniform(1.45, 2)), near(dice, 0.2))


def _ring(dice, radius):
    angles = dice.uniform(0, 2 * pi) + np.linspace(0, dice.uniform(5.3, 7.3), 25)
    wide, high = (dice.uniform(0.87, 1.13) for _ in "xy")
    return [radius * (np.cos(angles) * wide + 1j * np.sin(angles) * high)]


def strike(dice):
    """One or two lines through the box. A diagonal one would only go over a cross again."""
    way = rect(1, dice.choice([0, 0, 0, pi / 2, pi / 2]) + dice.triangular(-0.5, 0.5))
    downs = [dice.uniform(-0.5, 0.5) for _ in range(dice.choice([1, 1, 1, 1, 2]))]
    ends = [
        (complex(-dice.uniform(0.75, 2.3), at), complex(dice.uniform(0.75, 2.3), at))
        for at in downs
    ]
    return moved([line(dice, *pair) for pair in ends], times=way)


def slash(dice):
    way = dice.choice([rect(1, dice.choice([1, -1]) * dice.uniform(0.5, 1.1)), any_way(dice)])
    ends = (side * dice.choice([dice.uniform(0.4, 1.8), dice.uniform(0.4, 5)]) for side in (1, -1))
    return moved([hooked(dice, line(dice, *ends))], near(dice, 0.4), way)


def zigzag(dice):
    """A filling that was done in haste."""
    gap = dice.choice([dice.uniform(0.07, 0.3), dice.uniform(0.2, 0.9), dice.uniform(0.2, 0.9)])
    return moved(filling(dice, dice.uniform(0.55, 1.1), gap), near(dice, 0.25))


def scribble(dice, corners=None):
    points = [near(dice, 1) for _ in range(corners or dice.randint(6, 12))]
    return [rounded(line(dice, *points, bow=0.15), dice.randint(0, 3))]


def cross_beside(dice):
    return moved(cross_shape(dice), any_way(dice, dice.uniform(1, 2.8)), dice.uniform(0.65, 1.35))


def almost_a_choice(dice):
    """A plus, three arms, a corner that does not point down, a Z or a C, or a huge cross."""
    match dice.randrange(6):
        case 0:
            strokes = [line(dice, -1, 1), line(dice, -1j, 1j)]
            turn = rect(1, dice.uniform(-0.17, 0.17))
        case 1:
            strokes = [line(dice, -1 - 1j, 1 + 1j), line(dice, 0, 1 - 1j)]
            turn = 1j ** dice.randrange(4)
        case 2 | 3:
            strokes, turn = tick_shape(dice), rect(1, dice.uniform(1.3, 2 * pi - 1.3))
        case 4:
            letter = line(dice, *(corner + near(dice, 0.3) for corner in dice.choice([_Z, _C])))
            strokes, turn = [rounded(letter, dice.randrange(4))], dice.choice([1, 1j, -1])
        case _:
            return moved(cross_shape(dice), near(dice, 1), dice.uniform(4, 6))
    return in_a_box(dice, moved(strokes, times=turn), any_size(dice))


def working_over(dice):
    return moved(_working(dice), near(dice, dice.choice([0.6, 2.2])), dice.uniform(1.2, 2.1))


def working_around(dice):
    return moved(_working(dice), any_way(dice, dice.uniform(2.4, 4.2)), dice.uniform(1.2, 1.9))


def _working(dice):
    """A number, a bound or a word, about 1 high."""
    if dice.random() < 0.12:
        count = dice.randint(3, 5)
        letters = (moved(scribble(dice, 5), 0.8 * (at - count / 2), 0.45) for at in range(count))
        return [stroke for letter in letters for stroke in letter]
    number = dice.choice(["∞", "-∞", *(str(dice.randint(-9, 25)) for _ in range(5))])
    text = dice.choice(["", "", "", "", "", "α=", "β=", "≤", "≥", "=", "α≥", "β≤"]) + number
    haste = dice.choice([0, 0.5, 1])
    slant, width = haste * dice.uniform(-0.35, 0.15), 1 + haste * dice.uniform(-0.25, 0.3)
    strokes = []
    for points in map(np.array, pen.writing(dice, 0, 0, 1, text)):
        stroke = points @ (width, slant + 1j) + haste * near(dice, 0.08)
        strokes.append(rounded(stroke[:: 3 if len(stroke) > 13 else 1], round(haste)))
    return moved(strokes, times=rect(1, haste * dice.uniform(-0.25, 0.25)))
