"""Fitting straight arms, which meet at a point, to the ink in a square window."""

from functools import cache
from typing import NamedTuple

import numpy as np

from .pixels import Mask, Pixels, blurred, steps

Fans = tuple[tuple[int, int], ...]
"""For each arm, its least and greatest angle: in degrees, clockwise from the right."""

CROSS: Fans = (15, 75), (105, 165), (195, 255), (285, 345)
SQUARE_CROSS: Fans = (33, 57), (123, 147), (213, 237), (303, 327)
TICK: Fans = (200, 245), (290, 340)

_ANGLES_TRIED, _CENTRES_TRIED, _CENTRES_KEPT = 11, 150, 6


class Arms(NamedTuple):
    x: int
    y: int
    """The pixel at which they meet."""
    angles: Pixels
    lengths: Pixels
    """In pixels, to the last ink that can be seen."""
    seen: Pixels
    """How much of each length is ink that is not hidden by print."""
    breaks: Pixels
    """How much of each length is paper."""

    def directions(self) -> tuple[Pixels, Pixels]:
        """Their cosines and their sines, as columns."""
        turns = np.radians(self.angles)[:, None]
        return np.cos(turns), np.sin(turns)

    def places(self, mask: Mask) -> tuple[Pixels, Pixels]:
        """How far right and down its pixels are from the meeting point."""
        rows, columns = np.divmod(np.flatnonzero(mask), len(mask))
        return columns - self.x, rows - self.y

    def wedges(self, mask: Mask) -> Pixels:
        """For each pixel of the mask, the number of the next arm, clockwise."""
        right, down = self.places(mask)
        angles = np.degrees(np.arctan2(down, right)) % 360
        return np.searchsorted(self.angles, angles) % len(self.angles)

    def between(self, mask: Mask) -> Pixels:
        """How many pixels of the mask lie between each arm and the one before."""
        return np.bincount(self.wedges(mask), minlength=len(self.angles))


def fit_arms(ink: Mask, printed: Mask, centres: Mask, fans: Fans, longest: int) -> Arms | None:
    """The arms that run over the most ink and the least paper. Print counts as neither.

    They meet at one of `centres`, and so there are none if that is empty.
    """
    tried = np.flatnonzero(centres)
    if not len(tried):
        return None
    # The middle of a thick stroke is worth more than its edge.
    worth = np.where(printed, 0, ink * np.float32(0.5) + blurred(ink, 2) - np.float32(0.4))
    angles, ways = _rays(fans, longest, len(ink))
    tried = tried[:: 1 + len(tried) // _CENTRES_TRIED]
    # The starts of the arms narrow down the centre, or it would drift to where arms are longest.
    starts = worth.take(tried[:, None, None] + ways[: longest * 2 // 5, None], mode="clip")
    best = starts.sum(axis=0).max(axis=2)
    likely = tried[np.argsort(best.sum(axis=1) + best.min(axis=1))[-_CENTRES_KEPT:]]
    all_totals = worth.take(likely[:, None, None, None] + ways, mode="clip").cumsum(axis=1)
    best = all_totals.max(axis=(1, 3))
    winner = (best.sum(axis=1) + best.min(axis=1)).argmax()
    centre, totals = int(likely[winner]), all_totals[winner]
    chosen = np.arange(len(fans)), totals.max(axis=0).argmax(axis=1)
    rays = centre + ways[:, chosen[0], chosen[1]]
    lengths = totals[:, chosen[0], chosen[1]].argmax(axis=0) + 1
    seen, breaks = (
        mask.take(rays, mode="clip").cumsum(axis=0)[lengths - 1, chosen[0]]
        for mask in (ink, ~(ink | printed))
    )
    row, column = divmod(centre, len(ink))
    return Arms(column, row, angles[chosen], lengths, seen, breaks)


@cache
def _rays(fans: Fans, longest: int, width: int) -> tuple[Pixels, Pixels]:
    """The angles to try, by arm, and the steps along each of them, by distance."""
    angles = np.array([np.linspace(*fan, _ANGLES_TRIED) for fan in fans])
    ways = steps(tuple(np.ravel(angles).tolist()), longest, width)
    return angles, np.reshape(ways, (-1, *angles.shape))
