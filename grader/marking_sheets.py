"""The sheets on which a person scores answers: those that are pending, and those left unread."""

from collections.abc import Iterable, Sequence

from ..course.papers import Question
from ..formats.csv_files import as_csv, as_read_back
from ..formats.json_values import Json, inline
from .marks import Report, rounded

SHEET_HEADINGS = ("student", "question", "points", "comment", "max_points", "answer")

_LONGEST_CELL = 32_000
"""A spreadsheet cuts a cell that is much longer."""


def pending_sheet(report: Report) -> str:
    """A row for each part that waits for a person, with room for its points and a comment."""
    rows: list[Sequence[object]] = []
    for student in report.students:
        for question, name, part in student.pending():
            head = student.student, f"{question}.{name}", "", "", rounded(part.max_score)
            asked = _asked_and_key(student.paper.question(question), name)
            rows.append([*head, _as_cell(part.given), student.name, *asked])
    return _by_question([*SHEET_HEADINGS, "name", "asked", "model_answer"], rows)


def _asked_and_key(question: Question, part: str) -> tuple[str, str | None]:
    """An essay's question and model answer. Any other part is pending because it is on paper."""
    if not question.kind.is_essay:
        return question.parts[part].prompt, _as_cell(question.key[part])
    own = question.scoring
    words = own.title, own.text, own.wording, own.prompts.get(part)
    return "\n".join(filter(None, words)), question.instance.get("answer")


def review_sheet(report: Report) -> str:
    """A row for each part that could not be read, with its key and room for its points."""
    rows: list[Sequence[object]] = []
    for student in report.students:
        for question, name, part in student.unread():
            key = student.paper.question(question).key[name]
            head = student.student, f"{question}.{name}", "", "", rounded(part.max_score)
            shown = _as_cell(part.given), _as_cell(key), " ".join(part.unread)
            rows.append([*head, *shown, rounded(part.score), student.name])
    return _by_question([*SHEET_HEADINGS, "key", "problem", "points_so_far", "name"], rows)


def shows(cell: str, answer: Json) -> bool:
    """Whether a sheet's cell is this answer, allowing for what saving a spreadsheet does to text.

    That changes spaces and line ends, and may put "?" for a letter that its encoding lacks.
    """
    seen, given = (
        "".join(text[:_LONGEST_CELL].split()).lstrip("'")
        for text in (cell.replace("\r\n", "\n"), as_read_back(_as_cell(answer) or ""))
    )
    if len(seen) != len(given):
        return False
    pairs = zip(seen, given, strict=True)
    return all(a.lower() == b.lower() or (a == "?" and not b.isascii()) for a, b in pairs)


def _as_cell(answer: Json) -> str | None:
    return answer if isinstance(answer, str | None) else inline(answer)


def _by_question(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A sheet in the order in which a marker works: one question after another."""
    return as_csv([header, *sorted(rows, key=lambda row: str(row[1]))], keep="\n")
