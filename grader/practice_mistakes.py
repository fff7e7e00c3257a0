"""Finding more practice on the mistakes that a student makes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from ..course.papers import Paper, Question
from ..course.practice_problems import PracticeOptions
from ..exercises.kind import Part
from .marks import StudentMark

_MAX_DRAWS = 20


def more_practice(marked: StudentMark) -> dict[str, PracticeOptions]:
    """Each mistake that was named, with the options for another problem about it."""
    return {
        part.mistake: _about(part.mistake, question)
        for question in marked.paper.asked
        for part in marked.questions[question.id].parts.values()
        if part.mistake
    }


def _about(mistake: str, question: Question) -> PracticeOptions:
    """One number or move seldom shows a mistake, so the usual parts may not be enough."""
    usual = (part for name, part in question.parts.items() if name in question.kind.default_parts)
    is_enough = any(part.answer.shows_method and _spoils(mistake, part) for part in usual)
    parts = "usual" if is_enough else "all"
    return replace(PracticeOptions.like(question), parts=parts, mistake=mistake)


def first_showing(mistake: str, papers: Iterator[Paper]) -> Paper:
    """The first paper on which a mistake gives a wrong answer, or any if none turns up soon."""
    first = next(papers)
    for paper in chain([first], islice(papers, _MAX_DRAWS)):
        if any(_spoils(mistake, part) for q in paper.asked for part in q.parts.values()):
            return paper
    return first


def _spoils(mistake: str, part: Part[Any]) -> bool:
    answers = (each.answer for each in part.mistakes() if each.name == mistake)
    return any(not part.answer.accepts(answer.key) for answer in answers)
