"""Pruning under chance in words: its rules, and what each chance node works out."""

from ...solutions.expectiminimax import Odds
from ...solutions.numbers import Number, decimals, format_number
from ...solutions.phrases import listed
from ...solutions.rules import UNBOUNDED, Rules
from ...solutions.search import Search
from ...solutions.shapes import ROOT
from ...solutions.star1 import PartialAverage
from ...solutions.trace import Step
from ..kind import Sentence, listed_rules
from .narration import SearchNarrator, cutoff_in_words
from .probabilities import by_arc


def star1_in_words(rules: Rules) -> list[Sentence]:
    low, high = map(format_number, rules.window)
    leaves = (
        "Nothing is known about a leaf until it is visited."
        if rules.window == UNBOUNDED
        else f"Every leaf is between {low} and {high}."
    )
    return listed_rules(
        f"To prune, use Star1, and search children from {rules.direction_in_words}.",
        f"{leaves} The search starts with α = {low} and β = {high}.",
        f"MAX and MIN pass α and β down, cut off when {cutoff_in_words(rules)}, and return the "
        "best value that they have seen.",
        *_chance_nodes_in_words(rules),
    )


def _chance_nodes_in_words(rules: Rules) -> list[str]:
    if rules.window == UNBOUNDED:
        return [
            "A chance node searches all its children, and each but the last with the window "
            "(-∞, ∞).",
            "The last child gets the window ((α - s) / p, (β - s) / p), where p is its "
            "probability and s is what the other children add to the node's value.",
        ]
    low, high = map(format_number, rules.window)
    below, above = "≤≥" if rules.ties == "prune" else "<>"
    return [
        "After each child, a chance node works out a lower and an upper bound on its own value, by "
        f"counting its unsearched children as {low} or as {high}. It cuts off when upper bound "
        f"{below} α or lower bound {above} β, and returns that bound.",
        "It gives a child of probability p the window ((α - most) / p, (β - least) / p), where "
        "most and least are what its other children can add to its value. That window is trimmed "
        f"to ({low}, {high}).",
    ]


def factor(value: Number) -> str:
    """A number as it is written after a sign."""
    return f"({format_number(value)})" if value < 0 else format_number(value)


def product_in_words(probability: Number, value: Number) -> str:
    return f"{format_number(probability)} × {factor(value)}"


class Star1Narrator(SearchNarrator):
    """Sentences about one run of Star1. At MAX and MIN nodes they are those of alpha-beta."""

    def __init__(self, found: Search, odds: Odds) -> None:
        super().__init__(found)
        self._probability = by_arc(self.shape, odds)

    def sentence(self, step: Step) -> str:
        name, value = self.name(step.node), format_number(step.value)
        if step.event == "return" and step.node == ROOT and self.player(ROOT) == "chance":
            return f"{name} returns {value}."
        if step.node not in self._probability:
            return super().sentence(step)
        if step.event == "enter":
            return f"Enter {name} ({self.player(step.node)}). {self._window_of(step.node)}"
        if step.pruned:
            return f"{self.cause_of(step)}: prune {listed(self.shape.names(step.pruned))}."
        return self._after(step.node)

    def cause_of(self, cutoff: Step) -> str:
        if cutoff.node not in self._probability:
            return f"{self._window_above(cutoff.node)}{super().cause_of(cutoff)}"
        return f"{self._after(cutoff.node)} {self._cutoff(cutoff)}"

    def why_visited(self, node: int) -> str:
        if node not in self._probability:
            return f"{self._window_above(node)}{super().why_visited(node)}"
        name, parent = self.name(node), self.shape.parents[node]
        if not (earlier := self._before(node)):
            return f"{name} is the first child that {self.name(parent)} searches, so it is visited."
        return (
            f"{self._after(earlier[-1])} {self.name(parent)} has "
            f"{self.bounds(self.entries[parent])}, so it does not cut off, and {name} is visited."
        )

    def _before(self, child: int) -> list[int]:
        """The siblings that are searched before a child."""
        order = self.found.rules.order(self.shape)[self.shape.parents[child]]
        return list(order[: order.index(child)])

    def _average(self, searched: list[int]) -> PartialAverage:
        average = PartialAverage(self.found.rules.window)
        for child in searched:
            average = average.after(self._probability[child], self.found.visits[child].value)
        return average

    def _after(self, child: int) -> str:
        """What a chance node knows once a child has returned."""
        searched, visits = [*self._before(child), child], self.found.visits
        average, parent = self._average(searched), self.name(self.shape.parents[child])
        verb = "returns" if self.shape.children[child] else "is"
        start = f"{self.name(child)} {verb} {format_number(visits[child].value)}"
        known = " + ".join(
            product_in_words(self._probability[n], visits[n].value) for n in searched
        )
        if not average.waiting:
            return f"{start}, so {parent} adds up {known} = {format_number(average.known)}."
        if average.limits == UNBOUNDED:
            return f"{start}, but {parent} can still have any value."
        lower, upper = (
            f"{known} + {product_in_words(average.waiting, limit)} = {format_number(bound)}"
            for limit, bound in zip(average.limits, average.bounds, strict=True)
        )
        return f"{start}, so the bounds of {parent} are {lower} and {upper}."

    def _cutoff(self, step: Step) -> str:
        lower, upper = self._average([*self._before(step.node), step.node]).bounds
        if self.found.rules.passes(step.alpha.value, upper):
            relation = "equal to" if upper == step.alpha.value else "below"
            return f"The upper bound is {relation} α = {self.sourced(step.alpha)}"
        relation = "equal to" if lower == step.beta.value else "above"
        return f"The lower bound is {relation} β = {self.sourced(step.beta)}"

    def _window_above(self, node: int) -> str:
        """How the nearest chance node above a node set the window there, if there is one."""
        handed = (each for each in self.shape.lineage(node) if each in self._probability)
        return next((f"{self._window_of(child)} " for child in handed), "")

    def _window_of(self, child: int) -> str:
        """How a chance node works out a child's window."""
        parent, probability = self.shape.parents[child], self._probability[child]
        own, given = self.found.visits[parent], self.found.visits[child]
        least, most = self._average(self._before(child)).bounds_without(probability)
        low, high = self.found.rules.window
        alpha = _bound_in_words(own.alpha, most, probability, "max", low)
        beta = _bound_in_words(own.beta, least, probability, "min", high)
        added = " to ".join(dict.fromkeys(map(format_number, (least, most))))
        return (
            f"The other children of {self.name(parent)} add {added} to its value, so "
            f"{self.name(child)} gets α = {alpha} = {format_number(given.alpha)} and "
            f"β = {beta} = {format_number(given.beta)}."
        )


def _bound_in_words(
    bound: Number, others: Number, probability: Number, trim: str, limit: Number
) -> str:
    divisor = format_number(probability)
    divisor = f"({divisor})" if decimals(probability) is None else divisor
    quotient = f"({format_number(bound)} - {factor(others)}) / {divisor}"
    return quotient if isinstance(limit, float) else f"{trim}({quotient}, {format_number(limit)})"
