from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from plyset.grader.scans.ink import TILE, darkness, inked_page
from plyset.grader.scans.marks import read_mark
from plyset.grader.scans.pixels import PER_MM, px
from plyset.grader.scans.windows import AROUND
from plyset.workflows.demo import pen


def test_a_tile_with_a_speck_of_print_and_much_ink_does_not_move_its_neighbours():
    blank = Image.new("L", (3 * TILE, TILE), 255)
    ImageDraw.Draw(blank).rectangle((30, 30, 54, 54), None, 0, 2)
    scan = blank.copy()
    blank.paste(0, (TILE + 44, 44, TILE + 46, 46))
    ImageDraw.Draw(scan).rectangle((TILE + 10, 30, TILE + 24, 60), 0)
    assert inked_page(scan, blank).shifts[0, 0].tolist() == [0, 0]


@pytest.mark.parametrize("width", [0.3, 0.5, 0.7, 1])
def test_a_pen_is_measured_to_a_tenth_of_a_millimetre(width):
    half = px(2)
    centre = half + AROUND
    paper = Image.new("RGB", (2 * centre + 1,) * 2, "white")
    ImageDraw.Draw(paper).rectangle((AROUND, AROUND, centre + half, centre + half), None, "black")
    printed = np.asarray(paper.convert("L")) < 128
    pen.draw(paper, PER_MM, pen.Pen(width), pen.cross(Random(1), *[centre / PER_MM] * 2, 4))
    mark = read_mark(darkness(paper.convert("L")), printed, half)
    assert mark.fit.strokes.pen_width / PER_MM == pytest.approx(width, abs=0.1)
