"""A grid of digits with dark cells, such as "91./.65".

A student may leave out dark cells and the ends of rows. Those that they write must be in place.
"""

import re
from collections.abc import Sequence

from ...formats.json_values import Json
from ...solutions.local_search.kakuro import DARK
from ..answers.lists import as_text

_DARK_CELL = re.compile(r"null|[.#_x*0]|-(?!>)")
_WHITE_CELL = re.compile(r"[1-9?]")
_END_OF_ROW = re.compile(r"[/\n;|\])}]")


def without_dark_cells(given: Json) -> str:
    return _DARK_CELL.sub(" ", as_text(given))


def fits_layout(given: Json, layout: Sequence[str]) -> bool:
    """Whether an answer, which has a digit for each white cell, has them in the grid's places."""
    text, pattern = as_text(given), f"/{'/'.join(layout)}/"
    if text.count(".") > pattern.count(DARK):
        text = text.removesuffix(".")  # a full stop
    around_digits = [*zip(_WHITE_CELL.split(text), _WHITE_CELL.split(pattern), strict=True)]
    within_blocks = {written.strip() or written for written, marks in around_digits if not marks}
    if len(within_blocks) > 1:  # a block is broken in two
        return False
    separator = "".join(within_blocks)
    return all(
        re.fullmatch(_each_optional(marks), _marks(written, separator))
        for written, marks in around_digits
    )


def has_size_of(given: Json, layout: Sequence[str]) -> bool:
    """Whether an answer writes out every cell of a grid with as many rows and columns."""
    rows = _END_OF_ROW.split(_DARK_CELL.sub(DARK, as_text(given)))
    widths = [len(re.findall("[1-9?.]", row)) for row in rows]
    *upper, last = filter(None, widths)
    width = len(layout[0])  # a last dot may have been taken for a full stop
    return upper == [width] * (len(layout) - 1) and last in (width - 1, width)


def _marks(text: str, separator: str) -> str:
    """The dark cells and the ends of rows in the text between two digits."""
    if text == "-":  # as in "91-65"
        return ""
    marks = _END_OF_ROW.sub("/", _DARK_CELL.sub(DARK, text.replace(separator, "")))
    return re.sub("/+", "/", re.sub("[^./]", "", marks))


def _each_optional(marks: str) -> str:
    return "".join(f"{re.escape(mark)}?" for mark in marks)
