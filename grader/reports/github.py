"""GitHub Actions: annotations for the log, and Markdown for the step's summary."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from ...formats.safe_text import printable
from ..class_report import Report
from ..marking.self_check import has_something_to_mend
from ..marks import StudentMark
from .wording import held_back_lines, out_of, part_by_part, points, why_ungraded

_SUMMARY_BYTES = 1_000_000
"""The size limit for a step's summary. GitHub refuses one of over 1 MiB."""

Level: TypeAlias = Literal["error", "warning", "notice"]


class Annotation(NamedTuple):
    level: Level
    title: str
    message: str
    file: str = ""
    line: int | None = None

    def command(self) -> str:
        """The line of the log that makes GitHub show it."""
        keys = {"file": self.file, "title": self.title, "line": str(self.line or "")}
        values = (f"{key}={_property(value)}" for key, value in keys.items() if value)
        return f"::{self.level} {','.join(values)}::{_escaped(self.message)}\n"


def annotations(report: Report) -> str:
    """A report as annotations, the most severe first.

    GitHub shows only ten of each level, though the log keeps them all.
    """
    found = [each for student in report.students for each in _about(student)]
    for entry in report.unmatched:
        found.append(
            Annotation("warning", "unmatched", f"{entry.file}: {entry.reason}", entry.file)
        )
    found.sort(key=lambda each: get_args(Level).index(each.level))
    return "".join(each.command() for each in found)


def _about(student: StudentMark) -> Iterator[Annotation]:
    name, file = student.student, student.files[-1] if student.files else ""
    if student.status != "graded":
        level = "warning" if student.status == "missing" else "error"
        line = student.problems[-1].line if student.problems else None
        yield Annotation(level, f"{name}: {student.status}", why_ungraded(student), file, line)
        return
    if student.is_held_back:
        yield from _held_back(student, file)
        return
    for label, question in student.questions.items():
        if question.lost:
            title = f"{name} {label}: {out_of(question)}"
            level = "notice" if question.bonus else "error"
            yield Annotation(level, title, "\n".join(part_by_part(question)), file)
    yield Annotation("notice", name, "\n".join([f"Score: {out_of(student)}", *student.notes]), file)


def _held_back(student: StudentMark, file: str) -> Iterator[Annotation]:
    for question in student.paper.asked:
        mark = student.questions[question.id]
        level = "error" if has_something_to_mend(mark) and not mark.bonus else "notice"
        message = "\n".join(held_back_lines(question, student))
        yield Annotation(level, f"{student.student} {question.id}", message, file)
    if student.notes:
        yield Annotation("notice", student.student, "\n".join(student.notes), file)


def _property(text: str) -> str:
    return _escaped(text).replace(":", "%3A").replace(",", "%2C")


def _escaped(text: str) -> str:
    return printable(text, keep="\n").replace("%", "%25").replace("\n", "%0A")


def step_summary(report: Report) -> str:
    header = ["Student", "Status", *report.questions, "Score", "Notes"]
    lines = [f"## {_literal(report.title)}", "", _row(header), "|" + " --- |" * len(header)]
    for student in report.students:
        scores = [_outcome(student, name) for name in report.questions]
        notes = " ".join(student.notes)
        lines.append(_row([student.student, student.status, *scores, out_of(student), notes]))
    if report.unmatched:
        lines += ["", "### Unmatched files", ""]
        lines += [f"- {_literal(f'{entry.file}: {entry.reason}')}" for entry in report.unmatched]
    whole = "\n".join(lines).encode()
    if len(whole) > _SUMMARY_BYTES:
        whole = whole[:_SUMMARY_BYTES].rpartition(b"\n")[0] + b"\n\nThe rest is in the log."
    return whole.decode() + "\n"


def _outcome(student: StudentMark, question: str) -> str:
    mark = student.questions.get(question)
    return (mark and mark.verdict) or points(student.score_on(question))


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_literal, cells))} |"


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#$!@:]", r"\\\g<0>", printable(text))
