"""Choosing, among plans of equal work, the one whose answers differ the most.

The counts that a class shares decide much of the answer. For example, there may be only one place
in a small tree where a cutoff can skip six leaves.
"""

from collections.abc import Callable, Hashable, Sequence, Set
from dataclasses import replace
from functools import cached_property
from itertools import combinations, product
from statistics import fmean
from typing import TypeAlias

from ..solutions.trees import Tree
from .seeded_random import Dice
from .tree_mutation import Target, climb, random_walk, revalued
from .tree_plans import MANY_LEAVES, Plan, TreeSpec, grouped, plans

Answers: TypeAlias = Callable[[Tree], Sequence[Set[Hashable]]]
"""A tree's answers that have several entries, such as its pruned arcs. It gives a set for each."""

FEW_VALUES = 3
_CANDIDATES, _TRIALS = 6, 12


class VariedPlan(Plan):
    """A plan that deals out every answer of its `spread` equally often, even a rare one."""

    @cached_property
    def examples_by_answer(self) -> list[list[Tree]]:
        return list(grouped(self.examples, self.spec.spread or (lambda _: None)).values())

    def draw(self, dice: Dice) -> Tree:
        """A climb that fails is slow, so after it the tree is made from an example."""
        values = self.spec.leaf_values
        target, examples = self._choose_target(dice)
        for _ in range(1 if self.spec.requirements else 2):
            if tree := climb(self._first_tree(examples[0], dice), target, values, dice):
                return tree
        example = dice.choice(examples)
        other = revalued(example, values, dice)
        tree = example if target.distance(other, 0) else other
        return random_walk(tree, target, values, dice, len(tree.leaves))

    def _first_tree(self, like: Tree, dice: Dice) -> Tree:
        """A climb seldom finds a rare answer once its counts are right, so begin with it."""
        tree, spread = self.start(dice), self.spec.spread
        if not spread:
            return tree
        wanted = spread(like)
        has_answer = Target({}, [lambda other: spread(other) == wanted])
        return climb(tree, has_answer, self.spec.leaf_values, dice) or tree


def varied_plan(spec: TreeSpec, answers: Answers, dice: Dice) -> Plan:
    found = plans(spec, dice)
    leaves = len(found[0].examples[0].leaves)
    if leaves > MANY_LEAVES:  # such trees are slow to try, and their answers differ anyway
        # A climb cannot change the answer of so large a best or worst case in any sensible time.
        spread = spec.spread if spec.ordering == "random" else None
        return replace(found[0], spec=replace(found[0].spec, spread=spread))
    a_sixth = (leaves + 3) // 6  # with fewer skipped leaves, there is little pruning to find
    found = [plan for plan in found if plan.skipped >= a_sixth * spec.needs_cutoffs] or found
    found[1:] = sorted(found[1:], key=lambda plan: -len(plan.examples))  # the quickest to draw
    is_slow = spec.requirements or len(found[0].target.counts) > 2
    candidates = found[: _CANDIDATES // 2 if is_slow else _CANDIDATES]
    tried = (_tried(plan, dice) for plan in candidates)
    return min(tried, key=lambda plan: _overlap(plan, answers))


def _tried(plan: Plan, dice: Dice) -> VariedPlan:
    """A plan with more examples to judge it by. It gets few if its target is hard to reach."""
    values = plan.spec.leaf_values
    starts = [plan.start(dice) for _ in range(_TRIALS - len(plan.examples))]
    if plan.spec.spread and len(values.allowed) <= FEW_VALUES:  # random leaves favour one value
        shapes = [plan.start(dice).shape for _ in range(2)]
        starts += [
            Tree(shape, tuple(values.fixed.get(place, value) for place in range(len(shape.leaves))))
            for shape in shapes
            for value in values.allowed
        ]
    found = (climb(start, plan.target, values, dice) for start in starts)
    return VariedPlan(plan.spec, plan.start, plan.target, [*plan.examples, *filter(None, found)])


def _overlap(plan: Plan, answers: Answers) -> float:
    """What one student's answers would earn on another's tree, added up over the parts."""
    if len(plan.examples) < _TRIALS / 2:
        return _TRIALS - len(plan.examples)  # too few to judge by, and too slow to draw
    parts = zip(*map(answers, plan.examples[: 2 * _TRIALS]), strict=True)
    shares = (
        fmean(len(a & b) / len(a | b) if a | b else 1 for a, b in combinations(part, 2))
        for part in parts
    )
    spread = plan.spec.spread
    dealt = zip(*(spread(group[0]) for group in plan.examples_by_answer if spread), strict=True)
    return sum(shares) + sum(fmean(a == b for a, b in product(part, part)) for part in dealt)
