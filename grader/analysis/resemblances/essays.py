"""Finding essays that are nearly the same, by the phrases that they share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nsmallest
from itertools import chain
from typing import TypeAlias
from zlib import crc32

from ...class_report import Resemblance
from ...marks import PartId, StudentMark

Phrases: TypeAlias = set[int]
"""The hash of each run of three words in a text."""

_LEAST_SHARED = 20
"""Short answers to one question are often alike, so they are no evidence."""
_LEAST_WRITERS = 4
"""Words that fewer students wrote are not common, however small the class is."""
_SAMPLE, _MOST_ESSAYS_SEARCHED, _CANDIDATES = 8, 20, 5
"""These bound the work for one essay, so that the time grows in line with the class."""
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W{_UNSPACED}]+|\w")
"""Thai, Lao, Japanese and Chinese have no spaces, so each of their characters is a word here."""


def similar_essays(students: Sequence[StudentMark]) -> Iterator[tuple[str, Resemblance]]:
    essays = defaultdict[PartId, dict[str, Phrases]](dict)
    for student in students:
        for part, phrases in _essays(student):
            essays[part][student.student] = phrases
    for part, texts in essays.items():
        common = _common_phrases(texts.values())
        for student, other in _near_copies({name: text - common for name, text in texts.items()}):
            yield student, Resemblance(other, [part])


def _essays(student: StudentMark) -> Iterator[tuple[PartId, Phrases]]:
    """A student's essays, scored or not, without what they quote from the question."""
    asked = {question.id: question for question in student.paper.asked if question.kind.is_essay}
    for part, mark in student.parts_by_id().items() if asked else ():
        if part.question in asked and mark.given and not mark.is_misnamed:
            yield part, _phrases(str(mark.given)) - _phrases(asked[part.question].words.text)


def _common_phrases(essays: Iterable[Phrases]) -> Phrases:
    """What most essays have, such as a pledge. Exact copies count once, however many there are."""
    distinct = {frozenset(phrases) for phrases in essays if phrases}
    least = max(len(distinct) // 2 + 1, _LEAST_WRITERS)
    return {phrase for phrase, count in Counter(chain(*distinct)).items() if count >= least}


def _near_copies(essays: Mapping[str, Phrases]) -> Iterator[tuple[str, str]]:
    """Two essays that are alike nearly always share one of their smallest hashes."""
    samples = {student: nsmallest(_SAMPLE, phrases) for student, phrases in essays.items()}
    writers = defaultdict[int, list[str]](list)
    for student, sample in samples.items():
        for phrase in sample:
            writers[phrase].append(student)
    for student, sample in samples.items():
        counts = Counter(chain(*(writers[phrase][:_MOST_ESSAYS_SEARCHED] for phrase in sample)))
        del counts[student]
        for other, _ in counts.most_common(_CANDIDATES):
            if _are_alike(essays[student], essays[other]):
                yield student, other


def _are_alike(one: Phrases, other: Phrases) -> bool:
    """Whether at least half of all the phrases in two essays are in both."""
    shared = len(one & other)
    return shared >= _LEAST_SHARED and 2 * shared >= len(one) + len(other) - shared


def _phrases(text: str) -> Phrases:
    words = _WORD.findall(text.casefold())
    return {crc32(" ".join(run).encode()) for run in zip(words, words[1:], words[2:], strict=False)}
