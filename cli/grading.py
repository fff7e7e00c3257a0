"""The command that grades a class."""

import sys
from pathlib import Path

import click

from .console import OUR_FAULT, PATH, Terminal, emit

_REPORT_FORMATS = ("table", "json", "csv")


@click.command()
@click.argument("set_path", metavar="SET", type=PATH)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@click.option(
    "--format",
    "form",
    type=click.Choice(_REPORT_FORMATS),
    help="Default: what the name of --out suggests, else table.",
)
@click.option("--out", type=PATH, metavar="FILE", help="Write the report here.")
def grade(set_path: Path, paths: tuple[Path, ...], form: str | None, out: Path | None) -> None:
    """Mark files, folders and zips of submissions.

    \b
    Example:
      plyset grade set set/keys --out marks.csv
    """
    from ..handouts.tables import summary
    from ..workflows.grade import FORMATS, grade, save

    suffix = out.suffix.lower().lstrip(".") if out else ""
    form = form or (suffix if suffix in FORMATS else "table")
    report = grade(set_path, paths, Terminal(), out)
    if out:
        save(report, form, out)
    else:
        emit(FORMATS[form](report))
    if out or form != "table":
        click.echo(summary(report), nl=False, err=True)
    if any(student.status == "error" for student in report.students):
        sys.exit(OUR_FAULT)


COMMANDS = (grade,)
