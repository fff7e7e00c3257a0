"""Following a pen's strokes along some arms, by cutting across them at every pixel."""

from typing import NamedTuple

import numpy as np

from .arms import Arms
from .pixels import Mask, Pixels, px

_HALF_PIXELS: Pixels = np.arange(2 * px(1.5) + 1) / 2
"""The points of a cut, to either side of an arm."""
_FEWEST_CUTS = 3
_STIFFNESS: Pixels = np.eye(3) * (1, 0.3, 0.3)
"""How much a stroke resists being moved, turned and bent away from its arm."""


class Strokes(NamedTuple):
    arms: Arms
    pen_width: float
    curves: Pixels
    """For each arm, the terms of a parabola that says how far beside it the stroke runs."""

    @property
    def length(self) -> int:
        return int(self.arms.seen.sum())

    @property
    def clearance(self) -> float:
        """How far the shortest arm stands out. Even a blot has ink every way for a pen's width."""
        return self.arms.seen.min() - 0.6 * self.pen_width

    @property
    def reach(self) -> float:
        """How far from the middle of a stroke its own ink may lie."""
        return self.pen_width / 2 + 0.8

    def aside(self, mask: Mask) -> Pixels:
        """How far each pixel of the mask is from the middle of a stroke, were they endless."""
        (right, down), (cos, sin) = self.arms.places(mask), self.arms.directions()
        along, across = right * cos + down * sin, down * cos - right * sin
        followed = _terms(along.clip(0, self.arms.lengths[:, None]))
        across -= (followed @ self.curves[..., None])[..., 0]
        return np.hypot(across, np.minimum(along, 0)).min(axis=0)

    def stray(self, ink: Mask, margin: float = 0) -> Mask:
        """The ink that they cannot have left. They may go on to curve, so their lanes widen."""
        if not ink.any():
            return ink
        lanes = self.reach + margin + np.hypot(*self.arms.places(ink)) / 8
        stray = np.copy(ink)
        stray[ink] = self.aside(ink) > lanes
        return stray


def follow(arms: Arms, ink: Mask, paper: Mask) -> Strokes | None:
    """None if paper is hardly anywhere seen on both sides of an arm.

    Other ink only ever widens a cut, so the narrower cuts give the pen's width.
    """
    along: Pixels = np.arange(1, int(arms.lengths.max()) + 1)
    (one, is_open), (other, is_open_too) = (_cuts(arms, along, way, ink, paper) for way in (1, -1))
    is_whole: Mask = is_open & is_open_too & (along <= arms.lengths[:, None])
    widths, middles = one + other, (one - other) / 2
    ordered: Pixels = np.sort(widths[is_whole])
    if len(ordered) < _FEWEST_CUTS:
        return None
    pen_width = float(ordered[len(ordered) // 5 : len(ordered) * 3 // 5 + 1].mean())
    terms: Pixels = _terms(along) * (is_whole & (abs(widths - pen_width) <= 1))[..., None]
    turned = np.swapaxes(terms, 1, 2)
    curves = np.linalg.solve(turned @ terms + _STIFFNESS, turned @ middles[..., None])
    return Strokes(arms, pen_width, curves[..., 0])


def _cuts(arms: Arms, along: Pixels, way: int, ink: Mask, paper: Mask) -> tuple[Pixels, Mask]:
    """By arm and distance: how far the ink reaches to one side, and whether it ends at paper."""
    cos, sin = (part[..., None] for part in arms.directions())
    columns = np.rint(along[:, None] * cos - way * _HALF_PIXELS * sin) + arms.x
    rows = np.rint(along[:, None] * sin + way * _HALF_PIXELS * cos) + arms.y
    points: Pixels = (rows * len(ink) + columns).astype(int)
    runs: Pixels = np.argmin(ink.take(points, mode="clip"), axis=2)
    ends = np.take_along_axis(points, runs[..., None], axis=2)[..., 0]
    return runs / 2 - 0.25, paper.take(ends, mode="clip") & (runs > 0)


def _terms(along: Pixels) -> Pixels:
    scaled = along / px(1.5)
    return np.stack([np.ones_like(scaled), scaled, scaled * scaled], axis=-1)
