"""Marks as data. Every format of report is made from these records."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from ..exercises.jsontext import Fields, Json
from ..exercises.schemas import REPORT_FORMAT


@dataclass(frozen=True)
class PartMark:
    verdict: str
    score: Fraction | None
    """None while the part is pending, or if plyset failed on it."""
    max_score: Fraction
    given: Json
    feedback: str = ""
    mistake: str | None = None

    def as_json(self) -> Fields:
        why = {"mistake": self.mistake, "feedback": self.feedback} if self.feedback else {}
        return {**_scores(self), "verdict": self.verdict, "given": self.given, **why}


@dataclass(frozen=True)
class QuestionMark:
    parts: Mapping[str, PartMark]
    max_score: Fraction
    bonus: bool = False

    @cached_property
    def score(self) -> Fraction | None:
        """The sum of the parts marked so far, or None if there are none."""
        return total(part.score for part in self.parts.values())

    def as_json(self) -> Fields:
        parts = {name: part.as_json() for name, part in self.parts.items()}
        return {**_scores(self), **({"bonus": True} if self.bonus else {}), "parts": parts}


@dataclass(frozen=True)
class StudentMark:
    student: str
    name: str
    status: str
    max_score: Fraction
    files: Sequence[str] = ()
    notes: Sequence[str] = ()
    questions: Mapping[str, QuestionMark] = field(default_factory=dict[str, QuestionMark])
    late: bool = False

    @cached_property
    def score(self) -> Fraction | None:
        return total(q.score for q in self.questions.values()) if self.status == "graded" else None

    def score_on(self, question: str) -> Fraction | None:
        graded = self.status == "graded" and question in self.questions
        return self.questions[question].score if graded else None

    def parts(self) -> Iterator[PartMark]:
        for question in self.questions.values():
            yield from question.parts.values()

    def as_json(self) -> Fields:
        return {
            "student": self.student,
            "name": self.name,
            "status": self.status,
            "files": list(self.files),
            "late": self.late,
            **_scores(self),
            "notes": list(self.notes),
            "questions": {name: question.as_json() for name, question in self.questions.items()},
        }


@dataclass(frozen=True)
class Unmatched:
    file: str
    reason: str


@dataclass(frozen=True)
class Average:
    score: Fraction | None
    max_score: Fraction


@dataclass(frozen=True)
class Report:
    title: str
    questions: Mapping[str, Fraction]
    """What each question is worth, in the papers' order."""
    students: Sequence[StudentMark]
    unmatched: Sequence[Unmatched]

    @cached_property
    def mistakes(self) -> list[tuple[str, int]]:
        """How many students made each known mistake, the commonest first."""
        made = (sorted({p.mistake for p in s.parts() if p.mistake}) for s in self.students)
        return Counter(name for names in made for name in names).most_common()

    @cached_property
    def averages(self) -> dict[str, Average]:
        """Each question's mean score, over the students who have one."""
        averages: dict[str, Average] = {}
        for name, worth in self.questions.items():
            marks = (student.score_on(name) for student in self.students)
            scores = [score for score in marks if score is not None]
            mean = sum(scores, Fraction(0)) / len(scores) if scores else None
            averages[name] = Average(mean, worth)
        return averages

    def as_json(self) -> Fields:
        averages = {
            name: {"average": rounded(average.score), "max_score": rounded(average.max_score)}
            for name, average in self.averages.items()
        }
        return {
            "format": REPORT_FORMAT,
            "title": self.title,
            "students": [student.as_json() for student in self.students],
            "unmatched": [{"file": u.file, "reason": u.reason} for u in self.unmatched],
            "summary": {"mistakes": dict(self.mistakes), "questions": averages},
        }


def total(scores: Iterable[Fraction | None]) -> Fraction | None:
    marked = [score for score in scores if score is not None]
    return sum(marked[1:], marked[0]) if marked else None


def rounded(points: Fraction | None, places: int = 4) -> int | float | None:
    """Points are exact until they are written out."""
    if points is None:
        return None
    return points.numerator if points.denominator == 1 else round(float(points), places)


def _scores(mark: PartMark | QuestionMark | StudentMark) -> Fields:
    return {"score": rounded(mark.score), "max_score": rounded(mark.max_score)}
