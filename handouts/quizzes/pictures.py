"""An item's pictures, as PNG or JPEG files. The platforms do not keep SVG."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ...course.settings.images import Image
from ...exercises.figures import Figure, GridsFigure, is_pictured
from ..pictures.alt_text import summary
from ..pictures.figure_scene import lay_out, strips
from ..pictures.proportions import SCREEN
from ..pictures.scene import Scene
from ..pictures.svg import svg
from ..pictures.tree_scene import tree_scene
from ..typst_compiler import typeset
from .bank import Group, Item, Task

_WIDEST = 760
"""In points. A wider tree is cut into strips, or it would shrink until nobody could read it."""
_PIXELS_PER_POINT, _PPI = 4 / 3, 144
_LONGEST_SIDE = 2400
"""In pixels, for the instructor's SVG, which may have any size."""


class Picture(NamedTuple):
    """A picture that is still to be made, from the SVG of a figure or the instructor's image."""

    source: str | Image
    points: float
    alt: str

    @property
    def name(self) -> str:
        source = self.source
        data = source.encode() if isinstance(source, str) else source.data
        is_jpeg = isinstance(source, Image) and source.format == "jpg"
        return f"{hashlib.sha256(data).hexdigest()[:16]}.{'jpg' if is_jpeg else 'png'}"

    @property
    def width(self) -> int:
        """Its width on a screen, in pixels."""
        return max(1, round(min(self.points, _WIDEST) * _PIXELS_PER_POINT))


PictureFiles: TypeAlias = Mapping[str, bytes]


def task_pictures(item: Item, task: Task) -> Iterator[Picture]:
    if image := item.paper.image(task.question):
        yield Picture(image, image.width, task.question.words.alt)
    if (figure := task.question.problem.figure) and is_pictured(figure):
        scenes = _scenes(figure)
        for n, scene in enumerate(scenes, 1):
            alt = summary(figure) + (f": part {n} of {len(scenes)}" if len(scenes) > 1 else "")
            yield Picture(svg(scene, alt), scene.width, alt)


def _scenes(figure: Figure) -> list[Scene]:
    if isinstance(figure, GridsFigure):
        return [lay_out(figure)]
    return [tree_scene(figure, strip) for strip in strips(figure, _WIDEST, (), SCREEN)]


def item_pictures(item: Item) -> dict[str, Picture]:
    return {each.name: each for task in item.tasks for each in task_pictures(item, task)}


def bank_pictures(groups: Sequence[Group]) -> dict[str, Picture]:
    items = (item for group in groups for item in group.items)
    return {name: each for item in items for name, each in item_pictures(item).items()}


def rendered(picture: Picture) -> bytes:
    source = picture.source
    if isinstance(source, str):
        return typeset("picture.typ", {"svg": source, "width": picture.points}, "png", _PPI)
    if source.format != "svg":
        return source.data
    ppi = min(_PPI, 72 * _LONGEST_SIDE / max(source.width, source.height))
    return typeset("image.typ", "image.svg", "png", ppi, {"image.svg": source.data})
