"""What a record says about a person, and how two such records compare."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from ...formats.csv_files import heading_key
from .roster_columns import ADDRESS, CANVAS, EMAIL, GROUP, MOODLE, NUMBER, sort_of

ANY_ID = ""
"""The sort of an id that comes with no heading to say what it is."""

_DIGITS_IN_A_STUDENT_NUMBER = 5
_SHORTEST_NICKNAME = 3
_MISSPELT = 0.8
"""Two words that are more alike than this are one word, mistyped. Maria and Mario are not."""


class Identifier(NamedTuple):
    sort: str
    value: str

    @property
    def loose(self) -> str:
        """The value without what spreadsheets and typists change: case and leading zeros."""
        return _loose(self.value)

    @property
    def login(self) -> str:
        """The part before the @, if this is an address."""
        return self.loose.partition("@")[0] if "@" in self.value else ""

    @property
    def is_internal(self) -> bool:
        """Whether it is a platform's own number, which equals another id only by chance."""
        return self.sort in {CANVAS, MOODLE}

    @property
    def weight(self) -> int:
        """How firmly it belongs to one person.

        A student number is for life. An address may change. A login or a place in a list may even
        pass to somebody else.
        """
        if "@" in self.value:
            return 1
        is_long = sum(map(str.isdigit, self.value)) >= _DIGITS_IN_A_STUDENT_NUMBER
        return 2 if self.sort in {NUMBER, CANVAS} or (is_long and self.sort != MOODLE) else 0

    def fits(self, other: "Identifier") -> bool:
        """Whether two may be one. An address fits its login, but not another address with it."""
        if self.sort != other.sort and (self.is_internal or other.is_internal):
            return False
        if self.value == other.value:
            return True
        return self.loose in {other.loose, other.login} or self.login == other.loose


@dataclass(frozen=True)
class Identity:
    """A person as a roster, a gradebook, a download or a sheet of scores describes them."""

    name: str = ""
    identifiers: Sequence[Identifier] = ()

    @classmethod
    def of(cls, name: str, aliases: Mapping[str, str], main_id: str = "") -> "Identity":
        """`aliases` holds ids by the headings of their columns."""
        found = [Identifier(sort_of(h, value), value) for h, value in aliases.items() if h != GROUP]
        found.append(Identifier(ANY_ID, main_id))
        if EMAIL.fullmatch(main_id):
            found.append(Identifier(ADDRESS, main_id))
        return cls(name, tuple(dict.fromkeys(each for each in found if each.value.strip())))

    def __str__(self) -> str:
        values = ", ".join(dict.fromkeys(each.value for each in self.identifiers))
        return f"{self.name} ({values})" if self.name and values else self.name or values

    def shared_with(self, other: "Identity") -> list[Identifier]:
        return [each for each in self.identifiers if any(map(each.fits, other.identifiers))]

    def exactly_shared_with(self, other: "Identity") -> list[Identifier]:
        values = {each.value for each in other.identifiers}
        return [each for each in self.shared_with(other) if each.value in values]

    def differing_from(self, other: "Identity") -> list[Identifier]:
        """The identifiers of each sort that both have, and in which they have nothing in common.

        Moodle's number is not compared, because a student gets a new one for each assignment.
        """
        pairs = [(a, b) for a in self.identifiers for b in other.identifiers if a.sort == b.sort]
        settled = {ANY_ID, MOODLE, *(a.sort for a, b in pairs if a.fits(b))}
        return [a for a, _ in pairs if a.sort not in settled]


@lru_cache(maxsize=4096)
def _loose(value: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", value).casefold().split())
    return text.lstrip("0") or "0" if text.isdigit() else text


def name_words(name: str) -> list[str]:
    return [word for word in map(heading_key, re.split(r"[\s,_-]+", name)) if word]


def names_differ(one: str, other: str) -> bool:
    """Whether two names cannot be spellings of the same name.

    Words may be in any order, left out, shortened or joined. A shared word is not enough.
    """
    if one == other:
        return False
    fewer, more = sorted([name_words(one), name_words(other)], key=len)
    if not fewer or _is_made_of("".join(fewer), more):
        return False
    if len(fewer) == 1:
        return not all(word in fewer[0] for word in more)
    for word in sorted(fewer, key=lambda word: word not in more):
        alike = [word] if word in more else [each for each in more if _same_word(word, each)]
        if not alike:
            return True
        more.remove(alike[0])
    return False


def _is_made_of(joined: str, words: Sequence[str]) -> bool:
    for word in sorted(words, key=len, reverse=True):
        joined = joined.replace(word, " ", 1)
    return not joined.strip()


def _same_word(one: str, other: str) -> bool:
    short, long = sorted([one, other], key=len)
    if long.startswith(short) and (len(short) == 1 or len(short) >= _SHORTEST_NICKNAME):
        return True
    return SequenceMatcher(None, short, long).ratio() > _MISSPELT
