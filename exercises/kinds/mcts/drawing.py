"""Random wins and visits for Monte Carlo tree search, with no near ties."""

from collections.abc import Sequence
from functools import partial

from ....generator.seeded_random import Dice
from ....solutions.errors import InputError
from ....solutions.mcts import CountedTree, Playouts, counted_tree, selection, ucb
from ....solutions.shapes import Shape

_VISITS = range(1, 13)
_MARGIN = 0.03
"""The least lead of a selected child. Rounding to two decimals cannot then change the choice."""
_TRIES = 100


def draw_counts(
    shape: Shape, given: Sequence[Playouts | None], exploration: float, dice: Dice
) -> CountedTree:
    """Fill the leaves that are not given. The counts above them add up."""
    for _ in range(_TRIES):
        leaves = (count or _count(dice) for count in given)
        tree = counted_tree(shape, dict(zip(shape.leaves, leaves, strict=True)))
        if _is_clear(tree, exploration):
            return tree
    raise InputError("found no tree without a near tie in UCB. Use a smaller tree.")


def _count(dice: Dice) -> Playouts:
    visits = dice.choice(_VISITS)
    return Playouts(dice.choice(range(visits + 1)), visits)


def _is_clear(tree: CountedTree, exploration: float) -> bool:
    shape, score = tree.shape, partial(ucb, tree, exploration)
    return not any(
        score(chosen) - score(rival) < _MARGIN
        for chosen in selection(shape, score)[1:]
        for rival in shape.children[shape.parents[chosen]]
        if rival != chosen
    )
