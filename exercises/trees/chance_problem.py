"""A tree with chance nodes, solved by expectiminimax and perhaps searched with pruning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...solutions.errors import InputError
from ...solutions.expectiminimax import Odds, Transform, expectiminimax, node_value
from ...solutions.numbers import Number, format_number
from ...solutions.phrases import listed
from ...solutions.rules import Rules
from ...solutions.search import Search, best_moves
from ...solutions.shapes import ROOT
from ...solutions.star1 import HandDown, star1, trimmed_window
from ...solutions.trees import Tree
from ..figures import TreeFigure
from ..kind import Frame, Sentence
from .backed_up_values import BackedUp
from .chance_narration import Star1Narrator, product_in_words, star1_in_words
from .minimax_hints import bottom_up
from .narration import players_in_words
from .probabilities import by_arc
from .replay import filled_from_below, searching


@dataclass(frozen=True)
class Chance:
    tree: Tree
    odds: Odds
    rules: Rules
    transform: Transform | None = None
    prunes: bool = False
    """Whether the paper gives the rules of pruning, and the solution shows it."""
    hand_down: HandDown = trimmed_window

    @cached_property
    def values(self) -> dict[int, Number]:
        return dict(enumerate(expectiminimax(self.tree, self.odds, self.rules)))

    @cached_property
    def best(self) -> list[int]:
        return best_moves(self.tree.shape, Rules(), list(self.values.values()))

    @property
    def backed_up(self) -> BackedUp:
        return BackedUp(self.values, self.values[ROOT], self.best)

    @cached_property
    def found(self) -> Search:
        if not all(map(all, self.odds.values())):
            raise InputError("pruning divides by each probability, so none may be 0. Raise it.")
        return star1(self.tree, self.odds, self.rules, self.hand_down)

    @cached_property
    def narrator(self) -> Star1Narrator:
        return Star1Narrator(self.found, self.odds)

    @cached_property
    def transformed(self) -> "Chance":
        return Chance((self.transform or Transform()).of(self.tree), self.odds, self.rules)

    @property
    def players(self) -> Sequence[str]:
        return self.rules.players(self.tree.shape)

    @property
    def has_moves(self) -> bool:
        return self.players[ROOT] != "chance"

    @property
    def formula(self) -> str:
        change = self.transform or Transform()
        scale = "" if change.scale == 1 else str(change.scale)
        power = {2: "²", 3: "³"}.get(change.power, "")
        return f"{scale}x{power}{f' + {change.shift}' if change.shift else ''}"

    @property
    def statement(self) -> list[Sentence]:
        task = Sentence(
            "Solve this game by expectiminimax. Each arc from a chance node shows its probability."
        )
        exactness = (
            "Give values exactly, as decimals or fractions. If the decimals never end, you may "
            "round the final value to two places or more."
        )
        return [
            task,
            players_in_words(self.tree.shape, self.rules),
            Sentence(exactness, "convention", "rounding"),
            *(star1_in_words(self.rules) if self.prunes else ()),
        ]

    @property
    def figure(self) -> TreeFigure:
        shape = self.tree.shape
        arcs = {arc: format_number(each) for arc, each in by_arc(shape, self.odds).items()}
        return replace(TreeFigure.of(shape, self.tree.leaves, self.rules), arc_labels=arcs)

    @property
    def solved_figure(self) -> TreeFigure:
        if not self.prunes:
            return self._with_values
        return self._with_values.solved({}, self.found.pruned).with_windows(self.found.visits)

    @property
    def _with_values(self) -> TreeFigure:
        return self.figure.solved(self.values).choosing(self.best if self.has_moves else ())

    def explain(self) -> Iterator[str]:
        yield from self._explain_values()
        if self.prunes:
            yield "Now search the tree as it is printed, with pruning."
            yield from self.narrator.lines()

    def replay(self) -> Iterator[Frame]:
        yield from filled_from_below(self._with_values, self._explain_values())
        if self.prunes:
            yield from searching(self.figure, self.narrator)

    def _explain_values(self) -> Iterator[str]:
        yield from map(self.explain_node, bottom_up(self.tree.shape))
        if self.has_moves:
            yield f"The best move is {listed(self.tree.shape.names(self.best), 'or')}."
        if self.transform:
            yield f"Now every leaf x becomes {self.formula}. {self.lesson}"
            yield from (f"  {line}" for line in self.transformed.explain())

    @property
    def is_linear(self) -> bool:
        return (self.transform or Transform()).power == 1

    @property
    def lesson(self) -> str:
        if not self.is_linear:
            return "The leaves keep their order, but their averages may not, so solve it again."
        return "A positive linear change changes every average alike, so the best move stays."

    def explain_node(self, node: int) -> str:
        shape, player = self.tree.shape, self.players[node]
        name, value = shape.name(node), format_number(self.values[node])
        below = [self.values[child] for child in shape.children[node]]
        if player == "chance":
            working = " + ".join(map(product_in_words, self.odds[node], below))
            return f"{name} is a chance node, so it is worth {working} = {value}."
        working = ", ".join(map(format_number, below))
        return f"{name} is {player.upper()}, so it is worth {player}({working}) = {value}."

    def combine(self, node: int, below: Sequence[Number]) -> Number:
        return node_value(self.players[node], below, self.odds.get(node, ()))
