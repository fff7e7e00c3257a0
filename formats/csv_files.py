"""Reading and writing CSV, as spreadsheets save it in any country.

The reader records each cell's position in the text, which the `csv` module cannot do. That lets a
gradebook be filled in without changing any other byte.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..solutions.errors import InputError, Line
from .safe_text import printable

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|\r|\n")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_ESCAPED_CELL = re.compile(r"""="(.*)"|'([\d=+@-].*)""", re.DOTALL)
_ROWS_ABOVE_A_HEADER = 20
_FORMULA_STARTS = ("=", "+", "-", "@")
_LONGEST_CELL = 32_000
"""A spreadsheet cuts a cell that is much longer."""


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    spans: Sequence[tuple[int, int]]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    text: str
    separator: str
    rows: Sequence[Row]
    """The rows that are not empty."""

    def headings(self, known: Collection[str]) -> list[int]:
        """Count the `known` headings in each of the first rows.

        `known` holds results of `heading_key`. A row that looks like data counts 0.
        """
        return [_count_headings(row, known) for row in self.rows[:_ROWS_ABOVE_A_HEADER]]

    def header(self, known: Collection[str]) -> int | None:
        counts = self.headings(known)
        return counts.index(max(counts)) if any(counts) else None

    def with_cells(self, column: int, values: Iterable[tuple[Row, str]]) -> str:
        """The text with some cells of a column replaced, each quoted if it was or must be."""
        pieces: list[str] = []
        done = 0
        for row, value in sorted(values):
            missing = max(column + 1 - len(row.spans), 0)
            start, end = (row.spans[-1][1],) * 2 if missing else row.spans[column]
            written = self._in_place_of(self.text[start:end], value)
            pieces += [self.text[done:start], self.separator * missing, written]
            done = end
        return "".join(pieces) + self.text[done:]

    def excerpt(
        self,
        columns: Sequence[int],
        head: Iterable[Row],
        column: int,
        values: Iterable[tuple[Row, str]],
    ) -> str:
        """Some columns of the `head` rows, and of the rows that get a new value in `column`."""
        rows = [self._as_written(row) for row in head]
        for row, value in values:
            cells = self._as_written(row)
            rows.append(cells | {column: self._in_place_of(cells.get(column, ""), value)})
        line_end = match[0] if (match := _LINE_END.search(self.text)) else "\n"
        lines = (self.separator.join(cells.get(n, "") for n in columns) for cells in rows)
        return "".join(line + line_end for line in lines)

    def _as_written(self, row: Row) -> dict[int, str]:
        return {n: self.text[start:end] for n, (start, end) in enumerate(row.spans)}

    def _in_place_of(self, old: str, value: str) -> str:
        return f'"{value}"' if old.lstrip().startswith('"') or self.separator in value else value


def read_sheet(text: str, known: Collection[str]) -> Sheet:
    """Parse CSV text, detecting its separator.

    Excel may declare the separator in a `sep=` line. Otherwise it is the one that gives the most
    `known` headings.
    """
    declared = _DECLARED.match(text)
    start, separators = (declared.end(), declared[1]) if declared else (0, _SEPARATORS)
    sheets = (Sheet(text, each, _rows(text, each, start)) for each in separators)
    sheet = max(sheets, key=lambda each: _separator_score(each, known))
    for row in sheet.rows:
        if any(_is_unclosed(text[start:end]) for start, end in row.spans):
            raise InputError("a quotation mark is never closed. Add it.", places=[Line(row.line)])
    return sheet


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """A heading without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading)).casefold()


def column(header: Row, names: Iterable[str]) -> int | None:
    """The index of the column with the first of `names` that the header has, or None."""
    keys = [*map(heading_key, header.cells)]
    return next((keys.index(name) for name in names if name in keys), None)


def _count_headings(row: Row, known: Collection[str]) -> int:
    """Count the known headings in a row, or return 0 if the row looks like data.

    A row with an email address or a long number is data. Its cells can match headings by accident,
    as with a person named "Sid" whose role is "Student".
    """
    is_data = any("@" in cell or (cell.isdigit() and len(cell) > 4) for cell in row.cells)
    return 0 if is_data else sum(heading_key(cell) in known for cell in row.cells)


def _rows(text: str, separator: str, place: int) -> list[Row]:
    gap = re.escape(separator)
    cell = re.compile(rf' *"([^"]*(?:""[^"]*)*)" *(?=[{gap}\r\n]|\Z)|[^{gap}\r\n]*')
    rows: list[Row] = []
    line = 1
    while place < len(text):
        start, matches = place, list[re.Match[str]]()
        while match := cell.match(text, place):
            matches.append(match)
            place = match.end() + 1
            if text[match.end() : place] != separator:
                break
        if text[place - 1 : place + 1] == "\r\n":
            place += 1
        cells = [_cleaned(m[0] if m[1] is None else m[1].replace('""', '"')) for m in matches]
        if any(cells):
            rows.append(Row(line, cells, [match.span() for match in matches]))
        line += len(_LINE_END.findall(text, start, place))
    return rows


def _cleaned(cell: str) -> str:
    """A cell's text without invisible characters, outer spaces or spreadsheet escapes.

    The escapes, `="..."` and a leading apostrophe, stop a spreadsheet from reading text as a number
    or a formula.
    """
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).strip()
    escaped = _ESCAPED_CELL.fullmatch(text)
    return escaped[escaped.lastindex or 0] if escaped else text


def _is_unclosed(raw: str) -> bool:
    return raw.lstrip().startswith('"') and raw.count('"') % 2 == 1


def _separator_score(sheet: Sheet, known: Collection[str]) -> tuple[int, ...]:
    """A sort key for how well a sheet's separator fits the text. Higher is better.

    It prefers known headings, then balanced quotation marks, then many cells. If there are
    headings, another separator is preferred to a comma, because a comma may be part of a name.
    """
    headings = max(sheet.headings(known), default=0)
    raw = (sheet.text[start:end] for row in sheet.rows for start, end in row.spans)
    unbalanced = sum(cell.count('"') % 2 for cell in raw)
    widths = [len(row.cells) for row in sheet.rows if len(row.cells) > 1]
    preferred_to_comma = bool(headings and widths) and sheet.separator != ","
    return headings, -unbalanced, preferred_to_comma, len(widths), sum(widths)


def as_csv(rows: Iterable[Sequence[object]], keep: str = "") -> str:
    """Write rows as CSV text that is safe to open in a spreadsheet.

    `keep` holds the control characters, such as a line break, that a cell may have.
    """
    sheet = io.StringIO()
    escaped = ([_escaped(cell, keep) for cell in row] for row in rows)
    csv.writer(sheet, lineterminator="\n").writerows(escaped)
    return sheet.getvalue()


def is_saved_as(cell: str, text: str) -> bool:
    """Whether a cell that was read is a text that `as_csv` wrote, once a spreadsheet has saved it.

    That changes spaces and line ends, and may put "?" for a letter that its encoding lacks.
    """
    seen, written = (
        "".join(each[:_LONGEST_CELL].split()).lstrip("'")
        for each in (cell.replace("\r\n", "\n"), _cleaned(str(_escaped(text, keep="\n"))))
    )
    if len(seen) != len(written):
        return False
    pairs = zip(seen, written, strict=True)
    return all(a.lower() == b.lower() or (a == "?" and not b.isascii()) for a, b in pairs)


def _escaped(cell: object, keep: str) -> object:
    """Escape a cell's control characters, and any text that looks like a formula.

    A leading apostrophe stops a spreadsheet from running text as a formula.
    """
    if not isinstance(cell, str):
        return cell
    text = printable(cell, keep)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
