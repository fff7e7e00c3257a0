"""Finding the pages in a scan by the QR codes in their corners, and straightening them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from math import hypot
from typing import NamedTuple

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter

from ...course.scans.layouts import PageLayout
from ...course.scans.page_codes import read_page_code
from .ink import TILE
from .pixels import PER_MM, Mask, Pixels

FEWEST_CORNERS = 3
_SHEET_MARGIN_MM = 10
"""A page that was shrunk to fit has so much more paper around it."""
_FEWEST_ALONG = 1650
"""The pixels along a sheet of Letter at 150 dpi."""
_CLOCKWISE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])

Corners = Mapping[int, Pixels]
"""For each corner of a page whose code was read, the code's own four corners in the scan."""


class PageId(NamedTuple):
    tag: str
    code: str
    page: int


def find_pages(scan: Image.Image) -> tuple[Image.Image, list[tuple[PageId, Corners]]]:
    """The scan, and the pages in it. A fine scan of a single page is halved, which is enough."""
    if max(scan.size) >= 2 * _FEWEST_ALONG:
        halved = scan.reduce(2)
        found = _pages(halved, [(halved, False)])
        if len(found) == 1 and _fills(found[0][1], halved):
            return halved, found
    return scan, _pages(scan, _attempts(scan))


def _fills(corners: Corners, scan: Image.Image) -> bool:
    places = np.array([points[0] for points in corners.values()])
    return len(places) == 4 and bool((np.ptp(places, axis=0) > np.multiply(scan.size, 0.75)).all())


def _pages(
    scan: Image.Image, attempts: Iterable[tuple[Image.Image, bool]]
) -> list[tuple[PageId, Corners]]:
    """Two photocopies of one page in one scan cannot be told apart, so they have no corners."""
    pages: dict[PageId, dict[int, Pixels]] = {}
    doubled: set[PageId] = set()
    for attempt, is_thorough in attempts:
        for page, corner, points in _codes(attempt, is_thorough):
            points *= scan.width / attempt.width
            first = pages.setdefault(page, {}).setdefault(corner, points)
            if np.linalg.norm(first[0] - points[0]) > np.linalg.norm(first[0] - first[1]):
                doubled.add(page)
        if pages and all(len(corners) == 4 for corners in pages.values()):
            break
    pages |= {page: {} for page in doubled}
    return [(page, corners) for page, corners in pages.items() if not _is_mirrored(corners)]


def _is_mirrored(corners: Corners) -> bool:
    """Codes that show through from the other side of the paper go round it the wrong way."""
    places = np.array([corners[corner][0] for corner in sorted(corners)])
    return len(places) >= 3 and np.linalg.det(places[1:3] - places[0]) < 0


def _attempts(scan: Image.Image) -> Iterator[tuple[Image.Image, bool]]:
    """Blurring helps with speckled codes, and sharpening with small or blurred ones."""
    yield scan, False
    yield scan, True
    yield scan.filter(ImageFilter.SMOOTH), True
    larger = scan.resize((scan.width * 3 // 2, scan.height * 3 // 2), Image.Resampling.BILINEAR)
    yield larger.filter(ImageFilter.SHARPEN), True


def _codes(scan: Image.Image, is_thorough: bool) -> Iterator[tuple[PageId, int, Pixels]]:
    only_qr = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for found in zxingcpp.read_barcodes(scan, only_qr, try_downscale=is_thorough):
        at = found.position
        ends = at.top_left, at.top_right, at.bottom_right, at.bottom_left
        points = np.array([(end.x, end.y) for end in ends], float)
        if code := read_page_code(found.text):
            yield PageId(code.tag, code.code, code.page), code.corner, points


def straightened(
    scan: Image.Image, corners: Corners, page: PageLayout, smooth: Mask
) -> Image.Image:
    """The page alone, upright, at `PER_MM`. What the scan lacks of it is white.

    `smooth` says for each tile whether it is worth interpolating, which takes ten times as long.
    """
    size = smooth.shape[1] * TILE, smooth.shape[0] * TILE
    source, target = _matching_points(corners, page)
    # Sampling would skip thin strokes of a much finer scan, so that is averaged first.
    shrink = max(1, int(np.sqrt(target.var(axis=0).sum() / source.var(axis=0).sum()) + 0.25))
    scan, straight = scan.reduce(shrink) if shrink > 1 else scan, Image.new("L", size)
    homography = _homography(source, target / shrink)
    # Over so many tiles, perspective moves no pixel by more than a quarter of its width.
    longest = max(1, int(max(hypot(*homography[2, :2]), 1e-9) ** -0.5 / TILE))
    for left, top, width, is_smooth in _strips(smooth, longest):
        affine = _tangent(homography, np.array([left, top]), np.array([width, TILE]))
        resampling = Image.Resampling.BILINEAR if is_smooth else Image.Resampling.NEAREST
        strip = scan.transform(
            (width, TILE), Image.Transform.AFFINE, affine, resampling, fillcolor=255
        )
        straight.paste(strip, (left, top))
    return straight


def _tangent(homography: Pixels, origin: Pixels, size: Pixels) -> list[float]:
    """The affine map from a strip's own pixels that agrees with the homography at its centre."""
    *scaled, depth = homography @ np.append(origin + size / 2, 1)
    centre = np.array(scaled) / depth
    slopes = (homography[:2, :2] - np.outer(centre, homography[2, :2])) / depth
    return np.ravel(np.column_stack([slopes, centre - slopes @ size / 2])).tolist()


def _strips(smooth: Mask, longest: int) -> Iterator[tuple[int, int, int, bool]]:
    """The left, top and width of each run of like tiles in a row, and whether they are smooth."""
    for number, row in enumerate(smooth.tolist()):
        kinds = [(is_smooth, column // longest) for column, is_smooth in enumerate(row)]
        left = 0
        for (is_smooth, _), run in groupby(kinds):
            width = len(list(run)) * TILE
            yield left, number * TILE, width, is_smooth
            left += width


def outline(corners: Corners, page: PageLayout) -> Pixels:
    """The corners in the scan, clockwise, of the page with room for the rest of its sheet."""
    half = np.array([page.width, page.height]) / 2
    points = (half + _CLOCKWISE * (half + _SHEET_MARGIN_MM)) * PER_MM
    found = np.inner(
        np.column_stack([points, np.ones(4)]), _homography(*_matching_points(corners, page))
    )
    return found[:, :2] / found[:, 2:]


def _matching_points(corners: Corners, page: PageLayout) -> tuple[Pixels, Pixels]:
    """The corners of the codes on the straightened page, and in the scan."""
    printed = [page.codes[corner] + _CLOCKWISE * page.code_size / 2 for corner in corners]
    return np.concatenate(printed) * PER_MM, np.concatenate(list(corners.values()))


def _homography(source: Pixels, target: Pixels) -> Pixels:
    """The least-squares fit of `u = (ax + by + c) / (gx + hy + 1)`, and likewise of `v`."""
    plain = np.column_stack([source, np.ones(len(source))])
    zeros = np.zeros_like(plain)
    u, v = target[:, :1], target[:, 1:]
    terms = np.block([[plain, zeros, -u * source], [zeros, plain, -v * source]])
    fit = np.linalg.lstsq(terms, np.vstack([u, v]).ravel(), rcond=None)[0]
    return np.reshape(np.append(fit, 1), (3, 3))
