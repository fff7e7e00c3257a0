"""A scene, or a deck of slides, as the bytes of a file, by the file's suffix."""

from collections.abc import Callable, Sequence
from typing import Literal

from ...formats.json_values import Json
from ...formats.safe_text import printable
from .beamer import overlays
from .scene import Scene
from .slides import Slide, with_sentences
from .svg import svg
from .tikz import tikz

_SHARP_PPI, _MAX_PIXELS, _POINTS_PER_INCH = 216, 30_000_000, 72


def _typeset(scene: Scene, description: str, file_type: Literal["pdf", "png"]) -> bytes:
    from ..typst_compiler import typeset

    greatest_ppi = _POINTS_PER_INCH * (_MAX_PIXELS / (scene.width * scene.height)) ** 0.5
    data = {"svg": svg(scene, description), "width": scene.width}
    return typeset("picture.typ", data, file_type, min(_SHARP_PPI, greatest_ppi))


FORMATS: dict[str, Callable[[Scene, str], bytes]] = {
    ".svg": lambda scene, description: svg(scene, description).encode(),
    ".png": lambda scene, description: _typeset(scene, description, "png"),
    ".pdf": lambda scene, description: _typeset(scene, description, "pdf"),
    ".tex": lambda scene, _: tikz(scene).encode(),
}


def slide_files(deck: Sequence[Slide], suffix: str, only: int | None = None) -> list[bytes]:
    """A file for each slide, or for the one that is `only` numbered so. All are of one size."""
    steps = list(zip(with_sentences(deck), deck, strict=True))
    chosen = steps if only is None else [steps[only - 1]]
    return [FORMATS[suffix](scene, f"{each.caption}. {each.sentence}") for scene, each in chosen]


def _pages(deck: Sequence[Slide]) -> bytes:
    from ..typst_compiler import typeset

    pages: list[Json] = [
        {"caption": printable(caption), "sentence": printable(sentence), "svg": svg(picture, "")}
        for caption, sentence, picture in deck
    ]
    return typeset("slides.typ", pages, "pdf")


DECK_FORMATS: dict[str, Callable[[Sequence[Slide]], bytes]] = {
    ".pdf": _pages,
    ".tex": lambda deck: overlays(with_sentences(deck)).encode(),
}
"""The formats that hold a whole deck in one file."""
