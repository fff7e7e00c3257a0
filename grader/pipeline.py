"""Grading a class. Every student and every submitted file appears exactly once in the report."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from ..course.papers import Paper, Question
from ..course.sets import Member, ProblemSet
from ..formats.json_values import fold
from ..solutions.phrases import listed, quoted
from .decisions import holds
from .marking.paper import checked_against, left_pending, mark, with_misnamed_answers
from .marks import Report, StudentMark, Unmatched
from .platforms.download_names import Arrival, DownloadName
from .platforms.senders import Enrolment
from .submissions.owners import Claim, claims
from .submissions.reading import Submission

_Case: TypeAlias = tuple[Member, Sequence[Claim]]
"""A student, and every file that is or may be theirs."""
_Graded: TypeAlias = tuple[StudentMark, list[Unmatched]]
"""A student's marks, and the files of theirs that were passed over."""

_BACKUP = re.compile(r"(~|\.bak|\.orig|#)$|^\.ipynb_checkpoints/")


def grade_class(
    problem_set: ProblemSet,
    submissions: Iterable[Submission],
    submitters: Mapping[str, DownloadName],
    track: Callable[[Sequence[Member]], Iterable[Member]] = iter,
    enrolment: Enrolment | None = None,
    mapper: Callable[[Callable[[_Case], _Graded], Sequence[_Case]], Iterable[_Graded]] = map,
) -> Report:
    """Match the submissions to students, and mark each student.

    `submitters` gives the sender of each folder, for a platform that lists senders in a separate
    file. `mapper` may share the marking between processes.
    """
    files = sorted(submissions, key=lambda each: (each.file, str(each.answers)))
    found = claims(problem_set.members, files, submitters, enrolment or Enrolment())
    concerning: defaultdict[str | None, list[Claim]] = defaultdict(list)
    for claim in found:
        for name in {claim.owner, *claim.others}:
            concerning[name].append(claim)
    unmatched = list(map(_unowned, concerning[None]))
    unowned, unopened = list(holds.for_unowned(found)), list(holds.for_unopened(found))
    of_groups = _times(claim for claim in found if claim.may_be_anybodys and claim.may_be_work)
    students: list[StudentMark] = []
    cases = [(member, concerning[member.student.id]) for member in problem_set.members]
    graded = mapper(partial(_grade_student, solved={}), cases)
    for member, (marked, passed_over) in zip(track(problem_set.members), graded, strict=True):
        if marked.has_no_work:
            marked = replace(marked, other_arrivals=[*marked.other_arrivals, *of_groups])
        marked = holds.held(marked, *unopened, *(unowned if marked.has_no_work else ()))
        students.append(_with_own_paper(marked, member))
        unmatched += passed_over
    worth = problem_set.members[0].paper.worth
    return Report(problem_set.title, worth, students, sorted(unmatched, key=lambda u: u.file))


def _with_own_paper(marked: StudentMark, member: Member) -> StudentMark:
    paper = next(each for each in member.papers if each.fingerprint == marked.paper.fingerprint)
    return replace(marked, paper=paper)


def _grade_student(case: _Case, solved: dict[str, Question]) -> _Graded:
    member, concerning = case
    own = [_checked(member, claim) for claim in concerning if claim.owner == member.student.id]
    chosen, passed_over = _without_strays(member, own)
    latest = [claim for claim in chosen if not _is_replaced(claim, chosen)]
    marked = _marked(member, [claim.submission for claim in latest], solved)
    set_aside = [claim for claim in own if claim not in latest]
    set_aside += [claim for claim in concerning if claim.owner != member.student.id]
    arrivals = _arrivals(chosen, latest)
    graded = replace(
        marked,
        # A whole paper is slow to send back from another process. `_with_own_paper` restores it.
        paper=Paper(marked.paper.fingerprint, "", "", "", ()),
        files=[claim.submission.file for claim in chosen],
        remarks=[*_about_files(member, concerning, chosen), *marked.remarks],
        late=any(claim.download.late for claim in latest if claim.download),
        downloads=[claim.download for claim in chosen if claim.download],
        arrivals=arrivals,
        other_arrivals=_times(
            c for c in set_aside if c.may_be_work and not (arrivals and c.submission.attempt)
        ),
        holds=(
            *holds.for_files(marked, latest, set_aside),
            *holds.for_replaced_paper(member, marked, latest),
        ),
    )
    return graded, passed_over


def _arrivals(chosen: Sequence[Claim], latest: Sequence[Claim]) -> list[Arrival]:
    """When the files that count came, and any earlier attempt that has the same answers."""
    return _times(c for c in chosen if any(c is e or _has_same_answers(c, e) for e in latest))


def _times(files: Iterable[Claim]) -> list[Arrival]:
    return [arrival for each in files if each.download and (arrival := each.download.arrival)]


def _has_same_answers(one: Claim, other: Claim) -> bool:
    return one.submission.answers is not None and one.submission.answers == other.submission.answers


def _about_files(member: Member, concerning: Sequence[Claim], chosen: Sequence[Claim]) -> list[str]:
    notes = ["No longer on the roster."] if member.left else []
    notes += [f"{claim.submission.file}: {claim.note}" for claim in concerning if claim.note]
    earlier = (claim.submission.file for claim in chosen if _is_replaced(claim, chosen))
    notes += [f"{file}: a later attempt replaces it." for file in earlier]
    if holds.have_different_senders(chosen):
        notes.append("These files come from different senders. Look at who handed in whose.")
    return notes


def _unowned(claim: Claim) -> Unmatched:
    """Of the files that cannot be work, only one from outside the set has a sender."""
    file, why = claim.submission, _why_unmatched(claim)
    has_no_student_work = file.has_no_student_work or not (claim.may_be_work or claim.download)
    return Unmatched(file.file, why, claim.download, claim.may_be_work, has_no_student_work)


def _why_unmatched(claim: Claim) -> str:
    problem = claim.submission.problem
    if not claim.submission.place:
        return problem
    return f"{claim.note} Also, {problem}" if problem else claim.note


def _checked(member: Member, claim: Claim) -> Claim:
    file = claim.submission
    return replace(claim, submission=checked_against(_paper_for(member, file), file))


def _without_strays(member: Member, own: Sequence[Claim]) -> tuple[list[Claim], list[Unmatched]]:
    """Split a student's files into those that count and those to report as unmatched.

    A photo, a receipt or someone else's copy must not cause a conflict with the student's answers.
    """
    ranked = [(claim, *_why_not_first_choice(claim)) for claim in own]
    least = min((rank for _, rank, _ in ranked), default=0)
    chosen = [claim for claim, rank, _ in ranked if rank == least]
    beside = f"{member.student.id} also has {chosen[-1].submission.file}" if chosen else ""
    passed_over = [
        Unmatched(
            claim.submission.file,
            f"passed over, since {beside}: {why}",
            claim.download,
            has_no_student_work=claim.submission.has_no_student_work,
        )
        for claim, rank, why in ranked
        if rank > least
    ]
    return chosen, passed_over


def _why_not_first_choice(claim: Claim) -> tuple[int, str]:
    """A file's rank among a student's files, and the reason. Only the lowest number counts."""
    file = claim.submission
    if not file.attempt:
        return 5, file.problem or "it holds no answers."
    if claim.disputed:
        return 4, "this one may be somebody else's."
    if _BACKUP.search("/".join(file.place[1::-1])):
        return 3, "this one is an editor's backup."
    if file.place[0].casefold().startswith("readme"):
        return 3, "this one is a README."
    if file.is_blank:
        return 2, "this one has no answer in it."
    if claim.for_another_set:
        return 1, "this one is for another set."
    return 0, ""


def _paper_for(member: Member, submission: Submission) -> Paper:
    """The paper to mark a submission against.

    It is always one of the student's own, so a copy of a friend's file is not marked as the
    friend's.
    """
    named = fold(submission.paper or "")
    return next((paper for paper in member.papers if paper.fingerprint == named), member.paper)


def _is_replaced(claim: Claim, all_theirs: Sequence[Claim]) -> bool:
    return any(map(claim.is_replaced_by, all_theirs))


def _marked(
    member: Member, files: Sequence[Submission], solved: dict[str, Question]
) -> StudentMark:
    names = listed(file.file for file in files)
    problems = [f"{file.file}: {file.problem}" for file in files if file.problem]
    if not files:
        return StudentMark(member.paper, "missing")
    if len(problems) == len(files):
        return StudentMark(
            member.paper, "unreadable", problems, problems=[file.file_problem for file in files]
        )
    first, paper = files[0], _paper_for(member, files[0])
    if any(f.answers != first.answers or _paper_for(member, f) is not paper for f in files[1:]):
        differ = f"{names} differ. Keep the one that counts, and grade again."
        differ += " Give a mended copy the name of the file that it mends." if problems else ""
        return StudentMark(member.paper, "conflict", [differ, *problems])
    marked = mark(paper, first.answers or {}, solved=solved)
    marked = left_pending(marked, first.untyped) if first.untyped else marked
    marked = with_misnamed_answers(marked, first.answers or {})
    notes = [f"{first.file}: {note}" for note in _about_file(member, paper, first)]
    notes += [f"{names} hold the same answers."] if len(files) > 1 else []
    return replace(marked, remarks=[*notes, *marked.remarks])


def _about_file(member: Member, paper: Paper, submission: Submission) -> list[str]:
    notes = list(submission.notices)
    if submission.paper and fold(submission.paper) != paper.fingerprint:
        notes.append(
            f"it answers paper {quoted(submission.paper)}, which is not this student's. It was "
            f"marked against their own, {paper.fingerprint}."
        )
    elif paper is not member.paper:
        notes.append("it answers a paper that has since been replaced, and was marked against it.")
        if paper.reassigned:
            ids = listed(sorted(paper.reassigned))
            notes.append(f"the new papers use {ids} for something else, so it has no score there.")
        old, new = (mark(each, submission.answers or {}).score for each in (paper, member.paper))
        if (new or 0) > (old or 0):
            advice = f'If they are meant for it, write "paper": "{member.paper.fingerprint}".'
            notes.append(f"its answers would score more on the student's new paper. {advice}")
    elif member.replaced and not submission.paper:
        notes.append("it names no paper, so it was marked against the student's latest.")
    return notes
