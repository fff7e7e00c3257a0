"""Grading a class, from its files to its gradebook."""

from ...grader.class_report import Report
from ...grader.pipeline import decide, mark, own
from ..progress import Watcher
from .collect import collect
from .job import Job
from .report import report_on


def grade(job: Job, watcher: Watcher) -> Report:
    """Only the first step reads the inputs, and only the last writes."""
    collected = collect(job, watcher)
    owned = own(collected)
    marks = mark(watcher.track(owned.students, "Marking"))
    decided = decide(collected, owned, marks)
    return report_on(decided, owned.problem_set, collected.gradebook, job, watcher)
