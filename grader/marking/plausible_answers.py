"""About how many answers to a question somebody might try, without doing its work.

A verdict is safe only where they are too many to try. So the count errs on the low side. It goes
by what the paper shows, because having a verdict or none must not hint at the key.
"""

from math import factorial, prod
from typing import Any

from ...course.papers import Question
from ...exercises.answers import blanks
from ...exercises.answers.base import Answer
from ...exercises.answers.constructed_trees import Filling, Rearrangement
from ...exercises.answers.integer_tuples import AnyTuple
from ...exercises.answers.numbers import Count
from ...exercises.figures import TreeFigure
from ...exercises.kinds.multiplayer.answers import UtilityTuple
from ...exercises.kinds.unknown.examples import Example
from ...generator.seeded_random import Dice
from ...solutions.puzzles.reordered_trees import reordered
from ...solutions.shapes import ROOT, Shape
from ...solutions.trees import Tree

_PLAUSIBLE_NUMBERS = 10
_A_FEW = 4
_SAMPLE = 120


def plausible_answers(question: Question) -> int:
    """Parts about values nearly settle each other, and so do parts about the work of a search.

    So only the part with the most answers counts in each of those two groups.
    """
    numbers, most = _plausible_numbers(question), {True: 1, False: 1}
    for part in question.parts.values():
        group = _is_about_work(part.answer)
        most[group] = max(most[group], _of_answer(part.answer, numbers))
    return prod(most.values())


def _is_about_work(answer: Answer[Any]) -> bool:
    return isinstance(answer, Count) or type(answer.blank) in {blanks.Crosses, blanks.LeafOrder}


def _plausible_numbers(question: Question) -> int:
    """A number is likely to be one of the leaves, if the figure shows some."""
    figure = question.problem.figure
    shown = len({*figure.labels.values()}) if isinstance(figure, TreeFigure) else 0
    return min(shown or _PLAUSIBLE_NUMBERS, _PLAUSIBLE_NUMBERS)


def _of_answer(answer: Answer[Any], numbers: int) -> int:
    if isinstance(answer, Filling | Rearrangement):
        return _per_right_answer(answer)
    # Many answers to the first two may be right, and a count is easy to estimate.
    if isinstance(answer, AnyTuple | Example | Count):
        return _A_FEW
    return numbers if isinstance(answer, UtilityTuple) else _of_blank(answer.blank, numbers)


def _per_right_answer(answer: Filling | Rearrangement) -> int:
    """Many trees may be as good as the key, so this tries some at random."""
    dice = Dice("guesses")
    tried = (_guessed_tree(answer, dice) for _ in range(_SAMPLE))
    return min(_SAMPLE // (1 + 2 * sum(map(answer.is_right, tried))), _of_blank(answer.blank, 2))


def _guessed_tree(answer: Filling | Rearrangement, dice: Dice) -> Tree:
    if isinstance(answer, Rearrangement):
        children = answer.original.shape.children
        return reordered(answer.original, lambda node: dice.shuffled(children[node]))
    return Tree(answer.best.shape, tuple(dice.choice(answer.values) for _ in answer.best.leaves))


def _of_blank(blank: blanks.Blank, numbers: int) -> int:
    """A state of a local search is taken to be two changes away from one that is shown."""
    match blank:
        case blanks.OnTree():
            return _on_tree(blank, numbers)
        case blanks.BoxRow():
            return numbers ** len(blank.labels)
        case blanks.OpenRow():
            return numbers**2
        case blanks.TickRows():
            return len(blank.options) ** len(blank.rows)
        case blanks.Selection() | blanks.Tour():
            return blank.count**2
        case blanks.QueenBoards():
            return blank.size ** (2 * (len(blank.captions) or 1))
        case blanks.DigitGrid():
            return sum(square.shade != "dark" for row in blank.grid.rows for square in row) ** 2
        case _:
            return numbers


def _on_tree(blank: blanks.OnTree, numbers: int) -> int:
    shape = blank.shape
    match blank:
        case blanks.Moves():
            return min(len(shape.children[ROOT]), _A_FEW)
        case blanks.ChildOrder():
            return prod(factorial(len(children)) for children in shape.children)
        case blanks.Crosses() | blanks.LeafOrder():
            return _ways_to_prune(shape, ROOT, has_bound=False)
        case blanks.Windows():
            return 2 ** len(shape.inner)
        case blanks.PathEnd() | blanks.NewCounts():
            return len(shape.leaves)
        case blanks.Boxes():
            return numbers ** len(blank.nodes)
        case blanks.Values():
            return prod(min(len(shape.children[node]) or 2, numbers) for node in blank.nodes)
        case _:
            return 1


def _ways_to_prune(shape: Shape, node: int, *, has_bound: bool) -> int:
    """A node may stop after any of its children, but only once the search has a bound."""
    stopping_early, so_far = 0, 1
    for place, child in enumerate(shape.children[node]):
        stopping_early += so_far if place and has_bound else 0
        so_far *= _ways_to_prune(shape, child, has_bound=has_bound or place > 0)
    return stopping_early + so_far
