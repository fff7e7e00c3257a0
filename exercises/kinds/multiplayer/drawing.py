"""Random utilities for several players, with no ties."""

from collections.abc import Iterator, Sequence

from ....generator.seeded_random import Dice
from ....solutions.errors import InputError
from ....solutions.multiplayer import MultiplayerTree, Utilities, max_n
from ....solutions.numbers import Number
from ....solutions.shapes import Shape

_ROUNDS = 200


def draw_utilities(
    shape: Shape,
    given: Sequence[Utilities | None],
    players: int,
    values: Sequence[Number],
    dice: Dice,
) -> MultiplayerTree:
    """Fill the leaves that are not given. Those that cause a tie are drawn again."""
    leaves = list(given)
    for _ in range(_ROUNDS):
        tree = MultiplayerTree(shape, tuple(x or dice.choices(values, players) for x in leaves))
        ties = [drawn for tie in _ties(tree) if (drawn := [n for n in tie if not given[n]])]
        if not ties:
            return tree
        again = {dice.choice(tie) for tie in ties}
        leaves = [None if place in again else leaf for place, leaf in enumerate(tree.leaves)]
    raise InputError("found no tree in which every player has one best move. Allow more values.")


def _ties(tree: MultiplayerTree) -> Iterator[list[int]]:
    """For each node with several best children, the places of the leaves that those lead to."""
    shape = tree.shape
    values, sources = max_n(tree, shape.forwards), list(shape.places)
    for node in reversed(shape.inner):
        mover = tree.mover(node)
        best = [sources[n] for n in shape.children[node] if values[n][mover] == values[node][mover]]
        sources[node] = best[0]
        if len(best) > 1:
            yield best
