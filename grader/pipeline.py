"""Grading a class from what has been collected: own, mark, decide. No file is opened here.

Every student and every submitted file appears exactly once in the report.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from ..course.papers import Question
from ..course.sets import ProblemSet
from ..course.versions import with_stated_versions
from .class_report import Report
from .decisions.adjustments import adjusted
from .decisions.exam_versions import with_versions
from .decisions.file_holds import with_file_holds
from .decisions.holds import with_final_holds
from .decisions.submission_times import with_lost_times, with_timing
from .gradebooks.gradebook import Gradebook
from .gradebooks.rows import with_gradebook_ids
from .marking.student import mark_student
from .marks import StudentMark
from .platforms.download_names import DownloadName
from .platforms.senders import Enrolment
from .sheets.manual_scores import Entry
from .submissions.choosing import Owned, StudentFiles, choose
from .submissions.owners import claims
from .submissions.reading import Submission


@dataclass(frozen=True)
class ByHand:
    """What staff have said in their sheets."""

    entries: Sequence[Entry] = ()
    versions: Mapping[str, str] = field(default_factory=dict[str, str])
    """By student, the version of an exam that they sat."""
    on_paper: Mapping[str, str] = field(default_factory=dict[str, str])
    """For each student who has a row of their own, where it is."""


@dataclass(frozen=True)
class Collected:
    """All that a report depends on."""

    problem_set: ProblemSet
    submissions: Sequence[Submission]
    submitters: Mapping[str, DownloadName] = field(default_factory=dict[str, DownloadName])
    """The senders of each folder, from a platform that lists them apart from the files."""
    by_hand: ByHand = field(default_factory=ByHand)
    gradebook: Gradebook | None = None
    now: datetime = field(default_factory=lambda: datetime.now().astimezone())


def grade_class(collected: Collected) -> Report:
    owned = own(collected)
    return decide(collected, owned, mark(owned.students))


def own(collected: Collected) -> Owned:
    """Find whose each file is, and which of a student's files count."""
    problem_set = with_stated_versions(collected.problem_set, collected.by_hand.versions)
    if gradebook := collected.gradebook:
        problem_set = with_gradebook_ids(problem_set, gradebook.entries)
    enrolment = gradebook.enrolment if gradebook else Enrolment()
    files = sorted(collected.submissions, key=lambda each: each.file)
    found = claims(problem_set.members, files, collected.submitters, enrolment)
    return choose(problem_set, found)


def mark(students: Iterable[StudentFiles]) -> list[StudentMark]:
    solved: dict[str, Question] = {}
    return [mark_student(files, solved) for files in students]


def decide(collected: Collected, owned: Owned, marks: Sequence[StudentMark]) -> Report:
    """Apply lateness and the scores by hand, and hold every score that is still in doubt."""
    dealt, by_hand, gradebook = collected.problem_set, collected.by_hand, collected.gradebook
    students, deadline = list(with_file_holds(marks, owned)), dealt.deadline
    worth = owned.problem_set.members[0].paper.worth
    report = Report(dealt.title, worth, students, owned.unmatched)
    standings = gradebook.standings_in(report) if gradebook else {}
    report = with_timing(report, deadline, standings, collected.now)
    if dealt.versions:
        report = with_versions(report, dealt, by_hand.versions)
    report = adjusted(report, by_hand.entries, by_hand.on_paper, deadline.policy)
    report = with_lost_times(report, deadline, standings)
    missing_is_zero = bool(gradebook and gradebook.options.missing_is_zero)
    return with_final_holds(report, missing_is_zero=missing_is_zero)
