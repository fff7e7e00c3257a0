"""A box's window: the square of pixels that has the box at its centre.

Everywhere, `half` is half the side of the box, in pixels.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from .ink import PRINT_MARGIN
from .pixels import Mask, Pixels, px

AROUND = px(6)
"""How far beyond a box its window reaches."""
SPECK = 3
"""So many dark pixels in a box are dust."""
LONGEST_OVERSHOOT = px(3.2)


class Grid(NamedTuple):
    """For each pixel of a box's window, where it is from the box's centre."""

    x: Pixels
    y: Pixels
    beyond: Pixels
    """How far it is outside the outline."""
    inside: Mask
    """Whether it is in the box, and clear of the outline."""


@cache
def grid(half: int) -> Grid:
    y, x = np.indices((2 * (half + AROUND) + 1,) * 2, np.float32) - half - AROUND
    beyond = np.maximum(abs(x), abs(y)) - half
    return Grid(x, y, beyond, beyond < -PRINT_MARGIN - 1)


@dataclass(frozen=True)
class InkedBox:
    """Its masks are of the box's window."""

    dark: Mask
    printed: Mask
    """With the print's margin."""
    half: int

    @cached_property
    def ink(self) -> Mask:
        return self.dark & ~self.printed

    @cached_property
    def inner_ink(self) -> Mask:
        return self.ink & (grid(self.half).beyond < -PRINT_MARGIN)

    @cached_property
    def paper(self) -> Mask:
        """Within the outline."""
        return ~self.dark & (grid(self.half).beyond < 0)


def sides(pixels: Pixels, half: int, first: int, last: int) -> Pixels:
    """A strip along each side of the box, between two depths inside its outline."""
    strip = slice(AROUND + first, AROUND + last + 1), slice(AROUND, AROUND + 2 * half + 1)
    turned = np.transpose(pixels)
    return np.array([view[strip] for view in (pixels, pixels[::-1], turned, turned[::-1])])
