"""Recognising the students of a set in a later roster."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ...solutions.errors import InputError
from ...solutions.phrases import quoted
from .rosters import Roster, Student
from .student_lookup import Match, StudentLookup


def reconciled(roster: Roster, known: Sequence[Student], confirmed: Collection[str] = ()) -> Roster:
    """Update a roster with the ids, names and aliases that its students already have in a set.

    Otherwise a different export, or a spreadsheet that drops zeros, would give them second papers.
    `confirmed` holds the ids of which the instructor says that they are still the same person's.
    """
    before = {student.id: student for student in known}
    matches = _matches(roster.students, known, before.keys() & set(confirmed))
    taken = {match.student for match in matches}
    students: list[Student] = []
    notices = list(roster.notices)
    for student, match in zip(roster.students, matches, strict=True):
        if match.student:
            students.append(before[match.student].updated(student.name, student.aliases))
            notices += [match.notice] if match.notice else []
        elif student.id in before:
            raise _passed_on(before[student.id], student)
        else:
            students.append(student)
            if not taken.issuperset(match.candidates):
                notices.append(f"{match.notice} So {student.id} is added as a new student.")
    return replace(roster, students=students, notices=notices)


def _matches(
    students: Sequence[Student], known: Sequence[Student], confirmed: Collection[str]
) -> list[Match]:
    settled = {student.id for student in students if student.id in confirmed}
    people = [student.identity for student in students if student.id not in settled]
    lookup = StudentLookup((student for student in known if student.id not in settled), people)
    found = iter(lookup.paired(people))
    return [Match(student.id) if student.id in settled else next(found) for student in students]


def _passed_on(old: Student, new: Student) -> InputError:
    return InputError(
        f"the roster gives the id {quoted(new.id)} to {new.identity}, but its paper was issued to "
        f"{old.identity}. If they are one person, add --same-student {quoted(new.id, 100)}. "
        "If not, give the new student an id that nobody has had."
    )
