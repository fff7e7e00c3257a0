"""The scale of a straightened page, and a few operations on arrays of pixels."""

from functools import lru_cache, reduce
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

PER_MM = 6
"""Pixels to the millimetre, which is about 150 dpi."""

Mask = NDArray[np.bool_]
Pixels = NDArray[Any]


def px(millimetres: float) -> int:
    return round(millimetres * PER_MM)


def spread(pixels: Pixels, reach: int) -> Pixels:
    """Each pixel becomes the greatest in the square around it, so a mask grows on all sides."""
    done = 0
    while step := min(done + 1, reach - done):
        tall = np.copy(pixels)
        np.maximum(tall[step:], pixels[:-step], out=tall[step:])
        np.maximum(tall[:-step], pixels[step:], out=tall[:-step])
        pixels, done = np.copy(tall), done + step
        np.maximum(pixels[:, step:], tall[:, :-step], out=pixels[:, step:])
        np.maximum(pixels[:, :-step], tall[:, step:], out=pixels[:, :-step])
    return pixels


def tiles(pixels: Pixels, side: int) -> Pixels:
    """A view by row and column of square tiles. What is left over at the edges is left out."""
    rows, columns = pixels.shape[0] // side, pixels.shape[1] // side
    whole = pixels[: rows * side, : columns * side]
    return np.swapaxes(np.reshape(whole, (rows, side, columns, side)), 1, 2)


def any_in_tiles(pixels: Pixels, side: int) -> Mask:
    """For a whole number of tiles. Going down the columns first is much the faster way."""
    strips = np.reshape(pixels, (-1, side, pixels.shape[1])).max(axis=1)
    return np.reshape(strips, (len(strips), -1, side)).max(axis=2) > 0


def counts(mask: Mask, side: int) -> Pixels:
    """How many pixels are set in each tile, of at most 15 on a side."""
    rows, columns = mask.shape[0] // side, mask.shape[1] // side
    ones: Pixels = cast(Any, mask).view(np.uint8)[: rows * side, : columns * side]
    strips = np.reshape(ones, (rows, side, -1)).sum(axis=1, dtype=np.uint8)
    return reduce(np.add, (strips[:, start::side] for start in range(side)))


def deviations(mask: Mask) -> Pixels:
    """The standard deviation of its pixels along the straight line that fits best, and across."""
    places = np.argwhere(mask)
    return np.linalg.svd(places - places.mean(axis=0), compute_uv=False) / len(places) ** 0.5


def window(pixels: Pixels, x: int, y: int, reach: int) -> Pixels:
    """The square around a point, with zeros where it is off the page."""
    left, top, side = x - reach, y - reach, 2 * reach + 1
    found = pixels[max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)]
    if found.shape == (side, side):
        return found
    square = np.zeros((side, side), pixels.dtype)
    square[max(-top, 0) :, max(-left, 0) :][: found.shape[0], : found.shape[1]] = found
    return square


@lru_cache
def steps(angles: tuple[float, ...], length: int, width: int) -> Pixels:
    """By distance and angle, how far a ray has gone in a flattened array that is `width` wide.

    Angles are in degrees, clockwise from the right.
    """
    distances, turns = np.arange(1, length + 1)[:, None], np.radians(angles)
    down, right = (np.rint(distances * part(turns)).astype(int) for part in (np.sin, np.cos))
    return down * width + right
