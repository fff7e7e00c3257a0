"""Letting a tree kind reuse a game's tree, with positions in place of values.

The paper holds the game, and "?" for each leaf: a value there would answer the game's question.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ....generator.dice import Dice
from ....solutions.errors import InputError
from ....solutions.numbers import plain, shown
from ....solutions.rules import Rules
from ....solutions.trees import unnest
from ...answers import Move
from ...figures import Figure, TreeFigure
from ...jsontext import Fields
from ..base import Brief, Draw, Kind, Part, Problem
from ..replay import Frame, frames
from . import nim, pursuit, tictactoe
from .scenes import Scene

_GAMES: dict[str, Kind[Any]] = {game.KIND.name: game.KIND for game in (tictactoe, nim, pursuit)}
_GAME: Fields = {
    "anyOf": [
        {
            "type": "object",
            "properties": {"kind": {"const": name}, **game.fields},
            "required": ["kind", *game.required],
        }
        for name, game in _GAMES.items()
    ],
    "description": "the game whose tree this is",
}
_HIDDEN = "?"


class Borrowed:
    """A tree kind's problem, dressed in the positions of the game that lent the tree."""

    def __init__(self, kind: Kind[Any], instance: Fields) -> None:
        self.scene: Scene[Any] = _GAMES[instance["game"]["kind"]].pose(instance["game"])
        tree = self.scene.unfolding.tree
        shape, written = unnest(instance["tree"], str)
        if shape != tree.shape:
            raise InputError("its tree is not that of its game.")
        self.shown = {n: x for n, x in zip(shape.leaves, written, strict=True) if x != _HIDDEN}
        leaves = [self.shown.get(leaf, plain(tree.leaf(leaf))) for leaf in shape.leaves]
        self.inner: Problem = kind.pose({**instance, "tree": shape.nest(leaves)})

    @property
    def wording(self) -> str:
        return f"{self.scene.tree_in_words}\n{self.inner.wording}"

    @property
    def figure(self) -> Figure | None:
        figure = self.inner.figure
        if not isinstance(figure, TreeFigure):
            return figure
        return replace(self.scene.with_positions(figure), labels=self.shown)

    @property
    def solved_figure(self) -> Figure | None:
        return self._dressed(self.inner.solved_figure)

    def explain(self) -> Iterator[str]:
        yield self._evaluating
        yield from self.inner.explain()

    def replay(self) -> Iterator[Frame]:
        yield Frame(self._evaluating, self._dressed(self.inner.figure))
        yield from (Frame(line, self._dressed(figure)) for line, figure in frames(self.inner))

    @property
    def _evaluating(self) -> str:
        tree = self.scene.unfolding.tree
        values = ", ".join(self.shown.get(n, shown(tree.leaf(n))) for n in tree.shape.leaves)
        return f"From left to right, the leaves of the question are worth {values}."

    def _dressed(self, figure: Figure | None) -> Figure | None:
        """A figure that reorders the tree is shown by its values alone."""
        asked = self.inner.figure
        if not (isinstance(figure, TreeFigure) and isinstance(asked, TreeFigure)):
            return figure
        same = figure.shape == asked.shape and asked.labels.items() <= figure.labels.items()
        return self.scene.with_positions(figure) if same else figure


def borrowing_games(kind: Kind[Any]) -> Kind[Any]:
    """A tree kind that does all it did, and can reuse a game too."""

    def plan(brief: Brief) -> Draw:
        own = kind.plan(brief)

        def draw(dice: Dice, lent: Fields) -> Fields:
            if "game" not in lent:
                return own(dice, lent)
            _check_root(Rules.of(brief.settings), lent)
            instance = own(dice, lent)
            shape, leaves = unnest(instance["tree"], lambda x: x if x == "X" else _HIDDEN)
            return {**instance, "tree": shape.nest(leaves), "game": lent["game"]}

        return draw

    def pose(instance: Fields) -> Problem:
        return Borrowed(kind, instance) if "game" in instance else kind.pose(instance)

    def lend(own: Callable[[Fields], Fields]) -> Callable[[Fields], Fields]:
        return lambda x: Borrowed(kind, x).scene.lent() if "game" in x else own(x)

    return replace(
        kind,
        fields={**kind.fields, "game": _GAME},
        plan=plan,
        pose=pose,
        parts={name: _undressing(part) for name, part in kind.parts.items()},
        lend=lend(kind.lend) if kind.lend else None,
    )


def _undressing(part: Callable[[Any], Part[Any]]) -> Callable[[Problem], Part[Any]]:
    def undressed(problem: Problem) -> Part[Any]:
        if not isinstance(problem, Borrowed):
            return part(problem)
        own = part(problem.inner)
        if isinstance(own.answer, Move):
            return replace(own, answer=replace(own.answer, played=problem.scene.children))
        return own

    return undressed


def _check_root(rules: Rules, lent: Fields) -> None:
    if rules.root != lent["root"]:
        raise InputError(f"{lent['root'].upper()} is to move in the reused game. Remove root.")
