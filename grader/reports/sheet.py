"""A report as a CSV sheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from ...exercises.printable import printable
from ..marks import Report, StudentMark, rounded

_FORMULA_STARTS = ("=", "+", "-", "@")


def report_csv(report: Report) -> str:
    """A row for each student, then one for each unmatched file."""
    header = ["student", "name", "status", "score", "max_score", *report.questions]
    gap = [""] * (3 + len(report.questions))
    return as_csv(
        [
            [*header, "late", "files", "notes"],
            *(_row(student, report) for student in report.students),
            *(["", "", "unmatched", *gap, stray.file, stray.reason] for stray in report.unmatched),
        ]
    )


def _row(mark: StudentMark, report: Report) -> list[object]:
    scores = [rounded(mark.score_on(name)) for name in report.questions]
    totals = rounded(mark.score), rounded(mark.max_score)
    remarks = "late" * mark.late, "; ".join(mark.files), " ".join(mark.notes)
    return [mark.student, mark.name, mark.status, *totals, *scores, *remarks]


def as_csv(rows: Iterable[Sequence[object]], keep: str = "") -> str:
    """`keep` holds the control characters, such as a line break, that a cell may have."""
    sheet = io.StringIO()
    csv.writer(sheet, lineterminator="\n").writerows([_inert(c, keep) for c in row] for row in rows)
    return sheet.getvalue()


def _inert(cell: object, keep: str) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell, keep)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
