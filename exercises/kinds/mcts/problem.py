"""One round of Monte Carlo tree search: its solution, the words for it, and its mistakes."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from ....solutions.mcts import CountedTree, Playouts, Score, backpropagation, selection, ucb
from ....solutions.numbers import Number, format_number
from ....solutions.phrases import listed
from ....solutions.rules import Rules
from ....solutions.shapes import OPPONENT, ROOT
from ...figures import TreeFigure
from ...kind import Frame, Sentence, listed_rules
from ...mistakes import MINIMISE, KnownMistake
from .answers import UCB_TOLERANCE, two_decimals

_LOG_BASE = KnownMistake("log-base", "used another logarithm than ln in UCB")
_NO_EXPLORATION = KnownMistake(
    "no-exploration", "used only wins/visits as the UCB", "use only wins/visits as the UCB"
)
_SAME_FOR_ALL = KnownMistake("same-for-all", "gave every node on the path the same result")
_WINS_SWAPPED = KnownMistake(
    "wins-swapped",
    "counted the wins of the player who is to move",
    "count the wins of the player who is to move",
)
MCTS_MISTAKES = [_LOG_BASE, _NO_EXPLORATION, _SAME_FOR_ALL, _WINS_SWAPPED]


class Exploration(NamedTuple):
    """The constant in UCB: a number, or its square root."""

    number: Number
    is_root: bool

    @property
    def value(self) -> float:
        return math.sqrt(self.number) if self.is_root else float(self.number)

    def __str__(self) -> str:
        text = format_number(self.number)
        if not self.is_root:
            return text
        return f"√({text})" if "/" in text else f"√{text}"


class Round(NamedTuple):
    """What the parts are marked against."""

    ucb: Mapping[int, float]
    """Of the root's children."""
    selected: Sequence[int]
    updated: Mapping[int, Playouts]


@dataclass(frozen=True)
class Mcts:
    tree: CountedTree
    exploration: Exploration
    rules: Rules
    winner: str

    def ucb(self, node: int) -> float:
        return ucb(self.tree, self.exploration.value, node)

    def owner(self, depth: int) -> str:
        """The player whose wins are counted in a row."""
        return self.rules.root if depth % 2 else OPPONENT[self.rules.root]

    def gains(self, depth: int) -> bool:
        return self.owner(depth) == self.winner

    @cached_property
    def right(self) -> Round:
        return self.scored(self.ucb)

    def scored(self, score: Score) -> Round:
        """The round in which the selection goes by some score."""
        shape = self.tree.shape
        path, values = selection(shape, score), {n: score(n) for n in shape.children[ROOT]}
        return Round(values, path, self.along(path))

    def along(self, path: Sequence[int]) -> dict[int, Playouts]:
        return backpropagation(self.tree, path, self.gains)

    @cached_property
    def mistaken_in_ucb(self) -> dict[KnownMistake, Round]:
        by_log = partial(ucb, self.tree, self.exploration.value)
        scores: dict[KnownMistake, Score] = {
            _LOG_BASE.worded("use the logarithm to base 10"): partial(by_log, log=math.log10),
            _LOG_BASE.worded("use the logarithm to base 2"): partial(by_log, log=math.log2),
            _NO_EXPLORATION: partial(ucb, self.tree, 0),
        }
        return {mistake: self.scored(score) for mistake, score in scores.items()}

    @cached_property
    def mistaken_in_selection(self) -> dict[KnownMistake, Round]:
        lowest = MINIMISE.worded("let MIN select the lowest UCB")
        return self.mistaken_in_ucb | {lowest: self.scored(self._lowest_for_min)}

    @cached_property
    def mistaken_in_update(self) -> dict[KnownMistake, Round]:
        def crediting(gains: Callable[[int], bool]) -> Round:
            updated = backpropagation(self.tree, self.right.selected, gains)
            return self.right._replace(updated=updated)

        return self.mistaken_in_selection | {
            _SAME_FOR_ALL.worded("add a win to every node on the path"): crediting(lambda _: True),
            _SAME_FOR_ALL.worded("add a win to no node on the path"): crediting(lambda _: False),
            _WINS_SWAPPED: crediting(lambda depth: not self.gains(depth)),
        }

    def _lowest_for_min(self, node: int) -> float:
        is_for_min = self.owner(self.tree.shape.depth(node)) == "min"
        return -self.ucb(node) if is_for_min else self.ucb(node)

    @property
    def statement(self) -> list[Sentence]:
        first, other = self.rules.root.upper(), self.owner(0).upper()
        rules = listed_rules(
            f"{first} moves at the root, and the players take turns.",
            "Each node shows wins/visits. The wins are those of the player who moved into the "
            f"node: {first} in the root's children, and {other} in the root itself.",
            f"The UCB of a node is wins/visits + {self.exploration} × √(ln(N) / visits). N is the "
            "visits of its parent, and ln is the natural logarithm. With no visits, the UCB is ∞.",
            "Start at the root. At each node, select the child with the highest UCB, until you "
            "reach a leaf. Compare the values before you round them. A tie goes to the left. "
            "No node is added.",
        )
        playout = f"{self.winner.upper()} wins the playout from the selected leaf."
        task = Sentence("Do one round of Monte Carlo tree search.")
        return [task, *rules, Sentence(playout, "given")]

    @property
    def figure(self) -> TreeFigure:
        shape, counts = self.tree.shape, dict(enumerate(map(str, self.tree.counts)))
        return TreeFigure(shape, self.rules.players(shape), counts)

    @property
    def solved_figure(self) -> TreeFigure:
        *_, last = self._steps()
        return last[1]

    def explain(self) -> Iterator[str]:
        return (sentence for sentence, _, _ in self._steps())

    def replay(self) -> Iterator[Frame]:
        return (Frame(sentence, figure.ringing([node])) for sentence, figure, node in self._steps())

    def _steps(self) -> Iterator[tuple[str, TreeFigure, int]]:
        """Each sentence of the solution, with the figure after it and the node that it is about."""
        figure, (_, path, updated) = self.figure, self.right
        for node, chosen in pairwise(path):
            for child in self.tree.shape.children[node]:
                values = {**figure.arc_labels, child: two_decimals(self.ucb(child))}
                figure = replace(figure, arc_labels=values)
                yield self.explain_ucb(child), figure, child
            figure = figure.choosing([*figure.chosen, chosen])
            yield self.explain_choice(chosen), figure, chosen
        for node in reversed(path):
            figure = replace(figure, labels={**figure.labels, node: str(updated[node])})
            yield self.explain_update(node), figure, node

    def explain_ucb(self, node: int) -> str:
        shape, count = self.tree.shape, self.tree.counts[node]
        if not count.visits:
            return f"{shape.name(node)} has no visits, so its UCB is ∞."
        parent = self.tree.counts[shape.parents[node]]
        return (
            f"The UCB of {shape.name(node)} is {count} + {self.exploration} × "
            f"√(ln({parent.visits}) / {count.visits}) ≈ {two_decimals(self.ucb(node))}."
        )

    def explain_choice(self, chosen: int) -> str:
        shape, best = self.tree.shape, self.ucb(chosen)
        parent, name = shape.name(shape.parents[chosen]), shape.name(chosen)
        rivals = [n for n in shape.children[shape.parents[chosen]] if n != chosen]
        if tied := [n for n in rivals if self.ucb(n) == best]:
            return (
                f"Below {parent}, {listed(shape.names([chosen, *tied]))} have the highest UCB. A "
                f"tie goes to the left, so {name} is selected."
            )
        is_close = any(best - self.ucb(rival) < UCB_TOLERANCE for rival in rivals)
        when = " before rounding" if is_close else ""
        return f"Below {parent}, {name} has the highest UCB{when}, so it is selected."

    def explain_update(self, node: int) -> str:
        shape, before = self.tree.shape, self.tree.counts[node]
        name, depth = shape.name(node), shape.depth(node)
        if node not in self.right.updated:
            return f"{name} is not on the selected path, so it stays {before}."
        result = "won" if self.gains(depth) else "lost"
        return (
            f"{name} counts the wins of {self.owner(depth).upper()}, who {result} the playout. So "
            f"{before} becomes {self.right.updated[node]}."
        )
