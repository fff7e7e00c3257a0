"""Made-up students fill in an exam, and it is scanned and read: `simulated_exam.py PAGES SEED`.

Half of them fill it in cleanly. The others also make every sort of mark that could be misread.
The tests use it too.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import cycle
from math import cos, dist, pi, sin
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops
from simulated_scanner import PER_MM, fold, random_scanner, sheet, staple, tear_corner

from plyset.course.drawing.set_updates import update_set
from plyset.course.people.rosters import numbered
from plyset.course.scans.digit_rows import digit_rows
from plyset.course.settings.assignments import read_assignment
from plyset.grader.scans.pages import read_scan
from plyset.grader.scans.readings import BoxState, PageReading
from plyset.handouts.pdf.copies import printed_copy
from plyset.workflows.demo import pen
from plyset.workflows.disk.scan_files import open_scan

TAG = "TEST"
EXAM = """
title = "Midterm"
scan = true

[[question]]
kind = "alphabeta"
ask = ["value", "pruned", "move", "skipped"]

[[question]]
kind = "alphabeta"
depth = 3
branching = 3
ask = ["value", "pruned"]
"""
BLACK, BLUE, RED = (25, 25, 30), (35, 55, 160), (205, 45, 55)
CLEAN_PENS = {
    "thin pen": ((0.25, 0.35), [BLACK, BLUE, RED]),
    "ballpoint": ((0.35, 0.55), [BLACK, BLUE, RED]),
    "felt pen": ((0.6, 1.0), [BLACK, BLUE, RED]),
    "pencil": ((0.4, 0.7), [(level,) * 3 for level in (60, 80, 100)]),
}
PENS = {
    **CLEAN_PENS,
    "marker": ((1.1, 2.2), [BLACK, BLUE]),
    "faint pencil": ((0.4, 0.7), [(level,) * 3 for level in (160, 180, 195)]),
}
CHOSEN, NOT_CHOSEN, UNCLEAR = {BoxState.CROSSED}, {BoxState.EMPTY, BoxState.CANCELLED}, set()
MEANINGS = {
    "nothing": NOT_CHOSEN,
    "cross": CHOSEN,
    "looped cross": CHOSEN,
    "tick": CHOSEN,
    "cancelled": NOT_CHOSEN,
    "cross that overshoots far": CHOSEN,
    "cross that misses": CHOSEN,
    "crossed again beside": CHOSEN,
    "sloppily cancelled": NOT_CHOSEN,
    "cross that is struck out": NOT_CHOSEN,
    "rubbed out": NOT_CHOSEN,
    "stroke through": NOT_CHOSEN,
    "working over": NOT_CHOSEN,
    "dot": UNCLEAR,
    "circle": UNCLEAR,
    "slash": UNCLEAR,
    "slash on the arc": UNCLEAR,
}
"""For each sort of mark, the readings that are right. A doubt is never a misreading."""
_UNCLEAN_MARKS = list(MEANINGS)[5:]
CLEAN, TICKED, MESSY = "cleanly crossed", "cleanly ticked", "messy"
_CLEAR_OF_BOXES, _CLEAR_OF_CANCELLED = 2.2, 4.2
"""In millimetres, from the edge of a box to the edge of clean working."""


class Outcome(NamedTuple):
    seed: str
    style: str
    pages: int
    unread: int
    """Pages that have no reading, or are cut off."""
    boxes: list
    """The sort of mark in each box, and its reading."""

    @property
    def misread(self):
        return [(m, box) for m, box in self.boxes if not box.doubt and box.state not in MEANINGS[m]]

    @property
    def needs_a_person(self):
        return bool(self.unread) or any(box.doubt for _, box in self.boxes)


@cache
def copies(count):
    exam = update_set(read_assignment(EXAM), numbered(count), "1").problem_set
    return [printed_copy(member.paper, TAG, digit_rows(exam)) for member in exam.members]


class Student:
    def __init__(self, dice, is_clean, pens):
        self.dice, self.is_clean, self.tool = dice, is_clean, dice.choice(pens)
        widths, colours = PENS[self.tool]
        self.pen = pen.Pen(dice.uniform(*widths), dice.choice(colours))
        self.choice = dice.choice(["cross"] * 4 + ["looped cross", "tick"])
        if self.choice == "looped cross" and self.pen.width > 0.8 and is_clean:
            self.choice = "cross"  # so thick a loop is a blot
        self.size = dice.uniform(0.8, 1.25)
        """Of their crosses, as a share of a box's."""

    def fill(self, page, layout, number):
        """Writes on a page, and gives the sort of mark in each of its boxes."""
        parts = ([box for box in p.boxes if box.page == number] for p in layout.parts.values())
        parts = list(filter(None, parts))
        boxes = [box for part in parts for box in part]
        marks = [mark for part in parts for mark in self._marks(part)]
        ink = Image.new("RGB", page.size, "white")
        rubbed = self.pen._replace(width=0.8, colour=(self.dice.randint(205, 245),) * 3)
        for box, mark in zip(boxes, marks, strict=True):
            layer, tool = (page, rubbed) if mark == "rubbed out" else (ink, self.pen)
            pen.draw(layer, PER_MM, tool, self._strokes(mark, box, boxes))
        pen.draw(ink, PER_MM, self.pen, self._working(page, boxes, marks))
        if "pencil" in self.tool:
            grain = np.random.default_rng(self.dice.getrandbits(32))
            grain = Image.fromarray(grain.integers(0, 90, page.size[::-1], np.uint8))
            ink = ImageChops.screen(ink, grain.convert("RGB"))
        page.paste(ImageChops.multiply(page, ink))
        return marks

    def _marks(self, boxes):
        dice = self.dice
        marks = dice.choices(["nothing", self.choice, "cancelled"], [80, 17, 3], k=len(boxes))
        chosen = dice.randrange(len(boxes))
        for number, box in enumerate(boxes):
            if not self.is_clean and dice.random() < 0.15:
                marks[number] = mark = dice.choice(_UNCLEAN_MARKS)
                if mark == "slash on the arc" and not box.arc:
                    marks[number] = "slash"
                if mark == "rubbed out" and self.tool != "pencil":
                    marks[number] = "nothing"
        marks[chosen] = self.choice
        return marks

    def _strokes(self, mark, box, boxes):  # noqa: C901 (one case for each sort of mark)
        dice, between = self.dice, self.dice.uniform
        x, y = box.x + between(-0.4, 0.4), box.y + between(-0.4, 0.4)
        size, turn = box.size * self.size * between(0.9, 1.1), between(0, 2 * pi)

        def line(*points):
            return [pen.stroke(dice, *((x + a * size / 2, y + b * size / 2) for a, b in points))]

        def beside(near, far):
            """A place that is nearer to this box than to any other."""
            while True:
                way, reach = between(0, 2 * pi), between(near, far)
                place = box.x + reach * cos(way), box.y + reach * sin(way)
                if min(boxes, key=lambda other: dist(place, (other.x, other.y))) == box:
                    return place

        match mark:
            case "nothing":
                return []
            case "cross" | "rubbed out":
                return pen.cross(dice, x, y, size)
            case "looped cross":
                return line((1, -1), (-0.7, 0.7), (-0.8, -0.7), (1, 1))
            case "tick":
                return line((-0.8, -0.1), (-0.2, 0.55), (1.1, -1.1))
            case "cancelled":
                filling = pen.filling(dice, box.x, box.y, box.size * 0.95, self.pen.width * 0.4)
                return pen.cross(dice, x, y, size) + filling
            case "cross that overshoots far":
                return pen.cross(dice, x, y, box.size * between(1.5, 2.5))
            case "cross that misses":
                return pen.cross(dice, *beside(1.5, 5), size)
            case "crossed again beside":
                again = pen.cross(dice, *beside(4.5, 5.5), size)
                return self._strokes("cancelled", box, boxes) + again
            case "sloppily cancelled":
                filling = pen.filling(dice, x, y, box.size * between(0.7, 1), between(0.5, 1.2))
                return pen.cross(dice, x, y, size) + filling
            case "cross that is struck out":
                reach, down, tilt = between(1.1, 1.8), between(-0.4, 0.4), between(-0.3, 0.3)
                ends, way = [(-reach, down - tilt), (reach, down + tilt)], dice.choice([1, 1, -1])
                struck = line(*(end[::way] for end in ends))  # level, or upright
                return self._strokes(dice.choice(["cross", self.choice]), box, boxes) + struck
            case "stroke through":
                return line((3 * cos(turn), 3 * sin(turn)), (-4 * cos(turn), -4 * sin(turn)))
            case "working over":
                return pen.writing(dice, x + between(-4, 4), y + between(-2, 2), 3.5, self._text())
            case "dot":
                return pen.ring(dice, x, y, between(0.3, 0.8))
            case "circle":
                return pen.ring(dice, x, y, max(box.size * between(0.5, 1.9), 2.5 * self.pen.width))
            case "slash":
                return line((-1, 1), (1, -1))
            case "slash on the arc":
                top, bend = np.array(box.arc[:2])
                along = (top - bend) / dist(top, bend)
                middle = bend + along * between(0, 0.6) * dist(top, bend)
                turn = np.arctan2(*along[::-1]) + between(0.8, pi - 0.8)
                half = np.array([cos(turn), sin(turn)]) * between(2, 3.5)
                return [pen.stroke(dice, middle - half, middle + half)]

    def _text(self):
        dice = self.dice
        return dice.choice(["α=", "β=", "≤", "≥"]) + dice.choice(["∞", str(dice.randint(-9, 20))])

    def _working(self, page, boxes, marks):
        """Values and windows beside the nodes, clear of every box.

        Clean working may touch the print, but is not written on top of it.
        """
        dice, strokes = self.dice, []
        room = [_CLEAR_OF_CANCELLED if mark == "cancelled" else _CLEAR_OF_BOXES for mark in marks]
        printed = np.asarray(page.getchannel(0)) < 128
        centres = np.array([(box.x, box.y) for box in boxes])
        for box in (box for box in boxes if box.arc):
            x, y = box.arc[-1]
            x, y = x + dice.choice([-1, 1]) * dice.uniform(5, 11), y + dice.uniform(1, 8)
            text = dice.choice([self._text(), str(dice.randint(0, 20))])
            written = pen.writing(dice, x, y, dice.uniform(2.5, 3.5), text)
            points = np.concatenate(written)
            columns, rows = (points * PER_MM).astype(int).T
            on_print = printed.take(rows * page.width + columns, mode="clip").mean()
            if self.is_clean and on_print > 0.1:
                continue
            nearest = abs(points[:, None] - centres).max(axis=2).min(axis=0)
            if (nearest - (box.size + self.pen.width) / 2 > room).all():
                strokes += written
        return strokes


def scanned_paper(seed, copy):
    """Its style, and for each page its file and the marks in its boxes."""
    dice = Random(seed)
    is_clean, scanner = dice.random() < 0.5, random_scanner(dice)
    pens = list(CLEAN_PENS if is_clean else PENS)
    if scanner.mode == "one-bit" and not is_clean:
        pens.remove("faint pencil")  # it would leave nothing in the scan to read
    student, (layout, pdf) = Student(dice, is_clean, pens), copy
    pages, marks = [sheet(pdf, number + 1) for number in range(len(layout.pages))], []
    for number, page in enumerate(pages, 1):
        marks.append(student.fill(page, layout, number))
        match dice.randrange(12):
            case 0:
                tear_corner(page, dice.randrange(4))
            case 1:
                staple(page)
            case 2 if not is_clean:
                fold(page, dice.uniform(40, 240), dice.uniform(1, 9))
    forms = ["PDF", "TIFF", "PNG"] if scanner.mode == "one-bit" else ["PDF", "JPEG"]
    scans = (scanner.scan(page, pages[number - 1]) for number, page in enumerate(pages))
    files = [scanner.file(scan, dice.choice(forms)) for scan in scans]
    style = MESSY if not is_clean else TICKED if student.choice == "tick" else CLEAN
    return style, list(zip(files, marks, strict=True))


def outcome(seed, copy):
    style, pages = scanned_paper(seed, copy)
    boxes, unread = [], 0
    for file, marks in pages:
        with open_scan(file) as scan:
            [reading] = read_scan(scan.page(1), TAG, {copy.layout.code: copy}.get)
        if isinstance(reading, PageReading):
            boxes += zip(marks, reading.boxes, strict=True)
        unread += not isinstance(reading, PageReading) or reading.is_cut_off
    return Outcome(seed, style, len(pages), unread, boxes)


def simulate(pages, seed, different_papers=20, each_of=map):
    printed, sat = cycle(copies(different_papers)), []
    while sum(len(copy.layout.pages) for copy in sat) < pages:
        sat.append(next(printed))
    return list(each_of(outcome, (f"{seed}-{number}" for number in range(len(sat))), sat))


def report(outcomes):
    marks = Counter(mark for each in outcomes for mark, _ in each.boxes)
    doubts = Counter(mark for each in outcomes for mark, box in each.boxes if box.doubt)
    misread = Counter(mark for each in outcomes for mark, _ in each.misread)
    print("| In the box | Boxes | Sent to a person | Misread in silence |\n|---|---|---|---|")
    for mark in MEANINGS:
        print(f"| {mark} | {marks[mark]} | {doubts[mark]} | {misread[mark]} |")
    print(f"| all | {marks.total()} | {doubts.total()} | {misread.total()} |\n")
    pages, unread = sum(each.pages for each in outcomes), sum(each.unread for each in outcomes)
    print(f"{pages} pages, of which {unread} had no reading or were cut off.")
    papers = Counter(each.style for each in outcomes)
    alone = Counter(each.style for each in outcomes if not each.needs_a_person)
    for style, count in sorted(papers.items()):
        share = alone[style] / count
        print(f"{alone[style]} of {count} {style} papers needed no person: {share:.1%}.")
    for each in outcomes:
        if each.misread:
            print(f"Paper {each.seed} was misread: {each.misread}")
    return not misread and alone[CLEAN] + alone[TICKED] >= 0.98 * (papers[CLEAN] + papers[TICKED])


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        sys.exit(not report(simulate(int(sys.argv[1]), sys.argv[2], each_of=pool.map)))
