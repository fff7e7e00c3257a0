"""Answers that staff have typed from paper into a sheet, with a row for each student."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..course.papers import Paper
from ..course.sets import ProblemSet
from ..formats.csv_files import column
from ..formats.json_values import Json, fold
from ..solutions.errors import InputError, Line, at
from ..solutions.phrases import listed, quoted
from .marks import PartId
from .student_rows import StudentRow, StudentRows, dropped_targets, refuse_a_date
from .submissions import Submission

_FEW_STUDENTS = 2
_FAILED_FORMULA = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|N/A|ERROR!)|Err:\d+")


@dataclass(frozen=True)
class TypedSheet:
    name: str
    rows: Sequence[StudentRow]
    """Their cells are by part, as `q1.value`."""
    notices: Sequence[str]


def read_typed(text: str, problem_set: ProblemSet, name: str) -> TypedSheet | None:
    """None if this is some other file: one with no column for the students, or none for a part."""
    paper = problem_set.members[0].paper
    try:
        table = StudentRows.find(text, paper)
    except InputError:
        if re.search(r"(?i)\A.*\bstudent\b.*\w\.\w", text):
            raise
        return None
    if not table or not any("." in target for target in table.columns.values()):
        return None
    with at(Line(table.header.line)):
        if column(table.header, ["maxpoints"]) is not None:
            raise InputError("this is a sheet of marks, not of answers. Give it to --adjust.")
        dropped = {*dropped_targets(paper), "version"}
        parts = {t: _part(t, paper) for t in table.columns.values() if t not in dropped}
    notices, rows = list(table.notices(paper)), list(table.read(problem_set))
    if empty := _untouched(rows, parts):
        notices.append(f"nothing is typed for {listed(empty)}, so that is not taken as blank.")
    typed = {target: part for target, part in parts.items() if target not in empty}
    return TypedSheet(name, [_by_part(row, typed, paper) for row in rows], notices)


def _untouched(rows: Sequence[StudentRow], columns: Iterable[str]) -> list[str]:
    """The columns that are not typed yet. One or two students may well leave a part blank."""
    begun = [row for row in rows if any(row.cells.values())]
    if len(begun) <= _FEW_STUDENTS:
        return []
    return [name for name in columns if not any(row.cells[name] for row in begun)]


def _part(target: str, paper: Paper) -> PartId:
    label, _, part = target.partition(".")
    names = [part] if part else list(paper.question(label).scoring.worth)
    if len(names) > 1:
        raise InputError(
            f"{label} has several parts, so give each a column: "
            f"{listed(PartId(label, name) for name in names)}. If the sheet has points, and not "
            "answers, give it to --adjust."
        )
    return PartId(label, names[0])


def _by_part(row: StudentRow, parts: Mapping[str, PartId], paper: Paper) -> StudentRow:
    cells: dict[str, str] = {}
    for target, part in parts.items():
        with at(Line(row.line)), at(target):
            if not paper.question(part.question).kind.is_essay:
                _refuse_mangled(row.cells[target])
            _enter(cells, str(part), row.cells[target], "another column")
    return row._replace(cells=cells)


def _refuse_mangled(cell: str) -> None:
    refuse_a_date(cell)
    if _FAILED_FORMULA.fullmatch(cell):
        raise InputError(
            f"{quoted(cell)} is what a spreadsheet makes of an answer such as -inf. Format the "
            "column as text, and type it again."
        )


def _enter(cells: dict[str, str], part: str, cell: str, earlier: str) -> None:
    if cell and cells.get(part, "") not in {"", cell}:
        raise InputError(f"{earlier} gives another answer to {part}. Keep one of them.")
    cells[part] = cell or cells.get(part, "")


def typed_submissions(sheets: Iterable[TypedSheet], paper: Paper) -> Iterator[Submission]:
    """A submission for each student who has any answer. Several typists may share the columns."""
    rows: dict[str, list[tuple[str, StudentRow]]] = {}
    for sheet in sheets:
        for row in sheet.rows:
            if any(row.cells.values()):
                rows.setdefault(row.student, []).append((sheet.name, row))
    return (_submission(student, theirs, paper) for student, theirs in rows.items())


def _submission(student: str, rows: Sequence[tuple[str, StudentRow]], paper: Paper) -> Submission:
    cells: dict[str, str] = {}
    places: list[str] = []
    for sheet, row in rows:
        with at(sheet), at(Line(row.line)):
            for part, cell in row.cells.items():
                _enter(cells, part, cell, listed(places, "or"))
        places.append(f"{sheet} line {row.line}")
    asked = [PartId(q.id, name) for q in paper.asked for name in q.scoring.worth]
    answers: dict[str, dict[str, Json]] = {}
    for part in asked:
        answers.setdefault(fold(part.question), {})[part.part] = cells.get(str(part)) or None
    return Submission(
        listed(places),
        ["a sheet of typed answers"],
        student,
        answers=answers,
        notices=[row.notice for _, row in rows if row.notice],
        untyped=[part for part in asked if str(part) not in cells],
    )
