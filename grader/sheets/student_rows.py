"""Reading a sheet that has a row for each student, and a column for each question or part."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ...course.papers import Paper
from ...course.people.roster_columns import HEADINGS
from ...course.sets import ProblemSet
from ...course.versions import read_version
from ...formats.csv_files import Row, Sheet, column, heading_key, read_sheet
from ...solutions.errors import InputError, Line, at
from ...solutions.phrases import listed, quoted, suggestion
from .row_owners import EVERYONE, MADE_FOR, STUDENT_HEADINGS, RowOwners

_LIKE_A_QUESTION = re.compile(r"q(uestion)? ?\d.*")
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_A_DATE = re.compile(
    rf"\d\d?[-./ ] ?{_MONTH}(?:[-./ ]\d{{2,4}})?|{_MONTH}[-./ ] ?\d{{1,4}}"
    r"|(?:\d\d?([-./])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d([-./])\d\d?\2\d\d?|\d\d([./])\d\d\3\d\d)"
    r"(?: [\d:]+)?|\d\d?月\d\d?日",
    re.IGNORECASE,
)


class StudentRow(NamedTuple):
    line: int
    student: str
    notice: str
    """What there is to say about the match with the student."""
    version: str
    cells: Mapping[str, str]
    """By question, part or other column that was asked for."""


@dataclass(frozen=True)
class StudentRows:
    sheet: Sheet
    header: Row
    rows: Sequence[Row]
    columns: Mapping[int, str]
    """The question, part or other thing that each known column is for."""

    @classmethod
    def find(cls, text: str, paper: Paper, others: Collection[str] = ()) -> "StudentRows | None":
        """None if no row names the students' column and also a question, a part or `others`."""
        known = {name.casefold(): name for name in (*others, "version", *_targets(paper))}
        sheet = read_sheet(text, {*STUDENT_HEADINGS, *map(heading_key, known)})
        for index, row in enumerate(sheet.rows):
            student = column(row, STUDENT_HEADINGS)
            headings = ((n, cell.casefold()) for n, cell in enumerate(row.cells) if n != student)
            if student is not None and (found := {n: known[h] for n, h in headings if h in known}):
                return cls(sheet, row, sheet.rows[index + 1 :], found)
        return None

    @property
    def has_parts(self) -> bool:
        return any("." in target for target in self.columns.values())

    def notices(self, paper: Paper) -> Iterator[str]:
        """Name the columns that are not read. One that was meant for a question is an error."""
        if dropped := [name for name in self.columns.values() if name in dropped_targets(paper)]:
            yield f"it has {listed(dropped)}, which no longer counts and is not read."
        ids = {question.id.casefold() for question in paper.questions}
        for index, heading in enumerate(self.header.cells):
            if index in self.columns or not any(row.cell(index) for row in self.rows):
                continue
            folded = heading.casefold()
            if _LIKE_A_QUESTION.fullmatch(folded) or re.split(r"[.\s(]", folded)[0] in ids:
                advice = suggestion(heading, list(_targets(paper)))
                problem = f"the column {quoted(heading)} is not a question or a part. {advice}"
                raise InputError(problem, places=[Line(self.header.line)])
            if heading_key(heading) not in {*HEADINGS, heading_key(MADE_FOR)}:
                yield f"the column {quoted(heading)} is not a question or a part, and is not read."

    def read(self, problem_set: ProblemSet, *, everyone: bool = False) -> Iterator[StudentRow]:
        """The rows. With `everyone`, the student may be *."""
        owners = RowOwners(problem_set, self.header, self.columns)
        is_a_question = "version" in _targets(problem_set.members[0].paper)
        for row in self.rows:
            if row.cells == self.header.cells:
                continue
            with at(Line(row.line)):
                cells = self._cells(row)
                if not (owners.names_anybody(row) or any(cells.values())):
                    continue
                student, notice = owners.owner(row)
                if student == EVERYONE and not everyone:
                    raise InputError("* is not a student. Give each student a row.")
                with at("version"):
                    written = "" if is_a_question else cells.pop("version", "")
                    version = read_version(written, problem_set) if written else ""
            yield StudentRow(row.line, student, notice, version, cells)

    def _cells(self, row: Row) -> dict[str, str]:
        if any(row.cells[len(self.header.cells) :]) or len(row.cells) > self._usual_width:
            raise InputError(
                f"it has more cells than the header. If a cell has {quoted(self.sheet.separator)} "
                "in it, put that cell in quotes, or write the number with a point."
            )
        cells: dict[str, str] = {}
        for index, name in self.columns.items():
            if (cell := row.cell(index)) and cells.get(name, "") not in {"", cell}:
                raise InputError(f"two columns for {name} differ. Keep one of them.")
            cells[name] = cell or cells.get(name, "")
        return cells

    @cached_property
    def _usual_width(self) -> int:
        """A decimal comma may push an empty cell past the header. Some programs pad every row."""
        return max(len(self.header.cells), min(len(row.cells) for row in self.rows))


def refuse_a_date(cell: str) -> None:
    if _A_DATE.fullmatch(cell):
        raise InputError(
            f"{quoted(cell)} is a date, which a spreadsheet makes of a number such as 1/2. Format "
            "the column as text, and type it again."
        )


def worth_on(papers: Sequence[Paper]) -> dict[str, Fraction]:
    """The most that each question and part is worth on any of a student's papers."""
    worth: dict[str, Fraction] = {}
    for question in (question for paper in papers for question in paper.asked):
        parts = {f"{question.id}.{part}": most for part, most in question.scoring.worth.items()}
        for target, most in {question.id: question.scoring.total, **parts}.items():
            worth[target] = max(most, worth.get(target, most))
    return worth


def dropped_targets(paper: Paper) -> set[str]:
    """The questions and parts that are in the assignment, but have no points."""
    return set(_targets(paper)) - worth_on([paper]).keys()


def _targets(paper: Paper) -> Iterator[str]:
    for question in paper.questions:
        yield question.id
        yield from (f"{question.id}.{part}" for part in question.scoring.ask or question.kind.parts)
