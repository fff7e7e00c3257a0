"""The first step of grading: read every input, and check every output."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from ...formats.encoding import decode
from ...formats.workbooks import decode_sheet
from ...grader.gradebooks.gradebook import read_gradebook
from ...grader.pipeline import Collected
from ...grader.platforms.download_names import DownloadName, is_gradescope_index
from ...grader.submissions.reading import (
    Submission,
    SubmittedFile,
    read_submission,
    with_absent_files,
)
from ...solutions.errors import InputError, at
from ..disk.reading import MAX_LARGE_FILE_BYTES, read_bytes
from ..disk.set_files import load_set, set_file
from ..disk.submission_files import FoundFile, files_in, find
from ..progress import Watcher
from .job import Job
from .outputs import check_outputs, from_last_run
from .sheets import load_sheets


def collect(job: Job, watcher: Watcher) -> Collected:
    problem_set, now = load_set(job.set_path), datetime.now().astimezone()
    found = _submitted(job)
    sheets = load_sheets(job, found, problem_set, watcher)
    gradebook = None
    if job.gradebook:
        with at(job.gradebook):
            saved = decode_sheet(read_bytes(job.gradebook, MAX_LARGE_FILE_BYTES))
            gradebook = read_gradebook(saved, problem_set, job.gradebook_options, now)
    found = [entry for entry in found if entry.path not in sheets.typed_files]
    submissions, submitters = _read(watcher.track(found, "Reading"))
    submissions += sheets.submissions
    return Collected(problem_set, submissions, submitters, sheets.by_hand, gradebook, now)


def _submitted(job: Job) -> list[FoundFile]:
    """The files to grade, once it is certain that no output would replace one."""
    found = find(job.paths)
    earlier = from_last_run(job, [entry.path for entry in found])
    found = [entry for entry in found if entry.path not in earlier]
    sheets = [set_file(job.set_path), *job.adjust, *filter(None, [job.gradebook])]
    check_outputs(job, sheets, [entry.path for entry in found])
    return [_unless_a_sheet(entry, sheets) for entry in found]


def _unless_a_sheet(entry: FoundFile, sheets: Sequence[Path]) -> FoundFile:
    named_alike = (sheet for sheet in sheets if sheet.name == entry.path.name)
    if any(sheet.resolve() == entry.path.resolve() for sheet in named_alike):
        return FoundFile(entry.path, (), "this is one of the command's own inputs.")
    return entry


def _read(found: Iterable[FoundFile]) -> tuple[list[Submission], dict[str, DownloadName]]:
    """Every file as a submission, and the senders that Gradescope's index gives for each folder."""
    submissions: list[Submission] = []
    submitters: dict[str, DownloadName] = {}
    for file in (file for entry in found for file in files_in(entry)):
        if not file.problem and is_gradescope_index(file.place):
            entry, senders = _index(file)
            submissions.append(entry)
            submitters |= senders
        else:
            submissions.append(read_submission(file))
    return with_absent_files(submissions, submitters), submitters


def _index(file: SubmittedFile) -> tuple[Submission, dict[str, DownloadName]]:
    """A damaged index is like a damaged download: it puts everybody's score in doubt."""
    from ...grader.platforms.gradescope_index import read_index  # PyYAML is slow to import

    try:
        senders = read_index(decode(file.data).text)
    except InputError as error:
        unread = Submission(file.file, file.place, problem=str(error), attempt=False)
        return replace(unread, is_unopened=True), {}
    return Submission(file.file, (), problem="it lists who sent what.", attempt=False), senders
