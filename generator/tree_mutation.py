"""Changing a tree in small random steps, until it meets a plan's target."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from ..solutions.numbers import INFINITY, Number
from ..solutions.trees import Tree
from .seeded_random import Dice

Measure: TypeAlias = Callable[[Tree], int]
Condition: TypeAlias = Callable[[Tree], bool]

MOST_STEPS = 1000


@dataclass(frozen=True)
class LeafValues:
    """The values that the leaves may have."""

    allowed: Sequence[Number]
    fixed: Mapping[int, Number] = field(default_factory=dict[int, Number])
    """The leaves that the instructor gave, by their places from the left."""

    def draw(self, places: range, dice: Dice) -> tuple[Number, ...]:
        drawn = dice.choices(self.allowed, len(places))
        return tuple(map(self.fixed.get, places, drawn)) if self.fixed else drawn


@dataclass(frozen=True)
class Target:
    """The range that each measure of a tree must be in, and other requirements on the tree."""

    counts: Mapping[Measure, range]
    requirements: Sequence[Condition] = ()
    most_steps: int = MOST_STEPS
    """How long a walk may be, and how long a climb may get no nearer."""

    def distance(self, tree: Tree, most: float = INFINITY) -> int:
        """How far a tree is from the target. Measuring stops once the distance exceeds `most`."""
        missed = 0
        for measure, allowed in self.counts.items():
            count = measure(tree)
            missed += max(allowed[0] - count, count - allowed[-1], 0)
            if missed and missed + len(self.requirements) > most:
                break
        # Requirements are slower to test, so they are assumed to fail until the counts are met.
        if missed:
            return missed + len(self.requirements)
        for condition in self.requirements:
            if not condition(tree):
                missed += 1
            if missed > most:
                break
        return missed


def climb(tree: Tree, target: Target, values: LeafValues, dice: Dice) -> Tree | None:
    """Change a tree by hill climbing until it meets the target. Returns None if it gets stuck."""
    distance = target.distance(tree)
    max_stalled_steps = steps_left = min(60 + 2 * len(tree.leaves), 460, target.most_steps)
    while distance and steps_left:
        steps_left -= 1
        changed = _changed(tree, values, dice)
        if (new_distance := target.distance(changed, distance)) <= distance:
            steps_left = max_stalled_steps if new_distance < distance else steps_left
            tree, distance = changed, new_distance
    return None if distance else tree


def random_walk(tree: Tree, target: Target, values: LeafValues, dice: Dice, steps: int) -> Tree:
    """Change a tree that meets the target at random, keeping only changes that still meet it."""
    for _ in range(min(steps, target.most_steps)):
        if not target.distance(changed := _changed(tree, values, dice), 0):
            tree = changed
    return tree


def revalued(tree: Tree, values: LeafValues, dice: Dice) -> Tree:
    """Draw new values that keep the leaves' order, and so keep every cutoff and best move."""
    if values.fixed:
        return tree
    allowed, old, places = values.allowed, sorted(set(tree.leaves)), set[int]()
    while len(places) < len(old):
        places.add(dice.choice(range(len(allowed))))
    new = dict(zip(old, (allowed[place] for place in sorted(places)), strict=True))
    return Tree(tree.shape, tuple(new[leaf] for leaf in tree.leaves))


def _changed(tree: Tree, values: LeafValues, dice: Dice) -> Tree:
    """Draw new values for the leaves under one random node.

    Every row is equally likely, so there are both small and large changes.
    """
    shape, leaves = tree.shape, tree.leaves
    span = shape.span(dice.choice(shape.row(dice.choice(range(1, len(shape.rows))))))
    redrawn = values.draw(span, dice)
    return Tree(shape, leaves[: span.start] + redrawn + leaves[span.stop :])
