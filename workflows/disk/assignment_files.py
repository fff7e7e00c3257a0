"""Loading an assignment, with the images that it names."""

import json
from dataclasses import replace
from pathlib import Path

from ...course.settings.assignments import Assignment, read_assignment
from ...course.settings.images import Image
from ...formats.image_checks import image_format
from ...formats.toml_escapes import lost_commands
from ...handouts.pdf.images import measured
from ...solutions.errors import InputError, QuestionNumber, at
from ..progress import Watcher
from .reading import load, read_bytes
from .set_files import SET_FILE, load_set

_MEGABYTE = 1024**2
_MAX_IMAGE_BYTES, _MAX_TOTAL_BYTES = 2 * _MEGABYTE, 16 * _MEGABYTE
_MAX_TOTAL_PIXELS = 160_000_000


def load_assignment(file: Path, watcher: Watcher, set_folder: Path | None = None) -> Assignment:
    """`set_folder` is where its set is, or will be."""

    def read(text: str) -> Assignment:
        assignment = read_assignment(text)
        for command, line, as_read in lost_commands(text):
            cause = (
                f"in double quotes, TOML reads {command[:2]} as an escape, so {command} would be "
                "garbled. Put text that has a backslash in 'single quotes', or in '''three''' if "
                "it has several lines."
            )
            if not (set_folder and _is_handed_out(as_read, set_folder)):
                raise InputError(cause, places=[line])
            watcher.notice(f"Warning: {file}: {line}: {cause}")
        return assignment

    assignment = load(file, read, watcher)
    with at(file):
        return replace(assignment, images=_images(assignment, file.parent))


def _is_handed_out(text: str, set_folder: Path) -> bool:
    """Such a text is not refused: mending an option would replace the papers that are out."""
    if not (set_folder / SET_FILE).is_file():
        return False
    return json.dumps(text) in json.dumps(load_set(set_folder).assignment)


def _images(assignment: Assignment, folder: Path) -> dict[str, Image]:
    images: dict[str, Image] = {}
    total_bytes = total_pixels = 0
    for number, spec in enumerate(assignment.specs, 1):
        if (path := spec.words.image) and path not in images:
            with at(QuestionNumber(number)), at("image"), at(folder / path):
                images[path], pixels = _image(folder / path)
                total_bytes += len(images[path].data)
                total_pixels += pixels
                _refuse_too_much(total_bytes, total_pixels)
    return images


def _image(path: Path) -> tuple[Image, int]:
    """An image without its metadata, and how many pixels it has."""
    from ...formats.raster_images import cleaned_raster  # Pillow is slow to import
    from ...formats.svg_images import cleaned_svg

    if path.is_file() and path.stat().st_size > _MAX_IMAGE_BYTES:
        raise InputError(
            f"the image is larger than the limit of {_MAX_IMAGE_BYTES // _MEGABYTE} MB. Save it "
            "with fewer pixels, or as a JPEG."
        )
    data = read_bytes(path, _MAX_IMAGE_BYTES)
    cleaned = cleaned_svg(data) if image_format(data) == "svg" else cleaned_raster(data)
    return measured(cleaned.data, cleaned.format), cleaned.pixels


def _refuse_too_much(total_bytes: int, total_pixels: int) -> None:
    """Every student's paper holds all the images."""
    if total_bytes > _MAX_TOTAL_BYTES or total_pixels > _MAX_TOTAL_PIXELS:
        raise InputError(
            f"with this one, the images are over the limit of {_MAX_TOTAL_BYTES // _MEGABYTE} MB "
            f"or {_MAX_TOTAL_PIXELS:,} pixels in all. Save them with fewer pixels."
        )
