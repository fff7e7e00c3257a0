"""The instructor's file: which questions, with which settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..solutions.errors import InputError, at, quoted, suggestion
from ..solutions.rules import RULE_NAMES
from . import loosetoml, schemas
from .jsontext import Fields
from .kinds import KINDS
from .kinds.base import Kind
from .terms import TERM_NAMES, Terms
from .validation import validate


@dataclass(frozen=True)
class Recipe:
    """One question of an assignment, before anything is drawn."""

    id: str
    kind: Kind[Any]
    settings: Fields
    """Its own, and the rules of the question that it reuses."""
    terms: Terms
    source: "Recipe | None" = None

    @property
    def origin(self) -> "Recipe":
        """The question that first has this one's tree."""
        return self.source.origin if self.source and self.kind.needs_tree else self


@dataclass(frozen=True)
class Assignment:
    title: str
    check: str
    seed: str | None
    recipes: Sequence[Recipe]
    data: Fields
    """As it was read, to keep in the set."""

    @classmethod
    def of(cls, data: Fields) -> "Assignment":
        validate(data, schemas.assignment())
        recipes: dict[str, Recipe] = {}
        for number, fields in enumerate(data["question"], 1):
            with at(f"question {number}"):
                recipe = _recipe(fields, f"q{number}", recipes)
            recipes[recipe.id] = recipe
        if not any(recipe.terms.worth for recipe in recipes.values()):
            raise InputError("every question is dropped. Give at least one of them some points.")
        seed = str(data["seed"]) if "seed" in data else None
        title, check = data.get("title", "Game search"), data.get("check", "full")
        return cls(title, check, seed, tuple(recipes.values()), data)


def read_assignment(text: str) -> Assignment:
    return Assignment.of(loosetoml.loads(text))


def _recipe(fields: Fields, default_id: str, earlier: Mapping[str, Recipe]) -> Recipe:
    name, kind = fields.get("id", default_id), KINDS[fields["kind"]]
    if name.casefold() in {other.casefold() for other in earlier}:
        raise InputError(f"an earlier question has the id {quoted(name)}. Give each its own.")
    settings = {key: value for key, value in fields.items() if key not in {"id", *TERM_NAMES}}
    source = _source(fields["reuse"], kind, earlier) if "reuse" in fields else None
    if source and kind.needs_tree:
        settings = {r: source.settings[r] for r in RULE_NAMES if r in source.settings} | settings
    if kind.root:
        settings["root"] = kind.root(settings)
    terms = Terms.of(fields, kind.asked)
    if kind.needs_text and not terms.text.strip():
        raise InputError('text is missing. Give the question in your own words: text = "Why…?"')
    return Recipe(name, kind, settings, terms, source)


def _source(name: str, kind: Kind[Any], earlier: Mapping[str, Recipe]) -> Recipe:
    with at("reuse"):
        if name not in earlier:
            cure = suggestion(name, earlier) if earlier else "Put that question first."
            raise InputError(f"no earlier question has the id {quoted(name)}. {cure}")
        if not (kind.needs_tree or kind.needs_text):
            raise InputError(f"a {kind.name} question has no use for another's tree. Remove it.")
        if kind.needs_tree and not earlier[name].kind.lend:
            raise InputError(
                f"{name} is of the kind {earlier[name].kind.name}, which has no plain game tree "
                "to lend. Reuse another question, or give this one its own tree."
            )
    return earlier[name]
