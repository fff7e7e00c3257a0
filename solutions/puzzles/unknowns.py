"""A tree with unknowns: for which values are some arcs pruned or searched, or a move chosen?

The outcome can change only at a few values of an unknown. So one trial decides the whole stretch
between two of them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from ..errors import InputError
from ..expectiminimax import Odds, expectiminimax
from ..numbers import INFINITY, Number
from ..rules import Rules
from ..search import Search, best_moves, cut_off, search
from ..shapes import Shape
from ..trees import Tree
from .number_sets import Integers, Numbers
from .piecewise import Line, bends

Valuation: TypeAlias = Mapping[str, Number]
"""A value for each unknown, by its letter."""

MAX_UNKNOWN_LEAVES = 128
PROBABILITY = "p"


def check_size(shape: Shape) -> None:
    if len(shape.leaves) > MAX_UNKNOWN_LEAVES:
        raise InputError(
            f"an unknown leaf is solved for on trees of up to {MAX_UNKNOWN_LEAVES} leaves. "
            "Lower depth or branching."
        )


@dataclass(frozen=True)
class Puzzle:
    shape: Shape
    leaves: tuple[Number | str, ...]
    """Each is a number, or the letter of an unknown."""
    rules: Rules
    want: str
    """What must be true of the arcs: "pruned", "searched" or "chosen"."""
    arcs: tuple[int, ...]
    """With "chosen", this is the one move. If it is empty, nothing in the tree may be pruned."""
    numbers: type[Numbers] = Integers
    """The sort of number that an unknown leaf is."""
    odds: Mapping[int, Sequence[Line]] = field(
        default_factory=dict[int, Sequence[Line]], hash=False
    )
    """The probabilities of each chance node's children, as functions of p."""
    allows_tie: bool = False
    """Whether a move counts as chosen when another is as good."""

    @cached_property
    def domains(self) -> dict[str, Numbers]:
        """What each unknown may be, by its letter: the leaves from the left, and then p."""
        within = self.numbers.between(*self.rules.window)
        domains = {leaf: within for leaf in self.leaves if isinstance(leaf, str)}
        if lines := [line for each in self.odds.values() for line in each if line.slope]:
            domains[PROBABILITY] = _where_none_is_negative(lines)
        return domains

    @property
    def any_values(self) -> Valuation:
        return {letter: domain.example() for letter, domain in self.domains.items()}

    @property
    def known(self) -> list[Number]:
        """The numbers that a search can compare an unknown leaf with."""
        return [*self.rules.window, *(leaf for leaf in self.leaves if not isinstance(leaf, str))]

    def tree_with(self, values: Valuation) -> Tree:
        return Tree(
            self.shape, tuple([values[x] if isinstance(x, str) else x for x in self.leaves])
        )

    def odds_with(self, values: Valuation) -> Odds:
        p = values.get(PROBABILITY, 0)
        return {node: [line.at(p) for line in lines] for node, lines in self.odds.items()}

    def node_values(self, values: Valuation) -> list[Number]:
        return expectiminimax(self.tree_with(values), self.odds_with(values), self.rules)

    def obstacle(self, found: Search) -> int | None:
        """An arc that a search does not prune, or visit, as it should. None if there is none."""
        if not self.arcs:
            return next(iter(found.pruned), None)
        skipped = cut_off(self.shape, found.pruned)
        for arc in self.arcs:
            if skipped.issuperset(self.shape.span(arc)) != (self.want == "pruned"):
                return arc
        return None

    def holds(self, values: Valuation) -> bool:
        if self.want != "chosen":
            return self.obstacle(search(self.tree_with(values), self.rules)) is None
        best = best_moves(self.shape, self.rules, self.node_values(values))
        return self.arcs[0] in best and (self.allows_tie or len(best) == 1)


def _where_none_is_negative(probabilities: Sequence[Line]) -> Numbers:
    allowed = Numbers.between(0, 1)
    for line in probabilities:
        zero = line.crossing(Line(0)) or 0
        allowed &= Numbers.between(*((zero, INFINITY) if line.slope > 0 else (-INFINITY, zero)))
    return allowed


class OneUnknown:
    """A puzzle with a single unknown, whose answer is a range."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        [(self.letter, self.domain)] = puzzle.domains.items()

    def values_at(self, x: Number) -> list[Number]:
        return self.puzzle.node_values({self.letter: x})

    @cached_property
    def turning_points(self) -> list[Number]:
        """The values of the unknown at which the outcome may change."""
        puzzle = self.puzzle
        return bends(puzzle.shape, self.values_at) if puzzle.want == "chosen" else puzzle.known

    @cached_property
    def stretches(self) -> list[Numbers]:
        return list(self.domain.split_at(self.turning_points))

    def works(self, stretch: Numbers) -> bool:
        return self.puzzle.holds({self.letter: stretch.example()})

    @cached_property
    def admitted(self) -> Numbers:
        return type(self.domain).union(filter(self.works, self.stretches))
