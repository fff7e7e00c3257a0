"""The command that takes a set or an assignment to a platform or a web server."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import click

from .console import JOBS, PATH, Terminal, say


@dataclass(frozen=True)
class _Job:
    """What the command line asks for, apart from the target."""

    source: Path | None
    out: Path
    base_url: str | None
    runtime: Path | None
    jobs: int

    @property
    def set(self) -> Path:
        if not self.source:
            raise click.UsageError("Missing argument 'SET'.")
        return self.source


def _gradescope(job: _Job) -> None:
    from ..workflows.exports.autograders import gradescope

    gradescope(job.set, job.out)
    say(f"Upload {job.out} under Configure Autograder. It holds the whole set, so keep it private.")


def _github(job: _Job) -> None:
    from ..workflows.exports.autograders import github

    github(job.set, job.out)
    say(f"Commit what is in {job.out} to each student's repository, beside their paper.json.")


def _site(job: _Job) -> None:
    from ..workflows.exports.site import export_site

    links = export_site(job.set, job.out, job.base_url or "", job.runtime, Terminal())
    say(f"Publish {job.out} where folders cannot be listed. Each student's address is in {links}.")


def _practice(job: _Job) -> None:
    from ..workflows.exports.practice_site import export_practice

    export_practice(job.source, job.out, job.runtime, Terminal())
    say(f"Publish {job.out} on any web server. Students need only its address.")


def _moodle(job: _Job) -> None:
    from ..workflows.exports.quiz import export_moodle

    for line in export_moodle(job.set, job.out, Terminal(), job.jobs):
        say(line)
    say(f"Import {job.out} into Moodle, as Moodle XML. It has the answers: keep it private.")


def _qti(job: _Job) -> None:
    from ..workflows.exports.quiz import export_qti

    for line in export_qti(job.set, job.out, Terminal(), job.jobs):
        say(line)
    say(f"Import {job.out} into Canvas, as a QTI .zip file. It has the answers: keep it private.")


class _Target(NamedTuple):
    export: Callable[[_Job], None]
    options: Collection[str] = ()
    """The options that it takes, apart from --out."""


_TARGETS: Mapping[str, _Target] = {
    "gradescope": _Target(_gradescope),
    "github": _Target(_github),
    "site": _Target(_site, ["--base-url", "--runtime"]),
    "practice": _Target(_practice, ["--runtime"]),
    "moodle": _Target(_moodle),
    "qti": _Target(_qti),
}


@click.command()
@click.argument("target", type=click.Choice(list(_TARGETS)))
@click.argument("source", metavar="[SET|ASSIGNMENT]", type=PATH, required=False)
@click.option(
    "--out",
    type=PATH,
    required=True,
    help="A zip for gradescope or qti, an XML file for moodle, else a folder.",
)
@click.option("--base-url", metavar="URL", help="Where the site will be, for its list of links.")
@click.option(
    "--runtime",
    type=PATH,
    help="The folder of the npm package pyodide, to copy in. Default: browsers load it from a CDN.",
)
@JOBS
def export(
    target: str,
    source: Path | None,
    out: Path,
    base_url: str | None,
    runtime: Path | None,
    jobs: int,
) -> None:
    """Make an autograder, a site for the papers or for practice, or a quiz.

    moodle and qti make a quiz, for Moodle and for Canvas.
    practice takes an assignment, or nothing. Every other target takes a set.

    \b
    Example:
      plyset export gradescope set --out autograder.zip
    """
    for option, value in {"--base-url": base_url, "--runtime": runtime}.items():
        if value and option not in _TARGETS[target].options:
            takers = (name for name, each in _TARGETS.items() if option in each.options)
            raise click.UsageError(f"{option} goes with {' or '.join(takers)}.")
    _TARGETS[target].export(_Job(source, out, base_url, runtime, jobs))


COMMANDS = (export,)
