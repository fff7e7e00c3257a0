"""The demo: a homework, a lecture and an exam for an invented class."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..course.papers import Paper
from ..formats.csv_files import as_csv
from ..grader.marks import Report
from ..solutions.errors import InputError
from . import demo_class
from .disk.checksums import checksum_file, is_as_written, with_checksum
from .disk.writing import WriteError, encoded, write_all, write_folder
from .draw import draw_steps, headings_of
from .generate import generate
from .grade import FORMATS, Job, grade
from .handout_files import HANDOUT_FILES
from .init import ready_made
from .progress import Watcher

_MARKER = ".plyset-demo"
_COURSE = 'course = "AI 101: Introduction to Artificial Intelligence"\n'
_FRONT_MATTER = rf"""{_COURSE}due = {demo_class.DUE.isoformat()}
timezone = "America/New_York"
markup = "markdown"
instructions = 'Work **on your own**. Write $\alpha$ and $\beta$ beside each node as you search.'
late = {{ penalty = "10%", limit = "50%" }}

"""
_VERSIONS = 4


class Tour(NamedTuple):
    report: Report
    student_folder: Path
    """That of a student who made a known mistake."""
    class_page: Path


def demo(out: Path, watcher: Watcher, jobs: int = 1) -> Tour:
    if not (out / _MARKER).exists() and (out.is_file() or any(out.glob("*"))):
        raise InputError(f"{out}: something else is there already. Name a new folder with --out.")
    _write_inputs(out, _inputs())
    try:
        return _tour(out, watcher, jobs)
    except WriteError as error:
        raise InputError(f"{error.path}: the demo stopped halfway: {error.reason}") from None


def _inputs() -> dict[str, str]:
    people = demo_class.people()
    excused, _ = people[demo_class.WITH_AN_EXTENSION]
    extension = excused, "late", "0", "You had an extension."
    return {
        "assignment.toml": _FRONT_MATTER + ready_made()["alphabeta"],
        "exam.toml": _COURSE + ready_made()["minimax"],
        "roster.csv": as_csv([("id", "name"), *people]),
        "extensions.csv": as_csv([("student", "question", "points", "comment"), extension]),
    }


def _write_inputs(out: Path, inputs: Mapping[str, str]) -> None:
    for path in (out / name for name in inputs):
        if path.exists() and checksum_file(path).exists() and not is_as_written(path):
            raise InputError(f"{path}: it has been edited. Name a new folder with --out.")
    files = (with_checksum(out / name, encoded(text)) for name, text in inputs.items())
    write_all({out / _MARKER: b"", **ChainMap(*files)})


def _tour(out: Path, watcher: Watcher, jobs: int) -> Tour:
    for_the_class = partial(
        generate,
        watcher=watcher,
        roster_file=out / "roster.csv",
        seed="demo",
        force=True,
        jobs=jobs,
    )
    for_the_class(
        out / "exam.toml", out / "exam", versions=_VERSIONS, handouts=HANDOUT_FILES.keys() & {"pdf"}
    )
    grade(Job(out / "exam", [], marks_sheet=out / "exam-marks.csv"), watcher)
    homework = for_the_class(out / "assignment.toml", out / "set", handouts=HANDOUT_FILES)
    papers = [member.paper for member in homework.update.problem_set.members if not member.left]
    draw_steps(papers[0].asked[:1], out / "slides.pdf", headings_of(papers[0]))
    report = _graded(out, papers, watcher)
    mistaken = (each for each in report.students if any(part.mistake for part in each.parts()))
    student = next(mistaken, report.students[0]).student
    return Tour(report, out / "set" / "students" / student, out / "class.html")


def _graded(out: Path, papers: Sequence[Paper], watcher: Watcher) -> Report:
    files = demo_class.handed_in(papers)
    write_folder(out / "submissions", ((name, encoded(text)) for name, text in files))
    job = Job(
        out / "set",
        [out / "submissions"],
        adjust=[out / "extensions.csv"],
        feedback=out / "feedback",
        summary=out / "class.html",
    )
    report = grade(job, watcher)
    write_folder(out, ((f"report.{f}", encoded(FORMATS[f](report))) for f in ("json", "csv")))
    return report
