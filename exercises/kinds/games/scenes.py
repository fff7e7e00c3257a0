"""A game at some position, as it is put to a student and lent to other questions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from ....generator.dice import Dice
from ....generator.samples import alike
from ....generator.walks import Measure
from ....solutions.errors import InputError
from ....solutions.games.game import Game, Move, P
from ....solutions.games.unfolding import MOST_LEAVES, Unfolding, unfold
from ....solutions.search import search
from ....solutions.shapes import ROOT
from ...figures import MOST_PICTURED_LEAVES, Grid, TreeFigure
from ...jsontext import Fields
from ..base import Brief, Draw


class Scene(ABC, Generic[P]):
    kind: str
    smaller: str
    """How to make the tree smaller."""
    effort = 1
    """About how many positions it takes to solve, apart from the tree."""

    def __init__(self, instance: Fields, game: Game[P], start: P, plies: int) -> None:
        self.instance, self.game, self.start, self.plies = instance, game, start, plies
        self.rules = game.rules(start)

    @property
    @abstractmethod
    def tree_in_words(self) -> str:
        """All that the tree and its leaves' values depend on."""

    @abstractmethod
    def board(self, position: P) -> Grid:
        """A position, small enough to stand at a node."""

    @property
    def gist(self) -> Hashable:
        """What students with the same answers have in common."""
        return self.start

    def label(self, move: Move) -> str:
        """What is written on an arc."""
        return ",".join(map(str, move))

    @cached_property
    def unfolding(self) -> Unfolding:
        if unfolded := unfold(self.game, self.start, self.plies):
            return unfolded
        raise InputError(
            f"the tree has more leaves than the limit of {MOST_LEAVES:,}. {self.smaller}"
        )

    @cached_property
    def children(self) -> dict[Move, int]:
        """The child of the root that each move leads to, or that stands for it under symmetry."""
        game, (tree, positions, _) = self.game, self.unfolding
        kept = {game.likeness(positions[node]): node for node in tree.shape.children[ROOT]}
        after = {move: game.result(self.start, move) for move in game.moves(self.start)}
        return {move: kept[game.likeness(position)] for move, position in after.items()}

    @property
    def leaf_count(self) -> int:
        return len(self.unfolding.tree.leaves)

    def check_picture(self) -> None:
        """A student who must name a tree's nodes needs to see them."""
        if self.leaf_count > MOST_PICTURED_LEAVES:
            raise InputError(
                f"the tree has {self.leaf_count:,} leaves, past the limit of "
                f"{MOST_PICTURED_LEAVES} for one that is printed with its positions. {self.smaller}"
            )

    def with_positions(self, figure: TreeFigure) -> TreeFigure:
        _, positions, moves = self.unfolding
        arcs = {node: text for node, move in enumerate(moves) if (text := self.label(move))}
        boards = dict(enumerate(map(self.board, positions)))
        return replace(figure, boards=boards, arc_labels=figure.arc_labels or arcs)

    def lent(self) -> Fields:
        own = {name: value for name, value in self.instance.items() if name != "covers"}
        game = {"kind": self.kind, **own}
        return {"tree": self.unfolding.tree.nested(), "root": self.rules.root, "game": game}


S = TypeVar("S", bound=Scene[Any])


def plan_scenes(
    brief: Brief,
    draw: Callable[[Dice], S],
    *,
    unfolds: bool,
    wishes: Sequence[Callable[[S], object]] = (),
) -> Draw:
    """Positions whose trees, if they are needed, are equally large and prune equally much."""
    measures: list[Callable[[S], Hashable]] = [_size] if unfolds or brief.borrowed else []
    if brief.borrowed or {"leaves", "nodes"}.intersection(brief.asked):
        measures.append(lambda scene: scene.check_picture())
    skips = [_of_tree(measure) for measure in brief.measures]
    if brief.borrowed:  # chance can average either everyone's leaves, or nobody's
        measures += [_has_infinite_leaf, *skips]
    pick = alike(
        draw,
        brief.dice,
        effort=lambda scene: scene.effort + (scene.leaf_count if measures else 0),
        wishes=[*wishes, *skips],
        measures=measures,
        spread=_pruning if brief.borrowed else lambda scene: scene.gist,
    )
    return lambda dice, lent: pick(dice).instance


def _size(scene: Scene[Any]) -> int:
    """A tree that is too large to print is too large to do by hand, so about as large will do."""
    leaves = scene.leaf_count
    return leaves if leaves <= MOST_PICTURED_LEAVES else 2 ** leaves.bit_length()


def _pruning(scene: Scene[Any]) -> Hashable:
    found = search(scene.unfolding.tree, scene.rules)
    return found.value, *found.cutoffs


def _of_tree(measure: Measure) -> Callable[[Scene[Any]], int]:
    remembered = cache(measure)  # a class meets the same positions many times over
    return lambda scene: remembered(scene.unfolding.tree)


def _has_infinite_leaf(scene: Scene[Any]) -> bool:
    return any(isinstance(leaf, float) for leaf in scene.unfolding.tree.leaves)


def sentences(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))
