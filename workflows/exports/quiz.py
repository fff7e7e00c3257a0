"""Exporting a set as a question bank, which a learning platform deals out and marks."""

from collections.abc import Sequence
from pathlib import Path

from ...course.papers import Paper
from ...formats.zips import zipped
from ...handouts.quizzes import moodle, qti
from ...handouts.quizzes.bank import Group, question_bank
from ...handouts.quizzes.pictures import PictureFiles, bank_pictures, rendered
from ...handouts.quizzes.summary import summary
from ...solutions.errors import InputError
from ...solutions.phrases import listed
from ..cores import on_cores
from ..disk.places import refuse_in_a_set, refuse_public
from ..disk.set_files import load_set
from ..disk.writing import write
from ..progress import Watcher

_PICTURES_PER_CORE = 32
"""Each core needs enough pictures to repay the time that its process takes to start."""


def export_moodle(set_path: Path, out: Path, watcher: Watcher, jobs: int) -> list[str]:
    """Write Moodle XML. Returns the lines that say how each part is asked and marked."""
    papers = _papers(set_path)
    _check_place(out, ".xml")
    groups = question_bank(papers, "Moodle")
    write(out, moodle.moodle_xml(papers[0].title, groups, _pictures(groups, watcher, jobs)))
    lines = [*summary(groups)]
    if bonus := _bonus(groups):
        lines.append(f"A Moodle quiz has no bonus. Put {bonus} in a second quiz, as extra credit.")
    if papers[0].front_matter.instructions:
        lines.append("The bank has no place for your instructions. Put them in the quiz itself.")
    return lines


def export_qti(set_path: Path, out: Path, watcher: Watcher, jobs: int) -> list[str]:
    """Write a QTI zip for Canvas. Returns the lines that say how each part is asked and marked."""
    papers = _papers(set_path)
    _check_place(out, ".zip")
    groups = question_bank(papers, "Canvas")
    if too_long := [group.name for group in groups if not qti.fits(group)]:
        raise InputError(
            f"{set_path}: the text of {listed(too_long)} is too long for Canvas. Use a smaller "
            "problem or a shorter text, and generate again."
        )
    write(out, zipped(qti.qti_files(papers[0], groups, _pictures(groups, watcher, jobs))))
    lines = [*summary(groups)]
    if bonus := _bonus(groups):
        lines.append(f"Canvas shows 0 points for {bonus}. What you give when you mark is extra.")
    return lines


def _papers(set_path: Path) -> list[Paper]:
    problem_set = load_set(set_path)
    enrolled = [member.paper for member in problem_set.members if not member.left]
    if not (papers := [*problem_set.versions.values()] or enrolled):
        raise InputError(f"{set_path}: every student has left. Generate it again with a roster.")
    return papers


def _bonus(groups: Sequence[Group]) -> str:
    return listed(f"“{group.name}”" for group in groups if group.is_bonus)


def _pictures(groups: Sequence[Group], watcher: Watcher, jobs: int) -> PictureFiles:
    pictures = bank_pictures(groups)
    with on_cores(min(jobs, len(pictures) // _PICTURES_PER_CORE)) as mapper:
        made = mapper(rendered, [*pictures.values()])
        return dict(zip(watcher.track([*pictures], "Making pictures"), made, strict=True))


def _check_place(out: Path, suffix: str) -> None:
    if out.suffix.lower() != suffix:
        raise InputError(f"{out}: the name must end in {suffix}. Give one such as quiz{suffix}.")
    refuse_public(out)
    refuse_in_a_set(out)
