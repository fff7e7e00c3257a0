"""Rendering the pages of a PDF in grey. It needs the extra `scan`.

PDFium keeps all that it has read until a file is closed, so each page opens the file anew.
"""

from collections.abc import Generator
from contextlib import closing, contextmanager
from math import isclose
from pathlib import Path
from typing import Any

import pypdfium2  # pyright: ignore[reportMissingTypeStubs]
from PIL import Image

from ..solutions.errors import InputError
from .raster_images import MAX_PIXELS

PdfSource = Path | bytes

_pdfium: Any = pypdfium2
"""The library has no type annotations."""

_DPI, _POINTS_PER_INCH, _MM_PER_INCH = 200, 72, 25.4
_FEWEST_ALONG, _MOST_ALONG = 2200, 3500
"""Pixels along a scan's longer side. A PDF that was made from photographs may state any size."""
_SCANNERS_FILTERS = ["DCTDecode"], ["CCITTFaxDecode"], ["JBIG2Decode"]


def count_pages(pdf: PdfSource) -> int:
    with _opened(pdf, "PDF") as document:
        return len(document)


def printed_page(pdf: PdfSource, number: int, pixels_per_mm: float) -> Image.Image:
    with _opened(pdf, "PDF") as document:
        scale = pixels_per_mm * _MM_PER_INCH / _POINTS_PER_INCH
        return document[number - 1].render(scale=scale, grayscale=True).to_pil()


def scanned_page(pdf: PdfSource, number: int) -> Image.Image:
    """With its annotations, which is where a tablet puts ink."""
    with _opened(pdf, "page") as document:
        page = document[number - 1]
        images = list(page.get_objects([_pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
        for size in page.get_size(), *(image.get_px_size() for image in images):
            check_size(*size)
        if len(images) == 1 and _is_whole_page(images[0], page):
            grey = images[0].get_bitmap().to_pil().convert("L")
            return at_most_needed(grey)
        points = max(page.get_size())
        pixels = min(max(points / _POINTS_PER_INCH * _DPI, _FEWEST_ALONG), _MOST_ALONG)
        bitmap = page.render(scale=pixels / points, grayscale=True)
        if bitmap.to_numpy().min() == 255:
            for image in images:  # one that cannot be decoded is drawn as nothing
                image.get_bitmap()
        return bitmap.to_pil()


def _is_whole_page(image: Any, page: Any) -> bool:
    """Whether the page is this one opaque, upright picture, as a scanner makes it.

    Rendering would then only resample it, which blurs it and takes most of the time.
    """
    raw, (width, height), (columns, rows) = _pdfium.raw, page.get_size(), image.get_px_size()
    placed = zip(image.get_matrix().get(), (width, 0, 0, height, 0, 0), strict=True)
    return (
        raw.FPDFPage_CountObjects(page) == 1
        and raw.FPDFPage_GetAnnotCount(page) == 0
        and page.get_rotation() == 0
        and all(isclose(found, whole, abs_tol=1) for found, whole in placed)
        and isclose(columns / rows, width / height, rel_tol=0.01)
        and image.get_filters(skip_simple=True) in _SCANNERS_FILTERS
        and image.get_metadata().colorspace != raw.FPDF_COLORSPACE_UNKNOWN  # a stencil has none
    )


def at_most_needed(scan: Image.Image) -> Image.Image:
    times = round(max(scan.size) / _MOST_ALONG)
    return scan.reduce(times) if times > 1 else scan


@contextmanager
def _opened(pdf: PdfSource, what: str) -> Generator[Any]:
    try:
        with closing(_pdfium.PdfDocument(pdf)) as document:
            yield document
    except _pdfium.PdfiumError as error:
        if error.err_code in (_pdfium.raw.FPDF_ERR_PASSWORD, _pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError("this PDF is encrypted. Save it without a password.") from None
        raise damaged_scan(what) from None


def check_size(width: float, height: float) -> None:
    if width * height > MAX_PIXELS:
        raise too_large_scan()


def too_large_scan() -> InputError:
    return InputError(
        f"the page has more than the limit of {MAX_PIXELS:,} pixels. Scan it at 200 or 300 dpi."
    )


def damaged_scan(what: str) -> InputError:
    return InputError(f"this {what} is damaged or cut short. Scan it again.")
