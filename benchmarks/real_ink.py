"""The box reader on other people's scans: `python benchmarks/real_ink.py FOLDER [LIST.csv]`.

The folder holds the scans, and a list, by default `boxes.csv`, with a row for each box: `file`,
`page`, the `x` and `y` of its centre as shares of the page's width and height, its `size` as a
share of the width, and its `truth`, which is `empty`, `crossed` or `filled`.

Such forms have no codes of plyset's, and no blank page. So only the boxes' outlines count as print,
and all that is outside the boxes is painted out. This measures how marks in boxes are read, and not
how ink beside them is noticed.
"""

import csv
import sys
from collections import Counter, defaultdict
from math import ceil
from pathlib import Path
from statistics import median

from PIL import Image, ImageDraw

from plyset.course.scans.layouts import BOX_SIZE, Box
from plyset.grader.scans.boxes import read_boxes
from plyset.grader.scans.ink import TILE, inked_page
from plyset.grader.scans.pixels import PER_MM, px
from plyset.grader.scans.readings import BoxDoubt, BoxState
from plyset.workflows.disk.scan_files import open_scan

RIGHT = {"empty": BoxState.EMPTY, "crossed": BoxState.CROSSED, "filled": BoxState.CANCELLED}


def read_page(scan, rows):
    width = BOX_SIZE / median(float(row["size"]) for row in rows)
    height = width * scan.height / scan.width
    scan = scan.resize((px(width), px(height)), Image.Resampling.BOX)
    size = [ceil(side / TILE) * TILE for side in scan.size]
    kept, blank = Image.new("L", size, 255), Image.new("L", size, 255)
    boxes = [
        Box(1, float(row["x"]) * width, float(row["y"]) * height, BOX_SIZE, "") for row in rows
    ]
    half = px(BOX_SIZE / 2)
    for box in boxes:
        x, y, near = int(box.x * PER_MM), int(box.y * PER_MM), half + 3
        part = x - near, y - near, x + near, y + near
        kept.paste(scan.crop(part), part)
        ImageDraw.Draw(blank).rectangle(
            (x - half - 1, y - half - 1, x + half, y + half), None, 0, 2
        )
    # Boxes that are level with each other count as one part.
    parts = [str(min(other.y for other in boxes if abs(other.y - box.y) < 2)) for box in boxes]
    return read_boxes(inked_page(kept, blank), list(zip(parts, boxes, strict=True)))[0]


def outcomes(folder, name):
    """Each row of the list, with what was read."""
    pages = defaultdict(list)
    for row in csv.DictReader((folder / name).read_text(encoding="utf-8").splitlines()):
        pages[row["file"], int(row["page"])].append(row)
    for (file, number), rows in pages.items():
        with open_scan(folder / file) as scan:
            yield from zip(rows, read_page(scan.page(number), rows), strict=True)


def main(folder, name="boxes.csv"):
    tally, doubts = Counter(), Counter[BoxDoubt]()
    for row, read in outcomes(Path(folder), name):
        is_right = read.state is RIGHT[row["truth"]]
        tally[row["truth"], "doubt" if read.doubt else "right" if is_right else "misread"] += 1
        doubts.update([read.doubt] if read.doubt else [])
    print("| Truth | Read rightly | Sent to a person | Misread in silence |\n|---|---|---|---|")
    for truth in RIGHT:
        print("|", truth, *(f"| {tally[truth, how]}" for how in ("right", "doubt", "misread")), "|")
    for doubt, count in doubts.most_common():
        print(f"{count:5} {doubt.value}")


if __name__ == "__main__":
    main(*sys.argv[1:])
