"""Telling a student's ink from what was printed, by laying the blank page over the scan."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from .pixels import PER_MM, Mask, Pixels, any_in_tiles, counts, px, spread, tiles

TRACE, INK = 24, 46
"""Darkness runs from 0 for the paper to 255 for black. Below `TRACE` lie noise and show-through,
and between the two, what may be faint pencil or a rubbed-out mark."""
PRINT_MARGIN = 2
"""How many pixels a scan may add to each side of a printed line."""

TILE, CELL = px(15), px(0.5)
_MOST_SHIFT = px(2.7)
"""How far a page that is not flat may be from where its corners put it. It is less than half the
step from box to box, so one box is never taken for the next."""
_WIDEST_BLOT_MM = 9
_BLACK = 160


@dataclass(frozen=True)
class InkedPage:
    """Its arrays have the straightened scan's pixels."""

    darkness: Pixels
    blank: Pixels
    """The darkness of the page before anybody wrote on it."""
    shifts: Pixels
    """For each tile of that, how far down and right it lies in the scan."""

    @cached_property
    def printed(self) -> Pixels:
        """The blank page, moved to where the scan has it."""
        return _moved(self.blank, self.shifts)

    @cached_property
    def near_print(self) -> Mask:
        """Where what is dark may be print."""
        return spread(self.printed > INK, PRINT_MARGIN)

    @cached_property
    def around_print(self) -> Mask:
        """A little wider, for where nothing but its place tells ink from print."""
        return spread(self.near_print, 1)

    def lost_print(self, reach: int) -> Mask:
        """The cells that were printed in black, and have nothing dark within so many cells."""
        black, dark = self._black_and_dark_cells
        return black & ~spread(dark, reach)

    @cached_property
    def _black_and_dark_cells(self) -> tuple[Mask, Mask]:
        """A one-bit scanner may drop what is grey, such as the lines to write on."""
        return cells(self.printed > _BLACK), counts(self.darkness > TRACE, CELL) > 0

    def place(self, x: float, y: float) -> tuple[int, int]:
        """The pixel at which a point of the layout is found."""
        right, down = self.shift(x, y)
        return int(x * PER_MM) + right, int(y * PER_MM) + down

    def shift(self, x: float, y: float) -> tuple[int, int]:
        """By how many pixels it has moved right and down."""
        down, right = self.shifts[int(y * PER_MM) // TILE, int(x * PER_MM) // TILE].tolist()
        return right, down

    def flattened(self, mask: Mask) -> Mask:
        """A mask of the scan, at any scale, moved to where the layout has things."""
        return _moved(mask, np.rint(-self.shifts * len(mask) / len(self.darkness)).astype(int))


def inked_page(scan: Image.Image, blank: Image.Image) -> InkedPage:
    """Both are straight, and of one size, which is a whole number of tiles."""
    dark, printed = darkness(scan), 255 - np.asarray(blank)
    return InkedPage(dark, printed, _shifts(_halved(dark), _halved(printed)))


def cells(ink: Mask) -> Mask:
    return counts(ink, CELL) >= 2


def darkness(scan: Image.Image) -> Pixels:
    """How much darker each pixel is than the paper near it, so that shadows count for nothing.

    Spreading the light wipes out the ink, and spreading the dark again puts a shadow's edge back.
    """
    reach = _WIDEST_BLOT_MM // 2
    paper = 255 - spread(255 - spread(np.asarray(scan.reduce(PER_MM)), reach), reach)
    paper = np.maximum(paper, 1).repeat(PER_MM, axis=1)[:, : scan.width]
    gain: Pixels = np.floor_divide(255 * 256, paper, dtype=np.uint16)  # in 256ths
    levels = np.asarray(scan)
    dark = np.empty_like(levels)
    for start in range(PER_MM):
        rows = levels[start::PER_MM]
        lighter: Pixels = np.minimum(rows, paper[: len(rows)]) * gain[: len(rows)]
        dark[start::PER_MM] = 255 - (lighter >> 8)
    return dark


def _shifts(dark: Pixels, printed: Pixels) -> Pixels:
    """For each tile, the shift at which the print best matches the scan, in it and around it.

    The neighbours decide where a tile has only a straight line, or is covered with writing.
    """
    has_print = printed.any(axis=(2, 3))
    # Matching edges, and not areas, keeps the print from being drawn to a filled box.
    waves = np.hypot(np.fft.fftfreq(TILE // 2)[:, None], np.fft.rfftfreq(TILE // 2))
    # Without a `norm`, NumPy works in double precision, which takes several times as long.
    ours, theirs = (
        np.fft.rfft2(each[has_print].astype(np.float32), norm="ortho") for each in (printed, dark)
    )
    match = np.fft.irfft2(np.conj(ours) * theirs * waves.astype(np.float32), printed.shape[2:])
    tried = np.arange(-_MOST_SHIFT // 2, _MOST_SHIFT // 2 + 1)
    scores = np.zeros((*has_print.shape, len(tried), len(tried)), np.float32)
    scores[has_print] = match[:, tried[:, None], tried]
    # A tile that is full of text, or of a QR code, must not outvote the one beside it.
    scores /= np.maximum(abs(scores).max(axis=(2, 3), keepdims=True), 1e-3)
    near = _with_neighbours(scores)
    return _peaks(near + _with_neighbours(_with_neighbours(near)) / 2) - _MOST_SHIFT


def _halved(pixels: Pixels) -> Pixels:
    """The tiles of a picture at half its size."""
    return tiles(np.asarray(Image.fromarray(pixels).reduce(2)), TILE // 2)


def _with_neighbours(scores: Pixels) -> Pixels:
    for _ in range(2):
        summed: Pixels = 3 * scores
        summed[1:] += scores[:-1]
        summed[:-1] += scores[1:]
        scores = np.swapaxes(summed, 0, 1) / 5
    return scores


def _peaks(scores: Pixels) -> Pixels:
    """Where each tile's score is highest, in whole pixels: the scores are two pixels apart."""
    count: int = scores.shape[-1]
    distances = np.linspace(0, count - 1, 2 * count - 1)[:, None] - np.linspace(0, count - 1, count)
    between: Pixels = np.sinc(distances).astype(np.float32)
    between /= between.sum(axis=1, keepdims=True)  # or a level ridge would peak at its ends
    finer = np.reshape(between @ scores @ np.transpose(between), (*scores.shape[:2], -1))
    best = np.where(finer.any(axis=2), finer.argmax(axis=2), len(between) ** 2 // 2)
    return np.stack(np.divmod(best, len(between)), axis=2)


def _moved(pixels: Pixels, shifts: Pixels) -> Pixels:
    side, edge = len(pixels) // len(shifts), _MOST_SHIFT
    moved, pieces = np.zeros(np.add(pixels.shape, 2 * edge), pixels.dtype), tiles(pixels, side)
    for row, column in np.argwhere(any_in_tiles(pixels, side)).tolist():
        down, right = shifts[row, column].tolist()
        top, left = row * side + edge + down, column * side + edge + right
        place = moved[top : top + side, left : left + side]
        np.maximum(place, pieces[row, column], out=place)
    return moved[edge:-edge, edge:-edge]
