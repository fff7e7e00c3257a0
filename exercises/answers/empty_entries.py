"""Entries that a student leaves empty. Such an entry earns nothing, but it is not unreadable."""

import re
from collections.abc import Sequence
from typing import TypeVar

from ...formats.json_values import Json
from ...solutions.errors import InputError

T = TypeVar("T")

EMPTY = "?"
"""An empty entry, as it is written in a text."""

_EMPTY_PLACE = re.compile(r"(?:^|(?<=[,;(\[]))(?= ?[,;])")


class IncompleteError(InputError):
    """An entry is empty, in an answer or a cell that earns marks only as a whole."""

    def __init__(self, entry: str = "an entry") -> None:
        super().__init__(f"This answer has no value for {entry}, and earns marks only as a whole.")


def is_empty(entry: Json) -> bool:
    """Whether an entry says nothing. A list or an object does so if all of its own entries do."""
    if isinstance(entry, list | dict):
        entries = entry.values() if isinstance(entry, dict) else entry
        return bool(entries) and all(map(is_empty, entries))
    return entry is None or (isinstance(entry, str) and entry.strip() in {"", EMPTY, "null"})


def is_from_boxes(given: Json, entries: Sequence[object]) -> bool:
    """Whether an answer has a text for each entry, as a worksheet writes it.

    If it is short, then its last boxes are empty. In any other short list, nobody knows which entry
    is left out.
    """
    return given == entries and all(isinstance(entry, str | None) for entry in entries)


def without_empty_end(entries: Sequence[T | None]) -> Sequence[T | None]:
    """In a list whose length is part of the answer, empty places at the end are no entries."""
    return entries[: max((n for n, entry in enumerate(entries, 1) if entry is not None), default=0)]


def with_places_kept(given: Json) -> Json:
    """Write "6,, 9" as "6, ?, 9", so that the 9 stays in the third place."""
    return _EMPTY_PLACE.sub(f" {EMPTY}", given).strip() if isinstance(given, str) else given
