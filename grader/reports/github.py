"""GitHub Actions: annotations for the log, and Markdown for the step's summary."""

import re
from collections.abc import Iterator, Sequence

from ...exercises.printable import printable
from ..marks import Report, StudentMark
from .remarks import out_of, part_by_part, points, why_ungraded

_SUMMARY_BYTES = 1_000_000
"""GitHub refuses a summary of over 1 MiB."""

_LEVELS = ("error", "warning", "notice")


def annotations(report: Report) -> str:
    """GitHub shows only the first ten of each level, though the log keeps them all."""
    found = [line for student in report.students for line in _about(student)]
    found += [
        annotation("warning", "unmatched", f"{u.file}: {u.reason}", u.file)
        for u in report.unmatched
    ]
    return "".join(
        sorted(found, key=lambda line: [f"::{n} " in line[:10] for n in _LEVELS].index(True))
    )


def annotation(level: str, title: str, message: str, file: str = "") -> str:
    keys = {"file": file, "title": title}
    if file and (line := re.search(rf"{re.escape(file)}: line (\d+):", message)):
        keys["line"] = line[1]
    values = {k: _escaped(v).replace(":", "%3A").replace(",", "%2C") for k, v in keys.items() if v}
    return f"::{level} {','.join(f'{k}={v}' for k, v in values.items())}::{_escaped(message)}\n"


def _about(student: StudentMark) -> Iterator[str]:
    name, file = student.student, student.files[-1] if student.files else ""
    if student.status != "graded":
        level = "warning" if student.status == "missing" else "error"
        yield annotation(level, f"{name}: {student.status}", why_ungraded(student), file)
        return
    for label, question in student.questions.items():
        if question.lost:
            title, level = (
                f"{name} {label}: {out_of(question)}",
                "notice" if question.bonus else "error",
            )
            yield annotation(level, title, "\n".join(part_by_part(question)), file)
    yield annotation("notice", name, "\n".join([f"Score: {out_of(student)}", *student.notes]), file)


def _escaped(text: str) -> str:
    return printable(text, keep="\n").replace("%", "%25").replace("\n", "%0A")


def step_summary(report: Report) -> str:
    header = ["Student", "Status", *report.questions, "Score", "Notes"]
    lines = [f"## {_literal(report.title)}", "", _row(header), "|" + " --- |" * len(header)]
    for student in report.students:
        scores = [points(student.score_on(name)) for name in report.questions]
        lines.append(
            _row(
                [student.student, student.status, *scores, out_of(student), " ".join(student.notes)]
            )
        )
    if report.unmatched:
        lines += ["", "### Unmatched files", ""]
        lines += [f"- {_literal(f'{stray.file}: {stray.reason}')}" for stray in report.unmatched]
    whole = "\n".join(lines).encode()
    if len(whole) > _SUMMARY_BYTES:
        whole = whole[:_SUMMARY_BYTES].rpartition(b"\n")[0] + b"\n\nThe rest is in the log."
    return whole.decode() + "\n"


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_literal, cells))} |"


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#$!@:]", r"\\\g<0>", printable(text))
