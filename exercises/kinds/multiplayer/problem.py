"""A tree for several players: its solution, the words for it, and the wrong ways to solve it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ....solutions.multiplayer import (
    Aim,
    MultiplayerTree,
    Utilities,
    format_utilities,
    max_n,
    own_entry,
)
from ....solutions.numbers import format_number
from ....solutions.phrases import listed
from ....solutions.rules import Rules
from ....solutions.shapes import ROOT
from ...answers.paths import Path
from ...figures import TreeFigure
from ...kind import Frame, Sentence, listed_rules
from ...mistakes import DIRECTION, MINIMISE, KnownMistake
from ...trees.minimax_hints import bottom_up
from ...trees.replay import filled_from_below

FIRST_ENTRY = KnownMistake(
    "first-entry",
    "let every player maximise the first entry",
    "let every player maximise the first entry",
)
TURNS = KnownMistake(
    "turns",
    "started the players' turns at the bottom of the tree",
    "start the turns at the bottom of the tree",
)


class Outcome(NamedTuple):
    """What the parts are marked against."""

    values: Mapping[int, Utilities]
    value: Utilities
    arcs: Sequence[int]
    """The arcs that a player may choose, all over the tree, in the order of the search."""


@dataclass(frozen=True)
class Multiplayer:
    tree: MultiplayerTree
    rules: Rules

    @cached_property
    def right(self) -> Outcome:
        return self.followed({})

    def followed(self, entries: Mapping[int, Utilities], aim: Aim = own_entry) -> Outcome:
        """The outcome that follows from a student's own entries.

        A move follows if their entries make it best, or if it has the tuple they gave its parent.
        """
        shape, order = self.tree.shape, self.rules.order(self.tree.shape)
        values = max_n(self.tree, order, aim, entries)
        taken = {**values, **{node: entries[node] for node in shape.inner if node in entries}}
        arcs = [
            move for n in shape.inner for move in order[n] if taken[move] in (taken[n], values[n])
        ]
        return Outcome(values, taken[ROOT], arcs)

    @cached_property
    def mistaken(self) -> dict[KnownMistake, Outcome]:
        last = len(self.tree.shape.rows) - 2
        aims: dict[KnownMistake, Aim] = {
            FIRST_ENTRY: lambda _, x: x[0],
            MINIMISE.worded("let the other players minimise the first entry"): (
                lambda depth, x: -x[0] if depth % len(x) else x[0]
            ),
            MINIMISE.worded("use plain minimax on the first entry"): (
                lambda depth, x: (-1) ** depth * x[0]
            ),
            MINIMISE.worded("minimise in every second row"): (
                lambda depth, x: (-1) ** depth * own_entry(depth, x)
            ),
            TURNS: lambda depth, x: own_entry(last - depth, x),
        }
        mirrored = replace(self, rules=self.rules.flipped("direction"))
        return {mistake: self.followed({}, aim) for mistake, aim in aims.items()} | {
            DIRECTION.worded(f"give a tie to the {mirrored._first} child"): mirrored.right
        }

    @property
    def _first(self) -> str:
        return "leftmost" if self.rules.forwards else "rightmost"

    @property
    def statement(self) -> list[Sentence]:
        players = listed(range(1, self.tree.players + 1))
        return [
            Sentence(f"Solve this game of {self.tree.players} players."),
            *listed_rules(
                f"Players {players} take turns in that order, and player 1 moves at the root.",
                "Each leaf shows what they get, in the same order.",
                "A player chooses the child in which their own entry is highest, and the node "
                f"takes that child's whole tuple. A tie goes to the {self._first} child.",
            ),
        ]

    @property
    def figure(self) -> TreeFigure:
        shape = self.tree.shape
        movers = (self._player(shape.row(depth)[0]) for depth in range(len(shape.rows)))
        labels = map(format_utilities, self.tree.leaves)
        return TreeFigure(
            shape, shape.by_rows(movers), dict(zip(shape.leaves, labels, strict=True))
        )

    @property
    def solved_figure(self) -> TreeFigure:
        labels = {node: format_utilities(value) for node, value in self.right.values.items()}
        return replace(self.figure, labels=labels).choosing(self._line)

    @property
    def _line(self) -> list[int]:
        """The line of play, below the root."""
        return Path(self.tree.shape, self.right.arcs).continued([])

    def explain(self) -> Iterator[str]:
        shape = self.tree.shape
        yield from map(self.explain_node, bottom_up(shape))
        yield (
            f"The root's value is {format_utilities(self.right.value)}, the best move is "
            f"{shape.name(self._line[0])}, and the game ends at {shape.name(self._line[-1])}."
        )

    def replay(self) -> Iterator[Frame]:
        return filled_from_below(self.solved_figure, self.explain())

    def explain_node(self, node: int) -> str:
        shape, values, mover = self.tree.shape, self.right.values, self.tree.mover(node)
        offers = (
            f"{format_number(values[n][mover])} at {shape.name(n)}" for n in shape.children[node]
        )
        tied = [n for n in self.rules.order(shape)[node] if values[n][mover] == values[node][mover]]
        tie = f" A tie goes to the {self._first} child." if len(tied) > 1 else ""
        return (
            f"At {shape.name(node)}, {self._player(node)} can get {listed(offers, 'or')}.{tie} So "
            f"{shape.name(node)} takes {format_utilities(values[node])} from {shape.name(tied[0])}."
        )

    def _player(self, node: int) -> str:
        return f"player {self.tree.mover(node) + 1}"
