"""Finding how late each student's work is, from what the platform says about their files."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..course.deadlines import Deadline
from ..formats.times import in_words
from ..solutions.errors import InputError
from ..solutions.phrases import counted, listed
from .download_names import Arrival
from .marks import Lateness, Report, StudentMark

_CURE = 'To count some days, give --adjust a row such as "ada,late,2".'


def with_lateness(report: Report, deadline: Deadline, listed_in: Mapping[str, Arrival]) -> Report:
    """`listed_in` holds the times that a gradebook gives, for the files whose names have none."""
    if not (deadline.due or deadline.policy):
        return report
    students = [_judged(each, deadline, listed_in.get(each.student)) for each in report.students]
    return replace(report, students=students)


def _judged(student: StudentMark, deadline: Deadline, listed_as: Arrival | None) -> StudentMark:
    """The same answers may have come twice. Then the work was in when they first came."""
    arrivals = student.arrivals or ([listed_as] if listed_as and student.files else [])
    try:
        found = [_lateness(arrival, deadline) for arrival in arrivals]
    except InputError:
        if deadline.policy:
            raise
        return student  # no score depends on it
    if not found:
        return student
    first = min(found, key=lambda each: each.days)
    return replace(student, lateness=first, late=first.days > 0)


def _lateness(arrival: Arrival, deadline: Deadline) -> Lateness:
    if arrival.time:
        days = deadline.days_late(arrival.time, arrival.extension)
        sent = in_words(deadline.local(arrival.time)) if days else ""
        reason = f"Handed in on {sent}, which is {counted(days, 'day')} late."
    else:
        days = int(arrival.is_late)
        reason = (
            f"{arrival.platform} says that this was late, but not how late. That counts as 1 day."
        )
    if not days:
        return Lateness(0)
    return Lateness.under(deadline.policy, days, reason)._replace(is_assumed=not arrival.time)


def late_notices(report: Report, deadline: Deadline) -> Iterator[str]:
    """What an instructor must know before trusting the penalties."""
    known = {s.student: s.lateness for s in report.students if s.lateness}
    if not deadline.policy:
        if by_hand := [name for name, each in known.items() if each.days and each.is_by_hand]:
            yield f"The assignment has no [late], so nothing is taken off for {listed(by_hand)}."
        return
    if assumed := [name for name, each in known.items() if each.is_assumed]:
        yield (
            f"The platform says only that the work of {listed(assumed)} is late, so that counts "
            f"as 1 day. {_CURE}"
        )
    if unknown := [s for s in report.students if s.files and not s.lateness]:
        from_moodle = any(each.platform == "Moodle" for s in unknown for each in s.downloads)
        moodle = "For Moodle's times, give --gradebook its grading worksheet, in English. "
        yield (
            f"No time is known for the work of {listed(s.student for s in unknown)}, so nothing "
            f"is taken off. {moodle if from_moodle else ''}{_CURE}"
        )
