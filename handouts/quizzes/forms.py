"""The form in which a platform is asked each part, or the reason why a person must mark it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias

from ...course.papers import Question
from ...exercises.answers.base import Answer
from ...exercises.answers.quiz_forms import ChoiceGap, QuizForm, TickGap
from ...exercises.mistakes import KnownMistake

Platform: TypeAlias = Literal["Moodle", "Canvas"]
"""Canvas has one sort of control in an item, and cannot weigh its controls or its ticks."""

_MOST_GAPS, _MOST_OPTIONS = 200, 300


class MistakenForm(NamedTuple):
    """A known mistake, with the form that it would make right."""

    mistake: KnownMistake
    is_accepted: bool
    form: QuizForm


class Variant(NamedTuple):
    """One part of one variant of a question."""

    question: Question
    part: str
    key: QuizForm
    mistaken: Sequence[MistakenForm]

    @property
    def ticks(self) -> TickGap | None:
        return next((gap for gap in self.key.gaps.values() if isinstance(gap, TickGap)), None)


class AsEssay(NamedTuple):
    reason: str = ""
    """Why a quiz does not mark this part, if it can mark others of its sort."""


def forms(
    questions: Sequence[Question], part: str, platform: Platform, *, follow_through: bool
) -> list[Variant] | AsEssay:
    """A part's form in each variant of its question, if the platform can mark them all rightly."""
    variants = list[Variant]()
    for question in questions:
        if not (variant := _variant(question, part, follow_through)):
            return AsEssay()
        if platform == "Canvas" and _pays_lazy_ticks(variant) and variant.key.opposite:
            variant = _opposite(variant)
        if reason := next(_obstacles(variant, platform), ""):
            return AsEssay(reason)
        variants.append(variant)
    return variants


def _variant(question: Question, part: str, follow_through: bool) -> Variant | None:
    def form_of(answer: Answer[Any]) -> QuizForm | None:
        return (answer if follow_through else answer.without_follow_through()).quiz_form

    if not (key := form_of(question.parts[part].answer)):
        return None
    mistaken = [
        MistakenForm(each.mistake, each.mistake.name in question.scoring.accept, form)
        for each in question.parts[part].mistakes()
        if (form := form_of(each.answer))
    ]
    return Variant(question, part, key, mistaken)


def _pays_lazy_ticks(variant: Variant) -> bool:
    """Whether it would in Canvas, where each tick that is not right cancels just one that is."""
    return bool(variant.ticks and replace(variant.ticks, harmless=frozenset[str]()).penalty > 1)


def _opposite(variant: Variant) -> Variant:
    mistaken = [each._replace(form=each.form.opposite or each.form) for each in variant.mistaken]
    return variant._replace(key=variant.key.opposite or variant.key, mistaken=mistaken)


def _obstacles(variant: Variant, platform: Platform) -> Iterator[str]:
    gaps = variant.key.gaps
    lists = (gap.options for gap in gaps.values() if isinstance(gap, ChoiceGap | TickGap))
    if len(gaps) > _MOST_GAPS or any(len(options) > _MOST_OPTIONS for options in lists):
        yield "It would need too many boxes or options. A smaller problem would not."
    if variant.ticks and any(x.is_accepted and x.form.gaps != gaps for x in variant.mistaken):
        yield "Tick boxes cannot have a second right answer. Without `accept`, the quiz marks it."
    if platform == "Canvas" and _pays_lazy_ticks(variant):
        yield "Canvas would pay for ticking a whole row. With fewer arcs pruned, it would not."
    if platform == "Canvas" and variant.question.scoring.bonus:
        yield "Canvas cannot award a bonus by itself."
