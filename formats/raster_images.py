"""Making a PNG or a JPEG fit to hand out: upright, and with nothing in it but the picture."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from ..solutions.errors import InputError
from .image_checks import DAMAGED

MAX_PIXELS = 40_000_000
"""An A4 page at 600 dpi fits. A small file can hold many more, and each takes 4 bytes to print."""

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
"""The last two are found only inside an SVG."""
_PICTURE_CHUNKS = re.compile(b"IHDR|PLTE|IDAT|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|pHYs|acTL|fcTL|fdAT")
_PNG_END, _JPEG_END = b"\0\0\0\0IEND\xaeB`\x82", b"\xff\xd9"
_MARKER = re.compile(b"\xff[^\x00\x01\xd0-\xd8\xff]")
_START_OF_SCAN, _FIRST_NOTE = 0xDA, 0xE0
"""JPEG's markers. From the second on, they start a comment or the data of some program."""
_SIZE_OR_COLOURS = re.compile(b"\xff(\xe0\0\x10JFIF|\xe2..ICC_PROFILE|\xee\0\x0eAdobe)", re.DOTALL)


class Cleaned(NamedTuple):
    data: bytes
    format: str
    pixels: int


def cleaned_raster(data: bytes) -> Cleaned:
    """Saving a JPEG again costs quality, so that is done only if the picture must be turned."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are about the size, or about damaged metadata
            picture = Image.open(BytesIO(data), formats=_FORMATS)
            if (pixels := picture.width * picture.height) > MAX_PIXELS:
                raise too_many_pixels()
            is_jpeg = picture.format in {"JPEG", "MPO"}  # a phone may add a second picture
            is_turned = picture.getexif().get(ExifTags.Base.Orientation) in range(2, 9)
            if is_turned or not (is_jpeg or picture.format == "PNG"):
                data = _saved_upright(picture, "JPEG" if is_jpeg else "PNG")
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_many_pixels() from None
    except Exception:  # Pillow's readers raise errors of many types
        raise InputError(DAMAGED) from None
    parts = _jpeg_segments(data) if is_jpeg else _png_chunks(data)
    return Cleaned(b"".join(parts), "jpg" if is_jpeg else "png", pixels)


def too_many_pixels() -> InputError:
    return InputError(
        f"the image has more than the limit of {MAX_PIXELS:,} pixels. Save it with fewer, such as "
        "2,000 across."
    )


def _saved_upright(picture: Image.Image, form: str) -> bytes:
    kept = {name: picture.info[name] for name in ("dpi", "icc_profile") if name in picture.info}
    upright, saved = ImageOps.exif_transpose(picture), BytesIO()
    upright.save(saved, form, qtables=getattr(picture, "quantization", None), **kept)
    return saved.getvalue()


def _png_chunks(data: bytes) -> Iterator[bytes]:
    """After the signature, each chunk has four bytes each of length, name and checksum."""
    yield data[: (start := 8)]
    while (name := data[start + 4 : start + 8]) not in {b"IEND", b""}:
        end = start + 12 + int.from_bytes(data[start : start + 4], "big")
        if _PICTURE_CHUNKS.fullmatch(name):
            yield data[start:end]
        start = end
    yield _PNG_END


def _jpeg_segments(data: bytes) -> Iterator[bytes]:
    """Each segment has a marker and a length. A scan's pixels follow it, up to the next marker."""
    yield data[: (end := 2)]
    while (marker := _MARKER.search(data, end)) and marker[0] != _JPEG_END:
        end = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2], "big")
        if marker[0][1] == _START_OF_SCAN:
            end = following.start() if (following := _MARKER.search(data, end)) else len(data)
        if marker[0][1] < _FIRST_NOTE or _SIZE_OR_COLOURS.match(data, marker.start()):
            yield data[marker.start() : end]
    yield _JPEG_END
