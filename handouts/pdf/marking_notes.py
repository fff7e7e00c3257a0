"""What a key tells a marker about each part: what else is right, and how part marks go."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...course.papers import Question
from ...exercises.kind import Part
from ...solutions.phrases import listed
from ..outline import PartOutline
from .blanks import in_print

FOLLOW_THROUGH = (
    "Follow-through: a slip loses its own marks, but work that follows rightly from it earns its "
    "marks. This holds if the working has one slip, or slips in at most a fifth of its entries. "
    "With more slips, or with no working, only the answers in this key earn marks."
)


def marking_note(
    question: Question, name: str, parts: Mapping[str, PartOutline], *, follow_through: bool
) -> str:
    part = question.parts[name]
    answer = part.answer if follow_through else part.answer.without_follow_through()
    sentences = [
        part.other_answers() or answer.other_answers_note,
        answer.part_marks_note,
        _carried(part, name, parts) if follow_through else "",
        *_accepted(question, part),
    ]
    return " ".join(filter(None, sentences))


def _carried(part: Part[Any], name: str, parts: Mapping[str, PartOutline]) -> str:
    working = [
        x for x in (part.follow_through.working if part.follow_through else ()) if x in parts
    ]
    places = sorted("another entry" if each == name else parts[each].label for each in working)
    return f"After a slip in {listed(places, 'or')}, accept what follows from it." if places else ""


def _accepted(question: Question, part: Part[Any]) -> Iterator[str]:
    """The answers of the other conventions that the instructor accepts."""
    if not question.scoring.accept:
        return
    others = dict.fromkeys(
        (each.mistake.name, in_print(each.answer.key))
        for each in part.mistakes()
        if each.mistake.name in question.scoring.accept and each.answer.key != part.answer.key
    )
    for name, key in others:
        yield f"If “{name}” is used throughout the question, also accept: {key}."
