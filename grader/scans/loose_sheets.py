"""Whether anybody wrote on a sheet that has no code, be it alone in its scan or beside a page."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from .ink import INK, TRACE, cells, darkness
from .ink_maps import is_writing
from .pixels import PER_MM, Mask, Pixels, deviations, px, spread, tiles

_LONGER_SIDE = px(297)
_RIM = px(16)
"""So near to its edge, a blank sheet may have holes, staples and the shadow of that edge."""
_THINNEST_HOLE, _LEAST_BEND = px(1.5), 0.45 * PER_MM


def whole(scan: Image.Image, times: float = 1) -> Image.Image:
    """A scan that cannot be straightened, at about the scale of one that can."""
    scale = times * _LONGER_SIDE / max(scan.size)
    size = ceil(scan.width * scale), ceil(scan.height * scale)
    return scan.resize(size, Image.Resampling.BILINEAR)


def is_blank(sheet: Image.Image) -> bool:
    ink = _ink(sheet)
    middle = ink[_RIM:-_RIM, _RIM:-_RIM]
    return middle.size > 0 and not is_writing(cells(middle)) and not _has_bent_strokes(ink)


def sheet_beside(scan: Image.Image, outlines: Sequence[Pixels]) -> Image.Image | None:
    """The scan without the pages that have these outlines, if there is paper with writing left.

    The pages are painted out, since the sheet may be another student's.
    """
    if any(_holds_all(outline, scan) for outline in outlines):
        return None
    # It is looked at on the scale of the pages, as far as memory allows.
    times = max(scan.size) / max(np.ptp(outlines[0], axis=0))
    rest = whole(scan, min(max(times, 1), 2))
    pages, scale = Image.new("1", rest.size), rest.width / scan.width
    for outline in outlines:
        ImageDraw.Draw(pages).polygon([(x * scale, y * scale) for x, y in outline], True)
    levels, is_page = np.asarray(rest.reduce(PER_MM)), np.asarray(pages)
    # A table is darker than paper, and its grain is not writing.
    is_paper = spread(levels, 1) > np.median(levels[is_page[::PER_MM, ::PER_MM]]) * 0.6
    on_paper = Image.fromarray(~spread(~is_paper, 3)).resize(rest.size)
    if not _has_bent_strokes(_ink(rest) & np.asarray(on_paper) & ~is_page):
        return None
    rest.paste(255, mask=pages)
    return rest


def _holds_all(outline: Pixels, scan: Image.Image) -> bool:
    """Whether each corner of the scan is on the inner side of each edge. They go clockwise."""
    corners = np.array([(0, 0), (scan.width, 0), scan.size, (0, scan.height)])
    edges, ways = np.roll(outline, -1, axis=0) - outline, corners[:, None] - outline
    return bool((edges[:, 0] * ways[..., 1] >= edges[:, 1] * ways[..., 0]).all())


def _ink(sheet: Image.Image) -> Mask:
    """What shows through the paper is fainter than ink."""
    return darkness(sheet.filter(ImageFilter.SMOOTH)) > (TRACE + INK) // 2


def _has_bent_strokes(ink: Mask) -> bool:
    """Writing has them. A hole is solid, and a staple, a crease or an edge is straight."""
    reach = _THINNEST_HOLE // 2
    strokes = ink & ~spread(~spread(~ink, reach), 3 * reach)
    squares = tiles(np.pad(strokes, (0, px(8))), px(8))
    inked = squares[squares.any(axis=(2, 3))]
    return any(is_writing(cells(each)) and deviations(each)[-1] >= _LEAST_BEND for each in inked)
