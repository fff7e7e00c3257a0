"""Reading a tree that a student pastes from a book, a slide or a program."""

import re
from typing import NamedTuple

from ...formats import lenient_json
from ...formats.json_values import Json, lossless
from ...solutions.errors import InputError
from ...solutions.phrases import quoted
from ...solutions.shapes import MAX_DEPTH

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_QUOTES = "\"'“”‘’"
_TOKEN = re.compile(
    rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|[\[\](){{}},;]|(?:[^\s\[\](){{}},;/]|\s*/\s*)+"
)


class _Node(NamedTuple):
    """A node whose bracket is still open."""

    bracket: re.Match[str] | None
    children: list[Json]


def read_pasted_tree(text: str, *, tuples: bool = False) -> Json:
    """A tree as the setting `tree` has it.

    Any sort of bracket will do, and the outer pair may be missing. Commas or spaces separate the
    children. With `tuples`, the numbers in each innermost pair of brackets are one leaf.
    """
    if ":" in text:
        return _named(text)
    open_nodes, previous = [_Node(None, [])], ","
    for token in _TOKEN.finditer(text):
        if token[0] in _CLOSERS:
            if len(open_nodes) > MAX_DEPTH + 1:
                raise InputError(f"the tree is deeper than the limit of {MAX_DEPTH}.")
            open_nodes.append(_Node(token, []))
        elif token[0] in _CLOSERS.values():
            children = _closed(open_nodes.pop(), token)
            open_nodes[-1].children.append(_tuple_or_node(children) if tuples else children)
        elif token[0] not in ",;":
            open_nodes[-1].children.append(_leaf(token[0].strip(_QUOTES)))
        elif previous in {",", ";", *_CLOSERS}:
            raise InputError(f"a leaf is missing before {_where(token)}. Add it, or remove that.")
        previous = token[0]
    return _root(open_nodes[-1])


def _named(text: str) -> Json:
    try:
        if isinstance(tree := lenient_json.loads(text), dict):
            return tree
    except InputError:
        pass  # its messages are about files of answers
    raise InputError(
        'a tree with names is written as {"A": {"B": 3, "C": 5}}. Check its brackets and commas, '
        "and give each node its own name."
    )


def _leaf(text: str) -> Json:
    """A fraction stays as it is written, since 2/4 may be two wins in four visits."""
    return text if "/" in text else lossless(text)


def _closed(node: _Node, closer: re.Match[str]) -> list[Json]:
    if not node.bracket:
        raise InputError(f"{_where(closer)} closes no node. Remove it, or add its opening bracket.")
    if (expected := _CLOSERS[node.bracket[0]]) != closer[0]:
        raise InputError(
            f"the node that starts with {_where(node.bracket)} ends with {_where(closer)}. "
            f"End it with {expected}."
        )
    if not node.children:
        raise InputError(f"the node that starts with {_where(node.bracket)} needs a leaf in it.")
    return node.children


def _tuple_or_node(children: list[Json]) -> Json:
    is_tuple = all(isinstance(child, int | float) or _is_fraction(child) for child in children)
    return f"({', '.join(map(str, children))})" if is_tuple else children


def _is_fraction(child: Json) -> bool:
    return isinstance(child, str) and "/" in child and "," not in child


def _root(node: _Node) -> Json:
    if node.bracket:
        raise InputError(
            f"the node that starts with {_where(node.bracket)} never ends. "
            f"Add the missing {_CLOSERS[node.bracket[0]]}."
        )
    if len(node.children) > 1:
        return node.children
    if not (node.children and isinstance(node.children[0], list)):
        raise InputError("a tree needs a root with children, as in [[3, 12], [2, 4]].")
    return node.children[0]


def _where(token: re.Match[str]) -> str:
    return f"the {quoted(token[0])} at character {token.start() + 1}"
