"""Checking that the files which `grade` writes destroy nothing, and reach no student."""

import re
import zipfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..course.roster_columns import HEADINGS
from ..course.rosters import class_list
from ..course.sets import ProblemSet
from ..formats.csv_files import read_sheet
from ..formats.encoding import decode
from ..grader.manual_scores import filled_rows
from ..grader.marks_sheets import has_marks
from ..solutions.errors import InputError
from .disk.checksums import checksum_file, is_as_written
from .disk.places import refuse_in_a_set, refuse_public
from .disk.reading import MAX_LARGE_FILE_BYTES, read_bytes
from .disk.submission_files import is_zip

FEEDBACK_ZIP_COMMENT = b"Feedback from plyset"

_MARKS_SHEET = re.compile(r"student,name,(?!status,)[\w.,-]+,max_points\r?\n")
_OWN_FILE = re.compile(
    rb'\{\s*"format": "plyset-report/|\{\s*"score": [\d.]+,\s*"output"|<\?xml[^>]*>\s*<testsuites'
    rb"|student,name,status,|.{0,3}student,question,points,comment,max_points,"
    rb"|::(error|warning|notice) |.*\r?\n\r?\nStudent +Name +Status"
    rb"|(?s:<!doctype html>.*<title>.*: (feedback for |how the class did))"
    rb"|.{0,3}" + _MARKS_SHEET.pattern.encode()
)
"""How each report, each sheet for marking and each page starts."""
_AN_INPUT = re.compile(r'"plyset-(answers|paper|set)/|"answers"\s*:|\[\[\s*question\s*\]\]')


@dataclass(frozen=True)
class Outputs:
    files: Sequence[Path]
    """The report or the gradebook, the sheets for marking, and the page about the class."""
    feedback: Path | None

    @property
    def paths(self) -> list[Path]:
        return [*self.files, *filter(None, [self.feedback])]

    def from_last_run(self, found: Collection[Path]) -> set[Path]:
        """Among the files that were given for grading, those that this command wrote earlier."""
        if not (own := {path.resolve() for path in self.paths}):
            return set()
        checksums = set(map(checksum_file, self.files))
        names = {path.name for path in (*self.paths, *own, *checksums)}
        return {
            path
            for path in found
            if path.name in names or path.suffix == ".html"  # resolving every path is slow
            if (real := path.resolve()) in checksums
            or ((real in own or real.parent in own) and _is_own(path))
        }

    def check(
        self, sheets: Sequence[Path], submitted: Sequence[Path], problem_set: ProblemSet
    ) -> None:
        inputs = [*sheets, *submitted]
        if len({path.resolve() for path in self.paths}) < len(self.paths):
            raise InputError("two outputs have the same name. Give each its own.")
        for path in self.paths:
            if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
                raise InputError(f"{path}: this would replace one of its own inputs. Name another.")
            refuse_in_a_set(path)
            refuse_public(path)
        for path in self.files:
            if loss := _what_would_be_lost(path, problem_set):
                raise InputError(f"{path}: {loss}, which would be lost. Name another file.")
        if self.feedback:
            _check_feedback(self.feedback, submitted, problem_set)


def _check_feedback(feedback: Path, submitted: Sequence[Path], problem_set: ProblemSet) -> None:
    if is_zip(feedback.name):
        files = [feedback]
    elif feedback.resolve() in (path.resolve().parent for path in submitted):
        raise InputError(f"{feedback}: submissions are in it. Give the feedback its own folder.")
    else:
        files = [feedback / f"{member.folder}.html" for member in problem_set.members]
    for path in files:
        if path.is_file() and not _is_own(path):
            raise InputError(f"{path}: this is not plyset's feedback, and would be lost. Move it.")


def _is_own(path: Path) -> bool:
    if not path.is_file():
        return False
    if is_zip(path.name) and zipfile.is_zipfile(path):
        return path.read_bytes().endswith(FEEDBACK_ZIP_COMMENT)
    with path.open("rb") as file:
        return bool(_OWN_FILE.match(file.read(2000))) or is_as_written(path)


def _what_would_be_lost(path: Path, problem_set: ProblemSet) -> str:
    """What is in a file that must not be replaced. Empty if it may be."""
    if not path.is_file():
        return ""
    is_own = _is_own(path)
    if is_own and path.suffix in {".json", ".xml"}:
        return ""
    try:
        text = decode(read_bytes(path, MAX_LARGE_FILE_BYTES)).text
    except InputError:
        return "" if is_own else "it holds something other than a report"
    if not (is_own and text.startswith("<")) and _has_scores(text, problem_set):
        return "it has scores or comments in it"
    if is_own:
        return ""
    if _AN_INPUT.search(text):
        return "it holds an assignment, a paper or answers"
    return "it holds a roster or a gradebook" if _lists_people(text, problem_set) else ""


def _has_scores(text: str, problem_set: ProblemSet) -> bool:
    """Whether this is a sheet on which somebody has written points or comments."""
    try:
        return has_marks(text, problem_set) if _MARKS_SHEET.match(text) else any(filled_rows(text))
    except InputError as error:
        return error.line is not None  # only a sheet with rows can have a fault in one


def _lists_people(text: str, problem_set: ProblemSet) -> bool:
    try:
        sheet = read_sheet(text, HEADINGS)
    except InputError:
        return True  # a damaged sheet may be one
    ids = {member.student.id for member in problem_set.members}
    has_ids = any(not ids.isdisjoint(row.cells) for row in sheet.rows)
    return has_ids or bool(sheet.rows and class_list(sheet))
