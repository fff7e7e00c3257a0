"""A report as a CSV sheet."""

from collections.abc import Callable

from ...formats.csv_files import as_csv
from ..class_report import Report
from ..marks import StudentMark, rounded


def report_csv(report: Report) -> str:
    """A row for each student, then one for each unmatched file."""
    header = ["student", "name", "status", "score", "max_score", *report.questions]
    gap = [""] * (3 + len(report.questions))
    added = _added_columns(report)
    no_cells = [""] * len(added)
    return as_csv(
        [
            [*header, "late", "files", "notes", *added],
            *([*_row(s, report), *(cell(s) for cell in added.values())] for s in report.students),
            *(["", "", "unmatched", *gap, u.file, u.reason, *no_cells] for u in report.unmatched),
        ]
    )


def _added_columns(report: Report) -> dict[str, Callable[[StudentMark], object]]:
    """The columns that only some reports need. They come last, so that no other column moves."""
    columns: dict[str, Callable[[StudentMark], object]] = {}
    if any(student.paper.version for student in report.students):
        columns["version"] = lambda student: student.paper.version
    if any(student.lateness for student in report.students):
        columns["days_late"] = lambda student: student.lateness.days if student.lateness else ""
        columns["penalty"] = lambda student: rounded(student.penalty)
    if any(student.changes for student in report.students):
        columns["adjustment"] = lambda student: rounded(student.adjustment)
    if any(student.holds for student in report.students):
        columns["holds"] = lambda student: "; ".join(
            dict.fromkeys(hold.reason.value for hold in student.holds)
        )
    return columns


def _row(mark: StudentMark, report: Report) -> list[object]:
    scores = [rounded(mark.score_on(name)) for name in report.questions]
    totals = rounded(mark.score), rounded(mark.max_score)
    notes = " ".join(report.notes_for_staff(mark))
    remarks = "late" if mark.late else "", "; ".join(mark.files), notes
    return [mark.student, mark.name, mark.status, *totals, *scores, *remarks]
