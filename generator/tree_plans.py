"""Planning and drawing trees.

A plan decides once what must be equal for all students. Each student's tree is drawn to meet it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from statistics import median
from typing import TypeAlias, TypeVar

from ..solutions.errors import InputError
from ..solutions.numbers import Number
from ..solutions.phrases import counted, listed
from ..solutions.puzzles.optimal_leaves import Fillings
from ..solutions.rules import Rules
from ..solutions.search import Search, search
from ..solutions.shapes import Shape
from ..solutions.trees import Tree
from .best_worst_cases import GOALS, optimal_pools
from .seeded_random import Dice
from .shapes import Outline, outlines
from .tree_mutation import MOST_STEPS, Condition, LeafValues, Measure, Target, climb, random_walk

K = TypeVar("K")
T = TypeVar("T")
Start: TypeAlias = Callable[[Dice], Tree]

MANY_LEAVES = 128
"""A tree with more is slow to search, so a plan tries less."""
_RESTARTS = 4


shared_search = lru_cache(maxsize=8)(search)
"""`search`, for the measures and conditions of a plan. Several of them search each tree in turn."""


@dataclass(frozen=True)
class Skipped:
    """The measure of how many leaves alpha-beta skips under some rules."""

    rules: Rules

    def __call__(self, tree: Tree) -> int:
        return shared_search(tree, self.rules).skipped


@dataclass(frozen=True)
class TreeSpec:
    """A description of the trees that a question needs."""

    depth: range
    branching: range
    values: Sequence[Number]
    rules: Rules = field(default_factory=Rules)
    ordering: str = "random"
    skipped: range | None = None
    measures: Sequence[Measure] = ()
    """The counts that must be equal for every tree."""
    requirements: Mapping[str, Sequence[Condition]] = field(
        default_factory=dict[str, Sequence[Condition]]
    )
    """The conditions that every tree must meet, by the setting that asks for them."""
    preferences: Sequence[Condition] = ()
    """The conditions that every tree should meet, if the settings allow it."""
    spread: Callable[[Tree], tuple[Hashable, ...]] | None = None
    """Answers that are drawn before the tree, so that they vary across a class.

    In purely random trees, they would be the same for most students.
    """
    needs_cutoffs: bool = True
    wide_root: bool = False
    """Whether the root should have as many moves as it may, so that the best is hard to guess."""
    varies_rows: bool = False
    """Whether students' trees may differ in how many nodes each row has."""
    searcher: Callable[[Tree, Rules], Search] = search
    """The search by whose cutoffs a plan is judged."""
    describe: Callable[[Shape], Shape] = lambda shape: shape
    """Gives a drawn shape its names and players."""
    shape: Shape | None = None
    """The instructor's own shape, which every tree then has."""
    fixed: Mapping[int, Number] = field(default_factory=dict[int, Number])
    """The leaves of that shape that are not drawn, by their places from the left."""
    enough_samples: int | None = None
    """How many trees a plan needs, if that is fewer than it can afford."""
    most_steps: int = MOST_STEPS
    """Fewer, if the requirements are slow to test."""

    @property
    def leaf_values(self) -> LeafValues:
        return LeafValues(self.values, self.fixed)

    def outlines(self, dice: Dice) -> list[Outline]:
        if self.shape:
            return [Outline([self.shape], shuffles=False)]
        at_root = self.branching[-1:] if self.wide_root else None
        drawn = outlines(
            self.depth, self.branching, dice, at_root=at_root, varies_rows=self.varies_rows
        )
        return [replace(outline, describe=self.describe) for outline in drawn]

    def target(self, counts: Mapping[Measure, range], *preferences: Condition) -> Target:
        required = (condition for group in self.requirements.values() for condition in group)
        return Target(counts, (*required, *preferences), self.most_steps)


@dataclass(frozen=True)
class Plan:
    spec: TreeSpec
    start: Start
    target: Target
    examples: Sequence[Tree]
    """Trees that meet the target. A draw can always start from one, so it never fails."""

    @property
    def skipped(self) -> int:
        return self.spec.searcher(self.examples[0], self.spec.rules).skipped

    def draw(self, dice: Dice) -> Tree:
        values = self.spec.leaf_values
        target, examples = self._choose_target(dice)
        for _ in range(_RESTARTS):
            if tree := climb(self.start(dice), target, values, dice):
                return tree
        example = dice.choice(examples)
        return random_walk(example, target, values, dice, 10 * len(example.leaves))

    def as_hard_as(self, issued: Sequence[Tree]) -> "Plan":
        """This plan if it fits the trees that a class already has, or else one made from them."""
        size, measured = len(self.examples[0].leaves), Target(self.target.counts)
        if all(len(tree.leaves) == size and not measured.distance(tree) for tree in issued):
            return self

        def start(dice: Dice) -> Tree:
            shape = dice.choice(issued).shape
            return Tree(shape, self.spec.leaf_values.draw(range(len(shape.leaves)), dice))

        found = {measure: [*map(measure, issued)] for measure in self.target.counts}
        counts = {measure: range(min(each), max(each) + 1) for measure, each in found.items()}
        return Plan(replace(self.spec, spread=None), start, self.spec.target(counts), issued)

    def _choose_target(self, dice: Dice) -> tuple[Target, Sequence[Tree]]:
        if not (spread := self.spec.spread):
            return self.target, self.examples
        examples = dice.choice(self.examples_by_answer)
        wanted = spread(examples[0])

        def answer_mismatch(tree: Tree) -> int:
            """A penalty for a tree that does not have the chosen answer.

            It is larger than any error in the counts, so a climb never loses the answer.
            """
            return 0 if spread(tree) == wanted else len(self.target.counts) * len(tree.leaves) + 1

        counts = {answer_mismatch: range(1), **self.target.counts}
        return replace(self.target, counts=counts), examples

    @cached_property
    def examples_by_answer(self) -> list[list[Tree]]:
        return _common_answers(self.spec, self.examples)


def plans(spec: TreeSpec, dice: Dice) -> list[Plan]:
    """Plans with different counts, the most promising first.

    If no tree meets the spec, this raises `InputError` with what to loosen.
    """
    shapes = spec.outlines(dice)
    for outline in shapes:
        for start, counts in _starts(spec, outline, dice):
            if samples := _samples(spec, start, spec.target(counts), dice):
                return _plans_from_samples(spec, start, samples)
    raise InputError(_what_to_loosen(spec, shapes[-1], dice))


def _starts(
    spec: TreeSpec, outline: Outline, dice: Dice
) -> Iterator[tuple[Start, dict[Measure, range]]]:
    """Ways to draw a starting tree, most promising first, each with the counts it must reach."""
    measure_skipped, wanted = Skipped(spec.rules), spec.skipped
    if goal := GOALS.get(spec.ordering):
        pools = optimal_pools(outline, spec.values, spec.rules, goal, dice)
        for count, pool in list(pools.items())[:4]:
            if wanted is None or count in wanted:
                yield partial(_optimal, pool), {measure_skipped: range(count, count + 1)}
    elif wanted is None:
        yield partial(_random, outline, spec.leaf_values), {}
    else:
        for start in _starts_for_count(spec, wanted, outline, dice):
            yield start, {measure_skipped: wanted}


def _starts_for_count(spec: TreeSpec, wanted: range, outline: Outline, dice: Dice) -> list[Start]:
    """A very high or low count is hard to reach from a random tree, so optimal trees follow it."""
    pools = partial(optimal_pools, outline, spec.values, spec.rules, dice=dice)
    at_random = partial(_random, outline, spec.leaf_values)
    best = [f for count, pool in pools("most").items() if count >= wanted[0] for f in pool]
    if spec.fixed:  # an optimal tree would not keep them
        return [at_random] if best else []
    worst = [f for count, pool in pools("fewest").items() if count <= wanted[-1] for f in pool]
    if not (best and worst):
        return []
    starts: list[Start] = [at_random, partial(_optimal, best), partial(_optimal, worst)]
    if outline.leaves > MANY_LEAVES:  # a long climb that fails would take seconds
        target = Target({Skipped(spec.rules): wanted})
        starts.sort(key=lambda start: target.distance(start(dice)))
    return starts


def _random(outline: Outline, values: LeafValues, dice: Dice) -> Tree:
    return Tree(outline.draw(dice), values.draw(range(outline.leaves), dice))


def _optimal(pool: Sequence[Fillings], dice: Dice) -> Tree:
    return dice.choice(pool).fill(dice.choice)


def _samples(spec: TreeSpec, start: Start, target: Target, dice: Dice) -> list[Tree]:
    """Sample trees that meet the target, as many as are cheap to find.

    It stops early if most tries fail, so the list may be empty.
    """
    leaves = len(start(dice).leaves)
    samples: list[Tree] = []
    tries = min(12_000 // leaves, 300) // (4 if target.requirements else 1)
    enough = 3 if spec.skipped and leaves > MANY_LEAVES else spec.enough_samples  # long climbs
    for tried in range(max(tries, 7)):
        most_fail = tried >= (len(samples) + 1) * (3 if leaves > MANY_LEAVES else 12)
        if most_fail or len(samples) == enough:
            break
        if tree := climb(start(dice), target, spec.leaf_values, dice):
            samples.append(tree)
    return samples


def _plans_from_samples(spec: TreeSpec, start: Start, samples: Sequence[Tree]) -> list[Plan]:
    """A plan for each combination of counts among the samples that gives a good question."""
    kept_preferences: list[Condition] = []
    for preference in (*spec.preferences, _is_varied):
        if kept := [tree for tree in samples if preference(tree)]:
            samples = kept
            kept_preferences.append(preference)
    fixed = spec.ordering != "random" or spec.skipped is not None
    measures = list(
        dict.fromkeys([Skipped(spec.rules), *spec.measures] if fixed else spec.measures)
    )
    groups = grouped(samples, lambda tree: tuple(measure(tree) for measure in measures))
    medians = [median(column) for column in zip(*groups, strict=True)]

    def quality(counts: tuple[int, ...]) -> tuple[bool, bool]:
        """Whether the search prunes under every rule, and whether the direction matters."""
        return all(counts), len(set(counts[:2])) > 1

    def merit(counts: tuple[int, ...]) -> tuple[float, ...]:
        """A sort key for some counts. Higher is better.

        It prefers cutoffs, counts that differ by direction, many different answers and a typical
        size.
        """
        answers = {
            (tree.shape, *spec.searcher(tree, spec.rules).cutoffs) for tree in groups[counts]
        }
        deviation = sum(
            abs(count - typical) for count, typical in zip(counts, medians, strict=True)
        )
        spread = len(_common_answers(spec, groups[counts]))
        prunes, differ = quality(counts)
        return any(counts[:1]), spread > 1, differ, prunes, spread, len(answers), -deviation

    def plan(counts: tuple[int, ...]) -> Plan:
        allowed = {measure: range(n, n + 1) for measure, n in zip(measures, counts, strict=True)}
        return Plan(spec, start, spec.target(allowed, *kept_preferences), groups[counts])

    ranked = sorted(groups, key=merit, reverse=True)
    least = quality(ranked[0]) if spec.needs_cutoffs else (False, False)
    return [plan(counts) for counts in ranked if quality(counts) >= least]


def _common_answers(spec: TreeSpec, trees: Sequence[Tree]) -> list[list[Tree]]:
    """Group trees by their `spread`, leaving out rare answers, which a climb seldom reaches."""
    groups = grouped(trees, spec.spread or (lambda _: None)).values()
    return [group for group in groups if 4 * len(group) >= max(map(len, groups))]


def _is_varied(tree: Tree) -> bool:
    return len(set(tree.leaves)) > 1


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _what_to_loosen(spec: TreeSpec, largest: Outline, dice: Dice) -> str:
    wanted, leaves = spec.skipped, counted(largest.leaves, "leaf", "leaves")
    if wanted is not None:
        goal = GOALS.get(spec.ordering, "most")
        count = max(optimal_pools(largest, spec.values, spec.rules, goal, dice))
        if spec.ordering != "random" and count not in wanted:
            return (
                f"the {spec.ordering} case skips {count} of its {leaves}, which is not what "
                "skipped asks for. Remove skipped or ordering."
            )
        if count < wanted[0]:
            return (
                f"at most {count} of the {leaves} can be skipped. Lower skipped, or raise depth "
                "or branching."
            )
        count = min(optimal_pools(largest, spec.values, spec.rules, "fewest", dice))
        if count > wanted[-1]:
            return (
                f"at least {count} of the {leaves} are always skipped. Raise skipped, allow more "
                "values, or lower depth."
            )
    asked = [*spec.requirements]
    if wanted is not None:
        asked.append("skipped")
    if spec.ordering != "random":
        asked.append("ordering")
    which = "that" if len(asked) == 1 else "one of them"
    return (
        f"found no tree that satisfies {listed(asked)}. Loosen {which}, raise depth or "
        "branching, or change values: ties need a narrow range, and most else a wide one."
    )
