"""A class's answers to each part, which show how often two answers agree by chance."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import comb

from ....course.papers import Paper
from ....formats.json_values import Json
from ...marks import PartId, PartMark, StudentMark

_WORD = re.compile(r"""[^\s,;:'"()\[\]{}]+""")


def is_wrong(mark: PartMark) -> bool:
    """An unreadable answer counts, since a copied one may name a node that this tree lacks.

    An essay does not, whatever score a person gave it.
    """
    is_judged = not (mark.verdict_is_by_hand or mark.is_misnamed)
    return is_judged and mark.verdict in {"wrong", "partial", "invalid"}


def wording(mark: PartMark) -> str:
    """An answer, in a form that is equal for equal answers on different papers."""
    return _words(mark.given if mark.unread else mark.read_as)


class PartAnswers:
    """A class's keys and answers for one part."""

    def __init__(self) -> None:
        self.right_for = defaultdict[str, set[str]](set)
        self.wrongly_given_by = defaultdict[str, set[str]](set)
        self._keys: dict[str, str] = {}
        self._errors: list[str] = []
        self._overlaps: dict[PartAnswers, float] = {}

    def add(self, student: str, key: Json, mark: PartMark | None) -> None:
        self._keys[student] = _words(key)
        self.right_for[self._keys[student]].add(student)
        if mark and mark.verdict == "correct":
            for answer in _spellings(mark):
                self.right_for[answer].add(student)
        elif mark and is_wrong(mark):
            self._errors.append(wording(mark))
            for answer in _spellings(mark):
                self.wrongly_given_by[answer].add(student)

    def chance_of_being_right(self, answer: str) -> float:
        """The chance that an answer is right on a paper that is picked at random."""
        papers = len(self.right_for[answer])
        return (papers if papers > 1 else self._weight_of_single_key) / len(self._keys)

    def chance_of_same_error(self, answer: str) -> float:
        """The chance that another student who is wrong here has given this answer too."""
        others = len(self.wrongly_given_by[answer]) - 1
        return (others if others > 1 else self._weight_of_single_error) / (len(self._errors) - 1)

    def overlap_with(self, other: "PartAnswers") -> float:
        """The chance that two papers share this part's key, if they share another part's."""
        if other not in self._overlaps:
            both = ((self._keys.get(student), key) for student, key in other._keys.items())
            pairs = _equal_pairs(other._keys.values())
            self._overlaps[other] = (_equal_pairs(both) + 1) / (pairs + 2)  # a half, with no pairs
        return self._overlaps[other]

    @cached_property
    def _weight_of_single_key(self) -> float:
        return _weight_of_single(self._keys.values())

    @cached_property
    def _weight_of_single_error(self) -> float:
        return _weight_of_single(self._errors)


def class_answers(students: Sequence[StudentMark]) -> Mapping[PartId, PartAnswers]:
    answers = defaultdict[PartId, PartAnswers](PartAnswers)
    for student in students:
        marks = student.parts_by_id()
        for part, key in _keys(student.paper, marks):
            answers[part].add(student.student, key, marks.get(part))
    return dict(answers)


def _keys(paper: Paper, marks: Mapping[PartId, PartMark]) -> Iterator[tuple[PartId, Json]]:
    """A right answer to each part: the student's own if it is right, which saves solving it."""
    for question in paper.asked:
        copy = replace(question)  # so that the whole class's solutions do not stay in memory
        for name in question.scoring.worth:
            mark = marks.get(part := PartId(question.id, name))
            with suppress(Exception):  # marking reports a question that plyset fails on
                is_right = mark and mark.verdict == "correct" and not mark.marking
                yield part, mark.read_as if mark and is_right else copy.parts[name].answer.key


def _spellings(mark: PartMark) -> set[str]:
    """An answer as it was read, and as it was typed: a copy of it may be unreadable."""
    return {wording(mark)} if mark.given == mark.read_as else {wording(mark), _words(mark.given)}


def _words(answer: Json) -> str:
    """An answer without its punctuation. The order of names, or of a table's cells, is dropped."""
    ordered = sorted(answer.items()) if isinstance(answer, dict) else answer
    words = _WORD.findall(str(ordered).casefold())
    return " ".join(sorted(words) if all(word[0].isalpha() for word in words) else words)


def _weight_of_single(answers: Iterable[str]) -> float:
    """Good and Turing's estimate: where few answers repeat, one that is seen once is rarer yet."""
    seen = Counter(Counter(answers).values())
    return min(2 * (seen[2] + 1) / (seen[1] + 1), 1)


def _equal_pairs(items: Iterable[Hashable]) -> int:
    return sum(comb(count, 2) for count in Counter(items).values())
