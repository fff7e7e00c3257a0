"""The demo, as each of plyset's three users sees it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .console import PATH, Terminal, core_count, emit, say, width

if TYPE_CHECKING:
    from ..workflows.demo.tour import Tour


@click.command()
@click.option("--out", type=PATH, default="plyset-demo", metavar="DIR", help="Where the files go.")
def demo(out: Path) -> None:
    """Invent a class, set it a homework and an exam, and grade its answers.

    \b
    Example:
      plyset demo --out tour
    """
    from ..workflows.demo.tour import demo

    tour = demo(out, Terminal(), core_count())
    _instructor(tour, out)
    _ci_job(tour, out)
    _student(tour)
    click.echo()
    say(f"All the files are in {out}:")
    say("  set/         a paper and a worksheet for each student, and the keys")
    say("  student/     what one student has: their paper, their worksheet and their answers")
    say("  feedback/    a page for each student, with their mistakes and any penalty")
    say("  junit.xml    the report, for a CI server")
    say("  slides.pdf   a search, step by step")
    say("  exam/        an exam in four versions. exam-marks.csv is for its marks")
    say("Open these three first:")
    folder = tour.student_folder
    for path in (folder / "paper.pdf", folder / "worksheet.html", tour.class_page):
        say(f"  {path}")


def _instructor(tour: "Tour", out: Path) -> None:
    from ..handouts.terminal.report_table import report_table

    _heading("1. An instructor grades the class.", _grade_command(out))
    emit(report_table(tour.report))


def _ci_job(tour: "Tour", out: Path) -> None:
    from ..grader.reports.github import annotations

    command = f"{_grade_command(out)} --format github"
    _heading("2. A CI job grades it too, and puts each mistake beside the student's file.", command)
    first, *others = annotations(tour.report).splitlines()
    say(first)
    say(f"… and {len(others)} more annotations.")


def _student(tour: "Tour") -> None:
    from ..handouts.terminal.marks import marks_text

    _heading(
        "3. A student checks their answers before they hand them in.",
        f"plyset check {tour.student_folder}",
    )
    emit(marks_text(tour.checked, width()))
    click.echo()
    say(f"Try one like it, with full feedback: plyset practice {tour.student_folder}")


def _heading(title: str, command: str) -> None:
    click.echo()
    say(title)
    say(f"$ {command}")
    click.echo()


def _grade_command(out: Path) -> str:
    return f"plyset grade {out / 'set'} {out / 'submissions'} --adjust {out / 'extensions.csv'}"
