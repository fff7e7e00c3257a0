"""The kind `extremal`: fill the leaves so that alpha-beta skips the most of them, or the fewest."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from operator import itemgetter
from typing import TypeAlias

from ....formats.json_values import Schema
from ....generator.best_worst_cases import optimal_pools
from ....generator.seeded_random import Dice
from ....generator.shapes import MAX_GENERATED_LEAVES
from ....generator.tree_plans import TreeSpec
from ....solutions.errors import InputError
from ....solutions.numbers import Number, exact, format_number, to_json
from ....solutions.phrases import counted, listed, quoted
from ....solutions.puzzles.optimal_leaves import Fillings
from ....solutions.rules import Rules
from ....solutions.search import search
from ....solutions.shapes import Shape
from ....solutions.tree_fields import BLANK, read_leaves, tree_fields
from ....solutions.trees import Tree
from ...answers.constructed_trees import Filling, allowed
from ...figures import TreeFigure
from ...kind import (
    DrawInstance,
    Frame,
    Hint,
    Instance,
    Kind,
    MenuEntry,
    Part,
    PlanInput,
    Sentence,
    TakesTree,
)
from ...mistakes import under_other_rules
from ...setting_types import Settings, without
from ...trees import settings
from ...trees.narration import rules_in_words
from ...trees.optimum_problem import OptimumProblem, count_part, explain_not_optimal
from ...trees.problems import AlphaBeta
from .fixed_leaves import FillingSpec
from .prunable_leaves import Prunable

_VALUES = "0..1"
_ENOUGH_SHAPES = 6
_GOAL: Schema = {"enum": ["most", "fewest"]}
_DrawLeaves: TypeAlias = Callable[[Dice, Tree | None], tuple[Shape, Mapping[int, Number]]]
"""Draws a shape, with the leaves that are fixed in it."""


@dataclass(frozen=True)
class Extremal(OptimumProblem):
    shape: Shape
    values: Sequence[Number]
    fixed: Mapping[int, Number]
    """The leaves whose values are printed."""

    @cached_property
    def best(self) -> AlphaBeta:
        """The simplest optimal filling, which is the one that students are most likely to share."""
        fillings = Fillings(self.shape, self.values, self.rules, self.goal, self.fixed)
        return AlphaBeta(fillings.fill(itemgetter(0)), self.rules)

    @property
    def statement(self) -> list[Sentence]:
        many = "many" if self.goal == "most" else "few"
        give = "Some leaves are filled in. Give every other" if self.fixed else "Give every"
        task = (
            f"{give} leaf a value: {allowed(self.values)}. Make alpha-beta skip as {many} leaves "
            "as possible."
        )
        return [Sentence(task), *rules_in_words(self.shape, self.rules)]

    @property
    def figure(self) -> TreeFigure:
        leaves = [self.fixed.get(leaf, BLANK) for leaf in self.shape.leaves]
        return TreeFigure.of(self.shape, leaves, self.rules)

    def explain(self) -> Iterator[str]:
        skipped = counted(self.best.found.skipped, "leaf", "leaves")
        more = "more" if self.goal == "most" else "fewer"
        yield f"The values above skip {skipped}, and no values skip {more}. {self.principle}"
        yield from self.best.explain()

    @property
    def principle(self) -> str:
        if self.goal == "most":
            return "A cutoff saves most when the first child that a node searches causes it."
        return "To avoid a cutoff, let only the last child that a node searches be its best."


class AnyFilling(Extremal):
    """The problem of a question that asks only what can be pruned, and so sets no goal."""

    @property
    def statement(self) -> list[Sentence]:
        task = Sentence(f"The leaves have no values yet. Each will be {allowed(self.values)}.")
        return [task, *rules_in_words(self.shape, self.rules)]

    @property
    def solved_figure(self) -> TreeFigure:
        return self.figure.solved({}, Prunable(self.shape, self.values, self.rules).arcs)

    def explain(self) -> Iterator[str]:
        yield "Each crossed arc is pruned for some values, but maybe not all for the same values."

    def replay(self) -> Iterator[Frame]:
        yield Frame(next(self.explain()), self.solved_figure)


def _leaves(problem: Extremal) -> Part[Tree]:
    def answer(rules: Rules) -> Filling:
        return Filling(problem.best_under(rules).tree, rules, problem.values, problem.fixed)

    right = answer(problem.rules)

    def hint(tree: Tree) -> Hint:
        if changed := right.changed(tree):
            printed = (f"{tree.shape.name(n)} is {format_number(right.fixed[n])}" for n in changed)
            return Hint(f"On your paper, {listed(printed)}.", "Keep the values that are printed.")
        theirs = AlphaBeta(tree, problem.rules)
        return Hint(explain_not_optimal(theirs, problem.best), problem.principle)

    mistakes = partial(under_other_rules, problem.rules, answer)
    return Part("What values do you give the leaves?", right, hint, mistakes)


def _prunable(problem: Extremal) -> Part[Sequence[int]]:
    part = Prunable(problem.shape, problem.values, problem.rules).part()
    free = "In this part, the printed values may change too."
    return replace(part, prompt=f"{part.prompt} {free}", given=free) if problem.fixed else part


def _blank_shape(given: Settings) -> Shape:
    def blank(leaf: object) -> None:
        if leaf != BLANK:
            raise InputError(f'{quoted(leaf)} is filled in already. Write every leaf as "?".')

    return read_leaves(given, blank)[0]


@lru_cache(maxsize=256)
def _problem(
    shape: Shape,
    leaves: Sequence[Number | None],
    values: Sequence[Number],
    rules: Rules,
    goal: str | None,
) -> Extremal:
    """Build the problem. It is cached, because a whole class may share one and so its optimum."""
    if len(shape.leaves) > MAX_GENERATED_LEAVES:
        raise InputError(
            f"the best values are worked out for up to {MAX_GENERATED_LEAVES:,} leaves. Use fewer."
        )
    fixed = {node: x for node, x in zip(shape.leaves, leaves, strict=True) if x is not None}
    if not {values[0], values[-1]}.issuperset(fixed.values()):
        raise InputError("tree: a leaf that is given must have the lowest value or the highest.")
    if not goal:
        return AnyFilling(rules, "most", shape, values, {})
    return Extremal(rules, goal, shape, values, fixed)


def _load(instance: Instance) -> Extremal:
    rules = Rules.of(instance)
    values = settings.read_values(instance["values"], rules)
    shape, leaves = read_leaves(instance, lambda leaf: None if leaf == BLANK else exact(leaf))
    return _problem(shape, leaves, values, rules, instance.get("goal"))


def _pool(wanted: TreeSpec, goal: str, dice: Dice) -> list[Fillings]:
    """Shapes that all have the same optimum."""
    outline = wanted.outlines(dice)[0]
    return next(iter(optimal_pools(outline, wanted.values, wanted.rules, goal, dice).values()))[:60]


def _independent(pool: Sequence[Fillings]) -> list[Shape]:
    """The shapes whose simplest optimal fillings are not optimal for each other, if enough are."""
    shapes, optimum = [fillings.shape for fillings in pool], pool[0].skipped

    def served(fillings: Fillings) -> set[Shape]:
        leaves = fillings.fill(itemgetter(0)).leaves
        return {s for s in shapes if search(Tree(s, leaves), fillings.rules).skipped == optimum}

    optimal_for = {fillings.shape: served(fillings) for fillings in pool}
    independent: list[Shape] = []
    for shape in sorted(shapes, key=lambda shape: len(optimal_for[shape])):
        if not any(
            shape in optimal_for[other] or other in optimal_for[shape] for other in independent
        ):
            independent.append(shape)
    return independent if len(independent) >= _ENOUGH_SHAPES else shapes


def _plan_blank_leaves(plan_input: PlanInput, goal: str) -> _DrawLeaves:
    given = plan_input.settings
    shapes = [_blank_shape(given)] if "tree" in given else []
    if not shapes and "reuse" not in given:
        wanted = settings.tree_spec(plan_input, values=_VALUES)
        shapes = _independent(_pool(wanted, goal, plan_input.dice))
    return lambda dice, reused: (reused.shape if reused else dice.choice(shapes), {})


def _plan_fixed_leaves(plan_input: PlanInput, goal: str) -> _DrawLeaves:
    """A tree with two moves at the root, or only three rows, allows few puzzles that need work."""
    if plan_input.settings.keys().isdisjoint(["depth", "branching"]):
        plan_input = replace(plan_input, settings={"depth": "2..4", **plan_input.settings})
    wanted = replace(settings.tree_spec(plan_input, values=_VALUES), wide_root=True)
    spec = FillingSpec(wanted.values, wanted.rules, goal)

    if "reuse" in plan_input.settings:
        return lambda dice, reused: spec.unplanned([reused.shape] if reused else [], dice)[:2]
    shapes = [fillings.shape for fillings in _pool(wanted, goal, plan_input.dice)]
    if not plan_input.for_class:
        return lambda dice, _: spec.unplanned(shapes, dice)[:2]
    draw = spec.plan(shapes, plan_input.dice, varies_optimum=settings.varies_skipped(plan_input))
    return lambda dice, _: draw(dice)[:2]


def _was_issued_blank(plan_input: PlanInput) -> bool:
    return any(not _load(instance).fixed for instance in plan_input.issued[:1])


def _plan(plan_input: PlanInput) -> DrawInstance:
    given = plan_input.settings
    settings.is_drawn(given, keeping=["values"])  # it refuses a size beside a tree
    goal = given.get("goal", "most")
    fields = {"goal": goal, "values": given.get("values", _VALUES), **Rules.of(given).as_json()}
    if plan_input.asked == ["prunable"]:
        settings.refuse_idle(plan_input, "goal", "unless ask has leaves or skipped")
        del fields["goal"]
    fixes = plan_input.is_drawn and "goal" in fields and not _was_issued_blank(plan_input)
    draw_leaves = (_plan_fixed_leaves if fixes else _plan_blank_leaves)(plan_input, goal)

    def draw(dice: Dice, reused: Tree | None) -> Instance:
        shape, fixed = draw_leaves(dice, reused)
        leaves = [to_json(fixed[leaf]) if leaf in fixed else BLANK for leaf in shape.leaves]
        return {**tree_fields(shape, leaves), **fields}

    return draw


def _like(instance: Instance) -> Settings:
    """The answer depends mostly on the shape, so a twin has another of about the same size."""
    shape = _load(instance).shape
    depths = [shape.depth(leaf) for leaf in shape.leaves]
    moves = [len(shape.children[node]) for node in shape.inner]
    size = {
        "depth": f"{min(depths)}..{max(depths)}",
        "branching": f"{min(moves)}..{max(*moves, min(moves) + 1)}",
    }
    return without(instance, "tree", "labels", "players") | size


KIND = Kind(
    name="extremal",
    settings={**settings.TREE_SETTINGS, "goal": _GOAL},
    instance_schema={
        **settings.TREE_FIELDS,
        "goal": _GOAL,
        "values": settings.TREE_SETTINGS["values"],
    },
    required_fields=["tree", "values"],
    plan=_plan,
    load=_load,
    parts={
        "leaves": _leaves,
        "skipped": partial(count_part, "choice of values"),
        "prunable": _prunable,
    },
    default_parts=["leaves", "skipped"],
    reuse=TakesTree(takes_leaves=False),
    is_fixed=lambda given: "tree" in given,
    variety_advice=lambda _: (
        'Use a larger tree, and vary its shape with depth = "2..4" and branching = "2..3".'
    ),
    like=_like,
    menu=MenuEntry(
        "The best case for pruning",
        "Choose values for the leaves so that alpha-beta skips as many as it can.",
        "[[?, ?, ?], [?, ?, ?]]",
    ),
    to_expose={"shallow": settings.DEEP_CUTOFFS},
)
