"""Every reason to keep a score out of a gradebook, and what settles each. Holds are made here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ...course.verdicts import HoldReason
from ...solutions.phrases import listed
from ..class_report import Report
from ..marking.paper import mark
from ..marks import Hold, StudentMark
from ..platforms.attempts import Standing
from ..submissions.choosing import ClassFiles, StudentFiles, have_different_senders
from ..submissions.owners import Claim, arrivals_of

_MOST_NAMED = 5
_BY_HAND = "Settle it with --adjust."
_DOWNLOAD = "Download the submissions again, or settle it with --adjust."
_REOPEN = "Replace it with a new download or with its unpacked files, or settle it with --adjust."
_LOOK = "Look at it. Then give the score with --adjust, or remove it and any receipt for it."


class Decision(Enum):
    """What a person may do that settles a hold, short of removing its cause."""

    OWN_SCORE = auto()
    """A score in a row that was written for this one student, or a full row of marks."""
    ALL_BY_HAND = auto()
    """A score by hand for every question."""
    LATE_ROW = auto()
    MISSING_IS_ZERO = auto()


class _Cure(NamedTuple):
    advice: str
    settled_by: Sequence[Decision] = ()


_CURES: Mapping[HoldReason, _Cure] = {
    HoldReason.NO_WORK: _Cure(_BY_HAND, [Decision.OWN_SCORE, Decision.MISSING_IS_ZERO]),
    HoldReason.UNSEEN_FILE: _Cure(
        "Name or remove such a file, or settle it with --adjust.", [Decision.OWN_SCORE]
    ),
    HoldReason.DISPUTED_FILE: _Cure(_BY_HAND, [Decision.OWN_SCORE]),
    HoldReason.REPLACED_PAPER: _Cure(
        "Give the one that they had as `paper`.", [Decision.ALL_BY_HAND]
    ),
    HoldReason.OTHER_VERSION: _Cure(
        "Give it in a sheet's column `version`.", [Decision.ALL_BY_HAND]
    ),
    HoldReason.EMPTY_ROW: _Cure("If they were absent, remove that row."),
    HoldReason.SCORES_DISAGREE: _Cure("Keep one of them."),
    HoldReason.UNUSED_SCORE: _Cure("Correct or remove that row."),
    HoldReason.LATE_WORK_EXPECTED: _Cure("If none is coming, remove that row."),
    HoldReason.STILL_HAS_TIME: _Cure(
        "Download and grade again later, or settle it with --adjust.", [Decision.OWN_SCORE]
    ),
    HoldReason.DRAFT: _Cure("Have it submitted, or settle it with --adjust.", [Decision.OWN_SCORE]),
    HoldReason.DOUBTFUL_TIME: _Cure(
        'Give --adjust the days in a row such as "ada,late,2".', [Decision.LATE_ROW]
    ),
    HoldReason.NOT_GRADED: _Cure(
        "The report's notes say why. If you mend a file, keep its name and folder, which may hold "
        "its time. Or give points with --adjust."
    ),
    HoldReason.UNMARKED_PART: _Cure("--pending FILE writes the sheet for --adjust."),
    HoldReason.UNREAD_PART: _Cure("--review FILE writes the sheet for --adjust."),
}


def advice(student: StudentMark) -> str:
    if _can_be_zeroed(student):
        return "Settle it with --adjust or --missing zero."
    cures = dict.fromkeys(hold.advice or _CURES[hold.reason].advice for hold in student.holds)
    return " ".join(cures)


def held(student: StudentMark, *holds: Hold) -> StudentMark:
    """The same marks, with these holds too."""
    if not holds:
        return student
    return replace(student, holds=tuple(dict.fromkeys([*student.holds, *holds])))


def settled(student: StudentMark, decision: Decision) -> StudentMark:
    """The same marks, without the holds that a decision settles."""
    if not student.holds:
        return student
    left = (hold for hold in student.holds if decision not in _CURES[hold.reason].settled_by)
    return replace(student, holds=tuple(left))


def with_file_holds(marks: Iterable[StudentMark], files: ClassFiles) -> Iterator[StudentMark]:
    """The first step of deciding: hold each score, or lack of one, that a file puts in doubt.

    A damaged download may have anybody's latest attempt, so it holds the whole class. Any other
    file that may be anybody's holds those who have no work: a 0 claims that no file is theirs.
    """
    unowned = [claim for claim in files.of_anybody if claim.may_be_work]
    on_everybody = list(_for_unopened(filter(_is_bulk, files.of_anybody)))
    on_no_work = list(_may_be_their_work([claim for claim in unowned if not _is_bulk(claim)]))
    arrivals = arrivals_of(unowned)
    for marked, own in zip(marks, files.students, strict=True):
        student = held(marked, *_for_files(marked, own), *_for_replaced_paper(marked, own))
        student = held(student, *on_everybody)
        if student.has_no_work:
            student = replace(student, other_arrivals=[*student.other_arrivals, *arrivals])
            student = held(student, *on_no_work)
        yield student


def _for_files(marked: StudentMark, own: StudentFiles) -> Iterator[Hold]:
    counting = own.counting
    files = _names(counting)
    no_work = _why_no_work(marked, counting)
    unseen = [claim for claim in own.set_aside if not claim.submission.has_no_student_work]
    if no_work:
        yield Hold(HoldReason.NO_WORK, f"{files} {no_work}")
    rivals = (claim for claim in unseen if not claim.owner and claim.submission.attempt)
    yield from _may_be_their_work(unseen if no_work or marked.status == "missing" else [*rivals])
    if marked.status != "graded":
        return
    if any(claim.disputed or claim.names_a_classmate for claim in counting):
        yield Hold(HoldReason.DISPUTED_FILE, f"{files} may be somebody else's")
    if no_work and marked.score:  # its paper's code may only be mistyped, so it gets no 0 either
        yield Hold(HoldReason.DISPUTED_FILE, "its marks on their own paper may be chance")
    if have_different_senders(counting):
        yield Hold(HoldReason.DISPUTED_FILE, f"{files} come from different senders")
    if strays := _names(c for c in (*counting, *unseen) if c.for_another_assignment):
        yield Hold(HoldReason.DISPUTED_FILE, f"{strays} may be for another assignment")
    yield from _beside_answers(marked, counting, [c for c in unseen if not c.submission.attempt])


def _beside_answers(
    marked: StudentMark, counting: Sequence[Claim], unread: Sequence[Claim]
) -> Iterator[Hold]:
    """The holds for files that could not be read, and may add to the answers or replace them."""
    has_blanks = any(part.verdict == "blank" for part in marked.parts())
    for claim in unread:
        file = claim.submission
        if any(claim.is_replaced_by(each) for each in counting):
            continue
        if file.is_unopened:
            why = f"the work in {file.file} could not be opened"
            yield Hold(HoldReason.UNSEEN_FILE, why, _REOPEN)
        elif all(each.is_replaced_by(claim) for each in counting):
            why = f"their later attempt, {file.file}, could not be read"
            yield Hold(HoldReason.UNSEEN_FILE, why, _LOOK)
        elif has_blanks and file.is_not_text and not _why_no_work(marked, counting):
            yield Hold(HoldReason.UNSEEN_FILE, f"{file.file} may answer a blank part", _LOOK)


def _names(claims: Iterable[Claim]) -> str:
    return listed(claim.submission.file for claim in claims)


def _may_be_their_work(claims: Sequence[Claim]) -> Iterator[Hold]:
    if claims:
        more = len(claims) - _MOST_NAMED
        named = [claim.submission.file for claim in claims[:_MOST_NAMED]]
        files = listed([*named, f"{more:,} more"] if more > 0 else named)
        cure = _BY_HAND if any(claim.owner for claim in claims) else ""  # it has its name
        yield Hold(HoldReason.UNSEEN_FILE, f"{files} may be their work", cure)


def _why_no_work(marked: StudentMark, counting: Sequence[Claim]) -> str:
    if marked.status != "graded":
        return ""
    if all(part.verdict == "blank" for part in marked.parts()):
        return "has no answer in it"
    return "is for another set" if any(claim.for_another_set for claim in counting) else ""


def _for_replaced_paper(marked: StudentMark, own: StudentFiles) -> Iterator[Hold]:
    """The hold on answers that name no paper, and do better on one that has been replaced."""
    member, counting = own.member, own.counting
    if not member.replaced or marked.status != "graded" or counting[0].submission.paper:
        return
    answers = counting[0].submission.answers or {}
    better = [p for p in member.replaced if (mark(p, answers).score or 0) > (marked.score or 0)]
    if codes := listed((paper.fingerprint for paper in better), "or"):
        yield Hold(
            HoldReason.REPLACED_PAPER,
            f"their answers name no paper, and score more on {codes}, which has been replaced by "
            f"{member.paper.fingerprint}",
        )


def _for_unopened(downloads: Iterable[Claim]) -> Iterator[Hold]:
    if files := _names(downloads):
        why = f"{files} could not be opened, and may have their work"
        yield Hold(HoldReason.UNSEEN_FILE, why, _REOPEN)


def _is_bulk(claim: Claim) -> bool:
    return claim.submission.is_unopened and not claim.download


def for_standing(student: StudentMark, standing: Standing) -> Iterator[Hold]:
    """The holds that follow from the clock, and from what a gradebook says."""
    if standing.has_extension:
        yield Hold(HoldReason.STILL_HAS_TIME, "they have an extension in Moodle that may still run")
    elif student.has_time and student.has_no_work:
        yield Hold(HoldReason.STILL_HAS_TIME, "the work is not due yet")
    if standing.is_draft:
        yield Hold(
            HoldReason.DRAFT, "the gradebook has their work as a draft, which is not submitted"
        )
    elif standing.has_attempt and student.status == "missing":
        why = "the gradebook says that they handed something in"
        yield Hold(HoldReason.UNSEEN_FILE, why, _DOWNLOAD)


def for_doubtful_time(doubt: str) -> Hold:
    return Hold(HoldReason.DOUBTFUL_TIME, f"it is not certain how late their work is: {doubt}")


def for_other_version() -> Hold:
    return Hold(HoldReason.OTHER_VERSION, "it is not certain which version they sat")


def for_empty_row(place: str) -> Hold:
    return Hold(HoldReason.EMPTY_ROW, f"nothing is entered in {place}")


def for_disagreement() -> Hold:
    return Hold(HoldReason.SCORES_DISAGREE, "scores by hand disagree")


def for_unused_score(place: str) -> Hold:
    return Hold(HoldReason.UNUSED_SCORE, f"the score in {place} does not fit their paper")


def for_late_row(place: str) -> Hold:
    return Hold(HoldReason.LATE_WORK_EXPECTED, f"{place} expects late work")


def with_final_holds(report: Report, *, missing_is_zero: bool) -> Report:
    """The last step of grading: hold what is still open once every score by hand is in."""
    students = [_final(student) for student in report.students]
    if missing_is_zero and report.has_no_work:
        why = "nobody has work for this set, so a 0 may be wrong"
        cure = "Check that you gave this assignment's download."
        hold = Hold(HoldReason.UNSEEN_FILE, why, cure)
        students = [held(each, hold) if each.has_no_work else each for each in students]
    return replace(report, students=[*map(_zeroed, students)] if missing_is_zero else students)


def _final(student: StudentMark) -> StudentMark:
    if student.lateness and student.lateness.is_by_hand:
        student = settled(student, Decision.LATE_ROW)
    return held(student, *_for_open_work(student))


def _for_open_work(student: StudentMark) -> Iterator[Hold]:
    if student.status not in {"graded", "missing"}:
        yield Hold(HoldReason.NOT_GRADED, f"their status is {student.status}")
    if waiting := listed(f"{question}.{part}" for question, part, _ in student.pending()):
        yield Hold(HoldReason.UNMARKED_PART, f"nobody has marked {waiting}")
    if unread := listed(f"{question}.{part}" for question, part, _ in student.unread()):
        yield Hold(HoldReason.UNREAD_PART, f"{unread} could not be read")


def _zeroed(student: StudentMark) -> StudentMark:
    return replace(student, holds=(), waived=student.holds) if _can_be_zeroed(student) else student


def _can_be_zeroed(student: StudentMark) -> bool:
    """`--missing zero` settles nothing while anything else about the student is in doubt."""
    return bool(student.holds) and not settled(student, Decision.MISSING_IS_ZERO).holds
