"""The probabilities at a tree's chance nodes, from a question's settings or its instance."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar

from ...formats.json_values import Json, JsonObject, Schema
from ...generator.seeded_random import Dice
from ...generator.tree_plans import TreeSpec
from ...solutions.errors import InputError, at
from ...solutions.expectiminimax import Odds
from ...solutions.numbers import PLAIN_SIGNS, Number, exact, simplest, to_json
from ...solutions.phrases import counted, quoted
from ...solutions.puzzles.piecewise import Line
from ...solutions.puzzles.unknowns import PROBABILITY
from ...solutions.shapes import Shape
from ..setting_types import NUMBER, Settings

T = TypeVar("T")

Given: TypeAlias = str | list[Any] | Mapping[str, Any]
"""The setting `probabilities`."""

_DIVISOR = r"([1-9]\d{0,8})"
_ODDS: Schema = {"type": "array", "items": NUMBER}
SCHEMA: Schema = {
    "anyOf": [
        {"enum": ["equal", "random"]},
        _ODDS,
        {"type": "object", "additionalProperties": _ODDS},
    ],
    "description": '"equal", "random", a list such as [0.25, 0.75], or such lists by node',
}


def read_odds(shape: Shape, given: Given, label: str = "") -> Odds:
    """The probabilities at every chance node, if all are numbers."""
    if has_unknown(given):
        raise InputError('probabilities: p is an unknown. Give numbers, or set kind = "unknown".')
    by_node = read_lines(shape, given, label)
    return {node: [line.constant for line in lines] for node, lines in by_node.items()}


def read_lines(shape: Shape, given: Given, label: str = "") -> dict[int, Sequence[Line]]:
    """The probabilities at every chance node, as functions of p.

    Random ones depend on `label` and not on the student, so a class shares them.
    """
    nodes = [node for node in shape.inner if shape.turns[node] == "chance"]
    with at("probabilities"):
        if given == "random":
            lists = {n: _tenths(len(shape.children[n]), Dice(label, str(n))) for n in nodes}
        else:
            lists = (
                dict.fromkeys(nodes, given) if isinstance(given, list) else _by_node(shape, given)
            )
        if not_chance := lists.keys() - set(nodes):
            raise InputError(f"{shape.name(min(not_chance))} is not a chance node. Leave it out.")
        return {node: _checked(shape, node, lists.get(node)) for node in nodes}


def has_unknown(given: Given) -> bool:
    lists = [given] if isinstance(given, str | list) else given.values()
    return any(_is_formula(each) for odds in lists for each in odds)


def _is_formula(given: object) -> bool:
    return isinstance(given, str) and PROBABILITY in given


def written(probability: Line) -> str:
    """A probability as an arc shows it, and as `read_lines` reads it."""
    return probability.written(PROBABILITY).replace(" ", "")


def as_json(probability: Line) -> Json:
    return written(probability) if probability.slope else to_json(probability.constant)


def by_arc(shape: Shape, odds: Mapping[int, Sequence[T]]) -> dict[int, T]:
    """The probability on each arc that leaves a chance node."""
    return {
        child: probability
        for node, each in odds.items()
        for child, probability in zip(shape.children[node], each, strict=True)
    }


def _by_node(shape: Shape, given: str | JsonObject) -> Mapping[int, Any]:
    return {} if isinstance(given, str) else {shape.node(n): odds for n, odds in given.items()}


def equal_odds(count: int) -> list[Number]:
    return [simplest(Fraction(1, count))] * count


def _tenths(count: int, dice: Dice) -> list[Number]:
    if count > 10:
        return equal_odds(count)
    cuts = [0, *sorted(dice.shuffled(range(1, 10))[: count - 1]), 10]
    return [simplest(Fraction(high - low, 10)) for low, high in pairwise(cuts)]


def _checked(shape: Shape, node: int, given: Sequence[object] | None) -> list[Line]:
    count = len(shape.children[node])
    odds = [*map(_read_one, equal_odds(count) if given is None else given)]
    if len(odds) != count:
        children = counted(count, "child", "children")
        raise InputError(f"{shape.name(node)} has {children}. Give one for each, or fix branching.")
    if negative := [line for line in odds if line.constant < 0 and not line.slope]:
        raise InputError(f"{written(min(negative))} is negative. Give numbers from 0 to 1.")
    if (total := _added(odds)) != Line(1):
        advice = 'Write what is left as "1-p".' if total.slope else 'Write a third as "1/3".'
        raise InputError(f"they add up to {written(total)}, not 1. {advice}")
    return odds


def _added(lines: Sequence[Line]) -> Line:
    constants, slopes = zip(*lines, strict=True)
    return Line(simplest(sum(constants)), simplest(sum(slopes)))


def _read_one(given: object) -> Line:
    """A number, or a formula such as "1-p", "p/2" or "(1-2p)/3"."""
    if not _is_formula(given):
        return Line(exact(given))
    text = str(given).translate(PLAIN_SIGNS).replace(" ", "")
    if quotient := re.fullmatch(rf"\(([^()]+)\)/{_DIVISOR}", text):
        return Line(*(simplest(Fraction(x) / int(quotient[2])) for x in _read_one(quotient[1])))
    return _added([_term(term) for term in re.split(r"(?<=.)(?=[-+])", text)])


def _term(text: str) -> Line:
    if match := re.fullmatch(rf"([-+]?)(?:([\d.]+)\*?)?p(?:/{_DIVISOR})?", text):
        return Line(0, exact(f"{match[1]}{match[2] or 1}/{match[3] or 1}"))
    if PROBABILITY in text or isinstance(constant := exact(text), float):
        raise InputError(f'{quoted(text)} cannot be read. Write "p", "1-p", "p/2" or the like.')
    return Line(constant)


def check_finite(leaves: Iterable[object]) -> None:
    if any(isinstance(leaf, float) for leaf in leaves):
        raise InputError("an average needs finite leaves. Put a large number in place of inf.")


def with_their_branching(wanted: TreeSpec, given: Settings) -> TreeSpec:
    """One list of probabilities for every chance node says how many children a node has."""
    if type(given.get("probabilities")) is not list or "branching" in given:
        return wanted
    count = max(len(given["probabilities"]), 1)
    return replace(wanted, branching=range(count, count + 1))
