"""A worked solution as slides: a picture and a sentence for each step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...exercises.figures import Figure, TreeFigure
from ...exercises.kind import Frame
from .figure_scene import lay_out
from .scene import GREY, LARGE, SMALL, Inset, Label, Point, Scene, text_width
from .tree_layout import Placement
from .tree_scene import tree_scene

_NARROWEST, _MARGIN, _LINE = 360.0, 6.0, 1.35 * LARGE


class Slide(NamedTuple):
    caption: str
    """Which step this is, and of which question."""
    sentence: str
    picture: Scene


def slides(frames: Sequence[Frame], heading: str = "") -> list[Slide]:
    """A slide for each frame that has a figure. Their pictures are all of one size."""
    steps = [(sentence, figure) for sentence, figure in frames if figure]
    runs = groupby((figure for _, figure in steps), _what_is_fixed)
    scenes = [scene for _, run in runs for scene in _in_one_layout(list(run))]
    width, height = max(s.width for s in scenes), max(s.height for s in scenes)
    start = f"{heading}: step" if heading else "Step"
    return [
        Slide(f"{start} {n} of {len(steps)}", sentence, Scene(width, height, [_centred(s, width)]))
        for n, ((sentence, _), s) in enumerate(zip(steps, scenes, strict=True), 1)
    ]


def _what_is_fixed(figure: Figure) -> object:
    """While this stays the same, no node may move. It changes if a solution reorders its tree."""
    return (figure.shape, figure.boards) if isinstance(figure, TreeFigure) else figure


def _in_one_layout(figures: Sequence[Figure]) -> list[Scene]:
    if not (trees := [each for each in figures if isinstance(each, TreeFigure)]):
        return [lay_out(figures[0])] * len(figures)
    on_arcs = (pair for tree in trees for pair in tree.arc_labels.items())
    widest = dict(sorted(on_arcs, key=lambda pair: text_width(pair[1])))
    placed = Placement(replace(trees[0], arc_labels=widest), trees)
    return [tree_scene(tree, placed) for tree in trees]


def _centred(scene: Scene, width: float) -> Inset:
    return Inset(Point((width - scene.width) / 2, 0), scene)


def with_sentences(deck: Sequence[Slide]) -> list[Scene]:
    """Each slide as one scene, with its words under its picture. They are all of one size."""
    width = max(_NARROWEST, *(slide.picture.width for slide in deck))
    top = max(slide.picture.height for slide in deck) + _LINE
    texts = [list(_lines(slide.sentence, width - 2 * _MARGIN)) for slide in deck]
    height = top + _LINE * (max(map(len, texts)) + 1)
    return [
        Scene(width, height, [_centred(slide.picture, width), *_words(slide.caption, lines, top)])
        for slide, lines in zip(deck, texts, strict=True)
    ]


def _words(caption: str, lines: Sequence[str], top: float) -> Iterator[Label]:
    yield Label(Point(_MARGIN, top), caption, SMALL, GREY, "start")
    for row, line in enumerate(lines, 1):
        yield Label(Point(_MARGIN, top + row * _LINE), line, anchor="start")


def _lines(sentence: str, width: float) -> Iterator[str]:
    line: list[str] = []
    for word in sentence.split():
        if line and text_width(" ".join([*line, word])) > width:
            yield " ".join(line)
            line = []
        line.append(word)
    yield " ".join(line)
