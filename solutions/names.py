"""The grammar of a node's name: one that its place gives it, such as c5, or a label, such as G.

Answers are read in lower case, so the patterns here are for lower-case text.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, islice, product
from string import ascii_lowercase, ascii_uppercase, digits

from .errors import InputError
from .phrases import quoted

ROW_LETTERS = ascii_lowercase
POSITIONAL = r"[a-z]\d+"
MAX_LABEL_LENGTH = 12

_PLACE = re.compile(r"([a-z])_?([0-9]{1,7})")
_LABEL = re.compile(r"[A-Za-z]+[0-9]*")
_RESERVED = re.compile(
    "and|or|then|to|the|my|is|are|there|different|not|no|none|nothing|empty|null|true|false"
    "|inf|infty|infinity|oo|about|approx|alpha|beta|answers?|best|cut|cutoffs?|pruning"
    "|arcs?|nodes?|leaf|leaves|moves?|values?|order|tree|path|line|filling"
    "|pruned|prunable|skipped|visited|returned|windows"
    r"|(?:board|step|child|leaf|depth)\d+"
)
"""The words that have another meaning in an answer, so that no node may be named by one."""


@lru_cache(maxsize=1024)
def positional_name(depth: int, index: int) -> str:
    return f"{ROW_LETTERS[depth]}{index + 1}"


@lru_cache(maxsize=1024)
def place_of(name: str) -> tuple[int, int]:
    """The row, and the index in that row, that a positional name stands for."""
    if not (match := _PLACE.fullmatch(name.strip().casefold())):
        raise InputError(f"{quoted(name)} is not a node's name. Write one such as b1.")
    return ROW_LETTERS.index(match[1]), int(match[2]) - 1


def label_pattern(labels: Iterable[str]) -> str:
    """A pattern for the labels of one tree, and for the words that seem to be meant as one.

    So a reader can say that there is no node Z, and still does not take "inf" for a node.
    """
    stems = sorted({label.casefold().rstrip(digits) for label in labels} - set(ascii_lowercase))
    return rf"(?<![a-z/])(?:{'|'.join([*stems, '[a-z]'])})\d*(?![a-z\d/])"


def is_reserved(word: str) -> bool:
    return bool(_RESERVED.fullmatch(word.casefold()))


@lru_cache(maxsize=16)
def letters(how_many: int) -> tuple[str, ...]:
    """A, B and so on to Z, then AA, AB and so on. Reserved words such as NO are left out."""
    words = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    return tuple(islice((w for w in words if not is_reserved(w)), how_many))


def check_labels(labels: Sequence[str]) -> None:
    """Refuse labels that an answer could not name without doubt. The first is the root's."""
    seen: set[str] = set()
    for label in labels:
        word = label.casefold()
        if len(label) > MAX_LABEL_LENGTH or not _LABEL.fullmatch(label):
            raise InputError(
                f"{quoted(label)} cannot name a node. Use letters from A to Z and then any digits, "
                f'such as "B", "Left" or "S12", with at most {MAX_LABEL_LENGTH} characters.'
            )
        if is_reserved(word) or (word == "root" and seen):
            raise InputError(
                f"{quoted(label)} cannot name a node, because it has another meaning in an answer. "
                "Choose another name."
            )
        if word in seen:
            raise InputError(
                f"two nodes are named {quoted(label)}. Give each its own name. A capital letter "
                "and a small one count as the same."
            )
        seen.add(word)
