"""The kind `reorder`: put every node's children in the order that prunes the most."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ...generator.tree_mutation import Condition
from ...generator.tree_plans import TreeSpec
from ...solutions.phrases import counted
from ...solutions.puzzles.optimal_order import Reordering, check_size
from ...solutions.puzzles.reordered_trees import as_reordering
from ...solutions.rules import Rules
from ...solutions.search import search
from ...solutions.trees import Tree
from ..answers.constructed_trees import Rearrangement
from ..figures import TreeFigure
from ..kind import Hint, Instance, Kind, MenuEntry, Part, PlanInput, Sentence, TakesTree
from ..mistakes import under_other_rules
from ..trees import settings
from ..trees.narration import rules_in_words
from ..trees.optimum_problem import OptimumProblem, count_part, explain_not_optimal
from ..trees.problems import AlphaBeta

_PRINCIPLE = (
    "Start with a child that sets a strong bound or causes a cutoff. If several do, take the one "
    "that needs the fewest leaves."
)


@dataclass(frozen=True)
class MostSkipped:
    """The measure of how many leaves the best order skips."""

    rules: Rules

    def __call__(self, tree: Tree) -> int:
        return Reordering(tree, self.rules).skipped


@dataclass(frozen=True)
class Reorder(OptimumProblem):
    tree: Tree

    @cached_property
    def best(self) -> AlphaBeta:
        best = Reordering(self.tree, self.rules).best()
        return AlphaBeta(as_reordering(self.tree, best) or best, self.rules)

    @property
    def statement(self) -> list[Sentence]:
        task = (
            "Change the order of the children of any nodes, so that alpha-beta skips as many "
            "leaves as possible. Each child keeps its own subtree."
        )
        return [Sentence(task), *rules_in_words(self.tree.shape, self.rules)]

    @property
    def figure(self) -> TreeFigure:
        return TreeFigure.of(self.tree.shape, self.tree.leaves, self.rules)

    def explain(self) -> Iterator[str]:
        before = counted(search(self.tree, self.rules).skipped, "leaf", "leaves")
        yield (
            f"As it was given, the tree skips {before}. In the order above, it skips "
            f"{self.best.found.skipped}, and no order skips more. Each node keeps its name. "
            f"{_PRINCIPLE}"
        )
        yield from self.best.explain()


def _tree(problem: Reorder) -> Part[Tree]:
    def answer(rules: Rules) -> Rearrangement:
        return Rearrangement(problem.best_under(rules).tree, rules, problem.tree)

    def hint(tree: Tree) -> Hint:
        theirs = AlphaBeta(tree, problem.rules)
        return Hint(explain_not_optimal(theirs, problem.best), _PRINCIPLE)

    mistakes = partial(under_other_rules, problem.rules, answer)
    prompt = "What is your new tree? Give it from left to right, as you would draw it."
    return Part(prompt, answer(problem.rules), hint, mistakes)


def _load(instance: Instance) -> Reorder:
    tree, rules = settings.read_tree(instance)
    check_size(tree.shape)
    return Reorder(rules, "most", tree)


def _can_improve(rules: Rules) -> Condition:
    return lambda tree: search(tree, rules).skipped < Reordering(tree, rules).skipped


def _tree_spec(plan_input: PlanInput) -> TreeSpec:
    wanted = settings.tree_spec(plan_input)
    wanted = replace(wanted, preferences=[_can_improve(wanted.rules)])
    most = MostSkipped(wanted.rules)
    if settings.varies_skipped(plan_input):
        return settings.with_varied_count(wanted, most)
    return replace(wanted, measures=(most, *wanted.measures))


KIND = Kind(
    name="reorder",
    settings=settings.TREE_SETTINGS,
    instance_schema=settings.TREE_FIELDS,
    required_fields=["tree"],
    plan=lambda plan_input: settings.plan_trees(plan_input, _tree_spec),
    load=_load,
    parts={"tree": _tree, "skipped": partial(count_part, "order")},
    default_parts=["tree", "skipped"],
    reuse=TakesTree(MostSkipped, _can_improve, passes_on=True),
    variety_advice=lambda _: "Use a larger tree, and allow more values.",
    like=settings.same_shape,
    menu=MenuEntry(
        "Move ordering", "Put the children in the order in which alpha-beta skips the most leaves."
    ),
    solved_caption="One best order, and its search. Each node keeps its name:",
)
