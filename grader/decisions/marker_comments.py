"""Putting markers' comments with a student's marks. Each reaches the student, or else the notes."""

from collections.abc import Iterable
from dataclasses import replace

from ..marks import QuestionMark, StudentMark
from ..sheets.manual_scores import Comment
from ..sheets.row_owners import EVERYONE
from .question_scores import why_it_does_not_fit


def with_comments(student: StudentMark, comments: Iterable[Comment]) -> StudentMark:
    """A comment on no question in particular goes with the first."""
    questions, notes = dict(student.questions), list(student.remarks)
    once = {(each.target, each.answer, each.text): each for each in comments}
    for comment in once.values():
        placed = replace(comment, question=comment.question or next(iter(questions), ""))
        why = why_it_does_not_fit(placed, student, questions) if questions else "nothing is marked"
        if not why:
            questions[placed.question] = _commented(questions[placed.question], placed)
        elif comment.student != EVERYONE:
            notes.append(f"The comment in {comment.place} is not shown, as {why}: {comment.text}")
    return replace(student, questions=questions, remarks=notes)


def _commented(question: QuestionMark, comment: Comment) -> QuestionMark:
    """A question's own comment explains its score by hand. Any other follows its last part."""
    if not comment.part and question.adjusted is not None:
        return replace(question, comment=f"{question.comment}\n{comment.text}".strip())
    name = comment.part or [*question.parts][-1]
    old = question.parts[name]
    part = old._replace(comment=f"{old.comment}\n{comment.text}".strip())
    return replace(question, parts={**question.parts, name: part})
