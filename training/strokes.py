"""The strokes of a pen, from which marks are made.

A point is a complex number: its real part goes right, and its imaginary part down. A stroke is an
array of points, and a mark is a list of strokes.
"""

from cmath import phase, rect
from itertools import pairwise
from math import pi

import numpy as np

_ALONG = np.linspace(0, 1, 6)[1:]


def moved(strokes, to=0, times=1):
    """A complex `times` also turns them."""
    return [to + times * stroke for stroke in strokes]


def near(dice, reach):
    return complex(dice.uniform(-reach, reach), dice.uniform(-reach, reach))


def any_way(dice, length=1):
    return rect(length, dice.uniform(0, 2 * pi))


def line(dice, *points, bow=0.06):
    """It bows between each two points, by a share of their distance."""
    pieces = (
        start + (end - start) * (_ALONG + 1j * dice.uniform(-bow, bow) * np.sin(pi * _ALONG))
        for start, end in pairwise(points)
    )
    return np.concatenate([points[:1], *pieces])


def rounded(stroke, times):
    for _ in range(times):
        inner = np.convolve(stroke, [0.25, 0.5, 0.25], "valid")
        stroke = np.concatenate([stroke[:1], inner, stroke[-1:]])
    return stroke


def hooked(dice, stroke, haste=0.5):
    """The pen may drag where it comes down, or is lifted. Mostly it runs back beside the stroke."""
    if dice.random() > 0.45 * haste:
        return stroke
    stroke = stroke[:: dice.choice([1, -1])]
    way = phase(stroke[-2] - stroke[-1]) + dice.uniform(-0.8, 0.8)
    back = rect(dice.uniform(0.2, 0.3 + 0.6 * haste), way)
    hook = dice.choice([back, back, any_way(dice, dice.uniform(0.1, 0.3))])
    return np.append(stroke, stroke[-1] + hook * np.array([0.3, 0.6, 1]))
