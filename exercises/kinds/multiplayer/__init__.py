"""The kind `multiplayer`: a game whose leaves have a utility for each player."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ....generator.rejection_sampling import plan_by_sampling
from ....generator.seeded_random import Dice
from ....solutions.errors import InputError
from ....solutions.multiplayer import MultiplayerTree, Utilities, format_utilities
from ....solutions.numbers import exact
from ....solutions.phrases import quoted
from ....solutions.rules import Rules
from ....solutions.shapes import ROOT, Shape
from ....solutions.tree_fields import read_leaves, tree_fields
from ...answers.base import Answer
from ...answers.lists import without_brackets
from ...answers.moves import BestMove
from ...answers.node_tables import Cells
from ...answers.paths import Path
from ...kind import (
    DrawInstance,
    FollowThrough,
    Hint,
    Instance,
    Kind,
    MenuEntry,
    OwnAnswers,
    Part,
    PlanInput,
)
from ...mistakes import MINIMISE, MistakenAnswer, mistaken_answers
from ...setting_types import Settings, whole_number
from ...trees import settings
from ...trees.minimax_hints import move_hint, path_hint, table_hint, value_hint
from ...trees.problems import root_labels
from ...trees.unfilled_trees import plan_unfilled
from .answers import UtilityTable, UtilityTuple
from .drawing import draw_utilities
from .problem import FIRST_ENTRY, TURNS, Multiplayer, Outcome

T = TypeVar("T")

_PLAYERS = range(2, 5)
_USUAL_PLAYERS = 3
_TIED = [[["(6, 2, 7)", "(3, 8, 7)"], ["?", "?"]], [["?", "?"], ["(1, 9, 4)", "(8, 5, 4)"]]]
"""Player 3 has two ties. Drawn leaves never tie."""
_FIELDS = {**settings.NAMED_TREE, "direction": settings.RULES["direction"]}


def _part(
    problem: Multiplayer,
    prompt: str,
    answer: Callable[[Outcome], Answer[T]],
    hint: Callable[[T], Hint],
    labels: Sequence[str] = (),
) -> Part[T]:
    def mistakes() -> Iterator[MistakenAnswer[T]]:
        return mistaken_answers(problem.mistaken, answer)

    def followed(own: OwnAnswers) -> Answer[T]:
        return answer(problem.followed({n: cell.numbers for n, cell in own["nodes"].read.items()}))

    follow_through = FollowThrough(["nodes"], followed)
    return Part(prompt, answer(problem.right), hint, mistakes, labels, follow_through)


def _value(problem: Multiplayer) -> Part[Utilities]:
    shape = problem.tree.shape

    def hint(answer: Utilities) -> Hint:
        values = problem.right.values
        return value_hint(shape, values, answer, problem.explain_node, format_utilities)

    prompt = "What is the value of the root?"
    return _part(problem, prompt, lambda x: UtilityTuple(x.value), hint, root_labels(shape))


def _move(problem: Multiplayer) -> Part[frozenset[int]]:
    shape = problem.tree.shape

    def best_move(outcome: Outcome) -> BestMove:
        return BestMove(shape, [arc for arc in outcome.arcs if arc in shape.children[ROOT]])

    hint = partial(move_hint, shape, problem.right.values, problem.explain_node)
    return _part(problem, "Which move does player 1 choose at the root?", best_move, hint)


def _nodes(problem: Multiplayer) -> Part[Cells]:
    def table(outcome: Outcome) -> UtilityTable:
        return UtilityTable(problem.tree.shape, outcome.values)

    hint = partial(table_hint, table(problem.right), problem.explain_node)
    return _part(problem, "What is the value of every inner node?", table, hint)


def _path(problem: Multiplayer) -> Part[Sequence[int]]:
    def path(outcome: Outcome) -> Path:
        return Path(problem.tree.shape, outcome.arcs)

    hint = partial(path_hint, path(problem.right), problem.explain_node)
    return _part(problem, "Which path does the game take, down to a leaf?", path, hint)


def _read_leaf(leaf: object) -> Utilities:
    entries = without_brackets(str(leaf).strip()).split(",")
    if len(entries) not in _PLAYERS:
        raise InputError(
            f"{quoted(leaf)} is not a tuple of {_PLAYERS[0]} to {_PLAYERS[-1]} numbers. Write one "
            'in quotes, such as "(1, 2, 3)".'
        )
    return tuple(map(exact, entries))


def _players(shape: Shape, leaves: Sequence[Utilities | None], stated: int | None = None) -> int:
    """How many players there are. Every leaf that is given must agree."""
    players = stated or next((len(leaf) for leaf in leaves if leaf), _USUAL_PLAYERS)
    for node, leaf in zip(shape.leaves, leaves, strict=True):
        if leaf and len(leaf) != players:
            raise InputError(
                f"leaf {shape.name(node)} has {len(leaf)} numbers, but there are {players} "
                "players. Give every leaf one number for each player."
            )
    return players


def _load(instance: Instance) -> Multiplayer:
    shape, leaves = read_leaves(instance, _read_leaf)
    _players(shape, leaves)
    return Multiplayer(MultiplayerTree(shape, leaves), Rules.of(instance))


def _instance(problem: Multiplayer) -> Instance:
    leaves = [*map(format_utilities, problem.tree.leaves)]
    return {**tree_fields(problem.tree.shape, leaves), "direction": problem.rules.direction}


def _punishes_mistakes(problem: Multiplayer) -> bool:
    """Whether the two commonest mistakes miss the root's value."""
    return all(
        outcome.value != problem.right.value
        for mistake, outcome in problem.mistaken.items()
        if mistake.name in {FIRST_ENTRY.name, MINIMISE.name}
    )


def _plan(plan_input: PlanInput) -> DrawInstance:
    given, rules = plan_input.settings, Rules.of(plan_input.settings)
    stated, is_drawn = given.get("utilities"), settings.is_drawn(given)
    unfilled = plan_unfilled(plan_input, _read_leaf, depth=stated or _USUAL_PLAYERS, branching=2)
    players = _players(*unfilled(plan_input.dice), stated)
    values = settings.read_values(given.get("values", "0..9"), rules)

    def draw(dice: Dice) -> Multiplayer:
        return Multiplayer(draw_utilities(*unfilled(dice), players, values, dice), rules)

    if is_drawn:
        draw_fitting = plan_by_sampling(
            draw,
            plan_input.dice,
            effort=lambda problem: 5 * problem.tree.shape.node_count,
            preferences=[_punishes_mistakes],
        )
        return lambda dice, reused: _instance(draw_fitting(dice))
    return lambda dice, reused: _instance(draw(dice))


def _like(instance: Instance) -> Settings:
    players = _players(*read_leaves(instance, _read_leaf))
    return {**settings.same_shape(instance), "utilities": players}


KIND = Kind(
    name="multiplayer",
    settings={
        **_FIELDS,
        **{name: settings.TREE_SETTINGS[name] for name in ("depth", "branching", "values")},
        "utilities": whole_number(_PLAYERS[0], _PLAYERS[-1]),
    },
    instance_schema=_FIELDS,
    required_fields=["tree"],
    plan=_plan,
    load=_load,
    parts={"value": _value, "move": _move, "nodes": _nodes, "path": _path},
    default_parts=["value", "move"],
    variety_advice=lambda _: "Allow more values or more branching, or ask for nodes as well.",
    like=_like,
    menu=MenuEntry(
        "Games with several players",
        "A leaf has a value for each player, and each player makes their own value largest.",
        "[[(1, 2), (4, 1)], [(3, 5), (6, 0)]]",
    ),
    mistakes=[FIRST_ENTRY, TURNS],
    to_expose={"direction": {"tree": _TIED}},
)
