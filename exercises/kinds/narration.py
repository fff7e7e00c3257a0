"""A search in words: its rules, its steps, and why it cuts off or goes on."""

from collections.abc import Iterator
from functools import cached_property

from ...solutions.errors import counted, listed
from ...solutions.numbers import shown
from ...solutions.rules import UNBOUNDED, Rules
from ...solutions.search import Search
from ...solutions.shapes import ROOT
from ...solutions.trace import Bound, Step, steps


def players_in_words(rules: Rules) -> str:
    return f"{rules.root.upper()} moves at the root, and the players take turns."


def rules_in_words(rules: Rules) -> str:
    test = "α ≥ β" if rules.ties == "prune" else "α > β (not when α = β)"
    alpha, beta = map(shown, rules.window)
    known = "" if rules.window == UNBOUNDED else ", since every leaf lies in that window"
    return (
        f"{players_in_words(rules)} Alpha-beta takes children from "
        f"{rules.direction.replace('-', ' ')}, hands α and β all the way down, and cuts off when "
        f"{test}. It starts with α = {alpha} and β = {beta}{known}. A node returns the best value "
        "that it has seen, even one outside its window (fail-soft)."
    )


class Story:
    """Sentences about one traced search."""

    def __init__(self, found: Search) -> None:
        self.found, self.shape = found, found.tree.shape
        self.name = self.shape.name

    @cached_property
    def steps(self) -> list[Step]:
        return steps(self.found)

    @cached_property
    def entries(self) -> dict[int, Step]:
        return {step.node: step for step in self.steps if step.event == "enter"}

    @cached_property
    def returns(self) -> dict[int, Step]:
        return {step.node: step for step in self.steps if step.event == "return"}

    def player(self, node: int) -> str:
        return self.found.rules.player(self.shape.depth(node)).upper()

    def bounds(self, step: Step) -> str:
        return f"α = {self._sourced(step.alpha)} and β = {self._sourced(step.beta)}"

    def _sourced(self, bound: Bound) -> str:
        source = "the start" if bound.source is None else self.name(bound.source)
        return f"{shown(bound.value)} (from {source})"

    def why_pruned(self, node: int) -> str:
        """The cutoff that keeps the search from a node."""
        lineage = set(self.shape.lineage(node))
        step = next(step for step in self.steps if lineage.intersection(step.pruned))
        arcs, parent = self.shape.names(step.pruned), self.name(self.shape.parents[step.node])
        below = "" if node in step.pruned else f", and {self.name(node)} with {_them(arcs)}"
        return (
            f"Once {self.name(step.node)} returns {shown(step.value)}, {parent} has "
            f"{self.bounds(step)}, so {_comparison(step)}, which prunes {listed(arcs)}{below}."
        )

    def why_visited(self, node: int) -> str:
        step = self.entries[node]
        return (
            f"Just before {self.name(node)}, the search has {self.bounds(step)}, and "
            f"{_comparison(step)} is no cutoff, so {self.name(node)} is visited."
        )

    def last_step_at(self, node: int) -> Step:
        """The return of the last child that an inner node searched."""
        moves = self.found.rules.order(self.shape)[node]
        return self.returns[[child for child in moves if child in self.returns][-1]]

    def lines(self) -> Iterator[str]:
        """The whole search, indented as deep as it goes."""
        for step in self.steps:
            if step.event == "return" or self.shape.children[step.node]:
                yield "  " * self.shape.depth(step.node) + self.sentence(step)
        found = self.found
        pruned = listed(self.shape.names(found.pruned), most=200) or "nothing"
        leaves = counted(len(self.shape.leaves), "leaf", "leaves")
        yield f"Pruned: {pruned}. The search skips {found.skipped} of {leaves}."

    def sentence(self, step: Step) -> str:
        name, value = self.name(step.node), shown(step.value)
        if step.event == "enter":
            return f"Enter {name} ({self.player(step.node)}) with {self.bounds(step)}."
        if step.node == ROOT:
            return f"{name} returns {value}, by the move {self.name(self.found.move)}."
        said = f"{name} {'returns' if self.shape.children[step.node] else 'is'} {value}"
        parent = self.shape.parents[step.node]
        letter, bound = ("α", step.alpha) if self.player(parent) == "MAX" else ("β", step.beta)
        if bound.source != step.node:
            return f"{said}; {letter} stays {shown(bound.value)} at {self.name(parent)}."
        said += f", so {letter} becomes {value} at {self.name(parent)}."
        if step.pruned:
            numbers = _comparison(step).replace("α", shown(step.alpha.value))
            numbers = numbers.replace("β", shown(step.beta.value))
            said += f" Now {_comparison(step)} ({numbers}): prune "
            said += f"{listed(self.shape.names(step.pruned))}."
        return said


def _comparison(step: Step) -> str:
    alpha, beta = step.alpha.value, step.beta.value
    return f"α {'=' if alpha == beta else '>' if alpha > beta else '<'} β"


def _them(items: list[str]) -> str:
    return "it" if len(items) == 1 else "them"
