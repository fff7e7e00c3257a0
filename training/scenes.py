"""A square piece of a printed paper, with ink on it, as some scanner shows it.

Places are complex numbers, in millimetres.
"""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from scanners import FINE, noise, scanned

from plyset.course.accommodations import Accommodation
from plyset.course.drawing.set_updates import update_set
from plyset.course.people.rosters import numbered
from plyset.course.scans.digit_rows import digit_rows
from plyset.course.settings.assignments import read_assignment
from plyset.formats.pdf_pages import printed_page
from plyset.grader.scans.ink import darkness
from plyset.grader.scans.pixels import PER_MM, px, spread
from plyset.handouts.pdf.copies import printed_copy

_TREES = "", "depth = 3\nbranching = 3", "depth = 2\nbranching = 4", "depth = 4\nbranching = 2"
_TREE = 'kind = "alphabeta"\nask = ["value", "pruned", "move", "skipped"]\n'
_OTHER_QUESTIONS = 'kind = "tictactoe"', 'kind = "minimax"'


class Page(NamedTuple):
    """Its pictures are of darkness, so print is white."""

    paper: Image.Image
    blank: Image.Image
    """As the reader renders it."""
    boxes: list


@cache
def pages():
    questions = [*(_TREE + tree for tree in _TREES), *_OTHER_QUESTIONS]
    assignment = "scan = true\n" + "".join(f"[[question]]\n{each}\n" for each in questions)
    exam = update_set(read_assignment(assignment), numbered(10), "training").problem_set
    found = []
    for number, member in enumerate(exam.members):
        paper = replace(member.paper, accommodation=Accommodation(large_print=number < 2))
        layout, pdf = printed_copy(paper, "TEST", digit_rows(exam))
        boxes = [box for part in layout.parts.values() for box in part.boxes]
        for page in sorted({box.page for box in boxes}):
            pictures = (ImageOps.invert(printed_page(pdf, page, scale)) for scale in (FINE, PER_MM))
            found.append(Page(*pictures, [box for box in boxes if box.page == page]))
    return found


def centre(box):
    return complex(box.x, box.y)


class Pen(NamedTuple):
    width: float
    darkness: float
    unevenness: float
    """How much the pressure changes along a stroke."""
    grain: float


def any_pen(dice):
    widths = dice.choices([(0.18, 0.55), (0.55, 1.05), (1.05, 2.3)], [56, 37, 7])[0]
    darkness = dice.choices([(0.6, 1), (0.35, 0.6), (0.19, 0.35)], [70, 18, 12])[0]
    unevenness, grain = dice.choices([0, 0, 0.2, 0.45], k=2)
    return Pen(dice.uniform(*widths), dice.uniform(*darkness), unevenness, grain)


class Layer(NamedTuple):
    darkness: np.ndarray
    """From 0 to 1, on the paper."""
    covered: np.ndarray
    """The pixels of the scan that it lies on."""


class Scene:
    """The paper around one box."""

    def __init__(self, dice, page, box, pens):
        self.dice, self.scanner, self.side = dice, dice.getrandbits(32), px(box.size * 3.25)
        self.is_pale = any(pen.darkness < 0.5 for pen in pens)
        self.left, self.top = (px(at) - self.side // 2 for at in (box.x, box.y))
        edges = np.array([self.left, self.top, self.left + self.side, self.top + self.side])
        self.blank = np.asarray(page.blank.crop(edges.tolist()))
        self.print = _printed(dice, page.paper, 2 * edges)
        self.centre = box.x * PER_MM - self.left, box.y * PER_MM - self.top
        right, down = (abs(np.arange(self.side) + 0.5 - at) / PER_MM for at in self.centre)
        self.beyond = np.maximum(right, down[:, None]) - box.size / 2
        """For each pixel of the scan, how many millimetres it is outside the box."""

    def ink(self, pen, strokes):
        picture, corner = Image.new("L", (2 * self.side,) * 2), 2 * complex(self.left, self.top)
        nib = ImageDraw.Draw(picture)
        for stroke in strokes:
            points = [(at.real, at.imag) for at in (stroke * FINE - corner).tolist()]
            for piece in pairwise(points) if pen.unevenness else [points]:
                pressure = 1 - pen.unevenness * self.dice.random() ** 2
                _draw(nib, piece, round(255 * pressure), pen.width * FINE * (1 + pressure) / 2)
        grain = 1 - pen.grain * np.minimum(abs(noise(self.dice, picture.width)) / 2, 1)
        return _layer(picture, pen.darkness * grain)

    def scan(self, *layers):
        """The darkness that the reader finds. The scanner's faults are the same for any layers."""
        dice = Random(self.scanner)
        paper = 1 - self.print.darkness
        if dice.random() < 0.3:
            paper *= 1 - _from_the_back(dice, np.maximum(self.print.darkness, layers[0].darkness))
        for layer in layers:
            paper *= 1 - layer.darkness
        for _ in range(dice.choice([0, 0, 0, 5])):
            dust = [slice(at := dice.randrange(len(paper)), at + dice.randint(1, 3)) for _ in "xy"]
            paper[tuple(dust)] *= dice.random()
        return darkness(scanned(dice, _picture(paper), self.is_pale))


def _printed(dice, paper, edges):
    """A printer or a copier may stretch the print, and make it bolder or paler."""
    wider, higher = (dice.randint(-4, 4) for _ in "xy") if dice.random() < 0.2 else (0, 0)
    piece = paper.crop(np.add(edges, (wider, higher, -wider, -higher)).tolist())
    piece = piece.resize((edges[2] - edges[0],) * 2, Image.Resampling.BILINEAR)
    bold = spread(np.asarray(piece), dice.choices([0, 1, 2], [80, 14, 6])[0])
    return _layer(Image.fromarray(bold), dice.choice([1, 1, dice.uniform(0.55, 1)]))


def _draw(nib, points, level, width):
    nib.line(points, level, round(width))
    reach = (round(width) - 1) / 2
    for x, y in points if reach > 1 else ():
        nib.ellipse((x - reach, y - reach, x + reach, y + reach), level)


def _layer(picture, darkest):
    darkness = np.asarray(picture) * np.float32(darkest / 255)
    return Layer(darkness, np.asarray(picture.reduce(2)) > 90)


def _picture(shares):
    return Image.fromarray((shares * 255).astype(np.uint8))


def _from_the_back(dice, front):
    back = np.roll(front[:, ::-1], [dice.randrange(99) for _ in "xy"], (0, 1))
    blurred = _picture(back).filter(ImageFilter.BoxBlur(dice.uniform(1.5, 5)))
    return np.asarray(blurred) * np.float32(dice.uniform(0.02, 0.11) / 255)
