"""The part that asks which leaves of a shape can be pruned at all, with its reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from ....solutions.numbers import Number, format_number
from ....solutions.phrases import listed
from ....solutions.puzzles.prunable import narrowest_filling, prunable_arcs
from ....solutions.rules import Rules
from ....solutions.search import cut_off
from ....solutions.shapes import Shape
from ...answers.arcs import Arcs, LeafSet
from ...kind import Hint, Part
from ...mistakes import SHALLOW, MistakenAnswer, under_other_rules
from ...trees.problems import AlphaBeta

_PRINCIPLE = (
    "A cutoff needs α and β to meet. Above a leaf, α can rise only at a MAX node that has already "
    "searched a child, and β can fall only at such a MIN node."
)


@dataclass(frozen=True)
class Prunable:
    shape: Shape
    values: Sequence[Number]
    rules: Rules

    @cached_property
    def arcs(self) -> list[int]:
        return prunable_arcs(self.shape, self.values, self.rules)

    def part(self) -> Part[Sequence[int]]:
        prompt = "Which leaves are pruned for at least one choice of values?"
        answer = LeafSet(self.shape, self.arcs)
        return Part(prompt, answer, self._hint, self._mistakes, explanation=self._explain)

    def _mistakes(self) -> Iterator[MistakenAnswer[Sequence[int]]]:
        def answer(rules: Rules) -> Arcs:
            return LeafSet(self.shape, replace(self, rules=rules).arcs)

        yield from under_other_rules(self.rules, answer)
        shallow = prunable_arcs(self.shape, self.values, self.rules, shallow=True)
        yield MistakenAnswer(SHALLOW, LeafSet(self.shape, shallow))

    def _explain(self) -> Iterator[str]:
        yield f"Which leaves can be pruned? {_PRINCIPLE}"
        yield from (f"  {self._why_prunable(arc)}" for arc in self.arcs)
        yield f"  Every {'other ' if self.arcs else ''}leaf is visited, whatever the values are."

    def _hint(self, arcs: Sequence[int]) -> Hint:
        right = cut_off(self.shape, self.arcs)
        place = (min if self.rules.forwards else max)(cut_off(self.shape, arcs) ^ right)
        leaf = self.shape.leaves[place]
        return Hint(self._why_prunable(leaf) if place in right else self._why_not(leaf), _PRINCIPLE)

    def _why_prunable(self, node: int) -> str:
        order, players = self.rules.order(self.shape), self.rules.players(self.shape)
        nearest: dict[str, int] = {}  # for each player, the first child that can set their bound
        for child, parent in pairwise(self.shape.lineage(node)):
            if child != order[parent][0]:
                nearest.setdefault(players[parent], order[parent][0])
        best = {"max": self.values[-1], "min": self.values[0]}
        causes = (
            f"{self.shape.name(child)} is worth {format_number(best[player])}"
            for player, child in reversed(nearest.items())
        )
        return f"{self.shape.name(node)} is pruned if {listed(causes)}."

    def _why_not(self, leaf: int) -> str:
        tree = narrowest_filling(self.shape, self.values, self.rules, leaf)
        visit = AlphaBeta(tree, self.rules).narrator.found.visits[leaf]
        return (
            f"{self.shape.name(leaf)} is always visited. The narrowest window that it can get has "
            f"α = {format_number(visit.alpha)} and β = {format_number(visit.beta)}, which gives no "
            "cutoff."
        )
