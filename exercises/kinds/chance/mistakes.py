"""The known mistakes on a tree with chance nodes. Each is the right work on another problem."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from ....solutions.numbers import Number
from ....solutions.rules import UNBOUNDED
from ....solutions.shapes import ROOT
from ....solutions.star1 import PartialAverage, Window, implied_window
from ....solutions.trees import Tree
from ...answers.base import Answer
from ...mistakes import PLAYERS, KnownMistake, MistakenAnswer, mistaken_answers, search_mistake
from ...trees.chance_problem import Chance
from ...trees.probabilities import equal_odds

T = TypeVar("T")

_UNWEIGHTED = KnownMistake(
    "unweighted",
    "averaged the children of a chance node without their probabilities",
    "average the children of a chance node without their probabilities",
)
_CHANCE_AS_MIN = KnownMistake(
    "chance-as-min", "took each chance node for MIN", "take each chance node for MIN"
)
_CHANCE_AS_MAX = KnownMistake(
    "chance-as-max", "took each chance node for MAX", "take each chance node for MAX"
)
_UNBOUNDED = KnownMistake(
    "unbounded", "did not use the bounds on the leaves", "do not use the bounds on the leaves"
)
_UNTRIMMED = KnownMistake(
    "untrimmed",
    "did not trim a child's window to the bounds on the leaves",
    "do not trim a child's window to the bounds on the leaves",
)
_SAME_WINDOW = KnownMistake(
    "same-window",
    "passed a chance node's own window to its children",
    "pass a chance node's own α and β to its children unchanged",
)
_FRESH_WINDOW = KnownMistake(
    "fresh-window",
    "searched each child of a chance node with the starting window",
    "search each child of a chance node with the starting window",
)
CHANCE_MISTAKES = [
    _UNWEIGHTED,
    _CHANCE_AS_MIN,
    _CHANCE_AS_MAX,
    _UNBOUNDED,
    _UNTRIMMED,
    _SAME_WINDOW,
    _FRESH_WINDOW,
]


def chance_mistakes(
    problem: Chance, answer: Callable[[Chance], Answer[T]]
) -> Iterator[MistakenAnswer[T]]:
    return mistaken_answers(_in_values(problem) | _in_pruning(problem), answer)


def _in_values(problem: Chance) -> dict[KnownMistake, Chance]:
    equal = {node: equal_odds(len(odds)) for node, odds in problem.odds.items()}
    players = search_mistake("players", problem.rules) if problem.has_moves else PLAYERS
    return {
        players: replace(problem, rules=problem.rules.flipped("root")),
        _UNWEIGHTED: replace(problem, odds=equal),
        _CHANCE_AS_MIN: _played_by("min", problem),
        _CHANCE_AS_MAX: _played_by("max", problem),
    }


def _in_pruning(problem: Chance) -> dict[KnownMistake, Chance]:
    if not problem.prunes:
        return {}
    rules = problem.rules
    return {
        search_mistake("ties", rules): replace(problem, rules=rules.flipped("ties")),
        search_mistake("direction", rules): replace(problem, rules=rules.flipped("direction")),
        _UNBOUNDED: replace(problem, rules=rules._replace(window=UNBOUNDED)),
        _UNTRIMMED: replace(problem, hand_down=implied_window),
        _SAME_WINDOW: replace(problem, hand_down=_same_window),
        _FRESH_WINDOW: replace(problem, hand_down=_fresh_window),
    }


def _same_window(window: Window, average: PartialAverage, probability: Number) -> Window:
    return window


def _fresh_window(window: Window, average: PartialAverage, probability: Number) -> Window:
    return average.limits


def _played_by(player: str, problem: Chance) -> Chance:
    """The problem with a player in place of chance."""
    players = tuple(player if each == "chance" else each for each in problem.players)
    tree = Tree(replace(problem.tree.shape, players=players), problem.tree.leaves)
    return replace(problem, tree=tree, odds={}, rules=problem.rules._replace(root=players[ROOT]))
