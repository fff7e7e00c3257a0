"""Scenes as TikZ, in a file that compiles by itself and can also be input into a document."""

import unicodedata
from collections.abc import Iterable, Iterator

from ...formats.safe_text import printable
from .scene import Inset, Label, Line, Oval, Pen, Point, Polygon, Scene, Stroke, length

_LONGEST = 12_000
"""The longest side of a picture, in points. TeX cannot handle much larger lengths."""
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_MATHS = {
    "α": r"\alpha",
    "β": r"\beta",
    "∞": r"\infty",
    "−": "-",
    "≤": r"\leq",
    "≥": r"\geq",
    "×": r"\times",
    "→": r"\rightarrow",
    "·": r"\cdot",
    "•": r"\bullet",
    "●": r"\bullet",
    "√": r"\surd",
    "≈": r"\approx",
    "²": "{}^2",
}
_ESCAPES = {
    **{sign: rf"\{sign}" for sign in "#$%&_{}"},
    **{sign: f"${command}$" for sign, command in _MATHS.items()},
    **dict.fromkeys("♛♕", "Q"),
    **dict.fromkeys("♞♘", "N"),
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "-": "{-}",
    "…": r"\dots{}",
    "–": "--",
    "“": "``",
    "”": "''",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))
_DOCUMENT = r"""% Compile this by itself, or \input it in a document that has \usepackage{tikz}.
\ifdefined\tikzpicture\def\plysetend{}\else
\documentclass{article}
\usepackage[paperwidth=WIDTHpt, paperheight=HEIGHTpt, margin=4pt]{geometry}
\usepackage{tikz}
\pagestyle{empty}\parindent=0pt\def\plysetend{\end{document}}
\begin{document}\fi
"""


def tikz(scene: Scene) -> str:
    width, height = (length(side * _scale(scene) + 12) for side in (scene.width, scene.height))
    document = _DOCUMENT.replace("WIDTH", width).replace("HEIGHT", height)
    return f"{document}{tikzpicture(scene)}%\n\\plysetend\n"


def tikzpicture(scene: Scene) -> str:
    scale = _scale(scene)
    lines = [
        rf"\begin{{tikzpicture}}[x={scale:.4g}pt, y=-{scale:.4g}pt, line join=round, "
        rf"every node/.style={{inner sep=0pt, scale={scale:.4g}}}]",
        rf"\useasboundingbox (0,0) rectangle {_point(Point(scene.width, scene.height))};",
        *_commands(scene.strokes),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _scale(scene: Scene) -> float:
    return min(1, _LONGEST / max(scene.width, scene.height))


def _commands(strokes: Iterable[Stroke]) -> Iterator[str]:
    for stroke in strokes:
        match stroke:
            case Line(start, end, pen):
                yield rf"\path[{_paint(pen, None)}] {_point(start)} -- {_point(end)};"
            case Polygon(corners, pen, fill):
                yield rf"\path[{_paint(pen, fill)}] {' -- '.join(map(_point, corners))} -- cycle;"
            case Oval(box, pen, fill):
                radii = f"x radius={length(box.width / 2)}, y radius={length(box.height / 2)}"
                yield rf"\path[{_paint(pen, fill)}] {_point(box.centre)} ellipse [{radii}];"
            case Label():
                if stroke.text:
                    yield _label(stroke)
            case Inset(corner, scene):
                yield rf"\begin{{scope}}[shift={{{_point(corner)}}}]"
                yield from _commands(scene.strokes)
                yield r"\end{scope}"


def _label(label: Label) -> str:
    font = rf"\fontsize{{{length(label.size)}}}{{{length(label.size)}}}\selectfont"
    style = f"anchor={_ANCHORS[label.anchor]}, text={_colour(label.colour)}, font={font}"
    text = "".join(map(_escaped, printable(label.text)))
    return rf"\node[{style}] at {_point(label.baseline)} {{{text}}};"


def _escaped(character: str) -> str:
    """Write a character as LaTeX in ASCII, so that every TeX engine accepts it.

    A character that plain LaTeX cannot typeset is shown as its code point.
    """
    if character in _ESCAPES or character.isascii():
        return _ESCAPES.get(character, character)
    letter, *marks = unicodedata.normalize("NFKD", character)
    if letter.isascii() and letter.isalnum() and all(mark in _ACCENTS for mark in marks):
        return "".join(rf"\{_ACCENTS[mark]}{{" for mark in marks) + letter + "}" * len(marks)
    return f"[U+{ord(character):04X}]"


def _paint(pen: Pen | None, fill: str | None) -> str:
    options = [f"fill={_colour(fill)}"] if fill else []
    if pen:
        options += [f"draw={_colour(pen.colour)}", f"line width={length(pen.width)}pt"]
        options += ["densely dashed"] if pen.dashed else []
    return ", ".join(options)


def _colour(colour: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(colour[1:]))


def _point(point: Point) -> str:
    return f"({length(point.x)},{length(point.y)})"
