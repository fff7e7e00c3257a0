"""A student marks their own answers."""

from dataclasses import replace
from pathlib import Path

from ..course.papers import Paper
from ..formats.json_values import fold
from ..grader.marking.paper import mark
from ..grader.marking.self_check import disclosed, has_something_to_mend
from ..grader.marks import StudentMark
from ..grader.submissions.reading import Submission, SubmittedFile, checked_against, read_submission
from ..solutions.errors import at
from ..solutions.phrases import quoted
from .disk.reading import read_bytes
from .exit_codes import DONE, NOT_ALL_RIGHT, OUR_FAULT, UNUSABLE_INPUT


def default_answers(paper_path: Path) -> Path:
    """Find answers.json beside the paper or else in this folder, even if an editor added .txt."""
    beside = (paper_path if paper_path.is_dir() else paper_path.parent) / "answers.json"
    for plain in (beside, Path("answers.json")):
        if (with_txt := plain.with_suffix(".json.txt")).exists() and _is_unused(plain):
            return with_txt
        if plain.exists():
            return plain
    return beside


def _is_unused(path: Path) -> bool:
    return not path.exists() or _read(path).is_blank


def _read(path: Path) -> Submission:
    with at(path):
        return read_submission(SubmittedFile(path.as_posix(), [path.name], read_bytes(path)))


def check(paper: Paper, path: Path) -> StudentMark:
    submission = checked_against(paper, _read(path))
    if submission.answers is None:
        problem = [f"{path}: {submission.problem}"]
        return StudentMark(
            paper,
            "unreadable",
            problem,
            files=[submission.file],
            problems=[submission.file_problem],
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
            f"{paper.fingerprint}. It may be graded against that other paper. If these answers are "
            f'for this one, write "paper": "{paper.fingerprint}".'
        )
    marked = disclosed(mark(paper, submission.answers))
    return replace(marked, files=[submission.file], remarks=[*notes, *marked.remarks])


def exit_code(mark: StudentMark) -> int:
    if mark.status != "graded":
        return OUR_FAULT if mark.status == "error" else UNUSABLE_INPUT
    return NOT_ALL_RIGHT if any(map(has_something_to_mend, mark.questions.values())) else DONE
