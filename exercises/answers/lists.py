"""The forms that a list may take, for every answer type that reads one."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ...formats.json_values import Json
from ...solutions.errors import InputError
from ...solutions.shapes import Shape
from .empty_entries import with_places_kept

_NONE = re.compile(r"|no|none|nothing|empty|there (is|are) (none|no)|n/a|-|ø")
_DEPTH_CHANGE = {**dict.fromkeys("([{", 1), **dict.fromkeys(")]}", -1)}
_WORDS = r"[;\n&|]|-?(?<![=<])>(?!=)|\b(?:and|then)\b"
_SEPARATORS = (
    re.compile(rf"{_WORDS}|[ ,]"),
    re.compile(rf"{_WORDS}| |(?<!\d),|,(?!\d)"),  # "0,19 0,32" has decimal commas
    re.compile(rf"{_WORDS}|,"),  # "6 2/3, 1" has a space inside an item
    re.compile(rf"{_WORDS}|, "),
)
_SPACE_INSIDE_AN_ITEM = re.compile(r" ?([/=:~]) ?| (%)")


def items(given: Json, count: int | None = None) -> list[Json]:
    """The items of a list, or of a text that stands for one. Inner brackets stay whole.

    Spaces and commas both separate items, unless keeping one of them gives `count` items.
    """
    if isinstance(given, list):
        return items(given[0], count) if len(given) == 1 else list(given)
    if not isinstance(given, str):
        return [given]
    text = _SPACE_INSIDE_AN_ITEM.sub(r"\1\2", without_brackets(given))
    splits = [_split(separator, text) for separator in _SEPARATORS[: 4 if count else 1]]
    return next((pieces for pieces in splits if len(pieces) == count != 1), splits[0])


def row_items(given: Json, count: int) -> list[Json]:
    """The items of a row of `count` places. If some are lacking, two commas mark an empty place."""
    found = items(given, count)
    return found if len(found) >= count else items(with_places_kept(given), count)


def flat_items(given: Json, count: int | None = None) -> list[Json]:
    """The items of nested lists, from left to right."""
    if isinstance(given, str):
        return items(re.sub(r"[\[\](){}]", " ", given), count)
    if not isinstance(given, list):
        return [given]
    if len(given) == 1:
        return flat_items(given[0], count)
    # In a list, "2,5" is one item. Only a string that stands alone is a list itself.
    return [x for item in given for x in (flat_items(item) if isinstance(item, list) else [item])]


def flat_row_items(given: Json, count: int) -> list[Json]:
    """The items of nested lists that have `count` places, of which some may be empty."""
    found = flat_items(given, count)
    return found if len(found) >= count else flat_items(with_places_kept(given), count)


def leaf_items(shape: Shape, given: Json) -> list[Json]:
    """An item for each leaf, from the left. Each inner list must hold the leaves of one node."""
    found = flat_row_items(given, len(shape.leaves))
    if len(flat_items(with_places_kept(given))) == len(found):  # else some commas are decimal
        check_nesting(shape, given)
    return found


def check_nesting(shape: Shape, given: Json) -> None:
    spans = {shape.span(node) for node in range(shape.node_count)}
    if not spans.issuperset(_inner_spans(given, 0)):
        raise InputError("its inner lists do not fit the tree. Nest them as it is, or not at all.")


def _inner_spans(given: Json, start: int) -> Iterator[range]:
    """The places that each inner list takes, once all the lists are flattened."""
    for item in items(with_places_kept(given)):
        is_list = isinstance(item, list) or without_brackets(str(item)) != str(item)
        size = len(flat_items(with_places_kept(item))) if is_list else 1
        if size > 1:
            yield range(start, start + size)
            yield from _inner_spans(item, start)
        start += size


def is_none(given: Json) -> bool:
    """Whether an answer says that its list is empty."""
    if isinstance(given, list):
        return not given or (len(given) == 1 and given[0] != "" and is_none(given[0]))
    return isinstance(given, str) and bool(given and _NONE.fullmatch(without_brackets(given)))


def as_text(given: Json) -> str:
    """An answer as the one string that a student might have typed for it."""
    if isinstance(given, list):
        return f"[{', '.join(map(as_text, given))}]"
    if isinstance(given, dict):
        return ", ".join(f"{key} = {as_text(value)}" for key, value in given.items())
    return "null" if given is None else str(given).lower()


def without_brackets(text: str) -> str:
    """A text without the one pair of brackets that encloses all of it, if it has such a pair."""
    if _DEPTH_CHANGE.get(text[:1]) != 1:
        return text
    depths = _depths(text)
    return text[1:-1].strip() if depths[-1] == 0 and all(depths[1:-1]) else text


def outside_brackets(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    depths = _depths(text)
    return (match for match in pattern.finditer(text) if not depths[match.start()])


def _depths(text: str) -> list[int]:
    """How many brackets are open before each character, and at the end."""
    return list(
        accumulate(text, lambda depth, sign: max(depth + _DEPTH_CHANGE.get(sign, 0), 0), initial=0)
    )


def _split(separator: re.Pattern[str], text: str) -> list[Json]:
    gaps = [(0, 0), *(m.span() for m in outside_brackets(separator, text)), (len(text), 0)]
    pieces = (text[start:end].strip() for (_, start), (end, _) in pairwise(gaps))
    return [piece for piece in pieces if piece]


def named_entries(shape: Shape, given: Json) -> list[tuple[Json, Json]]:
    """Each node's name with what is given for it. It is empty if the answer is not in that form."""
    if isinstance(given, dict):
        return list(given.items())
    if isinstance(given, str):
        return _named_in_text(shape, without_brackets(given))
    rows = [_named_row(shape, row) for row in given] if isinstance(given, list) else []
    return [entry for row in rows for entry in row] if all(rows) else []


def _node_pattern(shape: Shape) -> str:
    return f"{shape.name_pattern}|root"


def _named_row(shape: Shape, row: Json) -> list[tuple[Json, Json]]:
    if isinstance(row, list) and len(row) > 1 and re.fullmatch(_node_pattern(shape), str(row[0])):
        return [(row[0], row[1] if len(row) == 2 else row[1:])]
    return named_entries(shape, row)


def _named_in_text(shape: Shape, text: str) -> list[tuple[Json, Json]]:
    """The entries of "a1 = b1 = 3, b2: 2"."""
    if 1 < text.count("=>") == text.count("="):  # an arrow, since not every value is a bound
        text = text.replace("=>", "->")
    text = re.sub(r"(?<=:) ?(?:v|value) ?=", " ", text)  # in "b: v = 3", v is no node
    before, *pieces = re.split(rf"(?<![\w.])({_node_pattern(shape)})\b", text)
    entries: list[tuple[Json, Json]] = []
    for name, rest in reversed(list(zip(pieces[::2], pieces[1::2], strict=True))):
        is_chained = rest.strip() == "=" and entries
        entries.append((name, entries[-1][1] if is_chained else _entry(name, rest)))
    left_over: list[tuple[Json, Json]] = [(before, before)] if before.strip() and pieces else []
    return [*left_over, *reversed(entries)]


def _entry(name: str, rest: str) -> str:
    """What follows a name. If it has no clear start, as in "b2 - 3", the name stays in front."""
    start = re.match(r" ?(?:[:~]|=(?![<>])|->|(?=[<>=(\[\]]))| is | (?=-?\w)", rest)
    entry = rest[start.end() :] if start else name + rest
    return entry.strip(" ,;\n").removesuffix(" and").rstrip(" ,")
