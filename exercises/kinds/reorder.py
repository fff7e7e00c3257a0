"""The kind `reorder`: put every node's children in the order that prunes the most."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ...generator.plans import Request
from ...solutions.errors import counted
from ...solutions.numbers import Number
from ...solutions.reordering import Reordering, check_size
from ...solutions.rules import Rules
from ...solutions.search import search
from ...solutions.trees import Tree
from ..answers import Rearrangement
from ..figures import TreeFigure
from ..jsontext import Fields
from . import settings
from .alphabeta import AlphaBeta
from .base import Brief, Hint, Kind, Part
from .narration import rules_in_words
from .optima import count_part, shortfall
from .replay import Frame

_PRINCIPLE = (
    "Search first a child that sets a strong bound or causes a cutoff, and prefer a small one."
)


@dataclass(frozen=True)
class MostSkipped:
    """The measure of how many leaves the best order skips."""

    rules: Rules

    def __call__(self, tree: Tree) -> int:
        return Reordering(tree, self.rules).skipped


@dataclass(frozen=True)
class Reorder:
    tree: Tree
    rules: Rules

    @cached_property
    def best(self) -> AlphaBeta:
        return AlphaBeta(Reordering(self.tree, self.rules).best(), self.rules)

    @property
    def wording(self) -> str:
        return (
            "Reorder the children of any nodes, each keeping its subtree, so that alpha-beta skips "
            f"as many leaves as possible. {rules_in_words(self.rules)}"
        )

    @property
    def figure(self) -> TreeFigure:
        return TreeFigure.of(self.tree.shape, self.tree.leaves, self.rules)

    @property
    def solved_figure(self) -> TreeFigure:
        return self.best.solved_figure

    def explain(self) -> Iterator[str]:
        before = counted(search(self.tree, self.rules).skipped, "leaf", "leaves")
        yield (
            f"As it was given, the tree skips {before}. In the order above, with its nodes named "
            f"afresh, it skips {self.best.found.skipped}, and no order skips more. {_PRINCIPLE}"
        )
        yield from self.best.explain()

    def replay(self) -> Iterator[Frame]:
        yield Frame(next(self.explain()), self.best.figure)
        yield from self.best.replay()


def _tree(problem: Reorder) -> Part[Tree]:
    def hint(tree: Tree) -> Hint:
        theirs = AlphaBeta(tree, problem.rules)
        return Hint(shortfall("your order (named afresh)", theirs, problem.best), _PRINCIPLE)

    answer = Rearrangement(problem.best.tree, problem.rules, problem.tree)
    return Part("What is your order?", answer, hint)


def _skipped(problem: Reorder) -> Part[Number]:
    return count_part("order", "most", problem.best, _PRINCIPLE)


def _pose(instance: Fields) -> Reorder:
    tree, rules = settings.read_tree(instance)
    check_size(tree.shape)
    return Reorder(tree, rules)


def _request(brief: Brief) -> Request:
    wanted = settings.request(brief)
    most = MostSkipped(wanted.rules)

    def can_improve(tree: Tree) -> bool:
        return search(tree, wanted.rules).skipped < most(tree)

    return replace(wanted, measures=(most, *wanted.measures), wishes=[can_improve])


KIND = Kind(
    name="reorder",
    settings=settings.TREE_SETTINGS,
    fields=settings.TREE_FIELDS,
    required=["tree"],
    plan=lambda brief: settings.plan_trees(brief, _request),
    pose=_pose,
    parts={"tree": _tree, "skipped": _skipped},
    asked=["tree", "skipped"],
    cure=lambda _: (
        "Everyone skips the same number, so ask for tree as well, and allow more values."
    ),
    lend=settings.lend_tree,
    measure=MostSkipped,
)
