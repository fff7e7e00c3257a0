"""How a class did: the spread of its scores, and the difficulty and discrimination of each part.

All of it is about points before any penalty, and leaves out whatever is not yet marked.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import atanh, sqrt, tanh
from statistics import correlation, fmean
from typing import NamedTuple

from ...course.settings.scoring import total
from ...course.verdicts import HoldReason
from ..class_report import Report
from ..marks import PartMark, QuestionMark, StudentMark

_ANSWERS_STAND = {HoldReason.UNMARKED_PART, HoldReason.UNREAD_PART, HoldReason.DOUBTFUL_TIME}
"""The holds that leave no doubt about whose the answers are, or what the marked ones earn."""

FEWEST_STUDENTS = 20
"""With fewer, a correlation is mostly chance."""
BANDS = 10

_NORMAL_95 = 1.96


class Points(NamedTuple):
    earned: Fraction
    possible: Fraction

    @property
    def share(self) -> float:
        return float(self.earned / self.possible)

    def without(self, some: "Points") -> "Points":
        return Points(self.earned - some.earned, self.possible - some.possible)


class Result(NamedTuple):
    """One student's marks, with the points on all that has been marked, bonus questions too."""

    mark: StudentMark
    points: Points


class Correlation(NamedTuple):
    """Pearson's r, with its 95% confidence interval."""

    value: float
    low: float
    high: float


class Item(NamedTuple):
    """The statistics of one question or one part."""

    students: int
    """How many have a score on it."""
    mean: float | None
    """The mean share of its points, which test theory calls its difficulty."""
    discrimination: Correlation | None
    """The item-rest correlation: of the share on this item with the share on the rest."""


def counted_students(report: Report) -> list[StudentMark]:
    """The students whose answers are not in doubt."""
    return [
        student
        for student in report.students
        if student.status == "graded" and not student.has_no_work
        if all(hold.reason in _ANSWERS_STAND for hold in student.holds)
    ]


def share_of(student: StudentMark) -> Fraction | None:
    """A student's share of the points that are marked so far. Bonus points can take it over 1."""
    possible = student.marked_maximum
    return (student.earned or 0) / possible if possible else None


def histogram(shares: Iterable[Fraction]) -> list[int]:
    """How many shares are in each tenth. A tenth has its lower end, and the last has no upper."""
    counts = Counter(min(int(share * BANDS), BANDS - 1) for share in shares)
    return [counts[band] for band in range(BANDS)]


def results(students: Iterable[StudentMark]) -> list[Result]:
    return [Result(student, _marked_points(student)) for student in students]


def _marked_points(student: StudentMark) -> Points:
    questions = student.questions.values()
    earned, possible = total(q.score for q in questions), total(q.marked_maximum for q in questions)
    return Points(earned or Fraction(0), possible or Fraction(0))


def item(of_class: Iterable[Result], question: str, part: str | None = None) -> Item:
    """The statistics of a part, or with no `part`, of a whole question."""
    shares, pairs = list[float](), list[tuple[float, float]]()
    for student, whole in of_class:
        if (mark := student.mark_on(question)) and (own := _points(mark, part)):
            shares.append(own.share)
            if (rest := _rest(whole, mark, own)).possible:
                pairs.append((own.share, rest.share))
    return Item(len(shares), fmean(shares) if shares else None, _correlation(pairs))


def _rest(whole: Points, question: QuestionMark, own: Points) -> Points:
    """The points on the other questions, or if there are none, on this question's other parts.

    The parts of one question share their working, so they would agree whoever answered them.
    """
    others = whole.without(Points(question.score or Fraction(0), question.marked_maximum))
    return others if others.possible else whole.without(own)


def _points(question: QuestionMark, part: str | None) -> Points | None:
    """A score by hand for a whole question says nothing about each of its several parts."""
    if part and part not in question.parts:
        return None
    scored: QuestionMark | PartMark
    if part and len(question.parts) > 1:
        scored, is_known = question.parts[part], question.adjusted is None
    else:
        scored, is_known = question, not question.unsettled("pending")
    return Points(scored.score, scored.max_score) if is_known and scored.score is not None else None


def _correlation(pairs: Sequence[tuple[float, float]]) -> Correlation | None:
    """None for too few students, or if they are all equal on either side."""
    own, rest = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if len(pairs) < FEWEST_STUDENTS or len(set(own)) == 1 or len(set(rest)) == 1:
        return None
    if abs(value := correlation(own, rest)) >= 1:
        return Correlation(value, value, value)
    # Fisher's transformation of r is close to normal.
    centre, margin = atanh(value), _NORMAL_95 / sqrt(len(pairs) - 3)
    return Correlation(value, tanh(centre - margin), tanh(centre + margin))
