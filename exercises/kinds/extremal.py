"""The kind `extremal`: fill the leaves so that alpha-beta skips the most of them, or the fewest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from operator import itemgetter

from ...formats.json_values import Schema
from ...generator.best_worst_cases import optimal_pools
from ...generator.seeded_random import Dice
from ...generator.shapes import MAX_GENERATED_LEAVES
from ...generator.tree_plans import TreeSpec
from ...solutions.errors import InputError
from ...solutions.numbers import Number
from ...solutions.optimal_leaves import Fillings
from ...solutions.phrases import counted, quoted
from ...solutions.rules import Rules
from ...solutions.search import search
from ...solutions.shapes import Shape
from ...solutions.tree_fields import BLANK, read_leaves, tree_fields
from ...solutions.trees import Tree
from ..answers.constructed_trees import Filling, allowed
from ..figures import TreeFigure
from ..kind import (
    DrawInstance,
    Frame,
    Hint,
    Instance,
    Kind,
    Part,
    PlanInput,
    Sentence,
    Stated,
    TakesTree,
)
from ..setting_types import Settings
from ..trees import settings
from ..trees.mistakes import under_other_rules
from ..trees.narration import rules_in_words
from ..trees.optimum_hints import count_part, explain_not_optimal
from ..trees.problems import AlphaBeta
from ..trees.prunable_leaves import Prunable

_VALUES = "0..1"
_ENOUGH_SHAPES = 6
_GOAL: Schema = {"enum": ["most", "fewest"]}


@dataclass(frozen=True)
class Extremal(Stated):
    shape: Shape
    values: Sequence[Number]
    rules: Rules
    goal: str

    @cached_property
    def best(self) -> AlphaBeta:
        """The simplest optimal filling, which is the one that students are most likely to share."""
        fillings = Fillings(self.shape, self.values, self.rules, self.goal)
        return AlphaBeta(fillings.fill(itemgetter(0)), self.rules)

    @property
    def statement(self) -> list[Sentence]:
        many = "many" if self.goal == "most" else "few"
        task = (
            f"Give every leaf a value: {allowed(self.values)}. Make alpha-beta skip as {many} "
            "leaves as possible."
        )
        return [Sentence(task), *rules_in_words(self.shape, self.rules)]

    @property
    def figure(self) -> TreeFigure:
        return TreeFigure.of(self.shape, BLANK * len(self.shape.leaves), self.rules)

    @property
    def solved_figure(self) -> TreeFigure:
        return self.best.solved_figure

    def explain(self) -> Iterator[str]:
        skipped = counted(self.best.found.skipped, "leaf", "leaves")
        more = "more" if self.goal == "most" else "fewer"
        yield f"The values above skip {skipped}, and no values skip {more}. {self.principle}"
        yield from self.best.explain()

    def replay(self) -> Iterator[Frame]:
        yield Frame(next(self.explain()), self.best.figure)
        yield from self.best.replay()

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
        return Filling(_optimum(problem, rules).tree, rules, problem.values)

    def hint(tree: Tree) -> Hint:
        theirs = AlphaBeta(tree, problem.rules)
        return Hint(explain_not_optimal(theirs, problem.best), problem.principle)

    mistakes = partial(under_other_rules, problem.rules, answer)
    return Part("What values do you give the leaves?", answer(problem.rules), hint, mistakes)


def _optimum(problem: Extremal, rules: Rules) -> AlphaBeta:
    return (problem if rules == problem.rules else replace(problem, rules=rules)).best


def _skipped(problem: Extremal) -> Part[Number]:
    return count_part("choice of values", problem.goal, problem.rules, partial(_optimum, problem))


def _prunable(problem: Extremal) -> Part[Sequence[int]]:
    return Prunable(problem.shape, problem.values, problem.rules).part()


def _blank_shape(given: Settings) -> Shape:
    def blank(leaf: object) -> None:
        if leaf != BLANK:
            raise InputError(f'{quoted(leaf)} is filled in already. Write every leaf as "?".')

    return read_leaves(given, blank)[0]


@lru_cache(maxsize=256)
def _problem(shape: Shape, values: Sequence[Number], rules: Rules, goal: str | None) -> Extremal:
    """Build the problem. It is cached, because many students share a shape and so an optimum."""
    if len(shape.leaves) > MAX_GENERATED_LEAVES:
        raise InputError(
            f"the best values are worked out for up to {MAX_GENERATED_LEAVES:,} leaves. Use fewer."
        )
    return (
        Extremal(shape, values, rules, goal) if goal else AnyFilling(shape, values, rules, "most")
    )


def _load(instance: Instance) -> Extremal:
    rules = Rules.of(instance)
    values = settings.read_values(instance["values"], rules)
    return _problem(_blank_shape(instance), values, rules, instance.get("goal"))


def _shapes(wanted: TreeSpec, goal: str, dice: Dice) -> list[Shape]:
    """Shapes that all have the same optimum.

    If there are enough, it keeps only shapes whose simplest optimal fillings are not optimal for
    each other.
    """
    outline = wanted.outlines(dice)[0]
    pool = next(iter(optimal_pools(outline, wanted.values, wanted.rules, goal, dice).values()))[:60]
    shapes, optimum = [fillings.shape for fillings in pool], pool[0].skipped

    def served(fillings: Fillings) -> set[Shape]:
        leaves = fillings.fill(itemgetter(0)).leaves
        return {s for s in shapes if search(Tree(s, leaves), wanted.rules).skipped == optimum}

    optimal_for = {fillings.shape: served(fillings) for fillings in pool}
    independent: list[Shape] = []
    for shape in sorted(shapes, key=lambda shape: len(optimal_for[shape])):
        if not any(
            shape in optimal_for[other] or other in optimal_for[shape] for other in independent
        ):
            independent.append(shape)
    return independent if len(independent) >= _ENOUGH_SHAPES else shapes


def _plan(plan_input: PlanInput) -> DrawInstance:
    given = plan_input.settings
    fixed = {"goal": given.get("goal", "most"), "values": given.get("values", _VALUES)}
    fixed |= Rules.of(given).as_json()
    shapes: list[Shape] = [_blank_shape(given)] if "tree" in given else []
    if settings.is_drawn(given, keeping=["values"]) and not shapes:
        shapes = _shapes(
            settings.tree_spec(plan_input, values=_VALUES), fixed["goal"], plan_input.dice
        )
    if plan_input.asked == ["prunable"]:
        del fixed["goal"]

    def draw(dice: Dice, reused: Tree | None) -> Instance:
        shape = reused.shape if reused else dice.choice(shapes)
        return {**tree_fields(shape, BLANK * len(shape.leaves)), **fixed}

    return draw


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
    parts={"leaves": _leaves, "skipped": _skipped, "prunable": _prunable},
    default_parts=["leaves", "skipped"],
    reuse=TakesTree(),
    is_fixed=lambda given: "tree" in given,
    variety_advice=lambda _: (
        'The answer depends only on the shape, so vary that with depth = "2..4" and branching = '
        '"2..3". Equal leaves often prune the most, unless ties = "explore".'
    ),
)
