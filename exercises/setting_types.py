"""The types of setting that kinds share: their JSON Schemas, and how they are read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from ..formats.json_values import Schema
from ..solutions.errors import InputError
from ..solutions.numbers import PLAIN_SIGNS
from ..solutions.phrases import listed

Settings: TypeAlias = Mapping[str, Any]
"""What an assignment says about one question."""

_RANGE = re.compile(r"\s*([-+]?\d{1,9})\s*(?:(?:\.\.\.?|…)\s*([-+]?\d{1,9})\s*)?")
NUMBER: Schema = {"type": ["number", "string"]}
FLAG: Schema = {"type": "boolean", "description": "true or false, without quotes"}


def count_or_range(example: str) -> Schema:
    description = f"a whole number, or a range in quotes such as {example}"
    return {"type": ["integer", "string"], "description": description}


def whole_number(least: int, most: int) -> Schema:
    description = f"a whole number from {least} up to the limit of {most:,}"
    return {"type": "integer", "minimum": least, "maximum": most, "description": description}


def list_of(item: Schema, least: int, most: int, description: str) -> Schema:
    """The schema of a list. Its description is also the advice for a bad item."""
    bare = {key: value for key, value in item.items() if key != "description"}
    limits = {"minItems": least, "maxItems": most}
    return {"type": "array", "items": bare, **limits, "description": description}


def without(fields: Settings, *names: str) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in names}


def one_of(choices: Iterable[str]) -> Schema:
    return {"enum": list(choices)}


def mistake_list(names: Iterable[str]) -> Schema:
    description = 'a list of mistakes, such as ["ties", "shallow"]'
    return {"type": "array", "items": one_of(names), "description": description}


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


def refuse_together(settings: Settings, fixing: str, drawing: Sequence[str]) -> None:
    """Refuse the settings that say how to draw what another setting already gives."""
    if fixing in settings and (unused := [name for name in drawing if name in settings]):
        raise InputError(
            f"with {fixing} given, {listed(unused)} would do nothing. Remove one or the other."
        )


def with_defaults(settings: Settings, defaults: Settings) -> dict[str, Any]:
    """Each setting in `defaults`, with its value from `settings` if it has one there."""
    return {name: settings.get(name, value) for name, value in defaults.items()}
