"""What an instructor is told about a bank: how each part is asked, and how its marks differ."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...course.papers import Question
from ...grader.reports.wording import points
from ...solutions.phrases import counted
from ..wording import worth
from .bank import Group, Item
from .controls import Controls, DropDown, NumberBox, TickBoxes
from .lazy_scores import lazy_score

_ONE = {NumberBox: "a number", DropDown: "a drop-down", TickBoxes: "tick boxes"}
_SEVERAL = {NumberBox: "numbers", DropDown: "drop-downs", TickBoxes: "tick boxes"}
_TOO_LAZY = 1 / 3
_LAZY_WARNING = (
    "Warning: some parts pay over a third for no work. Give those few points, or ask for something "
    "else. Pruned arcs are safe as the only part of a question, with no `reuse` and no `accept`."
)
_QUESTION_NUMBER = re.compile(r"\b(?:question |q)\d+\b", re.IGNORECASE)


def summary(groups: Sequence[Group], *, sets_shares: bool) -> Iterator[str]:
    """`sets_shares` says whether the file can set what each control and each tick is worth."""
    pays_laziness = False
    for group in groups:
        yield f"{group.name}: {counted(len(group.items), 'variant')}, {worth(group.points)}"
        for n, (question, part, controls) in enumerate(group.items[0].parts):
            if not controls:
                yield f"  {question.id}.{part}: {_as_an_essay(question, part)}"
                continue
            own = question.scoring.worth[part]
            shares = {own} if sets_shares else {_share(x, n) * group.points for x in group.items}
            variants = [each for item in group.items if (each := item.parts[n][2])]
            lazy = lazy_score(variants, sets_shares=sets_shares)
            pays_laziness |= lazy.share > _TOO_LAZY
            remarks = [
                _asked_as(controls),
                "" if shares == {own} else _reweighed(own, shares),
                controls.difference,
                f"{lazy.method} earns {lazy.share:.0%}." if lazy.share > _TOO_LAZY else "",
            ]
            yield f"  {question.id}.{part}: {' '.join(filter(None, remarks))}"
    if pays_laziness:
        yield _LAZY_WARNING
    yield from _about_texts(groups)
    yield from _about_marking([group for group in groups if not group.is_essay])


def _asked_as(controls: Controls) -> str:
    first, *rest = controls.at.values()
    return f"{(_SEVERAL if rest else _ONE)[type(first)]}."


def _as_an_essay(question: Question, part: str) -> str:
    essay = "an essay with a model answer, for you to mark."
    too_large = " It would need too many boxes or options. A smaller problem would not."
    return essay + too_large * bool(question.parts[part].answer.quiz_form)


def _share(item: Item, part: int) -> Fraction:
    counts = [len(controls.at) if controls else 1 for *_, controls in item.parts]
    return Fraction(counts[part], sum(counts))


def _reweighed(own: Fraction, shares: set[Fraction]) -> str:
    ends = dict.fromkeys(points(round(end, 1)) for end in (min(shares), max(shares)))
    return f"Its points are about {' to '.join(ends)}, and not {points(own)}."


def _about_texts(groups: Sequence[Group]) -> Iterator[str]:
    """The instructor's own words may point to a question that a student no longer has beside it."""
    for group in groups:
        asked = {question.id: question for question, _, _ in group.items[0].parts}
        for question in asked.values():
            own = (
                question.scoring.text,
                question.scoring.wording,
                *question.scoring.prompts.values(),
            )
            if named := _QUESTION_NUMBER.search(" ".join(own)):
                yield (
                    f"Warning: {question.id} speaks of “{named[0]}”, but a quiz gives its "
                    "questions other numbers. Reword it."
                )
            if question.reuse and question.reuse not in asked and not question.kind.takes_tree:
                yield (
                    f"{question.id} is dealt apart from {question.reuse}, perhaps with "
                    "another variant. It must not ask about the student's own answer."
                )


def _about_marking(groups: Sequence[Group]) -> Iterator[str]:
    items = [group.items[0] for group in groups]
    parts = [(item.paper, question, name) for item in items for question, name, _ in item.parts]
    if any(paper.follow_through and q.parts[name].follow_through for paper, q, name in parts):
        yield "A quiz has no follow-through, so one slip can cost marks several times."
    for name in dict.fromkeys(question.id for _, question, _ in parts if question.scoring.accept):
        yield f"In {name}, an accepted method earns marks even where it is not used throughout."
