"""Reading the settings of a tree with chance nodes, and drawing such trees for a class."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache, lru_cache

from ....generator.seeded_random import Dice
from ....generator.tree_plans import TreeSpec
from ....solutions.errors import InputError
from ....solutions.expectiminimax import Odds, Transform
from ....solutions.numbers import Number, to_json
from ....solutions.rules import UNBOUNDED, Rules
from ....solutions.search import Search
from ....solutions.shapes import Shape
from ....solutions.tree_fields import PLAYER_FIELDS, described, tree_fields
from ....solutions.trees import Tree
from ...kind import DrawInstance, Instance, PlanInput
from ...setting_types import Settings, without
from ...trees import probabilities, settings
from ...trees.chance_problem import Chance

PRUNING_RULES = ("direction", "ties", "window")
"""An instance has these only if it asks about pruning."""


class ChanceSettings:
    """Makes the problem for any tree. Random probabilities depend on `label`."""

    def __init__(self, given: Settings, label: str = "") -> None:
        self.given, self.label, self.rules = given, label, Rules.of(given)
        root = self.rules.root
        self.layers = given.get("layers", [root, "chance", self.rules.flipped("root").root])
        if "root" in given and root != self.layers[0]:
            raise InputError(f'root is "{root}", but layers starts otherwise. Make them agree.')
        self._with_odds = cache(self._read)  # a plan tries many leaves on each shape

    def _read(self, shape: Shape) -> tuple[Shape, Odds]:
        shape = described(shape, {**self.given, "layers": self.layers})
        given = self.given.get("probabilities", "equal")
        return shape, probabilities.read_odds(shape, given, self.label)

    def problem(self, tree: Tree) -> Chance:
        probabilities.check_finite(tree.leaves)
        shape, odds = self._with_odds(tree.shape)
        return Chance(Tree(shape, tree.leaves), odds, self.rules)


def plan_chance(plan_input: PlanInput) -> DrawInstance:
    given, asked = plan_input.settings, plan_input.asked
    if "transform" in given and "transformed_move" not in asked:
        raise InputError("transform does nothing unless ask has transformed_move. Add that part.")
    change = given.get("transform", "nonlinear") if "transformed_move" in asked else None
    prunes = "pruned" in asked or "visited" in asked
    chance = ChanceSettings(given, str(plan_input.dice.choice(range(10**9))))
    if "chance" not in (*chance.layers, *given.get("players", {}).values()):
        settings.refuse_idle(plan_input, "probabilities", 'unless layers has "chance"')
    wanted = _tree_spec(plan_input, chance, change) if settings.is_drawn(given) else None
    if wanted and prunes:
        chance = _able_to_prune(chance, wanted)
        draw_tree = _plan_pruning(plan_input, chance, wanted)
    else:
        draw_tree = wanted and settings.plan_draw(plan_input, wanted)

    def draw(dice: Dice, reused: Tree | None) -> Instance:
        tree = draw_tree(dice) if draw_tree else settings.given_tree(plan_input, reused)
        instance = _instance(chance.problem(tree), prunes=prunes)
        if change == "linear":
            line = Transform(scale=dice.choice(range(2, 6)), shift=dice.choice(range(1, 10)))
            return {**instance, "transform": asdict(line)}
        curve = _curve(_extent(wanted)[0] if wanted else min(tree.leaves))
        return {**instance, "transform": asdict(curve)} if change else instance

    return draw


def _instance(problem: Chance, *, prunes: bool) -> Instance:
    tree = problem.tree
    odds = {tree.shape.name(node): [*map(to_json, each)] for node, each in problem.odds.items()}
    rules = {r: x for r, x in problem.rules.as_json().items() if prunes and r in PRUNING_RULES}
    return {**tree_fields(tree.shape, tree.json_leaves), "probabilities": odds, **rules}


def _curve(lowest: Number) -> Transform:
    """An increasing nonlinear transform: the square, or the cube if any value is negative."""
    return Transform(power=2 if lowest >= 0 else 3)


def _extent(wanted: TreeSpec) -> tuple[Number, Number]:
    """The least and the most that a leaf can be."""
    leaves = [wanted.values[0], wanted.values[-1], *wanted.fixed.values()]
    return min(leaves), max(leaves)


def _tree_spec(plan_input: PlanInput, chance: ChanceSettings, change: str | None) -> TreeSpec:
    # The questions that reuse the tree measure its pruning with MAX and MIN in turn.
    in_turn = without(chance.given, *PLAYER_FIELDS)
    wanted = settings.tree_spec(replace(plan_input, settings=in_turn), depth=len(chance.layers))
    wanted = probabilities.with_their_branching(wanted, chance.given)
    curve = _curve(_extent(wanted)[0])

    def has_one_best_move(tree: Tree) -> bool:
        return len(chance.problem(tree).best) == 1

    def changes_move(tree: Tree) -> bool:
        problem = replace(chance.problem(tree), transform=curve)
        return set(problem.best).isdisjoint(problem.transformed.best)

    requirements = (
        {"transformed_move under a nonlinear transform": [changes_move]}
        if change == "nonlinear"
        else {}
    )
    return replace(
        wanted, preferences=[has_one_best_move, *wanted.preferences], requirements=requirements
    )


def _able_to_prune(chance: ChanceSettings, wanted: TreeSpec) -> ChanceSettings:
    """With no window, a cutoff needs both MAX and MIN. If one is missing, bound the leaves."""
    rows = chance.layers[: wanted.depth[-1]]
    players = {*rows, *chance.given.get("players", {}).values()}
    ends = _extent(wanted)
    if "window" in chance.given or {"max", "min"} <= players or ends[0] == ends[1]:
        return chance
    return ChanceSettings({**chance.given, "window": ends}, chance.label)


def _plan_pruning(
    plan_input: PlanInput, chance: ChanceSettings, wanted: TreeSpec
) -> Callable[[Dice], Tree]:
    """Plan trees on which the search skips the same number of leaves, and at least one."""

    @lru_cache(maxsize=1024)
    def searched(tree: Tree, rules: Rules = chance.rules) -> Search:
        return replace(chance.problem(tree), rules=rules).found

    def skipped(tree: Tree) -> int:
        return searched(tree).skipped

    def prunes(tree: Tree) -> bool:
        return skipped(tree) > 0

    def best_move(tree: Tree) -> tuple[int]:
        """Left alone, equal pruning makes the same move best for most students."""
        return (searched(tree).move,)

    goal = "pruning with no window" if chance.rules.window == UNBOUNDED else "pruning"
    wanted = replace(
        wanted,
        wide_root=True,
        varies_rows=True,
        spread=best_move if "move" in plan_input.asked else None,
        rules=chance.rules,
        searcher=searched,
        measures=[skipped, *wanted.measures],
        requirements={goal: [prunes], **wanted.requirements},
    )
    if chance.rules.window == UNBOUNDED and wanted.spread:
        # With no bounds on the leaves, much pruning happens only if the first move is best.
        return settings.plan_draw(plan_input, wanted)
    return settings.plan_draw(plan_input, wanted, lambda tree: [set(searched(tree).pruned)])
