"""Options that the instructor wrote, chosen by their letters or their words."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from string import ascii_uppercase

from ...formats.json_values import Json, inline
from ...solutions.errors import InputError
from ...solutions.phrases import listed, quoted
from .base import NOTHING, OVERLAP_NOTE, Answer, all_or_nothing, explain_overlap, overlap
from .blanks import Blank, Ticks
from .empty_entries import is_empty
from .plain_text import plain_text
from .quiz_gaps import QuizGaps, TickGap, all_but, one_choice, tick_list

_LETTERED = re.compile(r"\(?([a-zA-Z])(?:\s*[.):–-]\s*(.*))?", re.DOTALL)
_BETWEEN = re.compile(r" ?(?:(?:[,;&+/]|\band\b|\bor\b) ?)+", re.IGNORECASE)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True)
class Options(Answer[frozenset[int]]):
    options: Sequence[str]
    right: frozenset[int] | None
    """None on a student's paper, which does not hold the answer."""
    multiple: bool = False
    """Whether all the right options are wanted. If not, any one of them will do."""

    labels = "option", "options"

    @property
    def letters(self) -> str:
        return ascii_uppercase[: len(self.options)]

    @property
    def format_help(self) -> str:
        return "a list of their letters" if self.multiple else "its letter"

    @property
    def key(self) -> Json:
        letters = [self.letters[index] for index in sorted(self.right or ())]
        return None if not letters else letters if self.multiple else letters[0]

    def is_blank(self, given: Json) -> bool:
        if given and isinstance(given, list):
            return not self._filled(given)
        return super().is_blank(given)

    def _filled(self, items: Sequence[Json]) -> list[Json]:
        """An option may itself be "?" or "null"."""
        return [item for item in items if item in self.options or not is_empty(item)]

    def read(self, given: Json, labels: Sequence[str] = ()) -> frozenset[int]:
        """An option's own words come first, since plain text may make two options look equal."""
        self.refuse_too_long(given)
        try:
            return self._chosen(given, [*map(comparable, self.options)])
        except InputError:
            with suppress(InputError):
                return super().read(given, labels)
            raise

    def parse(self, given: Json) -> frozenset[int]:
        return self._chosen(given, [comparable(plain_text(text)) for text in self.options])

    def plain(self, answer: frozenset[int]) -> Json:
        letters = [self.letters[index] for index in sorted(answer)]
        return letters if self.multiple else " or ".join(letters)

    def explain_credit(self, answer: frozenset[int]) -> str:
        return explain_overlap("Options", answer, self.right or frozenset[int]())

    def credit(self, answer: frozenset[int]) -> Fraction | None:
        if self.right is None:
            return None
        if not self.multiple:
            return all_or_nothing(answer <= self.right)
        if len(self.right) < len(answer) == len(self.options):
            return NOTHING
        return overlap(answer, self.right)

    @property
    def blank(self) -> Blank:
        return Ticks(list(self.letters), self.multiple)

    @property
    def quiz_gaps(self) -> QuizGaps | None:
        if not (right := {self.letters[index] for index in self.right or ()}):
            return None
        if not self.multiple:
            return one_choice(self.letters, right)
        letters = [*self.letters]
        return tick_list(TickGap(letters, right), opposite=all_but(letters, right, "is wrong"))

    @property
    def part_marks_note(self) -> str:
        if not self.multiple:
            return super().part_marks_note
        if len(self.right or ()) < len(self.options):
            return f"{OVERLAP_NOTE} Ticking every option earns nothing."
        return OVERLAP_NOTE

    def _chosen(self, given: Json, texts: Sequence[str]) -> frozenset[int]:
        chosen = self._filled(given) if isinstance(given, list) else [given]
        if not chosen:
            raise self.unreadable(given)
        return frozenset(index for item in chosen for index in self._named(item, texts))

    def _named(self, item: Json, texts: Sequence[str]) -> list[int]:
        text = item if isinstance(item, str) else inline(item)
        bare = " ".join(text.strip("[]{}, ").split())
        if self.multiple and re.search(r"(?i)\bor\b", bare) and self._one(text, texts) < 0:
            raise InputError(f'{quoted(text)} has "or". List every option that you choose.')
        readings = [[text], _BETWEEN.split(bare), bare.split(), list(bare) if self.multiple else []]
        for pieces in readings:
            found = list(takewhile(lambda n: n >= 0, (self._one(piece, texts) for piece in pieces)))
            if found and len(found) == len(pieces):
                return found
        raise InputError(
            f"{quoted(text)} is not an option. Write {listed(self.letters, 'or', 26)}."
        )

    def _one(self, text: str, texts: Sequence[str]) -> int:
        """The option that a text names by its words, its letter or both. It is -1 for none."""
        wanted = comparable(text)
        if wanted and len(found := _with_words(wanted, texts)) == 1:
            return found[0]
        match = _LETTERED.fullmatch(wanted)
        index = self.letters.find(match[1].upper()) if match else -1
        return -1 if match and match[2] and _with_words(match[2], texts) != [index] else index


def _with_words(words: str, texts: Sequence[str]) -> list[int]:
    """The options that have some words. Capitals count only where they tell options apart."""
    alike = [n for n, text in enumerate(texts) if text.casefold() == words.casefold()]
    return [n for n in alike if texts[n] == words] or alike


def comparable(text: str) -> str:
    """An option without what retyping it may change."""
    return " ".join(text.translate(_STRAIGHT).split()).rstrip(".")
