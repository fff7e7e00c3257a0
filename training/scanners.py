"""Made-up scanners and cameras, for a square piece of paper.

They share no code with those of `make scans`, and vary more, so that it remains a test.
"""

from functools import cache
from io import BytesIO
from math import cos, radians, sin

import numpy as np
from PIL import Image, ImageFilter

from plyset.grader.scans.pixels import PER_MM

FINE = 2 * PER_MM
"""The pixels to a millimetre of paper, before it is scanned."""
_SMOOTH, _ROUGH = Image.Resampling.BILINEAR, Image.Resampling.NEAREST


def scanned(dice, paper, is_pale):
    """It comes back straight, at the reader's scale. A few have no fault, as from a tablet.

    A one-bit scan would have nothing of pale ink, and so nothing to learn from.
    """
    if dice.random() < 0.04:
        return paper.reduce(2)
    side, skew = paper.width // 2, dice.uniform(-4, 4)
    scale = dice.uniform(5.2, dice.choice([8.2, 8.2, 12])) / FINE
    blurred = paper.filter(ImageFilter.BoxBlur(dice.triangular(0, 0.3, 0.08) * FINE))
    scan = _turned(blurred, 2 * round(side * scale * 1.07), scale, skew, _SMOOTH)
    scan = _digitised(dice, scan, is_one_bit=dice.random() < 0.42 and not is_pale)
    if scale > 0.87:
        scan, scale = scan.reduce(2), scale / 2
    return _turned(scan, side, 0.5 / scale, -skew, dice.choice([_SMOOTH] * 3 + [_ROUGH]))


def noise(dice, side):
    """A square of normal noise. Cutting it from a long run is much quicker than drawing it."""
    start = dice.randrange(len(_noise()) - side**2)
    return _noise()[start : start + side**2].reshape(side, side)


@cache
def _noise():
    return np.random.default_rng(0).standard_normal(4_000_000, np.float32)


def _turned(picture, side, scale, degrees, resampling):
    across, down = cos(radians(degrees)) / scale, sin(radians(degrees)) / scale
    left, top = (picture.width / 2 - side / 2 * (across + way) for way in (down, -down))
    terms = across, down, left, -down, across, top
    return picture.transform((side, side), Image.Transform.AFFINE, terms, resampling, fillcolor=255)


def _digitised(dice, scan, is_one_bit):
    if dice.random() < 0.1:
        scan = scan.filter(ImageFilter.SHARPEN)
    levels, speckle = np.asarray(scan, np.float32), noise(dice, scan.width)
    if is_one_bit:
        # What is neither black nor white becomes a ragged edge.
        grey = np.minimum(levels, 255 - levels)
        levels += speckle * (3 + dice.choice([0, 0, 0.2, 0.5]) * grey)
        return Image.fromarray(levels > dice.uniform(130, 205)).convert("L")
    levels = levels * _light(dice, scan.width) + speckle * dice.uniform(0, 6)
    saved, quality = BytesIO(), dice.randint(35, 95)
    Image.fromarray(levels.clip(0, 255).astype(np.uint8)).save(saved, "JPEG", quality=quality)
    return Image.open(saved)


def _light(dice, side):
    """A photograph is dim, and the edge of a shadow may cross it."""
    if dice.random() < 0.7:
        return dice.uniform(0.88, 1.02)
    steps, turn = np.arange(side, dtype=np.float32) - side / 2, dice.uniform(0, 7)
    across = steps * cos(turn) + steps[:, None] * sin(turn) + dice.uniform(-0.6, 0.6) * side
    shade = dice.uniform(0, 0.22) * (1 + np.tanh(across / dice.uniform(6, 40)))
    return dice.uniform(0.62, 0.95) * (1 - shade)
