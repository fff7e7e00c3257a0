"""What an instructor is told about a bank: how each part is asked, and how its marks differ."""

import re
from collections.abc import Iterator, Sequence

from ...solutions.phrases import counted
from ..wording import worth
from .bank import Group
from .controls import Controls, DropDown, NumberBox, TextBox, TickBoxes
from .variants import AsEssay

_ONE_AND_SEVERAL = {
    NumberBox: ("a number", "numbers"),
    TextBox: ("a text box", "text boxes"),
    DropDown: ("a drop-down", "drop-downs"),
    TickBoxes: ("tick boxes", "tick boxes"),
}
_QUESTION_NUMBER = re.compile(r"\b(?:question |q)\d+\b", re.IGNORECASE)


def summary(groups: Sequence[Group]) -> Iterator[str]:
    for group in groups:
        yield f"{group.name}: {counted(len(group.items), 'variant')}, {worth(group.points)}"
        for question, part, controls in group.items[0].parts:
            yield f"  {question.id}.{part}: {_asked_as(controls)}".rstrip()
    yield from dict.fromkeys(_about_texts(groups))
    yield from _about_marking([group for group in groups if not group.is_essay])


def _asked_as(controls: Controls | AsEssay) -> str:
    if isinstance(controls, AsEssay):
        return f"an essay with a model answer, for you to mark. {controls.reason}"
    first, *rest = controls.at.values()
    one, several = _ONE_AND_SEVERAL[type(first)]
    return f"{several if rest else one}. {controls.difference}"


def _about_texts(groups: Sequence[Group]) -> Iterator[str]:
    """The instructor's own words may point to a question that a student no longer has beside it."""
    for group in groups:
        asked = {question.id: question for question, _, _ in group.items[0].parts}
        for question in asked.values():
            words = question.words
            own = words.text, words.wording, *words.prompts.values()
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
