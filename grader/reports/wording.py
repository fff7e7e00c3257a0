"""The words that several formats share."""

from fractions import Fraction

from ...course.papers import Question
from ...formats.json_values import inline
from ..marking.self_check import about_verdict
from ..marks import PartMark, QuestionMark, StudentMark, rounded


def points(score: Fraction | int | None) -> str:
    return "-" if score is None else f"{rounded(score, 2):,}".removesuffix(".0")


def out_of(mark: PartMark | QuestionMark | StudentMark) -> str:
    return f"{points(mark.score)}/{points(mark.max_score)}"


def why_ungraded(student: StudentMark) -> str:
    return " ".join(student.notes) if student.files or student.holds else "Nothing was handed in."


def held_back_lines(question: Question, student: StudentMark) -> list[str]:
    """What a student is told about a question whose marks are held back."""
    mark = student.questions[question.id]
    verdict = [about_verdict(question, mark)] if student.paper.check == "verdict" else []
    return [*verdict, *(f"{name}: {_as_read(part)}" for name, part in mark.parts.items())]


def _as_read(part: PartMark) -> str:
    said = "" if part.read_as is None else f"Read as {inline(part.read_as)}."
    return " ".join(filter(None, [f"{how_read(part)}.", said, part.feedback]))


def how_read(part: PartMark) -> str:
    if part.verdict != "pending":
        return part.verdict
    return "partly unreadable" if part.unread else "readable"


def part_by_part(question: QuestionMark) -> list[str]:
    lines = [
        f"{name}: {part.verdict}. {part.sentences}".strip() for name, part in question.parts.items()
    ]
    if question.adjusted is not None:
        lines.append(f"The score was set by hand. {question.comment}".strip())
    return lines
