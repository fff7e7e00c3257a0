"""Finding more practice on the mistakes that a student makes."""

from dataclasses import replace
from itertools import islice
from typing import Any

from ...course.papers import Paper, Question
from ...course.practice.problems import PracticeOptions, drawn_papers
from ...exercises.kind import Part
from ...solutions.errors import InputError
from ..marks import StudentMark

_MAX_DRAWS = 40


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
    is_enough = any(p.answer.shows_method and any(_forms(mistake, p).values()) for p in usual)
    parts = "usual" if is_enough else "all"
    return replace(PracticeOptions.like(question), parts=parts, mistake=mistake)


def problem_about(chosen: PracticeOptions) -> Paper:
    """A problem on which the chosen mistake gives a wrong answer, in whatever form it is made.

    If the chosen options hide the mistake, it asks every part, and then under the usual rules.
    """
    usual = PracticeOptions(chosen.kind, parts="all", mistake=chosen.mistake, seed=chosen.seed)
    for options in dict.fromkeys([chosen, replace(chosen, parts="all"), usual]):
        for paper in islice(drawn_papers(options.assignment(), chosen.seed), _MAX_DRAWS):
            if _shows(chosen.mistake, paper.asked[0]):
                return paper
    raise InputError("no problem turned up on which this mistake matters. Press New problem.")


def _shows(mistake: str, question: Question) -> bool:
    spoils: dict[str, bool] = {}
    for part in question.parts.values():
        for form, is_wrong in _forms(mistake, part).items():
            spoils[form] = is_wrong or spoils.get(form, False)
    return bool(spoils) and all(spoils.values())


def _forms(mistake: str, part: Part[Any]) -> dict[str, bool]:
    """Each form of a mistake, and whether it gives this part a wrong answer."""
    forms = (each for each in part.mistakes() if each.mistake.name == mistake)
    return {each.variant: not part.answer.accepts(each.answer.key) for each in forms}
