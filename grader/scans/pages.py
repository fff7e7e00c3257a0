"""From one scanned image to the readings of the pages in it."""

from collections.abc import Callable
from io import BytesIO
from math import ceil

import numpy as np
from PIL import Image

from ...course.scans.layouts import Area, Layout, PageLayout
from ...formats.pdf_pages import PdfSource, printed_page
from .boxes import read_boxes
from .corners import FEWEST_CORNERS, Corners, PageId, find_pages, outline, straightened
from .ink import CELL, INK, TILE, TRACE, InkedPage, cells, inked_page
from .ink_maps import ink_map, may_be_writing
from .loose_sheets import is_blank, sheet_beside, whole
from .pixels import PER_MM, Mask, Pixels, px
from .readings import PageReading, Unread, UnreadPage

FindCopy = Callable[[str], tuple[Layout, PdfSource] | None]
"""From a copy's code to its layout and its blank PDF, if the set has issued it."""

_EDGE_MM = 7
"""Along the edges of a page, and around its codes, there are staples, tears and shadows."""
_AROUND_A_BOX_MM = 3


def read_scan(scan: Image.Image, tag: str, find_copy: FindCopy) -> list[PageReading | UnreadPage]:
    """One record for each page in a grey image, and never none. `tag` is the set's."""
    scan, found = find_pages(scan)
    if not found:
        sheet = whole(scan)
        return [UnreadPage(Unread.BLANK if is_blank(sheet) else Unread.NO_CODE, _jpeg(sheet))]
    records: list[PageReading | UnreadPage] = []
    outlines: list[Pixels] = []
    for page, corners in found:
        copy = find_copy(page.code) if page.tag == tag else None
        if copy and page.page <= len(copy[0].pages) and len(corners) >= FEWEST_CORNERS:
            records.append(_read_page(scan, corners, *copy, page.page))
            outlines.append(outline(corners, copy[0].pages[page.page - 1]))
        else:
            records.append(_unread(scan, page, tag, copy and copy[0]))
    # The picture of a page that was not read already shows the whole scan.
    if len(outlines) == len(found) and (sheet := sheet_beside(scan, outlines)):
        records.append(UnreadPage(Unread.NO_CODE, _jpeg(sheet)))
    return records


def _unread(scan: Image.Image, page: PageId, tag: str, layout: Layout | None) -> UnreadPage:
    picture = _jpeg(whole(scan))
    if page.tag != tag:
        return UnreadPage(Unread.OTHER_SET, picture)
    is_known = layout and page.page <= len(layout.pages)
    reason = Unread.TOO_FEW_CORNERS if is_known else Unread.UNKNOWN_COPY
    return UnreadPage(reason, picture, page.code, page.page)


def _read_page(
    scan: Image.Image, corners: Corners, layout: Layout, pdf: PdfSource, number: int
) -> PageReading:
    sheet = layout.pages[number - 1]
    size = px(sheet.width), px(sheet.height)
    parts = layout.parts.items()
    boxes = [(name, box) for name, part in parts for box in part.boxes if box.page == number]
    areas = [(name, area) for name, part in parts for area in part.areas if area.page == number]
    straight = straightened(scan, corners, sheet, _tiles_to_read(layout, number))
    blank = Image.new("L", straight.size, 255)
    blank.paste(printed_page(pdf, number, PER_MM))
    page = inked_page(straight, blank)
    readings, other_ink = read_boxes(page, boxes)
    writing, lost = cells(other_ink), page.lost_print(3)
    return PageReading(
        layout.code,
        number,
        tuple(readings),
        written_parts=frozenset(name for name, area in areas if may_be_writing(_in(writing, area))),
        is_cut_off=any(np.count_nonzero(_in(lost, area)) > 20 for _, area in areas),
        picture=_jpeg(straight.crop((0, 0, *size))),
        ink=_ink_map(page, sheet),
    )


def _tiles_to_read(layout: Layout, number: int) -> Mask:
    """Those with boxes, or with what a person will read: a name, or a frame."""
    sheet, parts = layout.pages[number - 1], layout.parts.values()
    areas = [layout.name, *(area for part in parts if not part.boxes for area in part.areas)]
    for box in (box for part in parts for box in part.boxes):
        reach = box.size / 2 + _AROUND_A_BOX_MM
        areas.append(Area(box.page, box.x - reach, box.y - reach, 2 * reach, 2 * reach))
    chosen = np.zeros((ceil(px(sheet.height) / TILE), ceil(px(sheet.width) / TILE)), bool)
    for area in areas:
        if area.page == number:
            _in(chosen, area, TILE)[:] = True
    return chosen


def _in(page_cells: Mask, area: Area, side: int = CELL) -> Mask:
    edges = area.left, area.top, area.left + area.width, area.top + area.height
    left, top, right, bottom = (max(px(edge), 0) // side for edge in edges)
    return page_cells[top : bottom + 1, left : right + 1]


def _ink_map(page: InkedPage, sheet: PageLayout) -> bytes:
    possible = cells((page.darkness > TRACE) & ~page.near_print)
    sure = cells((page.darkness > INK) & ~page.around_print)
    middle = np.zeros_like(sure)
    inner = sheet.width - 2 * _EDGE_MM, sheet.height - 2 * _EDGE_MM
    _in(middle, Area(0, _EDGE_MM, _EDGE_MM, *inner))[:] = True
    reach = sheet.code_size / 2 + _EDGE_MM
    for x, y in sheet.codes:
        _in(middle, Area(0, max(x - reach, 0), max(y - reach, 0), 2 * reach, 2 * reach))[:] = False
    return ink_map(page.flattened(sure) & middle, page.flattened(possible))


def _jpeg(picture: Image.Image) -> bytes:
    saved = BytesIO()
    picture.save(saved, "JPEG", quality=50)
    return saved.getvalue()
