"""A coarse map of where a student wrote on a page, which is small enough to keep."""

import zlib
from io import BytesIO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .pixels import Mask, counts, spread
from .readings import BoxState, PageReading

_SLACK = 2
"""By how many cells a stroke may move from one scan to the next."""


def is_writing(inked_cells: Mask) -> bool:
    """Dust is a cell or two here and there. A stroke fills more in a square of 3 mm."""
    return bool((counts(np.pad(inked_cells, (0, 5)), 6) >= 5).any())


def may_be_writing(inked_cells: Mask) -> bool:
    """For an answer's area, where print may hide most of a sign, and a miss would cost marks."""
    if not inked_cells.any():
        return False
    squares = sliding_window_view(np.pad(inked_cells, 3), (7, 7))[spread(inked_cells, 3)]
    return bool(np.count_nonzero(squares, axis=(1, 2)).max() >= 4)


def ink_map(sure: Mask, possible: Mask) -> bytes:
    """From the cells that surely have ink, and those that may."""
    saved = BytesIO()
    np.save(saved, np.packbits([sure, possible], axis=-1))
    return zlib.compress(saved.getvalue(), 1)


def same_ink(one: PageReading, other: PageReading) -> bool:
    """Whether two readings of a page are of one sheet, on which nobody wrote in between."""
    for ours, theirs in zip(one.boxes, other.boxes, strict=True):
        if ours.state != theirs.state and BoxState.DOUBTFUL not in (ours.state, theirs.state):
            return False
    first, second = _opened(one.ink), _opened(other.ink)
    return not (_has_more(first, second) or _has_more(second, first))


def _opened(ink: bytes) -> Mask:
    return np.unpackbits(np.load(BytesIO(zlib.decompress(ink))), axis=-1) > 0


def _has_more(one: Mask, other: Mask) -> bool:
    return is_writing(one[0] & ~spread(other[1], _SLACK))
