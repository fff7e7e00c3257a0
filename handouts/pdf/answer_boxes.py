"""The boxes that a student crosses on a paper that will be scanned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ...course.scans.layouts import BETWEEN_BOXES
from ...exercises.answers import blanks
from ...exercises.answers.crossed_boxes import NONE, Option, options, square_means
from ...exercises.figures import Square
from ..pictures.alt_text import grid_lines
from ..pictures.grid_scene import grid_scene
from ..pictures.proportions import Proportions, printed_width
from ..pictures.scene import (
    BLACK,
    GREY,
    SMALL,
    AnswerBox,
    Box,
    Label,
    Line,
    Pen,
    Point,
    Polygon,
    Scene,
    Stroke,
)
from ..pictures.tree_layout import Placement
from .blanks import PrintedBlank
from .drawings import BOX_OUTLINE
from .page_size import MILLIMETRE, Measures
from .prose import BODY

_CAPTION, _HEADINGS = BODY - 1, BODY + 2
"""The font size of a table's headings, and the height of their row."""
_ROOMY, _ABOVE_BOX, _BELOW_BOX = 3.5, 1.0, 2.6
"""In millimetres: the space between the boxes of a table, and the stem at each end of a box."""
_SQUARE = 2.7
"""How many times as wide as its box a square of a board is."""


@dataclass(frozen=True)
class BoxPrinter:
    part: str
    """Such as "q1.pruned"."""
    blank: blanks.Blank
    measures: Measures

    @property
    def printed(self) -> PrintedBlank | None:
        """None for a blank that is written by hand."""
        if not (every := options(self.blank)):
            return None
        if isinstance(self.blank, blanks.Board):
            return PrintedBlank(self._advice, [self._board(self.blank)])
        if isinstance(self.blank, blanks.Crosses):
            every = [option for option in every if option.means == NONE]
        table = [self._table(cells)] if (cells := [x for x in every if x.row]) else []
        ticks = [self._tick(x, _HEADINGS + 1.5 if table else 0) for x in every if not x.row]
        return PrintedBlank(self._advice, [*table, *ticks] if every[0].row else [*ticks, *table])

    @property
    def _advice(self) -> str:
        match self.blank:
            case blanks.Crosses():
                return "Cross their boxes in the tree."
            case blanks.Board():
                return "Cross the box of one square."
            case blanks.Stones():
                return "Cross one box: in the pile that you take from, how many stones are left."
            case blanks.TickRows():
                return "Cross one box in each row."
            case blanks.NumberBox(content, rows):
                seven, zero = f"{7:0{rows}}", "0" * rows
                digits = f" in each row, so 7 is {seven} and 0 is {zero}" if rows > 1 else ""
                sign = "" if content.least == 0 else " Cross “Minus” only if it is below 0."
                return f"Cross one digit{digits}.{sign}"
            case blanks.Selection() | blanks.Ticks(multiple=True):
                return ""
            case _:
                return "Cross one box."

    def _length(self, millimetres: float) -> float:
        return millimetres * MILLIMETRE / self.measures.zoom

    def _box(self, centre: Point, means: str, arc: Sequence[Point] = ()) -> AnswerBox:
        return AnswerBox(centre, self.measures.box, self.part, means, arc)

    def _tick(self, option: Option, top: float) -> Scene:
        """Beside a table it is level with the first row, so that it is not taken for a heading."""
        side = self.measures.box
        height = side + self._length(_ROOMY) - 3
        box = self._box(Point(side / 2 + 1, top + height / 2), option.means)
        label = Label(Point(side + 6, box.centre.y), option.label, BODY, BLACK, "start")
        width = label.point.x + printed_width(option.label, BODY) + 12
        return Scene(width, top + height, [label], f"Box to cross: {option.label}.", [box])

    def _table(self, cells: Sequence[Option]) -> Scene:
        rows, columns = (
            [*dict.fromkeys(x.row for x in cells)],
            [*dict.fromkeys(x.label for x in cells)],
        )
        down = self.measures.box + self._length(_ROOMY)
        across = max(down, *(printed_width(label, _CAPTION) + 6 for label in columns))
        left, top = max(printed_width(row, _CAPTION) for row in rows) + 5, _HEADINGS
        xs = {label: left + (place + 0.5) * across for place, label in enumerate(columns)}
        ys = {row: top + (place + 0.5) * down for place, row in enumerate(rows)}
        labels = [
            *(Label(Point(x, top / 2 + 1), label, _CAPTION) for label, x in xs.items()),
            *(Label(Point(left - 3, y), row, _CAPTION, GREY, "end") for row, y in ys.items()),
        ]
        boxes = [self._box(Point(xs[cell.label], ys[cell.row]), cell.means) for cell in cells]
        words = f"Boxes to cross. Rows: {', '.join(rows)}. Columns: {', '.join(columns)}."
        return Scene(left + across * len(xs) + 6, top + down * len(ys), labels, words, boxes)

    def _board(self, board: blanks.Board) -> Scene:
        """The text of a square that may be chosen moves to its corner, to make room for the box."""
        grid = board.grid
        rows = [
            [Square("" if board.move(y, x) else square.text) for x, square in enumerate(row)]
            for y, row in enumerate(grid.rows)
        ]
        scene = grid_scene(replace(grid, rows=rows), max(30, _SQUARE * self.measures.box))
        outlines = (stroke.corners for stroke in scene.strokes if isinstance(stroke, Polygon))
        strokes, boxes = [*scene.strokes], list[AnswerBox]()
        for (y, x), corners in zip(
            product(range(len(rows)), range(len(rows[0]))), outlines, strict=False
        ):
            if move := board.move(y, x):
                boxes.append(self._box(corners[0].towards(corners[2], 0.5), square_means(move)))
                strokes.append(Label(corners[0].moved(5, 5), grid.rows[y][x].text, SMALL))
        words = "\n".join(
            ["A board, with a box to cross in each square that may be chosen.", *grid_lines(grid)]
        )
        return replace(scene, strokes=strokes, words=words, boxes=boxes)

    def with_stems(self, sizes: Proportions) -> Proportions:
        """Proportions with room for a box on every arc, unless the tree is then made smaller."""
        side, scale = self.measures.box, self.measures.figure_scale
        stem = (side + self._length(_ABOVE_BOX + _BELOW_BOX)) / scale
        apart = (side + self._length(BETWEEN_BOXES + 0.1)) / scale
        return replace(sizes, stem=stem, between_stems=apart, drop=sizes.drop - 4)

    def on_tree(self, scene: Scene, placed: Placement) -> Scene:
        """A box is on its arc's stem. All slanting lines end above that, so none can touch it."""
        arcs = {option.means for option in options(self.blank)}
        down = (self.measures.box / 2 + self._length(_ABOVE_BOX)) / self.measures.figure_scale
        boxes = [
            self._box(bend.moved(0, down), name, (upper, bend, placed.top(node)))
            for node in placed.nodes[1:]
            if (name := placed.shape.name(node)) in arcs
            for upper, bend in [placed.arc(node)]
        ]
        return replace(scene, boxes=boxes, words=f"{scene.words}\nEach arc has a box to cross.")


def how_to_cross(measures: Measures) -> Iterator[Scene]:
    side, pen = measures.box, Pen(BLACK, 1.2)
    box = Box(Point(side / 2 + 1, side / 2 + 2), side, side)
    outline = Pen(BLACK, side * BOX_OUTLINE)
    cross = [Line(box.at(-0.8, -way), box.at(0.8, way), pen) for way in (-0.8, 0.8)]
    samples: dict[str, list[Stroke]] = {
        "Cross a box to choose it.": [Polygon(box.corners, outline, None), *cross],
        "Fill it to cancel. To undo, raise your hand.": [Polygon(box.corners, outline, BLACK)],
        "Use a dark pen. Keep corners clean.": [],
    }
    for text, strokes in samples.items():
        label = Label(
            Point(side + 6 if strokes else 0, box.centre.y), text, _CAPTION, BLACK, "start"
        )
        width = label.point.x + printed_width(text, _CAPTION) + 10
        yield Scene(width, side + 4, [*strokes, label], text)
