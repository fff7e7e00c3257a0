"""Opening a PDF, JPEG, PNG or TIFF of scanned pages, one page at a time."""

import warnings
from collections.abc import Generator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Protocol

from PIL import Image, ImageOps

from ...formats.file_checks import scan_format
from ...formats.pdf_pages import (
    at_most_needed,
    check_size,
    count_pages,
    damaged_scan,
    scanned_page,
    too_large_scan,
)
from ...solutions.errors import InputError


class ScanFile(Protocol):
    page_count: int

    def page(self, number: int) -> Image.Image:
        """A page in grey, counted from 1. If it raises `InputError`, the others may still open."""
        ...


@contextmanager
def open_scan(source: Path | bytes) -> Generator[ScanFile]:
    """The caller adds the file's name, and a page's number, to any `InputError`."""
    try:
        file = source.open("rb") if isinstance(source, Path) else BytesIO(source)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}.") from None
    with file:
        form = scan_format(file.read(1024))
        if form is None:
            raise InputError("this is not a PDF, JPEG, PNG or TIFF. Save it as one of those.")
        if form == "PDF":
            yield _Pdf(source)
        else:
            with _image_errors("image"):
                images = _Images(Image.open(file, formats=[form]))
            yield images


class _Images:
    def __init__(self, image: Image.Image) -> None:
        self._image = image
        # A phone may add a second picture to a JPEG, which is not a page.
        self.page_count = _count_frames(image) if image.format == "TIFF" else 1

    def page(self, number: int) -> Image.Image:
        with _image_errors("page"):
            self._image.seek(number - 1)
            check_size(*self._image.size)
            self._image.draft("L", None)
            grey = _grey(ImageOps.exif_transpose(self._image))
        return at_most_needed(grey)


def _count_frames(image: Image.Image) -> int:
    """A TIFF's pages are a chain. A broken link counts as a page, so that it is reported."""
    count = 1
    while True:
        try:
            image.seek(count)
        except EOFError:
            return count
        except Image.DecompressionBombError:
            pass
        except Exception:  # Pillow's readers raise errors of many types
            return count + 1
        count += 1


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits, which Pillow would clip
        return image.convert("I").point(lambda level: level * (1 / 257)).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")


@contextmanager
def _image_errors(what: str) -> Generator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are about the size, or about damaged metadata
            yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large_scan() from None
    except Exception:
        raise damaged_scan(what) from None


class _Pdf:
    def __init__(self, source: Path | bytes) -> None:
        self._source, self.page_count = source, count_pages(source)

    def page(self, number: int) -> Image.Image:
        return scanned_page(self._source, number)
