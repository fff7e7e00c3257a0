"""Finding work that resembles somebody else's. It is for a person to look at, and no proof."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain

from ...class_report import Report, Resemblance
from ...marks import PartId
from .answers import similar_answers
from .essays import similar_essays


def with_resemblances(report: Report) -> Report:
    """The report, with whom each student resembles. Those alike in the most parts come first."""
    found = defaultdict[str, dict[str, list[PartId]]](dict)
    # In an exam, answers that fit a classmate's paper fit everyone's who has that version.
    has_versions = any(student.paper.version for student in report.students[:1])
    answers = () if has_versions else similar_answers(report.students)
    alike = chain(answers, similar_essays(report.students))
    for student, (other, parts) in alike:
        found[student].setdefault(other, []).extend(parts)
    resemblances = {
        student: sorted(map(Resemblance._make, others.items()), key=lambda each: -len(each.parts))
        for student, others in found.items()
    }
    return replace(report, resemblances=resemblances)
