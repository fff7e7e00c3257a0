"""Grading submissions against a set, and writing the report and the files made from it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...course.sets import ProblemSet
from ...course.versions import with_stated_versions
from ...formats.encoding import Decoded
from ...formats.json_values import dumps
from ...formats.workbooks import decode_sheet
from ...grader.analysis.resemblances import with_resemblances
from ...grader.decisions.adjustments import adjusted
from ...grader.decisions.exam_versions import with_versions
from ...grader.decisions.holds import with_final_holds
from ...grader.decisions.late_work import (
    late_notices,
    with_lateness,
    with_lost_times,
    with_time_left,
)
from ...grader.gradebooks.filling import Gradebook, GradebookOptions, read_gradebook
from ...grader.gradebooks.rows import with_gradebook_ids
from ...grader.marks import Report
from ...grader.pipeline import grade_class
from ...grader.reports.csv_report import report_csv
from ...grader.reports.github import annotations, step_summary
from ...grader.reports.gradescope import report_gradescope
from ...grader.reports.junit import report_junit
from ...grader.sheets.by_answer import pending_sheet, review_sheet
from ...grader.sheets.by_student import marks_sheet
from ...grader.submissions.reading import with_absent_files
from ...handouts.terminal.report_table import report_table
from ...solutions.errors import at
from ...solutions.phrases import counted
from ..cores import on_cores
from ..disk.reading import MAX_LARGE_FILE_BYTES, read_bytes
from ..disk.set_files import load_set, set_file
from ..disk.submission_files import FoundFile, find, read_all
from ..disk.writing import Files, add_step_summary, encoded, for_spreadsheets, write_all
from ..progress import Watcher
from .outputs import Outputs
from .sheets import load_sheets

FORMATS: Mapping[str, Callable[[Report], str]] = {
    "table": report_table,
    "json": lambda report: dumps(report.as_json(), levels=3),
    "csv": report_csv,
    "junit": report_junit,
    "github": annotations,
    "gradescope": report_gradescope,
}
_FILES_PER_CORE = 400
"""Each core needs enough work to repay the time that its process takes to start."""


@dataclass(frozen=True)
class Job:
    """What to grade, and which files to write. `out` is for the gradebook, if there is one."""

    set_path: Path
    paths: Sequence[Path]
    form: str = "table"
    out: Path | None = None
    adjust: Sequence[Path] = ()
    pending: Path | None = None
    review: Path | None = None
    feedback: Path | None = None
    gradebook: Path | None = None
    filling: GradebookOptions = field(default_factory=GradebookOptions)
    jobs: int = 1
    """The most cores to use."""
    marks_sheet: Path | None = None
    summary: Path | None = None
    names: bool = True
    """Whether the summary names students."""


class _SavedGradebook(NamedTuple):
    book: Gradebook
    saved: Decoded


class _Output(NamedTuple):
    path: Path
    contents: Mapping[Path, bytes | Files]
    notices: Sequence[str] = ()


def grade(job: Job, watcher: Watcher) -> Report:
    """Grade the submissions, and write the files that the job asks for, all or none.

    Every input is read, and every output is checked, before anything is marked or written.
    """
    problem_set, now = load_set(job.set_path), datetime.now().astimezone()
    found = _submitted(job)
    sheets = load_sheets(job.adjust, job.paths, found, problem_set, watcher)
    if sheets.typed_in:
        found = [entry for entry in found if entry.path not in sheets.typed_in]
    dealt, deadline = problem_set, problem_set.deadline
    problem_set = (
        with_stated_versions(problem_set, sheets.versions) if sheets.versions else problem_set
    )
    gradebook = _gradebook(job.gradebook, problem_set, job.filling, now) if job.gradebook else None
    if gradebook:
        problem_set = with_gradebook_ids(problem_set, gradebook.book.entries)
    reading = partial(watcher.track, doing="Reading")
    marking = partial(watcher.track, doing="Marking")
    enrolment = gradebook.book.enrolment if gradebook else None
    with on_cores(min(job.jobs, len(found) // _FILES_PER_CORE)) as mapper:
        submissions, submitters = read_all(found, reading, mapper)
        submissions = [*with_absent_files(submissions, submitters), *sheets.submissions]
        report = grade_class(problem_set, submissions, submitters, marking, enrolment, mapper)
    standings = gradebook.book.standings_in(report) if gradebook else {}
    report = with_time_left(with_lateness(report, deadline, standings), deadline, standings, now)
    if problem_set.versions:
        report = with_versions(report, dealt, sheets.versions)
    report = adjusted(report, sheets.adjustments, sheets.on_paper, deadline.policy)
    report = with_lost_times(report, deadline, standings)
    report = with_final_holds(
        with_resemblances(report), missing_is_zero=job.filling.missing_is_zero
    )
    _write(list(_outputs(job, problem_set, report, gradebook, watcher)), watcher)
    for notice in (*late_notices(report, deadline), *_still_to_do(job, report)):
        watcher.notice(notice)
    if job.form == "github":
        add_step_summary(step_summary(report))
    return report


def _submitted(job: Job) -> list[FoundFile]:
    """The files to grade, once it is certain that no output would replace one."""
    files = job.out, job.pending, job.review, job.marks_sheet, job.summary
    outputs = Outputs([path for path in files if path], job.feedback)
    found = find(job.paths)
    earlier = outputs.from_last_run([entry.path for entry in found])
    found = [entry for entry in found if entry.path not in earlier]
    sheets = [set_file(job.set_path), *job.adjust, *filter(None, [job.gradebook])]
    outputs.check(sheets, [entry.path for entry in found])
    return [_unless_a_sheet(entry, sheets) for entry in found]


def _unless_a_sheet(entry: FoundFile, sheets: Sequence[Path]) -> FoundFile:
    if any(
        entry.path.name == sheet.name and entry.path.resolve() == sheet.resolve()
        for sheet in sheets
    ):
        return replace(entry, problem="this is one of the command's own inputs.", ignored=True)
    return entry


def _gradebook(
    path: Path, problem_set: ProblemSet, filling: GradebookOptions, now: datetime
) -> _SavedGradebook:
    with at(path):
        saved = decode_sheet(read_bytes(path, MAX_LARGE_FILE_BYTES))
        return _SavedGradebook(read_gradebook(saved.original, problem_set, filling, now), saved)


def _outputs(
    job: Job,
    problem_set: ProblemSet,
    report: Report,
    gradebook: _SavedGradebook | None,
    watcher: Watcher,
) -> Iterator[_Output]:
    if job.out and gradebook:
        filled = gradebook.book.filled(report)
        content = gradebook.saved.encode(filled.text)
        yield _Output(job.out, {job.out: content}, filled.notices)
    elif job.out:
        encode = for_spreadsheets if job.form == "csv" else encoded
        yield _Output(job.out, {job.out: encode(FORMATS[job.form](report))})
    if job.pending:
        waiting = counted(sum(len(student.pending()) for student in report.students), "answer")
        yield _sheet(job.pending, pending_sheet(report), f"{waiting} to score")
    if job.review:
        yield _sheet(job.review, review_sheet(report), f"{_unread(report)} that could not be read")
    if job.marks_sheet:
        enrolled = counted(sum(not member.left for member in problem_set.members), "student")
        yield _sheet(job.marks_sheet, marks_sheet(problem_set), f"{enrolled} to mark")
    if job.summary:
        from ...handouts.web.reports.class_page import class_page  # it is slow to import

        page = class_page(problem_set, report, names=job.names)
        yield _Output(job.summary, {job.summary: encoded(page)}, ["a page about the class."])
    if job.feedback:
        from .feedback_files import feedback_files, unseen_in_moodle  # it is slow to import

        pages, notices = feedback_files(job.feedback, problem_set, report, watcher)
        if not (gradebook and gradebook.book.column.is_moodles):
            notices += unseen_in_moodle(report)
        yield _Output(job.feedback, {job.feedback: pages}, notices)


def _sheet(path: Path, text: str, holds: str) -> _Output:
    return _Output(path, {path: for_spreadsheets(text)}, [f"{holds}, for --adjust."])


def _write(outputs: Sequence[_Output], watcher: Watcher) -> None:
    write_all({path: content for each in outputs for path, content in each.contents.items()})
    for output in outputs:
        for notice in output.notices:
            watcher.notice(f"{output.path}: {notice}")


def _still_to_do(job: Job, report: Report) -> Iterator[str]:
    for student in report.students:
        yield from (f"{student.student}: {note}" for note in student.unused_scores)
    if not job.review and any(student.unread() for student in report.students):
        yield (
            f"{_unread(report)} could not be read, and nobody has looked. Those students' scores "
            "are held until you do: --review FILE writes the sheet."
        )


def _unread(report: Report) -> str:
    return counted(sum(len(student.unread()) for student in report.students), "answer")
