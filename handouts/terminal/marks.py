"""What `check` tells a student, as plain text."""

import textwrap

from ...course.papers import Question
from ...grader.marking.self_check import about_verdict
from ...grader.marks import StudentMark
from ...grader.reports.wording import how_read, out_of
from ..wording import reading, spelled
from .lines import joined, title_lines, wrapped


def marks_text(mark: StudentMark, width: int) -> str:
    paper = mark.paper
    notes = [line for note in mark.notes for line in wrapped(f"Note: {note}", width, "  ")]
    if mark.is_held_back:
        told = [_held_back(question, mark, width) for question in paper.asked]
        return joined([title_lines(paper), *told, notes])
    rows = _marked_parts(mark, width)
    return joined([title_lines(paper), rows, [*notes, f"Score: {out_of(mark)}"]])


def _held_back(question: Question, mark: StudentMark, width: int) -> list[str]:
    checked = mark.questions[question.id]
    verdict = about_verdict(question, checked) if mark.paper.check == "verdict" else ""
    lines = wrapped(f"{question.id}  {verdict}", width, "    ")
    for name, part in checked.parts.items():
        said = how_read(part) if part.read_as is None else f"read as {spelled(part.read_as)}"
        lines += wrapped(f"    {name}: {said}", width, " " * 8)
        lines += wrapped(textwrap.indent(part.feedback, " " * 8), width, " " * 8)
    return lines


def _marked_parts(mark: StudentMark, width: int) -> list[str]:
    parts = {f"{name.question} {name.part}": part for name, part in mark.parts_by_id().items()}
    column = max(map(len, parts), default=0)
    rows: list[str] = []
    for label, part in parts.items():
        rows.append(f"{label:{column}}  {part.verdict:8} {out_of(part)}")
        said = f"Read as: {reading(part)}" if reading(part) else "", part.feedback, part.marking
        rows += wrapped(textwrap.indent("\n".join(filter(None, said)), "    "), width, "    ")
    return rows
