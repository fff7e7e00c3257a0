"""About how many answers to a question somebody might try, without doing its work."""

from math import prod

from ...course.papers import Question
from ...exercises.figures import TreeFigure

_PLAUSIBLE_NUMBERS = 10


def plausible_answers(question: Question) -> int:
    """Parts about values nearly settle each other, and so do parts about the work of a search.

    So only the part with the most answers counts in each of those two groups.
    """
    numbers, most = _plausible_numbers(question), {True: 1, False: 1}
    for part in question.parts.values():
        group = part.answer.is_about_work
        most[group] = max(most[group], part.answer.plausible_answers(numbers))
    return prod(most.values())


def _plausible_numbers(question: Question) -> int:
    """A number is likely to be one of the leaves, if the figure shows some."""
    figure = question.problem.figure
    shown = len({*figure.labels.values()}) if isinstance(figure, TreeFigure) else 0
    return min(shown or _PLAUSIBLE_NUMBERS, _PLAUSIBLE_NUMBERS)
