"""The settings that every kind of tree question shares."""

import marshal
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ...generator.dice import Dice
from ...generator.plans import Request, Skipped, plan
from ...solutions.errors import InputError, at, listed
from ...solutions.numbers import PLAIN_SIGNS, Number, exact, shown
from ...solutions.rules import CHOICES, Rules
from ...solutions.search import search
from ...solutions.shapes import GREATEST_DEPTH
from ...solutions.trees import Tree
from ..jsontext import Fields
from .base import Brief, Draw

_RANGE = re.compile(r"\s*([-+]?\d{1,9})\s*(?:(?:\.\.\.?|…)\s*([-+]?\d{1,9})\s*)?")
_DRAWING = ("depth", "branching", "values", "ordering", "skipped", "exposes")

NUMBER: Fields = {"type": ["number", "string"]}
FLAG: Fields = {"type": "boolean", "description": "true or false, without quotes"}


def count_or_range(example: str) -> Fields:
    description = f"a whole number, or a range in quotes such as {example}"
    return {"type": ["integer", "string"], "description": description}


def whole(least: int, most: int) -> Fields:
    description = f"a whole number from {least} up to the limit of {most:,}"
    return {"type": "integer", "minimum": least, "maximum": most, "description": description}


def list_of(item: Fields, least: int, most: int, description: str) -> Fields:
    """The list's description is the cure for a bad item too."""
    bare = {key: value for key, value in item.items() if key != "description"}
    limits = {"minItems": least, "maxItems": most}
    return {"type": "array", "items": bare, **limits, "description": description}


def one_of(choices: Iterable[str]) -> Fields:
    return {"enum": list(choices)}


RULES: dict[str, Fields] = {
    **{rule: one_of(choices) for rule, choices in CHOICES.items()},
    "window": {
        "type": "array",
        "items": NUMBER,
        "minItems": 2,
        "maxItems": 2,
        "description": "the starting α and β, such as [0, 10]",
    },
}
TREE_FIELDS: dict[str, Fields] = {
    "tree": {
        "type": "array",
        "minItems": 1,
        "items": {"type": ["array", "number", "string"]},
        "description": "nested lists of leaves, without quotes, such as [[3, 12], [2, 4]]",
    },
    **RULES,
}
TREE_SETTINGS: dict[str, Fields] = {
    **TREE_FIELDS,
    "depth": count_or_range('"3..4"'),
    "branching": count_or_range('"2..3"'),
    "values": {
        "type": ["string", "array"],
        "items": NUMBER,
        "minItems": 1,
        "description": 'a range in quotes such as "0..20", or a list such as [-1, 0, 1]',
    },
}


def read_range(given: int | str, least: int | None = None, most: int | None = None) -> range:
    if not (match := _RANGE.fullmatch(str(given).translate(PLAIN_SIGNS))):
        raise InputError(
            f'"{given}" is not a range. Write whole numbers of up to 9 digits, such as "2..5".'
        )
    low, high = int(match[1]), int(match[2] or match[1])
    if low > high:
        raise InputError(f'"{given}" runs backwards. Write "{high}..{low}".')
    if least is not None and low < least:
        raise InputError(f"{low} is too low. It must be at least {least}.")
    if most is not None and high > most:
        raise InputError(f"{high} is past the limit of {most}.")
    return range(low, high + 1)


def read_values(given: str | Sequence[object], rules: Rules) -> Sequence[Number]:
    """The values that a leaf may have, in ascending order."""
    with at("values"):
        values = read_range(given) if isinstance(given, str) else _ascending(given)
        if not rules.window[0] <= values[0] <= values[-1] <= rules.window[1]:
            extent = f"{shown(values[0])} to {shown(values[-1])}"
            raise InputError(
                f"they run from {extent}, outside the window. Widen it, or narrow them."
            )
    return values


def _ascending(values: Sequence[object]) -> tuple[Number, ...]:
    return tuple(sorted(set(map(exact, values))))


def request(brief: Brief, *, values: str = "0..20", depth: int = 3) -> Request:
    """The random trees that a question's settings describe, given the kind's defaults."""
    settings, rules = brief.settings, Rules.of(brief.settings)
    with at("depth"):
        depths = read_range(settings.get("depth", depth), 1, GREATEST_DEPTH)
    with at("branching"):
        branching = read_range(settings.get("branching", "2..3"), 1)
    allowed = read_values(settings.get("values", values), rules)
    return Request(depths, branching, allowed, rules, measures=brief.measures)


def spread_out(wanted: Request, asked: Sequence[str]) -> Request:
    """Vary the answers that chance would not.

    Equal pruning in both directions goes a long way to fixing the best move. And with few values,
    nearly every tree of one shape has the same one at its root.
    """
    move, value = "move" in asked, "value" in asked and len(wanted.values) <= 3

    def answer(tree: Tree) -> tuple[int | None, Number | None]:
        found = search(tree, wanted.rules)
        return found.move if move else None, found.value if value else None

    return replace(wanted, spread=answer) if move or value else wanted


def fair_both_ways(wanted: Request) -> Request:
    """Fix the leaves skipped in each direction, so that reusing a tree does not change it."""
    both = Skipped(wanted.rules), Skipped(wanted.rules.flipped("direction"))
    return replace(wanted, measures=(*both, *wanted.measures))


def is_drawn(settings: Fields, keeping: Sequence[str] = ()) -> bool:
    """Whether a question draws its own tree. If not, no setting may describe one."""
    sources = [name for name in ("tree", "reuse") if name in settings]
    extra = sources[1:] + [name for name in _DRAWING if name in settings and name not in keeping]
    if sources and extra:
        raise InputError(
            f"{sources[0]} already gives the tree, so {listed(extra)} would do nothing. Remove one "
            "or the other."
        )
    return not sources


def refuse_beside(settings: Fields, fixing: str, drawing: Sequence[str]) -> None:
    """Refuse the settings that say how to draw what another setting already gives."""
    if fixing in settings and (idle := [name for name in drawing if name in settings]):
        raise InputError(
            f"with {fixing} given, {listed(idle)} would do nothing. Remove one or the other."
        )


def with_defaults(settings: Fields, defaults: Fields) -> dict[str, Any]:
    """Just the settings that have a default."""
    return {name: settings.get(name, value) for name, value in defaults.items()}


def given_tree(brief: Brief, lent: Fields) -> Tree:
    """The tree of a question that does not draw its own."""
    with at("tree"):
        tree = Tree.of(brief.settings.get("tree", lent.get("tree")))
    Rules.of(brief.settings).check(tree)
    return tree


def plan_trees(brief: Brief, wanted: Callable[[Brief], Request]) -> Draw:
    """Plan a question whose instance is a tree and its rules."""
    rules = Rules.of(brief.settings).as_json()
    planned = plan(wanted(brief), brief.dice) if is_drawn(brief.settings) else None

    def draw(dice: Dice, lent: Fields) -> Fields:
        tree = planned.draw(dice) if planned else given_tree(brief, lent)
        return {"tree": tree.nested(), **rules}

    return draw


def read_tree(instance: Fields) -> tuple[Tree, Rules]:
    tree, rules = _checked(marshal.dumps(instance["tree"], 2)), Rules.of(instance)
    rules.check(tree)
    return tree, rules


@lru_cache(maxsize=8)
def _checked(tree: bytes) -> Tree:
    """A reused tree is checked once. Marshalling is the quickest way to make a key of lists."""
    return Tree.of(marshal.loads(tree))


def lend_tree(instance: Fields) -> Fields:
    return {"tree": instance["tree"]}
