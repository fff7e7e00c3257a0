"""When a student handed in on Moodle. Its downloads do not say, but its grading worksheet does."""

import re

from ..formats.csv_files import Row, column
from ..formats.times import english_moment, iso_moment
from .download_names import Arrival

_EXTENSION = "Extension granted until:"
_LATE = re.compile(r"\blate\b")


def moodle_arrival(header: Row, row: Row) -> Arrival | None:
    """None if the row does not say, or says it in another language than English."""
    status, sent, own_due = (
        row.cell(column(header, [name])) for name in ("status", "lastmodifiedsubmission", "duedate")
    )
    if status.startswith("No submission"):
        return None
    if time := english_moment(sent) or iso_moment(sent):
        extensions = map(english_moment, [status.partition(_EXTENSION)[2], own_due])
        return Arrival("Moodle", time, extension=max(filter(None, extensions), default=None))
    return Arrival("Moodle", is_late=True) if _LATE.search(status) else None


def has_time_left(status: str) -> bool:
    """Whether an extension still runs. Moodle calls the work overdue once it has ended."""
    return _EXTENSION in status and "overdue" not in status
