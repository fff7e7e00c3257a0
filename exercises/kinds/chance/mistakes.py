"""The known mistakes on a tree with chance nodes. Each is the right work on another problem."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from ....solutions.numbers import Number
from ....solutions.rules import UNBOUNDED
from ....solutions.shapes import ROOT
from ....solutions.star1 import Average, Window, implied_window
from ....solutions.trees import Tree
from ...answers.base import Answer
from ...kind import Mistake
from ...trees.chance_problem import Chance
from ...trees.mistakes import describe_mistake
from ...trees.probabilities import equal_odds

T = TypeVar("T")


def chance_mistakes(problem: Chance, answer: Callable[[Chance], Answer[T]]) -> Iterator[Mistake[T]]:
    """What each mistake would answer."""
    for name, mistaken in (_in_values(problem) | _in_pruning(problem)).items():
        swaps_below = name == "players" and not problem.has_moves
        method = "swap MAX and MIN" if swaps_below else describe_mistake(name, problem.rules)
        yield Mistake(name, method, answer(mistaken))


def _in_values(problem: Chance) -> dict[str, Chance]:
    equal = {node: equal_odds(len(odds)) for node, odds in problem.odds.items()}
    return {
        "players": replace(problem, rules=problem.rules.flipped("root")),
        "unweighted": replace(problem, odds=equal),
        "chance-as-min": _played_by("min", problem),
        "chance-as-max": _played_by("max", problem),
    }


def _in_pruning(problem: Chance) -> dict[str, Chance]:
    if not problem.prunes:
        return {}
    rules = problem.rules
    return {
        "ties": replace(problem, rules=rules.flipped("ties")),
        "direction": replace(problem, rules=rules.flipped("direction")),
        "unbounded": replace(problem, rules=rules._replace(window=UNBOUNDED)),
        "untrimmed": replace(problem, hand_down=implied_window),
        "same-window": replace(problem, hand_down=_same_window),
        "fresh-window": replace(problem, hand_down=_fresh_window),
    }


def _same_window(window: Window, average: Average, probability: Number) -> Window:
    return window


def _fresh_window(window: Window, average: Average, probability: Number) -> Window:
    return average.limits


def _played_by(player: str, problem: Chance) -> Chance:
    """The problem with a player in place of chance."""
    players = tuple(player if each == "chance" else each for each in problem.players)
    tree = Tree(replace(problem.tree.shape, players=players), problem.tree.leaves)
    return replace(problem, tree=tree, odds={}, rules=problem.rules._replace(root=players[ROOT]))
