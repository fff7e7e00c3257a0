"""One of a few words, such as "even" or "odd"."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ...formats.json_values import Json
from ...solutions.phrases import listed
from .base import Answer, all_or_nothing
from .blanks import Blank, Ticks
from .lists import as_text, flat_items
from .quiz_gaps import QuizGaps, one_choice

_SMALL_WORDS = {"the", "it", "is", "an"}


class Keyword(Answer[str]):
    def __init__(self, right: str, spellings: Mapping[str, Sequence[str]]) -> None:
        """`spellings` has every word that may be chosen, with the other ways to write it."""
        self.right, self.spellings = right, spellings

    @property
    def format_help(self) -> str:
        return listed((f'"{word}"' for word in self.spellings), "or")

    @property
    def key(self) -> Json:
        return self.right

    def parse(self, given: Json) -> str:
        written = set(map(as_text, flat_items(given))) - _SMALL_WORDS
        for word, others in self.spellings.items():
            if written and written <= {word, *others}:
                return word
        raise self.unreadable(given)

    def plain(self, answer: str) -> Json:
        return answer

    def credit(self, answer: str) -> Fraction:
        return all_or_nothing(answer == self.right)

    @property
    def blank(self) -> Blank:
        return Ticks([*self.spellings])

    @property
    def quiz_gaps(self) -> QuizGaps:
        return one_choice(self.spellings, [self.right])

    def plausible_answers(self, numbers: int) -> int:
        return numbers
