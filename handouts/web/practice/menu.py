"""The words of the practice page's menu."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ....course.practice.problems import practice_kinds

_SEARCH_RULES = ("direction", "ties")


class Topic(NamedTuple):
    """A kind, as the menu offers it."""

    title: str
    explanation: str = ""
    example: str = "[[3, 12, 8], [2, 4, 6]]"
    """A tree that a student could paste."""
    unused: Collection[str] = ()
    """The options that the kind accepts, but that change nothing in its question."""
    for_all_parts: Collection[str] = ()
    """The options that matter only when every part is asked."""


TOPICS: Mapping[str, Topic] = {
    "minimax": Topic(
        "Minimax",
        "Work out each node's value from the leaves up, and find the best move.",
        unused=_SEARCH_RULES,
    ),
    "alphabeta": Topic(
        "Alpha-beta pruning", "Search a tree with α and β, and cross out the arcs that are pruned."
    ),
    "extremal": Topic(
        "The best case for pruning",
        "Choose values for the leaves so that alpha-beta skips as many as it can.",
        "[[?, ?, ?], [?, ?, ?]]",
    ),
    "unknown": Topic(
        "An unknown leaf",
        "One leaf is X. Find all the values of X for which some arcs are pruned, or searched.",
        "[[3, 12], [X, 4]]",
    ),
    "reorder": Topic(
        "Move ordering", "Put the children in the order in which alpha-beta skips the most leaves."
    ),
    "chance": Topic(
        "Games with chance",
        "Use expectiminimax: a chance node is worth the weighted average of its children.",
        for_all_parts=_SEARCH_RULES,
    ),
    "multiplayer": Topic(
        "Games with several players",
        "A leaf has a value for each player, and each player makes their own value largest.",
        "[[(1, 2), (4, 1)], [(3, 5), (6, 0)]]",
    ),
    "mcts": Topic(
        "Monte Carlo tree search",
        "Do one round: select a path by UCB, then update the wins and visits on it.",
        "[[2/3, 1/2], [0/1, 1/1]]",
    ),
    "deepening": Topic(
        "Iterative deepening",
        "Search one ply deeper each time, and use estimates at the depth limit.",
    ),
    "tictactoe": Topic(
        "Tic-tac-toe", "Score positions with an evaluation function, and look ahead to pick a move."
    ),
    "nim": Topic("Nim", "Find out who wins from some piles of stones, and by which move."),
    "pursuit": Topic(
        "Hunter and rabbit", "Look ahead in a chase on a grid, where distance is the evaluation."
    ),
    "knight": Topic(
        "A heuristic for the knight",
        "Estimate how many moves a knight needs to reach a square, then find the true number.",
    ),
    "kakuro": Topic("Kakuro as local search", "Measure how far a filled grid is from a solution."),
    "climb": Topic(
        "Hill climbing", "Move queens to the best neighbouring state until none is better."
    ),
    "genetic": Topic(
        "Genetic algorithm", "Make one generation by fitness, selection, crossover and mutation."
    ),
}


class Option(NamedTuple):
    label: str
    choices: Mapping[str, str]
    """The words for each choice."""


OPTIONS: Mapping[str, Option] = {
    "size": Option(
        "Size", {"small": "Small", "medium": "Medium", "large": "Large", "uneven": "Uneven"}
    ),
    "root": Option("First player", {"max": "MAX", "min": "MIN"}),
    "direction": Option(
        "Search", {"left-to-right": "Left to right", "right-to-left": "Right to left"}
    ),
    "ties": Option("When α = β", {"prune": "Prune", "explore": "Keep searching"}),
    "parts": Option("Questions", {"usual": "The main ones", "all": "All of them"}),
}


class Entry(NamedTuple):
    """A line of the menu."""

    kind: str
    topic: Topic
    options: Mapping[str, Collection[str]]
    """The options that apply, for each choice of parts."""


def entries() -> list[Entry]:
    return [_entry(kind, options) for kind, options in practice_kinds().items()]


def _entry(kind: str, options: Collection[str]) -> Entry:
    topic = TOPICS.get(kind, Topic(kind))
    used = [name for name in options if name not in topic.unused]
    usual = [name for name in used if name not in topic.for_all_parts]
    return Entry(kind, topic, {"usual": usual, "all": used})
