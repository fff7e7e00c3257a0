"""Best and worst cases on varied shapes, all of which skip the same number of leaves."""

from collections import defaultdict
from collections.abc import Sequence

from ..solutions.numbers import Number
from ..solutions.puzzles.optimal_leaves import Fillings
from ..solutions.rules import Rules
from .seeded_random import Dice
from .shapes import Outline

GOALS = {"best": "most", "worst": "fewest"}


def optimal_pools(
    outline: Outline, values: Sequence[Number], rules: Rules, goal: str, dice: Dice
) -> dict[int, list[Fillings]]:
    """Shapes of an outline with their optimal fillings, by the number of leaves skipped.

    The largest pool comes first.
    """
    tries = min(max(4000 // outline.leaves, 3), 120)
    pools: defaultdict[int, list[Fillings]] = defaultdict(list)
    for shape in dict.fromkeys(outline.draw(dice) for _ in range(tries)):
        fillings = Fillings(shape, values, rules, goal)
        pools[fillings.skipped].append(fillings)
    return dict(sorted(pools.items(), key=lambda pool: (-len(pool[1]), -pool[0])))
