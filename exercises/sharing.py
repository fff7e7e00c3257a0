"""Finding the questions on which one answer, passed around, would serve much of a class."""

from collections import Counter
from collections.abc import Iterator, Sequence

from .assignments import Assignment
from .jsontext import Json, inline
from .papers import Paper, Question

SMALLEST_CLASS = 12

_CANDIDATES = 6


def shared_answer_warnings(assignment: Assignment, papers: Sequence[Paper]) -> Iterator[str]:
    """A question that the instructor wrote out in full is the same for all on purpose."""
    if len(papers) < SMALLEST_CLASS:
        return
    for recipe in assignment.recipes:
        questions = [q for paper in papers for q in paper.asked if q.id == recipe.id]
        origin = recipe.origin
        # A game has its own settings, so a tree kind's cure would name the wrong ones.
        curer = recipe.kind.cure if origin.kind.needs_tree else origin.kind.cure
        if not (questions and curer) or origin.kind.is_fixed(origin.settings):
            continue
        served = max(_served(answer, questions) for answer in _likeliest(questions))
        if served > len(papers) / 4:
            cure = curer({**origin.settings, **recipe.settings})
            where = "" if origin is recipe else f" Its tree comes from {origin.id}."
            yield (
                f"{recipe.id}: one answer would give full marks to {served} of {len(papers)} "
                f"students.{where} {cure}"
            )


def _likeliest(questions: Sequence[Question]) -> list[dict[str, Json]]:
    """The commonest keys. Each may be right for others too, where a part has several answers."""
    keys = [question.key for question in questions]
    texts = [inline(key) for key in keys]
    return [keys[texts.index(text)] for text, _ in Counter(texts).most_common(_CANDIDATES)]


def _served(answer: dict[str, Json], questions: Sequence[Question]) -> int:
    return sum(
        all(part.answer.accepts(answer.get(name)) for name, part in question.parts.items())
        for question in questions
    )
