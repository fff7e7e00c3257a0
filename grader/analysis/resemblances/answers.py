"""Finding wrong answers that fit somebody else's paper far better than chance allows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from math import comb
from typing import TypeAlias

from ....course.papers import Paper
from ....course.settings.scoring import total
from ...class_report import Resemblance
from ...marks import PartId, PartMark, StudentMark
from .chances import class_answers, is_wrong, wording

Chances: TypeAlias = Mapping[PartId, float]
"""The parts in which wrong answers fit another paper, each with the chance that it would."""

_LEAST_PARTS = 2
_COMMON = 1 / 4
"""An answer that fits more of the papers than this, as a move often does, is no evidence."""
_UNLIKELY, _VERY_UNLIKELY = 1 / 100, 1 / 1000
_CANDIDATES, _MOST_PAPERS_SEARCHED = 8, 500
"""These bound the work for one student, so that the time grows in line with the class."""


def similar_answers(students: Sequence[StudentMark]) -> Iterator[tuple[str, Resemblance]]:
    wrong = {student.student: _wrong_parts(student) for student in students}
    if suspects := [s for s in students if len(wrong[s.student]) >= _LEAST_PARTS]:
        comparer = _Comparer(students, wrong)
        for student in suspects:
            yield from ((student.student, each) for each in comparer.resemblances(student))


class _Comparer:
    def __init__(
        self, students: Sequence[StudentMark], wrong: Mapping[str, Mapping[PartId, PartMark]]
    ) -> None:
        self._students, self._wrong = {student.student: student for student in students}, wrong
        self._answers, self._trees = class_answers(students), _trees(students[0].paper)
        self._wrong_counts = Counter(map(len, wrong.values()))

    def resemblances(self, student: StudentMark) -> Iterator[Resemblance]:
        wrong = self._wrong[student.student]
        answers = {part: wording(mark) for part, mark in wrong.items() if part in self._answers}
        for other in self._candidates(student, answers):
            chances = self._chances(student, other, answers)
            if len(chances) >= _LEAST_PARTS and self._is_beyond_chance(chances, len(wrong)):
                yield Resemblance(other.student, list(chances))

    def _candidates(self, student: StudentMark, answers: Mapping[PartId, str]) -> list[StudentMark]:
        """The students with whose keys and answers these answers agree most often."""
        right = [self._answers[part].right_for[answer] for part, answer in answers.items()]
        same = [self._answers[part].wrongly_given_by[answer] for part, answer in answers.items()]
        groups = (group for group in right + same if len(group) <= _MOST_PAPERS_SEARCHED)
        counts = Counter(chain.from_iterable(groups))
        del counts[student.student]
        ranked = sorted((-count, name) for name, count in counts.items() if count >= _LEAST_PARTS)
        return [self._students[name] for _, name in ranked[:_CANDIDATES]]

    def _chances(
        self, student: StudentMark, other: StudentMark, answers: Mapping[PartId, str]
    ) -> Chances:
        shared = _shared_questions(student.paper, other.paper)
        right, same = dict[PartId, float](), dict[PartId, float]()
        for part, answer in answers.items():
            if part.question in shared:
                continue
            if other.student in (holders := self._answers[part]).right_for[answer]:
                right[part] = holders.chance_of_being_right(answer)
            elif other.student in holders.wrongly_given_by[answer]:
                # Two students who make one known mistake may well get the same answer.
                is_explained = self._wrong[student.student][part].mistake
                same[part] = 1 if is_explained else holders.chance_of_same_error(answer)
        chances = right | same if same and self._belong_to(other, student, right, same) else right
        return {part: chances[part] for part in answers if part in chances}

    def _belong_to(
        self, other: StudentMark, student: StudentMark, right: Chances, same: Chances
    ) -> bool:
        """Whether answers that two students share were worked out for the other's paper.

        Two students who write "none" for everything agree, but neither has copied. So the answers
        must earn more there than here, and either half their points or more than luck would.
        """
        here, there, parts = student.parts_by_id(), other.parts_by_id(), [*right, *same]
        earned = _sum([*(here[p].max_score for p in right), *(there[p].score for p in same)])
        is_good = 2 * earned >= _sum(here[part].max_score for part in parts)
        is_better = earned > _sum(here[part].score for part in parts)
        return is_better and (is_good or self._chance_of_all(right) < _UNLIKELY)

    def _is_beyond_chance(self, chances: Chances, wrong_count: int) -> bool:
        """Whether a fit is so good that a class with no copying would have less than one like it.

        Every student with enough wrong parts has a try at every paper. The estimate is high,
        because most honest slips give an answer that is nobody's key.
        """
        as_wrong = sum(n for count, n in self._wrong_counts.items() if count >= len(chances))
        tries = as_wrong * len(self._students) * comb(wrong_count, len(chances))
        return self._chance_of_all(chances) < min(1 / tries, _VERY_UNLIKELY)

    def _chance_of_all(self, chances: Chances) -> float:
        """Parts about one tree tend to agree together, so each counts only for what it adds."""
        chance, parts = 1.0, sorted(chances, key=chances.__getitem__)
        for place, part in enumerate(parts):
            tree = self._trees.get(part.question)
            related = (each for each in parts[:place] if self._trees.get(each.question) == tree)
            overlaps = (self._answers[part].overlap_with(self._answers[each]) for each in related)
            chance *= max([chances[part], *overlaps]) if chances[part] <= _COMMON else 1
        return chance


def _wrong_parts(student: StudentMark) -> dict[PartId, PartMark]:
    if not any(map(is_wrong, student.parts())):
        return {}
    return {part: mark for part, mark in student.parts_by_id().items() if is_wrong(mark)}


def _sum(scores: Iterable[Fraction | None]) -> Fraction:
    return total(scores) or Fraction(0)


def _shared_questions(one: Paper, other: Paper) -> set[str]:
    """The questions that are the same on two papers, so that equal answers mean nothing."""
    instances = {question.id: question.instance for question in other.questions}
    return {q.id for q in one.questions if instances.get(q.id) == q.instance}


def _trees(paper: Paper) -> dict[str, str]:
    """For each question, the first question that has its tree."""
    first: dict[str, str] = {}
    for question in paper.questions:
        first[question.id] = first.get(question.reuse or "", question.id)
    return first
