"""The kind `minimax`: back the values up a tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

from ...generator.plans import Request
from ...solutions.errors import listed
from ...solutions.numbers import Number, shown
from ...solutions.rules import Rules
from ...solutions.search import best_moves, minimax_values
from ...solutions.shapes import ROOT
from ...solutions.trees import Tree
from ..answers import Answer, Cells, Move, Quantity, ValueTable
from ..figures import TreeFigure
from ..jsontext import Fields
from . import settings
from .backups import BACK_UP, bottom_up, move_departure, table_hint, value_hint
from .base import Brief, Hint, Kind, Mistake, Part
from .mistakes import told
from .narration import players_in_words
from .replay import Frame, backed_up

T = TypeVar("T")


@dataclass(frozen=True)
class Minimax:
    tree: Tree
    rules: Rules

    @cached_property
    def values(self) -> dict[int, Number]:
        return dict(enumerate(minimax_values(self.tree, self.rules)))

    @cached_property
    def best(self) -> list[int]:
        return best_moves(self.tree.shape, self.rules, list(self.values.values()))

    @property
    def wording(self) -> str:
        return f"Solve this game by minimax. {players_in_words(self.rules)}"

    @property
    def figure(self) -> TreeFigure:
        return TreeFigure.of(self.tree.shape, self.tree.leaves, self.rules)

    @property
    def solved_figure(self) -> TreeFigure:
        return self.figure.solved(self.values).choosing(self.best)

    def explain(self) -> Iterator[str]:
        yield from map(self.backing_up, bottom_up(self.tree.shape))
        moves = listed(self.tree.shape.names(self.best), "or")
        yield f"The root's value is {shown(self.values[ROOT])}, and the best move is {moves}."

    def replay(self) -> Iterator[Frame]:
        return backed_up(self.solved_figure, self.explain())

    def backing_up(self, node: int) -> str:
        shape = self.tree.shape
        player = self.rules.player(shape.depth(node))
        children = ", ".join(shown(self.values[child]) for child in shape.children[node])
        return (
            f"{shape.name(node)} is {player.upper()}, so it is worth "
            f"{player}({children}) = {shown(self.values[node])}."
        )

    def part(
        self, prompt: str, answer: Callable[["Minimax"], Answer[T]], hint: Callable[[T], Hint]
    ) -> Part[T]:
        """Swapping the players is the one known mistake that changes a minimax value."""
        swapped = Minimax(self.tree, self.rules.flipped("root"))
        return Part(
            prompt,
            answer(self),
            hint,
            lambda: [Mistake("players", told("players", self.rules), answer(swapped))],
        )


def _value(problem: Minimax) -> Part[Number]:
    hint = partial(value_hint, problem.tree.shape, problem.rules, problem.values)
    return problem.part("What is the value of the root?", lambda p: Quantity(p.values[ROOT]), hint)


def _move(problem: Minimax) -> Part[frozenset[int]]:
    shape = problem.tree.shape

    def hint(moves: frozenset[int]) -> Hint:
        return Hint(f"{move_departure(shape, problem.rules, problem.values, moves)[1]}.", BACK_UP)

    return problem.part("Which move is best at the root?", lambda p: Move(shape, p.best), hint)


def _nodes(problem: Minimax) -> Part[Cells]:
    def table(solved: Minimax) -> ValueTable:
        return ValueTable(solved.tree.shape, solved.values)

    hint = partial(table_hint, table(problem), problem.backing_up)
    return problem.part("What is the value of every inner node?", table, hint)


def _request(brief: Brief) -> Request:
    """Where several moves are best, a guess is likelier to pay, so a single one is preferred."""
    wanted = settings.fair_both_ways(settings.request(brief))

    def has_one_best_move(tree: Tree) -> bool:
        return len(Minimax(tree, wanted.rules).best) == 1

    # With only two values, a single best move would give the root's value away.
    wishes = [has_one_best_move] if len(wanted.values) > 2 else []
    return settings.spread_out(replace(wanted, wishes=wishes), brief.asked)


def _cure(_: Fields) -> str:
    return "Allow more values or more branching, or ask for nodes as well."


KIND = Kind(
    name="minimax",
    settings=settings.TREE_SETTINGS,
    fields=settings.TREE_FIELDS,
    required=["tree"],
    plan=lambda brief: settings.plan_trees(brief, _request),
    pose=lambda instance: Minimax(*settings.read_tree(instance)),
    parts={"value": _value, "move": _move, "nodes": _nodes},
    asked=["value", "move"],
    cure=_cure,
    lend=settings.lend_tree,
)
