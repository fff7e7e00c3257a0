"""Reading a puzzle with unknowns from settings or an instance, and writing it as an instance."""

import re
from collections.abc import Mapping, Sequence

from ....formats.json_values import Schema
from ....solutions.errors import InputError, at
from ....solutions.numbers import Number, exact, to_json
from ....solutions.phrases import listed, quoted
from ....solutions.puzzles.number_sets import Integers, Numbers
from ....solutions.puzzles.piecewise import Line
from ....solutions.puzzles.unknowns import PROBABILITY, Puzzle, check_size
from ....solutions.rules import Rules
from ....solutions.shapes import ROOT, Shape
from ....solutions.tree_fields import read_leaves, tree_fields
from ...answers.arcs import read_arcs
from ...answers.lists import is_none
from ...answers.plain_text import plain_text
from ...kind import Instance
from ...setting_types import Settings, one_of
from ...trees import probabilities, settings

MAX_UNKNOWNS = 8
FIELDS: Mapping[str, Schema] = {
    **settings.player_fields("max", "min", "chance"),
    "arcs": {
        "type": ["array", "string"],
        "items": {"type": "string"},
        "description": 'a list of arcs, such as ["c5", "c6"]',
    },
    "want": one_of(["pruned", "searched", "chosen"]),
    "move": {"type": "string", "description": 'a child of the root in quotes, such as "b2"'},
    "domain": one_of(["integer", "real"]),
    "probabilities": probabilities.SCHEMA,
}


def letter_of(leaf: object) -> str:
    """The letter of a leaf that is unknown, and "" for any other."""
    return leaf.upper() if isinstance(leaf, str) and re.fullmatch("[A-Zx]", leaf) else ""


def _read_leaf(leaf: object) -> Number | str:
    if isinstance(leaf, str) and re.fullmatch("[a-wyz]", leaf):
        raise InputError(f"write the unknown {quoted(leaf)} as a capital letter.")
    return letter_of(leaf) or exact(leaf)


def read_puzzle(given: Settings, label: str = "") -> Puzzle:
    """Read a puzzle from an instance, or from settings that give the tree."""
    shape, leaves = read_leaves(given, _read_leaf)
    want = read_want(given, "pruned" if read_goal(shape, given) else "searched")
    if not (arcs := read_goal(shape, given)) and want != "searched":
        raise InputError(_missing_goal(shape, want))
    puzzle = puzzle_of(given, shape, leaves, want, arcs, label)
    check_unknowns(puzzle)
    return puzzle


def _missing_goal(shape: Shape, want: str) -> str:
    if want == "chosen":
        example = shape.example('"b1"')
        return f"move is missing. Say which is to be chosen, as in move = {example}."
    example = shape.example('["c5", "c6"]')
    return f"arcs is missing. Say which are to be pruned, as in arcs = {example}."


def read_want(given: Settings, default: str) -> str:
    players = [*given.get("layers", ()), *given.get("players", {}).values()]
    want = given.get("want", "chosen" if "move" in given or "chance" in players else default)
    if want != "chosen" and "move" in given:
        raise InputError('move goes with want = "chosen". Change want, or remove move.')
    if want != "chosen" and "chance" in players:
        raise InputError(
            'with chance nodes, the question is which move is best. Set want = "chosen".'
        )
    if want == "chosen" and given.get("arcs"):
        raise InputError("arcs would do nothing in a question about the best move. Remove arcs.")
    return want


def read_goal(shape: Shape, given: Settings) -> tuple[int, ...]:
    """The move or the arcs that some settings name, if they name any."""
    if "move" in given:
        with at("move"):
            move = shape.node(given["move"])
            if move not in shape.children[ROOT]:
                moves = listed(shape.names(shape.children[ROOT]), "or")
                raise InputError(f"{shape.name(move)} is not a child of the root. Use {moves}.")
        return (move,)
    names = given.get("arcs", "")
    text = plain_text(names if isinstance(names, str) else ", ".join(names)).removesuffix(".")
    with at("arcs"):
        return () if is_none(text) else tuple(sorted(set(read_arcs(shape, text))))


def puzzle_of(
    given: Settings,
    shape: Shape,
    leaves: tuple[Number | str, ...],
    want: str,
    arcs: tuple[int, ...],
    label: str,
) -> Puzzle:
    """A puzzle on some tree. Random probabilities depend on `label`."""
    check_size(shape)
    if want == "chosen" and shape.turns[ROOT] == "chance":
        raise InputError('chance moves at the root, so no move is best. Start layers with "max".')
    if want == "chosen" and len(shape.children[ROOT]) < 2:
        raise InputError("the root has only one move, so it is always chosen. Give it another.")
    if odds := _read_odds(shape, given, label):
        probabilities.check_finite(leaves)
    numbers = Numbers if given.get("domain") == "real" else Integers
    return Puzzle(shape, leaves, Rules.of(given), want, arcs, numbers, odds)


def _read_odds(shape: Shape, given: Settings, label: str) -> Mapping[int, Sequence[Line]]:
    odds = probabilities.read_lines(shape, given.get("probabilities", "equal"), label)
    if "probabilities" in given and not odds:
        raise InputError(
            'no node is a chance node, so probabilities would do nothing. Put "chance" in layers.'
        )
    with_p = {node for node, lines in odds.items() if any(line.slope for line in lines)}
    for node in sorted(with_p):
        if above := with_p.intersection(shape.lineage(node)) - {node}:
            raise InputError(
                f"p is at {shape.name(node)} and also above it, at {shape.name(min(above))}. Give "
                "one of them numbers as probabilities."
            )
    return odds


def check_unknowns(puzzle: Puzzle) -> None:
    domains = puzzle.domains
    with at("tree"):
        if not domains:
            raise InputError('it has 0 unknown leaves. Write one as a capital letter, such as "X".')
        if len(domains) > MAX_UNKNOWNS:
            raise InputError(f"it has more unknowns than the limit of {MAX_UNKNOWNS}. Use fewer.")
        if {"P", PROBABILITY} <= domains.keys():
            raise InputError("an answer could not tell the leaf P from p. Use another letter.")
    if PROBABILITY in domains and not domains[PROBABILITY]:
        raise InputError("probabilities: every p from 0 to 1 makes one negative. Change them.")
    if not all(domains.values()):
        raise InputError('no integer is inside the window. Widen it, or set domain = "real".')
    puzzle.rules.check(puzzle.tree_with(puzzle.any_values))


def instance_of(puzzle: Puzzle) -> Instance:
    shape, arcs = puzzle.shape, puzzle.shape.names(puzzle.arcs)
    leaves = [leaf if isinstance(leaf, str) else to_json(leaf) for leaf in puzzle.leaves]
    odds = {shape.name(n): [*map(probabilities.as_json, each)] for n, each in puzzle.odds.items()}
    return {
        **tree_fields(shape, leaves),
        **({"probabilities": odds} if odds else {}),
        **({"move": arcs[0]} if puzzle.want == "chosen" else {"arcs": arcs}),
        "want": puzzle.want,
        **({} if puzzle.numbers is Integers else {"domain": "real"}),
        **puzzle.rules.as_json(),
    }
