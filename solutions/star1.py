"""Star1 (Ballard, 1983): alpha-beta for trees with chance nodes.

The window of the rules also bounds the leaves. So a chance node has bounds on its value before it
has seen every child, and it stops once they leave its window.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from .expectiminimax import Odds
from .numbers import INFINITY, Number, simplest
from .rules import Rules
from .search import Search, Visit
from .shapes import ROOT
from .trees import Tree

Window: TypeAlias = tuple[Number, Number]


class PartialAverage(NamedTuple):
    """A chance node's value, while some of its children are still to be searched."""

    limits: Window
    """The least and the most that a leaf can be."""
    known: Number = 0
    """What the searched children add to it."""
    waiting: Number = 1
    """The probability of the other children."""

    def after(self, probability: Number, value: Number) -> "PartialAverage":
        known = simplest(self.known + probability * value)
        return PartialAverage(self.limits, known, simplest(self.waiting - probability))

    @property
    def bounds(self) -> Window:
        if not self.waiting:  # 0 × ∞ is not a number
            return self.known, self.known
        low, high = self.limits
        return simplest(self.known + self.waiting * low), simplest(self.known + self.waiting * high)

    def bounds_without(self, probability: Number) -> Window:
        """The least and the most that all the children but the next one can add."""
        return self.after(probability, 0).bounds


HandDown: TypeAlias = Callable[[Window, PartialAverage, Number], Window]
"""The window for a chance node's next child, from the node's own and that child's probability."""


def implied_window(window: Window, average: PartialAverage, probability: Number) -> Window:
    """The values of the child for which the chance node may still end up inside its window."""
    (alpha, beta), (least, most) = window, average.bounds_without(probability)
    divisor = Fraction(probability)
    return simplest((alpha - most) / divisor), simplest((beta - least) / divisor)


def trimmed_window(window: Window, average: PartialAverage, probability: Number) -> Window:
    """Of those, the values that a node can have."""
    (alpha, beta), (low, high) = implied_window(window, average, probability), average.limits
    return max(alpha, low), min(beta, high)


def star1(tree: Tree, odds: Odds, rules: Rules, hand_down: HandDown = trimmed_window) -> Search:
    """Run fail-soft Star1, with a trace. No probability may be 0."""
    run = _Run(tree, odds, rules, hand_down)
    value = run.visit(ROOT, *rules.window)
    moves = run.order[ROOT]
    move = next((n for n in moves if n in run.visits and run.visits[n].value == value), moves[0])
    return Search(tree, rules, value, move, run.cutoffs, run.visits)


class _Run:
    def __init__(self, tree: Tree, odds: Odds, rules: Rules, hand_down: HandDown) -> None:
        self.tree, self.odds, self.rules, self.hand_down = tree, odds, rules, hand_down
        self.order, self.players = rules.order(tree.shape), rules.players(tree.shape)
        self.cutoffs: list[int] = []
        self.visits: dict[int, Visit] = {}

    def visit(self, node: int, alpha: Number, beta: Number) -> Number:
        if (value := self.tree.utilities[node]) is None:
            inner_value = self._chance_value if node in self.odds else self._player_value
            value = inner_value(node, alpha, beta)
        self.visits[node] = Visit(alpha, beta, value)
        return value

    def _player_value(self, node: int, alpha: Number, beta: Number) -> Number:
        maximises = self.players[node] == "max"
        best = -INFINITY if maximises else INFINITY
        for child in self.order[node]:
            best = (max if maximises else min)(best, self.visit(child, alpha, beta))
            alpha, beta = (max(alpha, best), beta) if maximises else (alpha, min(beta, best))
            if self.rules.passes(alpha, beta):
                self._cut_after(node, child)
                break
        return best

    def _chance_value(self, node: int, alpha: Number, beta: Number) -> Number:
        average, first = PartialAverage(self.rules.window), self.tree.shape.children[node].start
        for child in self.order[node]:
            probability = self.odds[node][child - first]
            value = self.visit(child, *self.hand_down((alpha, beta), average, probability))
            average = average.after(probability, value)
            lower, upper = average.bounds
            if (is_too_low := self.rules.passes(alpha, upper)) or self.rules.passes(lower, beta):
                self._cut_after(node, child)
                return upper if is_too_low else lower
        return average.known

    def _cut_after(self, node: int, child: int) -> None:
        if child != (moves := self.order[node])[-1]:
            self.cutoffs.append(child + moves.step)
