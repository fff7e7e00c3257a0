"""A student marks their own answers."""

from dataclasses import replace
from pathlib import Path

from ..exercises.loosejson import fold
from ..exercises.papers import Paper
from ..grader.marking import checked_against, mark
from ..grader.marks import StudentMark
from ..grader.submissions import Offer, read_submission
from ..solutions.errors import at, quoted
from .files import read_bytes


def default_answers(paper_path: Path) -> Path:
    """answers.json beside the paper, else in this folder, even if an editor has added .txt."""
    beside = (paper_path if paper_path.is_dir() else paper_path.parent) / "answers.json"
    names = [beside, Path("answers.json")]
    return next((p for n in names for p in (n, n.with_suffix(".json.txt")) if p.exists()), beside)


def check(paper: Paper, path: Path) -> StudentMark:
    with at(path):
        offer = Offer(path.as_posix(), [path.name], read_bytes(path))
    submission = checked_against(paper, read_submission(offer))
    if submission.answers is None:
        problem = [f"{path}: {submission.problem}"]
        return StudentMark(
            paper.student, paper.name, "unreadable", paper.max_score, [offer.file], problem
        )
    notes = [f"{path}: {notice}" for notice in submission.notices]
    if submission.student and fold(submission.student) != fold(paper.student):
        notes.append(
            f"{path} names the student {quoted(submission.student)}, but this paper is for "
            f"{quoted(paper.student)}. Correct that, or your marks may go astray."
        )
    if submission.paper and fold(submission.paper) != paper.fingerprint:
        notes.append(
            f"{path} answers paper {quoted(submission.paper)}, but this is paper "
            f"{paper.fingerprint}. Make sure that the two files belong together."
        )
    marked = mark(paper, submission.answers, format_only=paper.check == "format")
    return replace(marked, files=[offer.file], notes=[*notes, *marked.notes])
