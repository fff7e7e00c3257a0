"""The demo: a homework, a lecture and an exam for an invented class, as each user sees them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...course.papers import Paper
from ...formats.csv_files import as_csv
from ...grader.class_report import Report
from ...grader.marking.self_check import disclosed
from ...grader.marks import StudentMark
from ...solutions.errors import InputError
from ..check import check
from ..disk.writing import WriteError, encoded, for_spreadsheets, replace_all, write_all
from ..draw import draw_steps, headings_of
from ..generate import generate
from ..grading.grade import grade
from ..grading.job import Job
from ..grading.report import FORMATS
from ..handout_files import HANDOUT_FILES
from ..init import ready_made
from ..progress import Watcher
from . import invented_class

_MARKER = ".plyset-demo"
_COURSE = 'course = "AI 101: Introduction to Artificial Intelligence"\n'
_FRONT_MATTER = rf"""{_COURSE}due = {invented_class.DUE.isoformat()}
timezone = "America/New_York"
markup = "markdown"
instructions = 'Work **on your own**. Write $\alpha$ and $\beta$ beside each node as you search.'
late = {{ penalty = "10%", limit = "50%" }}

"""
_VERSIONS = 4


class Tour(NamedTuple):
    report: Report
    student_folder: Path
    """That of a student who has some questions right, and some not yet."""
    checked: StudentMark
    """What `check` told that student."""
    class_page: Path


def demo(out: Path, watcher: Watcher, jobs: int) -> Tour:
    if not (out / _MARKER).exists() and (out.is_file() or any(out.glob("*"))):
        raise InputError(f"{out}: something else is there already. Name a new folder with --out.")
    write_all({out / name: content for name, content in _inputs().items()})
    try:
        return _tour(out, watcher, jobs)
    except WriteError as error:
        raise InputError(f"{error.path}: the demo stopped halfway: {error.reason}") from None


def _inputs() -> dict[str, bytes]:
    people = invented_class.people()
    excused, _ = people[invented_class.WITH_AN_EXTENSION]
    header = "student", "question", "points", "comment"
    extension = excused, "late", "0", "You had an extension."
    return {
        _MARKER: b"",
        "assignment.toml": encoded(_FRONT_MATTER + ready_made()["alphabeta"]),
        "exam.toml": encoded(_COURSE + ready_made()["minimax"]),
        "roster.csv": for_spreadsheets(as_csv([("id", "name"), *people])),
        "extensions.csv": for_spreadsheets(as_csv([header, extension])),
    }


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
    student = next(filter(_is_partly_right, report.students), report.students[0])
    folder = _copied_home(student, out)
    return Tour(report, folder, check(student.paper, folder / "answers.json"), out / "class.html")


def _is_partly_right(student: StudentMark) -> bool:
    return {"right", "not yet"} <= {each.verdict for each in disclosed(student).questions.values()}


def _copied_home(student: StudentMark, out: Path) -> Path:
    """A student's folder as they have it: outside the set, and with their answers in it."""
    handed_out = (out / "set" / "students" / student.student).iterdir()
    files = {path.name: path.read_bytes() for path in handed_out}
    files["answers.json"] = Path(student.files[-1]).read_bytes()
    replace_all({out / "student": files.items()})
    return out / "student"


def _graded(out: Path, papers: Sequence[Paper], watcher: Watcher) -> Report:
    files = invented_class.handed_in(papers)
    replace_all({out / "submissions": ((name, encoded(text)) for name, text in files)})
    job = Job(
        out / "set",
        [out / "submissions"],
        adjust=[out / "extensions.csv"],
        feedback=out / "feedback",
        summary=out / "class.html",
    )
    report = grade(job, watcher)
    reports = {
        "report.json": encoded(FORMATS["json"](report)),
        "report.csv": for_spreadsheets(FORMATS["csv"](report)),
        "junit.xml": encoded(FORMATS["junit"](report)),
    }
    replace_all({out: reports.items()})
    return report
