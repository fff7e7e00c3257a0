"""A known mistake, worked out on one of a class's own questions, beside the right answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from ....course.papers import Question
from ....exercises.figures import Figure, TreeFigure, is_pictured
from ....formats.json_values import Json
from ....grader.class_report import Report
from ....grader.marks import StudentMark
from ...answer_overlay import answered_figure

_PAPERS_TRIED = 20


class Case(NamedTuple):
    """A student, and a question in which their answers fit a mistake."""

    student: StudentMark
    question: str


class MistakeExample(NamedTuple):
    question: Question
    answers: Mapping[str, Json]
    """What the mistake gives, for each part that it makes wrong."""
    first_error: str
    right: Figure | None
    mistaken: TreeFigure | None
    """None if the mistake cannot be seen on the figure."""


def cases_by_mistake(report: Report) -> dict[str, list[Case]]:
    cases: dict[str, list[Case]] = {name: [] for name, _ in report.mistakes}
    for student in report.students:
        copied = report.may_be_copied(student)
        made = (
            (mark.mistake, part.question)
            for part, mark in student.parts_by_id().items()
            if mark.mistake in cases and part not in copied
        )
        for mistake, question in dict.fromkeys(made):
            cases[mistake or ""].append(Case(student, question))
    return cases


def example(
    mistake: str, cases: Sequence[Case], students: Sequence[StudentMark]
) -> MistakeExample | None:
    """The mistake in whichever question shows it best, of those in which it was made.

    Only the papers of `students` are used.
    """
    names = dict.fromkeys(case.question for case in cases)
    found = (_first_example(mistake, name, cases, students) for name in names)
    return min(filter(None, found), key=_rank, default=None)


def _rank(example: MistakeExample) -> tuple[bool, float]:
    """The best example shows α and β, and has the fewest nodes."""
    figure = example.mistaken
    return (not figure.windows, figure.shape.node_count) if figure else (True, inf)


def _first_example(
    mistake: str, name: str, cases: Sequence[Case], students: Sequence[StudentMark]
) -> MistakeExample | None:
    """An example in one question, on the first paper that can show the mistake, whoever had it.

    A student's friends may know their tree, so a paper is picked for its owner's mistake only if
    no other will do.
    """
    anybody = (student for student in students if student.mark_on(name))
    made_it = {case.student.student for case in cases if case.question == name}
    makers = (student for student in students if student.student in made_it)
    for student in chain(islice(anybody, _PAPERS_TRIED), islice(makers, _PAPERS_TRIED)):
        if found := next(_examples(replace(student.paper.question(name)), mistake), None):
            return found
    return None


def _examples(question: Question, mistake: str) -> Iterator[MistakeExample]:
    """An example for each variant of the mistake that makes some part wrong."""
    shown = _with_working(question)
    for given in _methods(shown, mistake):
        parts = question.parts.items()
        if wrong := {n: given[n] for n, part in parts if not part.answer.accepts(given[n])}:
            telling = max(wrong, key=lambda name: question.parts[name].answer.shows_method)
            hint = question.parts[telling].hint(question.read(telling, wrong[telling]))
            yield MistakeExample(question, wrong, hint.first_error, *_figures(shown, given, wrong))


def _with_working(question: Question) -> Question:
    """The question, also asking for the working that its parts build on, such as α and β."""
    builds = (part.follow_through for part in question.parts.values())
    working = [n for each in builds if each for n in each.working if n in question.kind.parts]
    if "windows" in working:
        working.append("pruned")  # a table of windows has no crosses to show where the search stops
    ask = dict.fromkeys([*question.parts, *working], 1)
    return replace(question, scoring=replace(question.scoring, ask=ask))


def _methods(question: Question, mistake: str) -> Iterable[dict[str, Json]]:
    """For each variant of a mistake, the answer that it gives to every part."""
    variants: dict[str, dict[str, Json]] = {}
    for name, part in question.parts.items():
        for each in part.mistakes():
            if each.mistake.name == mistake:
                variants.setdefault(each.variant, question.key)[name] = each.answer.key
    return variants.values()


def _figures(
    question: Question, given: Mapping[str, Json], wrong: Mapping[str, Json]
) -> tuple[Figure | None, TreeFigure | None]:
    """The right figure and the mistaken one. Only the parts that were asked get rings."""
    right, mistaken = answered_figure(question, question.key), answered_figure(question, given)
    if right is None or not is_pictured(right):
        return None, None
    ringed = answered_figure(question, wrong)
    if right == mistaken or not isinstance(mistaken, TreeFigure):
        return question.problem.solved_figure, None
    assert isinstance(ringed, TreeFigure)
    return right, replace(mistaken, ringed=ringed.ringed, ringed_arcs=ringed.ringed_arcs)
