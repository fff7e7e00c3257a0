"""Fixing a few leaves of a shape, so that no plain pattern of values is an optimal filling.

Leaves that are fixed at random seldom do that. So a walk keeps fixing one that spoils a pattern
which is still optimal, and frees another.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from ....generator.seeded_random import Dice
from ....generator.tree_plans import grouped
from ....solutions.numbers import Number
from ....solutions.puzzles.optimal_leaves import Fillings
from ....solutions.rules import Rules
from ....solutions.search import Search, search
from ....solutions.shapes import Shape
from ....solutions.trees import Tree

_FEWEST_FIXED, _MOST_FIXED = 3, 12
_STEPS, _RESTARTS = 150, 4
_LEAVES_TO_SAMPLE, _FEWEST_SAMPLES, _MOST_SAMPLES = 600, 4, 24


class Flaws(NamedTuple):
    """What makes a puzzle too easy, the worst first."""

    constants: int
    """How many fillings with one value all over are optimal."""
    skips_none: bool
    patterns: int
    """How many other plain fillings are optimal."""


_FLAWLESS = Flaws(0, False, 0)


class FixedLeaves(NamedTuple):
    shape: Shape
    fixed: Mapping[int, Number]
    skipped: int
    """The optimum."""
    flaws: Flaws
    easiest: Search
    """The search of the first plain filling that is optimal, or else of any."""

    def distance(self, goal: "FixedLeaves | None") -> tuple[Flaws, int]:
        """How far it is from being as good as another, and from having the same optimum."""
        if goal and self.flaws <= goal.flaws:
            return _FLAWLESS, abs(self.skipped - goal.skipped)
        return self.flaws, 0


@dataclass(frozen=True)
class FillingSpec:
    values: Sequence[Number]
    rules: Rules
    goal: str

    def plan(
        self, shapes: Sequence[Shape], dice: Dice, *, varies_optimum: bool
    ) -> Callable[[Dice], FixedLeaves]:
        """Settle the optimum that the most shapes allow. A draw that fails takes a sample."""
        count = min(max(_LEAVES_TO_SAMPLE // len(shapes[0].leaves), _FEWEST_SAMPLES), _MOST_SAMPLES)
        samples = [self._walk(dice.choice(shapes), dice) for _ in range(count)]
        # The very best may be so rare that the whole class would share a few puzzles.
        flaws = sorted(sample.flaws for sample in samples)
        tolerated = [x for x in flaws[: count // 4] if x.constants == flaws[0].constants][-1]
        best = (sample for sample in samples if sample.flaws <= tolerated)
        groups = [*grouped(best, lambda sample: sample.skipped).values()]
        if not varies_optimum:
            groups = [max(groups, key=lambda some: (len({x.shape for x in some}), len(some)))]

        def draw(student_dice: Dice) -> FixedLeaves:
            sample = student_dice.choice(student_dice.choice(groups))
            for shape in student_dice.choice(shapes), *[sample.shape] * _RESTARTS:
                found = self._walk(shape, student_dice, like=sample)
                if found.distance(sample) == (_FLAWLESS, 0):
                    return found
            return sample

        return draw

    def unplanned(self, shapes: Sequence[Shape], dice: Dice) -> FixedLeaves:
        """The best of a few walks, whatever its optimum is."""
        best = self._walk(dice.choice(shapes), dice)
        for _ in range(2 * _RESTARTS):
            if best.flaws != _FLAWLESS:
                best = min(best, self._walk(dice.choice(shapes), dice), key=lambda x: x.flaws)
        return best

    def _walk(self, shape: Shape, dice: Dice, like: FixedLeaves | None = None) -> FixedLeaves:
        """Fix about a quarter of the leaves. A tiny shape has flaws whichever they are."""
        size = len(shape.leaves)
        count = min(max(size // 4, _FEWEST_FIXED), _MOST_FIXED, size // 2)
        ends = dice.choices((self.values[0], self.values[-1]), count)
        now = best = self._tried(shape, dict(zip(dice.shuffled(shape.leaves), ends, strict=False)))
        for _ in range(_STEPS if count else 0):
            if best.distance(like) == (_FLAWLESS, 0):
                break
            now = self._tried(shape, self._changed(now, dice))
            best = min(now, best, key=lambda each: each.distance(like))
        return best

    def _changed(self, now: FixedLeaves, dice: Dice) -> Mapping[int, Number]:
        fixed = dict(now.fixed)
        del fixed[dice.choice([*fixed])]
        visited = [leaf for leaf in now.easiest.visited if leaf not in fixed]
        leaf = dice.choice(visited or [leaf for leaf in now.shape.leaves if leaf not in fixed])
        low, high = self.values[0], self.values[-1]
        return {**fixed, leaf: high if now.easiest.tree.leaf(leaf) == low else low}

    def _tried(self, shape: Shape, fixed: Mapping[int, Number]) -> FixedLeaves:
        optimum = Fillings(shape, self.values, self.rules, self.goal, fixed).skipped

        def optimal(patterns: Sequence[Sequence[Number]]) -> list[Search]:
            return [run for run in map(searched, patterns) if run.skipped == optimum]

        def searched(pattern: Sequence[Number]) -> Search:
            leaves = tuple(map(fixed.get, shape.leaves, cycle(pattern)))
            return search(Tree(shape, leaves), self.rules)

        constants, others = map(optimal, _patterns(self.values, len(shape.leaves)))
        easiest = [*constants, *others] or [searched(self.values[:1])]
        flaws = Flaws(len(constants), not optimum, len(others))
        return FixedLeaves(shape, fixed, optimum, flaws, easiest[0])


def _patterns(values: Sequence[Number], size: int) -> tuple[list[list[Number]], ...]:
    """What a student might try first: one value all over, or two in turn, or a sorted row.

    Only the order of values matters, so one in the middle stands for all of those.
    """
    low, middle, high = values[0], values[len(values) // 2], values[-1]
    rising = [values[len(values) * place // size] for place in range(size)]
    constants = [[value] for value in dict.fromkeys([low, middle, high])]
    return constants, [[low, high], [high, low], rising, rising[::-1]]
