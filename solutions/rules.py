"""The rules of a search: the points on which courses differ."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from .errors import InputError, at
from .numbers import INFINITY, Number, exact, format_number, to_json
from .phrases import quoted, suggestion
from .shapes import ROOT, ChildOrder, Shape
from .trees import Tree

CHOICES = {
    "root": ("max", "min"),
    "direction": ("left-to-right", "right-to-left"),
    "ties": ("prune", "explore"),
}
RULE_NAMES = (*CHOICES, "window")
UNBOUNDED = (-INFINITY, INFINITY)


class Rules(NamedTuple):
    root: str = "max"
    direction: str = "left-to-right"
    ties: str = "prune"
    window: tuple[Number, Number] = UNBOUNDED

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Rules":
        """Read and check the rules in some settings. A missing rule gets its default."""
        chosen = {rule: settings.get(rule, choices[0]) for rule, choices in CHOICES.items()}
        for rule, choice in chosen.items():
            if choice not in CHOICES[rule]:
                advice = suggestion(choice, CHOICES[rule])
                raise InputError(f"{rule} cannot be {quoted(choice)}. {advice}")
        if (first := next(iter(settings.get("layers", ())), None)) in CHOICES["root"]:
            if settings.get("root", first) != first:
                raise InputError(
                    f'root is "{chosen["root"]}", but layers starts otherwise. Make them agree.'
                )
            chosen["root"] = first
        if settings.get("window") is None:
            return cls(**chosen)
        with at("window"):
            return cls(**chosen, window=_window(settings["window"]))

    def as_json(self) -> dict[str, Any]:
        rules: dict[str, Any] = {rule: getattr(self, rule) for rule in CHOICES}
        if self.window != UNBOUNDED:
            rules["window"] = [to_json(bound) for bound in self.window]
        return rules

    def flipped(self, rule: str) -> "Rules":
        """These rules with the other choice of root, direction or ties."""
        first, second = CHOICES[rule]
        return self._replace(**{rule: second if getattr(self, rule) == first else first})

    @property
    def passes(self) -> Callable[[Number, Number], bool]:
        """The comparison of α with β that causes a cutoff."""
        return operator.ge if self.ties == "prune" else operator.gt

    @property
    def forwards(self) -> bool:
        return self.direction == "left-to-right"

    @property
    def direction_in_words(self) -> str:
        return "left to right" if self.forwards else "right to left"

    def players(self, shape: Shape) -> tuple[str, ...]:
        """Who moves at each node. With the other player at the root, MAX and MIN swap all over."""
        agrees = (shape.turns[ROOT] == "min") == (self.root == "min")
        return shape.turns if agrees else shape.swapped_turns

    def maximises(self, shape: Shape, node: int) -> bool:
        return self.players(shape)[node] == "max"

    def order(self, shape: Shape) -> ChildOrder:
        """Each node's children, in the order that the search takes them."""
        return shape.forwards if self.forwards else shape.backwards

    def check(self, tree: Tree) -> None:
        """Refuse a tree with a leaf outside the window.

        With such a leaf, the search might not find the minimax value.
        """
        if self.window == UNBOUNDED:
            return
        low, high = self.window
        for node, leaf in zip(tree.shape.leaves, tree.leaves, strict=True):
            if not low <= leaf <= high:
                raise InputError(
                    f"leaf {tree.shape.name(node)} is {format_number(leaf)}, outside the window "
                    f"[{format_number(low)}, {format_number(high)}]. Widen the window to hold "
                    "every leaf."
                )


def _window(given: object) -> tuple[Number, Number]:
    bounds = cast(Sequence[object], given) if isinstance(given, list | tuple) else ()
    if len(bounds) != 2:
        raise InputError("give two numbers, α and β, such as [0, 10].")
    alpha, beta = map(exact, bounds)
    if alpha >= beta:
        raise InputError(f"α = {format_number(alpha)} must be less than β = {format_number(beta)}.")
    return alpha, beta
