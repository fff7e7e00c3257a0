"""Grading a class. Every student, and every file offered, has exactly one place in the report."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..exercises.loosejson import fold
from ..exercises.papers import Paper
from ..exercises.sets import Member, ProblemSet
from ..solutions.errors import listed, quoted
from .marking import checked_against, mark
from .marks import Report, StudentMark, Unmatched
from .matching import Directory
from .submissions import Submission


def grade_class(
    problem_set: ProblemSet,
    submissions: Iterable[Submission],
    track: Callable[[Sequence[Member]], Iterable[Member]] = iter,
) -> Report:
    directory = Directory(problem_set.members)
    owned: defaultdict[str, list[Submission]] = defaultdict(list)
    notes: defaultdict[str, list[str]] = defaultdict(list)
    unmatched: list[Unmatched] = []
    for submission in sorted(submissions, key=lambda each: each.file):
        claim = directory.claim(submission)
        if claim.owner is None:
            unmatched.append(Unmatched(submission.file, _why_unmatched(submission, claim.note)))
            continue
        owned[claim.owner.student.id].append(submission)
        for name in {m.student.id for m in (claim.owner, *claim.others)} if claim.note else ():
            notes[name].append(f"{submission.file}: {claim.note}")
    students: list[StudentMark] = []
    for member in track(problem_set.members):
        name = member.student.id
        files, strays = _without_strays(member, owned[name])
        unmatched += strays
        graded = _grade_student(member, files)
        left = ["No longer on the roster."] if member.left else []
        students.append(replace(graded, notes=[*left, *notes[name], *graded.notes]))
    worth = {q.id: q.terms.total for member in problem_set.members[:1] for q in member.paper.asked}
    return Report(problem_set.title, worth, students, sorted(unmatched, key=lambda u: u.file))


def _why_unmatched(submission: Submission, nobody: str) -> str:
    if not submission.place:
        return submission.problem
    return f"{nobody} Also, {submission.problem}" if submission.problem else nobody


def _without_strays(
    member: Member, files: Sequence[Submission]
) -> tuple[list[Submission], list[Unmatched]]:
    """A photo or a copy of the paper beside a student's answers is no rival to them."""
    checked = [checked_against(_paper_for(member, file), file) for file in files]
    attempts = [file for file in checked if file.attempt]
    if not attempts:
        return checked, []
    beside = f"passed over, since {member.student.id} also handed in {attempts[0].file}"
    strays = [Unmatched(f.file, f"{beside}: {f.problem}") for f in checked if not f.attempt]
    return attempts, strays


def _paper_for(member: Member, submission: Submission) -> Paper:
    """Only ever one of the student's own: a friend's paper earns nothing of the friend's marks."""
    named = fold(submission.paper or "")
    return next((paper for paper in member.papers if paper.fingerprint == named), member.paper)


def _grade_student(member: Member, files: Sequence[Submission]) -> StudentMark:
    names = [file.file for file in files]
    problems = [f"{file.file}: {file.problem}" for file in files if file.problem]

    def ungraded(status: str, notes: Sequence[str]) -> StudentMark:
        student = member.student
        return StudentMark(student.id, student.name, status, member.paper.max_score, names, notes)

    if not files:
        return ungraded("missing", [])
    if len(problems) == len(files):
        return ungraded("unreadable", problems)
    first, paper = files[0], _paper_for(member, files[0])
    if any(f.answers != first.answers or _paper_for(member, f) is not paper for f in files):
        cure = "Keep the one that counts, and grade again."
        return ungraded("conflict", [f"{listed(names)} differ. {cure}", *problems])
    marked = mark(paper, first.answers or {})
    notes = [f"{first.file}: {note}" for note in _about_file(member, paper, first)]
    notes += [f"{listed(names)} hold the same answers."] if len(files) > 1 else []
    return replace(marked, files=names, notes=[*notes, *marked.notes])


def _about_file(member: Member, paper: Paper, submission: Submission) -> list[str]:
    notes = list(submission.notices)
    if submission.paper and fold(submission.paper) != paper.fingerprint:
        notes.append(
            f"it answers paper {quoted(submission.paper)}, which is not this student's. It was "
            f"marked against their own, {paper.fingerprint}."
        )
    elif paper is not member.paper:
        notes.append("it answers a paper that has since been replaced, and was marked against it.")
    elif member.replaced and not submission.paper:
        notes.append("it names no paper, so it was marked against the student's latest.")
    return notes
