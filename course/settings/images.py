"""The instructor's own images. A set holds each one once, however many students it has."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import TypeAlias

from ...formats.json_values import JsonObject

MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg", "svg": "image/svg+xml"}


@dataclass(frozen=True)
class Image:
    format: str
    """A key of `MEDIA_TYPES`."""
    width: float
    height: float
    """Its natural size, in points."""
    data: bytes = field(repr=False)

    @classmethod
    def of(cls, fields: JsonObject) -> "Image":
        width, height = float(fields["width"]), float(fields["height"])
        if fields["format"] not in MEDIA_TYPES or not (width > 0 and height > 0):
            raise ValueError("an image")
        return cls(fields["format"], width, height, b64decode(fields["data"], validate=True))

    def as_json(self) -> JsonObject:
        return {**asdict(self), "data": b64encode(self.data).decode()}

    @property
    def address(self) -> str:
        """The whole image as a URL, so that a page which shows it is still one file."""
        return f"data:{MEDIA_TYPES[self.format]};base64,{b64encode(self.data).decode()}"


Images: TypeAlias = Mapping[str, Image]
"""Images by their paths, as the assignment gives them."""


def read_images(document: JsonObject) -> Images:
    """The images in a set or a paper."""
    return {path: Image.of(fields) for path, fields in document.get("images", {}).items()}


def stored_images(images: Images, shown: Iterable[str]) -> JsonObject:
    """The field of a set or a paper that holds the images it shows. With none, there is none."""
    stored = {path: images[path].as_json() for path in dict.fromkeys(shown) if path in images}
    return {"images": stored} if stored else {}
