"""The words that several formats share."""

from fractions import Fraction

from ..marks import PartMark, QuestionMark, StudentMark, rounded


def points(score: Fraction | int | None) -> str:
    return "-" if score is None else f"{rounded(score, 2):,}".removesuffix(".0")


def out_of(mark: PartMark | QuestionMark | StudentMark) -> str:
    return f"{points(mark.score)}/{points(mark.max_score)}"


def why_ungraded(student: StudentMark) -> str:
    return " ".join(student.notes) if student.files or student.hold else "Nothing was handed in."


def part_by_part(question: QuestionMark) -> list[str]:
    lines = [
        f"{name}: {part.verdict}. {part.sentences}".strip() for name, part in question.parts.items()
    ]
    if question.adjusted is not None:
        lines.append(f"The score was set by hand. {question.comment}".strip())
    return lines
