"""The kind `chance`: expectiminimax, pruning under chance, and what rescaling the leaves does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TypeVar

from ....formats.json_values import Schema
from ....solutions.errors import InputError
from ....solutions.expectiminimax import Transform
from ....solutions.numbers import INFINITY, Number, decimals
from ....solutions.search import Search
from ....solutions.tree_fields import tree_of
from ...answers.base import Answer
from ...answers.moves import BestMove
from ...answers.node_tables import Cells, ValueTable
from ...answers.numbers import Quantity
from ...kind import (
    FollowThrough,
    Hint,
    Instance,
    Kind,
    MenuEntry,
    OwnAnswers,
    Part,
    TakesTree,
    Work,
)
from ...setting_types import Settings, without
from ...trees import alphabeta_hints, probabilities, settings
from ...trees.backed_up_values import WORKING, BackedUp, backed_up_from, own_values
from ...trees.chance_problem import Chance
from ...trees.minimax_hints import move_hint, table_hint
from ...trees.narration import SearchNarrator
from ...trees.problems import (
    MOVE_PROMPT,
    PRUNED_PROMPT,
    VISITED_PROMPT,
    pruned_arcs,
    root_labels,
    visited_leaves,
)
from .hints import chance_value_hint
from .mistakes import CHANCE_MISTAKES, chance_mistakes
from .plans import PRUNING_RULES, ChanceSettings, plan_chance

T = TypeVar("T")

_ROUNDING = Fraction(1, 100)
"""How far a value may be from what follows from entries that a student has rounded."""
_PLAYERS = settings.player_fields("max", "min", "chance")
_BOUNDED = {"values": "0..9", "window": [0, 9]}
_TRANSFORM: Schema = {
    "type": "object",
    "properties": {
        "power": {"enum": [1, 2, 3]},
        "scale": {"type": "integer", "minimum": 1},
        "shift": {"type": "integer"},
    },
    "additionalProperties": False,
}


def _backed_up_part(
    problem: Chance,
    prompt: str,
    answer: Callable[[BackedUp], Answer[T]],
    hint: Callable[[T], Hint],
    labels: Sequence[str] = (),
) -> Part[T]:
    def followed(own: OwnAnswers) -> Answer[T]:
        entries = {n: x for n, x in own_values(own).items() if abs(x) != INFINITY}
        solved = backed_up_from(problem.tree, problem.combine, entries)
        is_rounded = any((decimals(x) or 0) >= 2 for x in entries.values())
        return answer(solved._replace(tolerance=_ROUNDING if is_rounded else 0))

    mistakes = partial(chance_mistakes, problem, lambda mistaken: answer(mistaken.backed_up))
    follow_through = FollowThrough(WORKING, followed)
    return Part(prompt, answer(problem.backed_up), hint, mistakes, labels, follow_through)


def _value(problem: Chance) -> Part[Number]:
    hint = partial(chance_value_hint, problem)
    prompt = "What is the value of the root?"
    labels = root_labels(problem.tree.shape)
    return _backed_up_part(problem, prompt, lambda x: Quantity(x.value, x.tolerance), hint, labels)


def _move(problem: Chance) -> Part[frozenset[int]]:
    shape = problem.tree.shape
    if not problem.has_moves:
        raise InputError("chance moves at the root, so no move is best. Ask for value or nodes.")
    hint = partial(move_hint, shape, problem.values, problem.explain_node)
    return _backed_up_part(problem, MOVE_PROMPT, lambda solved: BestMove(shape, solved.best), hint)


def _transformed_move(problem: Chance) -> Part[frozenset[int]]:
    move = _move(problem.transformed)

    def hint(moves: frozenset[int]) -> Hint:
        working = move.hint(moves).first_error
        return Hint(f"Change each leaf x to {problem.formula} first. {working}", problem.lesson)

    prompt = f"Which move is best if every leaf x becomes {problem.formula}?"

    def answer(solved: Chance) -> BestMove:
        return BestMove(problem.tree.shape, solved.transformed.best, is_pictured=False)

    # After a nonlinear change, the student's values for the first tree are of no use.
    follow_through = _move(problem).follow_through if problem.is_linear else None
    mistakes = partial(chance_mistakes, problem, answer)
    given = f"(x → {problem.formula})"
    return Part(prompt, answer(problem), hint, mistakes, follow_through=follow_through, given=given)


def _nodes(problem: Chance) -> Part[Cells]:
    def table(solved: BackedUp) -> ValueTable:
        return ValueTable(problem.tree.shape, solved.values, tolerance=solved.tolerance)

    hint = partial(table_hint, ValueTable(problem.tree.shape, problem.values), problem.explain_node)
    prompt = "What is the value of every inner node?"
    if problem.prunes:
        prompt = "What is the true value of every inner node, with no pruning?"
    return _backed_up_part(problem, prompt, table, hint)


def _pruning_part(
    problem: Chance,
    prompt: str,
    answer: Callable[[Search], Answer[T]],
    hint: Callable[[SearchNarrator, T], Hint],
) -> Part[T]:
    return Part(
        prompt,
        answer(problem.found),
        lambda wrong: hint(problem.narrator, wrong),
        partial(chance_mistakes, problem, lambda mistaken: answer(mistaken.found)),
        work=Work(len(problem.found.visited), "visited leaves"),
    )


def _pruned(problem: Chance) -> Part[Sequence[int]]:
    return _pruning_part(problem, PRUNED_PROMPT, pruned_arcs, alphabeta_hints.in_pruned)


def _visited(problem: Chance) -> Part[Sequence[int | None]]:
    return _pruning_part(problem, VISITED_PROMPT, visited_leaves, alphabeta_hints.in_visited)


def _load(instance: Instance) -> Chance:
    problem = ChanceSettings(instance).problem(tree_of(instance))
    problem.rules.check(problem.tree)
    transform = Transform(**instance["transform"]) if "transform" in instance else None
    prunes = not instance.keys().isdisjoint(PRUNING_RULES)
    return replace(problem, transform=transform, prunes=prunes)


def _variety_advice(given: Settings) -> str:
    pruning = "raise branching" if "window" in given else "set window to bound the leaves"
    return (
        "There are only a few moves, so give more points to value or nodes. For more kinds of "
        f"cutoff, {pruning}."
    )


def _like(instance: Instance) -> Settings:
    like = without(settings.same_shape(instance), "transform")
    if transform := instance.get("transform"):
        like["transform"] = "linear" if Transform(**transform).power == 1 else "nonlinear"
    return like


KIND = Kind(
    name="chance",
    settings={
        **settings.TREE_SETTINGS,
        **_PLAYERS,
        "probabilities": probabilities.SCHEMA,
        "transform": {"enum": ["linear", "nonlinear"]},
    },
    instance_schema={
        **settings.NAMED_TREE,
        **_PLAYERS,
        "probabilities": probabilities.SCHEMA,
        "transform": _TRANSFORM,
        **{rule: settings.RULES[rule] for rule in PRUNING_RULES},
    },
    required_fields=["tree", "layers"],
    plan=plan_chance,
    load=_load,
    parts={
        "value": _value,
        "move": _move,
        "nodes": _nodes,
        "transformed_move": _transformed_move,
        "pruned": _pruned,
        "visited": _visited,
    },
    default_parts=["value", "move"],
    reuse=TakesTree(passes_on=True, shares_players=False),
    variety_advice=_variety_advice,
    like=_like,
    menu=MenuEntry(
        "Games with chance",
        "Use expectiminimax: a chance node is worth the weighted average of its children.",
        for_all_parts=["direction", "ties"],
    ),
    mistakes=CHANCE_MISTAKES,
    to_expose={
        "unweighted": {"probabilities": "random"},
        "unbounded": {**_BOUNDED, "depth": 2, "branching": 3},
        "untrimmed": {**_BOUNDED, "ties": "prune"},
        "ties": _BOUNDED,
    },
)
