"""Filling one column of the instructor's exported gradebook."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..course.roster_columns import CANVAS, HEADINGS, MOODLE
from ..course.rosters import ClassList, class_list
from ..course.sets import ProblemSet
from ..formats.csv_files import Row, Sheet, column, heading_key, read_sheet
from ..solutions.errors import InputError
from ..solutions.phrases import quoted
from .download_names import Arrival
from .grade_columns import EMPTY, NEEDS_GRADING, GradeColumn, grade_column
from .gradebook_rows import Entry, has_sent_nothing, outsiders, read_entries, with_anonymous_owners
from .holds import advice
from .marks import Report, StudentMark, rounded
from .moodle_times import has_time_left, moodle_arrival
from .senders import Enrolment

_EXCUSED = {"EX", "N/A"}
_SUBMITTED = "Submitted"
"""How Moodle's status starts for a student who has handed something in."""
_CANVAS_IDENTITY = {
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid"),
    *("rootaccount", "section"),
}


@dataclass(frozen=True)
class Filled:
    text: str
    notices: Sequence[str]


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    table: ClassList
    column: GradeColumn
    entries: Sequence[Entry]

    @property
    def enrolment(self) -> Enrolment:
        return Enrolment(outsiders(self.entries), self.table.columns.participant_word)

    def arrivals(self, report: Report) -> dict[str, Arrival]:
        """When each student handed in, if this is Moodle's worksheet."""
        if MOODLE not in self.table.columns.platform:
            return {}
        return {
            entry.match.student: arrival
            for entry in with_anonymous_owners(self.entries, report)
            if entry.match.student
            and (arrival := moodle_arrival(self.table.columns.header, entry.row))
        }

    def filled(self, report: Report, *, missing_is_zero: bool, scale: bool) -> Filled:
        marks = {student.student: student for student in report.students}
        entries = with_anonymous_owners(self.entries, report)
        cells: list[tuple[Row, str]] = []
        notices = list(self._about_scale(report, scale))
        for entry in entries:
            student = marks.get(entry.match.student or "")
            if why := self._why_not(entry, student, report, missing_is_zero):
                notices.append(f"line {entry.row.line} is left as it was: {why}")
                continue
            cells.append((entry.row, self._grade(student, scale)))
            if entry.match.notice:
                notices.append(f"line {entry.row.line}: {entry.match.notice}")
            notices += (
                f"line {entry.row.line} is filled by --missing zero, but {hold.message}."
                for hold in (student.waived if student else ())
            )
        notices += _without_a_row(marks, entries)
        any_missing = any(student.status == "missing" for student in report.students)
        if missing_is_zero and any_missing and report.unmatched:
            notices.append("look through the unmatched files before you trust a 0.")
        if CANVAS in self.table.columns.platform and any(s.penalty for s in report.students):
            notices.append(
                "late penalties are already taken off. If Canvas has a late policy too, it may "
                "take them off again."
            )
        done = f"filled {len(cells)} of {len(entries)} rows of {quoted(self.column.heading)}."
        return Filled(self._text(cells), [*notices, done])

    def _text(self, cells: Sequence[tuple[Row, str]]) -> str:
        """The gradebook with its new cells.

        Canvas takes every cell of an upload for a grade, however old, so it gets nothing else.
        """
        columns, index = self.table.columns, self.column.index
        if CANVAS not in columns.platform:
            return self.sheet.with_cells(index, cells)
        headings = enumerate(map(heading_key, columns.header.cells))
        kept = [n for n, heading in headings if heading in _CANVAS_IDENTITY or n == index]
        layout = (row for row, why in self.table.passed_over if not why)
        head = [columns.header, *(row for row in layout if row.cells != columns.header.cells)]
        return self.sheet.excerpt(kept, head, index, cells)

    def _why_not(
        self, entry: Entry, student: StudentMark | None, report: Report, missing_is_zero: bool
    ) -> str:
        """Why a row's cell is left as it was. Empty if it is to be filled."""
        name, cell = student.student if student else entry.who, entry.row.cell(self.column.index)
        if not (student or entry.is_anonymous):
            return entry.match.notice or f"{name} is not in the set."
        if cell.upper() in _EXCUSED:
            return f"{name} is marked {cell}."
        if self.column.is_locked(entry.row):
            return f"the grade of {name} is locked in Moodle."
        has_attempt = missing_is_zero and self._shows_an_attempt(entry.row)
        if student and student.status == "missing" and has_attempt and not student.holds:
            return f"{name} is missing here, but the gradebook says that they handed something in."
        is_missing = not student or student.status == "missing"
        if is_missing and missing_is_zero and has_time_left(self._moodle_status(entry.row)):
            return f"{name} has an extension in Moodle, so their work may still come."
        if student:
            return _why_no_grade(student, cell, missing_is_zero)
        if missing_is_zero and not has_attempt and has_sent_nothing(entry, report):
            return _why_no_zero(name, cell)
        return f"no student's file is known to come from participant {name}."

    def _shows_an_attempt(self, row: Row) -> bool:
        is_submitted = self._moodle_status(row).startswith(_SUBMITTED)
        return is_submitted or row.cell(self.column.index) == NEEDS_GRADING

    def _moodle_status(self, row: Row) -> str:
        status = column(self.table.columns.header, ["status"])
        return row.cell(status) if self.column.is_moodles else ""

    def _grade(self, student: StudentMark | None, scale: bool) -> str:
        score = (student.score if student else None) or Fraction(0)
        if student and student.max_score and self.column.maximum and scale:
            score *= self.column.maximum / student.max_score
        return self.column.written(score)

    def _about_scale(self, report: Report, scale: bool) -> Iterator[str]:
        ours, theirs = report.students[0].max_score, self.column.maximum
        if theirs and ours and theirs != ours:
            done = "scaled to fit; --no-scale keeps them" if scale else "not scaled"
            out_of = f"out of {rounded(theirs)} and the papers out of {rounded(ours)}"
            yield f"the column is {out_of}, and the scores are {done}."
        over = any((student.score or 0) > student.max_score for student in report.students)
        if over and self.column.is_moodles:
            yield "Moodle takes no grade above the maximum, so bonuses stop there."


def _why_no_grade(student: StudentMark, cell: str, missing_is_zero: bool) -> str:
    name = student.student
    if student.holds:
        reasons = ", and ".join(hold.message for hold in student.holds)
        cures = " ".join(dict.fromkeys(map(advice, student.holds)))
        return f"the cell of {name} is held, because {reasons}. {cures}"
    if not student.has_no_work:
        return ""
    return _why_no_zero(name, cell) if missing_is_zero else f"the status of {name} is missing."


def _why_no_zero(name: str, cell: str) -> str:
    return "" if cell in EMPTY else f"{name} is missing here, but has {cell}."


def _without_a_row(marks: Mapping[str, StudentMark], entries: Sequence[Entry]) -> list[str]:
    absent = marks.keys() - {entry.match.student for entry in entries}
    return [f"{name} has no row, so their score is not in it." for name in sorted(absent)]


def read_gradebook(text: str, problem_set: ProblemSet, heading: str | None) -> Gradebook:
    sheet = read_sheet(text, HEADINGS)
    table = class_list(sheet, problem_set.id_column) if sheet.rows else None
    if not table:
        raise InputError(
            "it has no header that plyset knows. Give the platform's export as it came."
        )
    entries = read_entries(table, problem_set)
    if not any(e.match.student or e.match.candidates or e.is_anonymous for e in entries):
        raise InputError("none of its rows is a student of the set. Is it for another course?")
    return Gradebook(sheet, table, grade_column(sheet, table, heading, problem_set.title), entries)
