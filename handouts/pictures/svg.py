"""Rendering scenes as SVG, which is used as a file, in web pages and in PDFs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from ...exercises.figures import Figure, TreeFigure
from ...formats.safe_text import printable
from .alt_text import summary
from .figure_scene import lay_out
from .scene import WHITE, Inset, Label, Line, Oval, Pen, Point, Polygon, Scene, Stroke, length

_FONTS = "'Libertinus Serif', 'Times New Roman', 'Liberation Serif', serif"


def figure_svg(figure: Figure, room_for: Sequence[TreeFigure] = ()) -> str:
    return svg(lay_out(figure, room_for), summary(figure))


def svg(scene: Scene, description: str) -> str:
    """Render a scene as SVG. It has no ids and no style sheet, so many can share one page."""
    width, height = length(scene.width), length(scene.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{_text(description)}" '
        f'font-family="{_FONTS}" text-anchor="middle" stroke-linejoin="round">\n'
        f'<rect width="{width}" height="{height}" fill="{WHITE}"/>\n'
        f"{_elements(scene.strokes)}</svg>\n"
    )


def shapes_svg(scene: Scene, strokes: Iterable[Stroke]) -> str:
    """Some of a scene's shapes, with those that look alike in one path, which renders faster.

    Bare outlines come last, so that no filled shape hides them.
    """
    paths = defaultdict[tuple[bool, str], list[str]](list)
    ovals: list[Stroke] = []
    for stroke in strokes:
        if isinstance(stroke, Line):
            paths[False, _paint(stroke.pen, None)].append(
                f"M{_numbers(*stroke.start, *stroke.end)}"
            )
        elif isinstance(stroke, Polygon):
            paths[not stroke.fill, _paint(stroke.pen, stroke.fill)].append(_closed(stroke.corners))
        else:
            ovals.append(stroke)
    layers = sorted(paths, key=lambda layer: layer[0])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" stroke-linejoin="round" '
        f'viewBox="0 0 {_numbers(scene.width, scene.height)}">'
        + "".join(f'<path d="{"".join(paths[layer])}"{layer[1]}/>' for layer in layers)
        + f"{_elements(ovals)}</svg>"
    )


def _closed(corners: Iterable[Point]) -> str:
    return f"M{' '.join([f'{length(x)} {length(y)}' for x, y in corners])}Z"


def _elements(strokes: Iterable[Stroke]) -> str:
    return "".join(f"{element}\n" for element in map(_element, strokes) if element)


def _element(stroke: Stroke) -> str:
    match stroke:
        case Line(start, end, pen):
            return f'<path d="M{_numbers(*start, *end)}"{_paint(pen, None)}/>'
        case Polygon(corners, pen, fill):
            return f'<path d="{_closed(corners)}"{_paint(pen, fill)}/>'
        case Oval(box, pen, fill):
            x, y, across, down = map(length, (*box.centre, box.width / 2, box.height / 2))
            return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}"{_paint(pen, fill)}/>'
        case Label():
            return _label(stroke) if stroke.text else ""
        case Inset(corner, scene):
            return f'<g transform="translate({_numbers(*corner)})">\n{_elements(scene.strokes)}</g>'


def _label(label: Label) -> str:
    x, y = map(length, label.baseline)
    anchor = "" if label.anchor == "middle" else f' text-anchor="{label.anchor}"'
    style = f'font-size="{length(label.size)}" fill="{label.colour}"{anchor}'
    return f'<text x="{x}" y="{y}" {style}>{_text(label.text)}</text>'


@lru_cache(maxsize=64)
def _paint(pen: Pen | None, fill: str | None) -> str:
    stroke = f' stroke="{pen.colour}" stroke-width="{length(pen.width)}"' if pen else ""
    dashes = ' stroke-dasharray="3 2"' if pen and pen.dashed else ""
    return f' fill="{fill or "none"}"{stroke}{dashes}'


def _numbers(*lengths: float) -> str:
    return " ".join(map(length, lengths))


def _text(text: str) -> str:
    return escape(printable(text))
