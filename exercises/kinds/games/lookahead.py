"""Depth-limited minimax on a real game: the parts that tictactoe and pursuit share."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ....solutions.errors import counted, listed
from ....solutions.games.game import Move, P
from ....solutions.numbers import Number, shown
from ....solutions.shapes import GREATEST_DEPTH, ROOT
from ...answers import AnyTuple, Cells, LeafTable, Quantity, Whole
from ...figures import MOST_PICTURED_LEAVES, Figure, Grid, GridsFigure
from ...jsontext import Fields
from .. import minimax, settings
from ..backups import BACK_UP, bottom_up, unreadable_cell
from ..base import Hint, Part
from .scenes import Scene, sentences

PLIES = settings.whole(1, GREATEST_DEPTH)
COVERS = settings.list_of({"type": "string"}, 1, 20, "the parts that the wording provides for")
SEARCHED = frozenset({"value", "move", "leaves", "nodes"})

_FEW_SQUARES = 72
"""A tree is printed unasked if its leaves' boards, side by side, are no wider than this."""


class LookAhead(Scene[P]):
    """The instance's `covers` lists the parts asked, so that a paper prints no idle rule."""

    move_is: str
    """How to write a move."""

    @property
    @abstractmethod
    def game_in_words(self) -> str: ...

    @property
    @abstractmethod
    def evaluation_in_words(self) -> str: ...

    @property
    @abstractmethod
    def order_in_words(self) -> str: ...

    @property
    @abstractmethod
    def grids(self) -> Sequence[Grid]:
        """The position, where no tree is printed."""

    @abstractmethod
    def move_in_words(self, move: Move) -> str: ...

    @abstractmethod
    def evaluating(self, position: P) -> str:
        """How a position's evaluation comes about, as a clause."""

    def covers(self, *parts: str) -> bool:
        return any(part in self.instance.get("covers", SEARCHED) for part in parts)

    @cached_property
    def solved(self) -> minimax.Minimax:
        return minimax.Minimax(self.unfolding.tree, self.rules)

    @property
    def gist(self) -> Hashable:
        if not self.covers(*SEARCHED):
            return self.game.evaluation(self.start)
        move = self.unfolding.moves[self.solved.best[0]]
        return self.solved.values[ROOT], self.covers("move") and move

    @property
    def shows_tree(self) -> bool:
        if not self.covers(*SEARCHED):
            return False
        width = self.leaf_count * len(self.board(self.start).rows[0])
        return self.covers("leaves", "nodes") or width <= _FEW_SQUARES

    @property
    def tree_in_words(self) -> str:
        depth = (
            f"The tree looks {counted(self.plies, 'ply', 'plies')} ahead (a ply is one player's "
            "move), or less where the game ends, and each leaf is worth its evaluation."
        )
        return sentences([self.game_in_words, self.evaluation_in_words, depth, self.order_in_words])

    @property
    def wording(self) -> str:
        if self.covers(*SEARCHED):
            return self.tree_in_words
        return sentences([self.game_in_words, self.evaluation_in_words * self.covers("evaluation")])

    @property
    def figure(self) -> Figure:
        if not self.shows_tree:
            return GridsFigure(self.grids)
        return replace(self.with_positions(self.solved.figure), labels={})

    @property
    def solved_figure(self) -> Figure:
        if self.covers(*SEARCHED) and self.leaf_count <= MOST_PICTURED_LEAVES:
            return self.with_positions(self.solved.solved_figure)
        return GridsFigure(self.grids)

    def explain(self) -> Iterator[str]:
        if self.covers("evaluation"):
            yield f"As the game stands, {self.evaluating(self.start)}."
        if not self.covers(*SEARCHED):
            return
        tree, _, moves = self.unfolding
        if self.leaf_count <= MOST_PICTURED_LEAVES:
            yield from map(self.evaluating_leaf, tree.shape.leaves)
            yield from map(self.solved.backing_up, bottom_up(tree.shape))
        else:
            yield from map(self.weighing, tree.shape.children[ROOT])
        best = listed((self.move_in_words(moves[node]) for node in self.solved.best), "or")
        yield f"So the value is {shown(self.solved.values[ROOT])}, by moving to {best}."

    def line_to(self, node: int) -> str:
        tree, _, moves = self.unfolding
        path = [*tree.shape.lineage(node)][-2::-1]
        return ", then ".join(self.move_in_words(moves[step]) for step in path)

    def evaluating_leaf(self, leaf: int) -> str:
        tree, positions, _ = self.unfolding
        working = self.evaluating(positions[leaf])
        return f"{tree.shape.name(leaf)} comes by {self.line_to(leaf)}. There, {working}."

    def weighing(self, node: int) -> str:
        """What a move is worth, and the line of best play that shows it."""
        (tree, positions, _), values, leaf = self.unfolding, self.solved.values, node
        while replies := tree.shape.children[leaf]:
            leaf = next(reply for reply in replies if values[reply] == values[node])
        return (
            f"Moving to {self.line_to(node)} is worth {shown(values[node])}: best play goes to "
            f"{self.line_to(leaf)}, where {self.evaluating(positions[leaf])}."
        )


def is_open(scene: LookAhead[Any]) -> bool:
    """Whether the evaluation decides the value. A win within sight makes for an easier question."""
    leaves = zip(scene.unfolding.tree.shape.leaves, scene.unfolding.tree.leaves, strict=True)
    holders = (leaf for leaf, value in leaves if value == scene.solved.values[ROOT])
    return not all(scene.game.is_over(scene.unfolding.positions[leaf]) for leaf in holders)


def has_few_best_moves(scene: LookAhead[Any]) -> bool:
    return 2 * len(scene.solved.best) < len(scene.unfolding.tree.shape.children[ROOT])


def searches(asked: Sequence[str]) -> bool:
    return not SEARCHED.isdisjoint(asked)


def wishes(asked: Sequence[str]) -> list[Callable[[LookAhead[Any]], bool]]:
    return [is_open, has_few_best_moves] if searches(asked) else []


def _evaluation(scene: LookAhead[Any]) -> Part[Number]:
    value = scene.game.evaluation(scene.start)

    def hint(answer: Number) -> Hint:
        if answer == -value:
            return Hint("The sign is wrong.", "An evaluation is MAX's view, whoever is to move.")
        return Hint(f"Here {scene.evaluating(scene.start)}.")

    prompt = "What is the evaluation of the position as it stands, before any move?"
    return Part(prompt, Quantity(value), hint)


def _value(scene: LookAhead[Any]) -> Part[Number]:
    values, moves = scene.solved.values, scene.unfolding.tree.shape.children[ROOT]

    def hint(answer: Number) -> Hint:
        if matching := [node for node in moves if values[node] == answer]:
            better = f"But {scene.rules.root.upper()} has a better move."
            return Hint(f"{scene.weighing(matching[0])} {better}", BACK_UP)
        first = scene.weighing(moves[0])
        return Hint(f"No move is worth {shown(answer)}. Check the first one. {first}", BACK_UP)

    prompt = "What is its minimax value, looking that far ahead?"
    return scene.solved.part(prompt, lambda solved: Quantity(solved.values[ROOT]), hint)


def _move(scene: LookAhead[Any]) -> Part[Whole]:
    (tree, _, moves), nodes = scene.unfolding, scene.children

    def hint(move: Whole) -> Hint:
        said, player = scene.move_in_words(move), scene.rules.root.upper()
        if move not in nodes:
            return Hint(f"{player} cannot move to {said}.", f"Write {scene.move_is}.")
        twin = "" if moves[nodes[move]] == move else f"By symmetry, {said} is like another move. "
        return Hint(f"{twin}{scene.weighing(nodes[move])}", f"{player} can do better.")

    def is_best(move: Whole) -> bool:
        return nodes.get(move) in scene.solved.best

    example = moves[scene.solved.best[0]]
    names = {tree.shape.name(node): moves[node] for node in nodes.values() if scene.shows_tree}
    answer = AnyTuple(scene.move_is, example, is_best, [len(example)], names)
    return Part("Which move is best? If several tie, give any one.", answer, hint)


def _leaves(scene: LookAhead[Any]) -> Part[Cells]:
    table = LeafTable(scene.unfolding.tree.shape, scene.solved.values)

    def hint(answer: Cells) -> Hint:
        wrong = table.wrong(answer)
        if leaves := [leaf for leaf in table.rows if leaf in wrong]:
            advice = "That is the first leaf that differs."
            return unreadable_cell(answer) or Hint(scene.evaluating_leaf(leaves[0]), advice)
        return unreadable_cell(answer) or Hint("The leaves are right. Leave the other nodes out.")

    return Part("What is the evaluation of each leaf?", table, hint)


PARTS: Mapping[str, Callable[[LookAhead[Any]], Part[Any]]] = {
    "evaluation": _evaluation,
    "value": _value,
    "move": _move,
    "leaves": _leaves,
}


def nodes(scene: LookAhead[Any]) -> Part[Cells]:
    return minimax.KIND.parts["nodes"](scene.solved)


def fields(own: Fields) -> dict[str, Fields]:
    return {**own, "covers": COVERS}
