"""From a set and some submissions to a report."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ..exercises.jsontext import dumps
from ..grader.grading import grade_class
from ..grader.marks import Report
from ..grader.sheets import report_csv
from ..grader.submissions import read_submission
from ..handouts.tables import report_table
from ..solutions.errors import InputError
from .collecting import Found, find, offers
from .files import SET_FILE, Watcher, load_set, set_file
from .writing import encoded, write_file

FORMATS: Mapping[str, Callable[[Report], str]] = {
    "table": report_table,
    "json": lambda report: dumps(report.as_json(), levels=4),
    "csv": report_csv,
}


def grade(set_path: Path, paths: Sequence[Path], watcher: Watcher, out: Path | None) -> Report:
    """`out` is where the report will go, which is checked before any work is done."""
    problem_set = load_set(set_path)
    found = find(paths)
    if out:
        _refuse_to_overwrite(out, set_file(set_path), found)
    offered = (offer for entry in watcher.track(found, "Reading") for offer in offers(entry))
    submissions = [read_submission(offer) for offer in offered]
    return grade_class(problem_set, submissions, lambda class_: watcher.track(class_, "Marking"))


def save(report: Report, form: str, out: Path) -> None:
    write_file(out, encoded(FORMATS[form](report)))


def _refuse_to_overwrite(out: Path, set_json: Path, found: Sequence[Found]) -> None:
    if not out.exists():
        return
    target, folder = out.resolve(), set_json.resolve().parent
    in_set = any(target.is_relative_to(folder / own) for own in (SET_FILE, "keys", "students"))
    inputs = [set_json, *(entry.path for entry in found if entry.path.exists())]
    if in_set or any(out.samefile(path) for path in inputs):
        raise InputError(
            f"{out}: the report would replace one of its own inputs. Name another file."
        )
