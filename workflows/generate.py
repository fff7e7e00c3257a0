"""From an assignment and a class to a set on disk."""

import json
import os
import secrets
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from ..exercises.assignments import Assignment, read_assignment
from ..exercises.directory import reconciled
from ..exercises.issuing import Issue, issue
from ..exercises.jsontext import dumps
from ..exercises.rosters import Roster, numbered, read_roster
from ..exercises.sets import Member, ProblemSet
from ..exercises.sharing import shared_answer_warnings
from ..solutions.errors import InputError, at
from .files import LARGE_FILE, SET_FILE, Watcher, load, load_set, read_bytes
from .handouts import SORTS, handout_files, handout_notices, sorts_present
from .locking import exclusively
from .writing import encoded, write_folder


def generate(
    assignment_file: Path,
    out: Path,
    watcher: Watcher,
    *,
    roster_file: Path | None = None,
    count: int | None = None,
    id_column: str | None = None,
    seed: str | None = None,
    force: bool = False,
    handouts: Collection[str] | None = None,
) -> tuple[Issue, bool]:
    """Make or update a set. Returns it, and whether it is new.

    Unless `handouts` says otherwise, a new set gets every sort, and an old one those that it has.
    """
    assignment = load(assignment_file, read_assignment, watcher)
    with exclusively(out):
        old = _existing(out)
        roster = _roster(roster_file, count, id_column, old, watcher)
        seed = _seed(seed, assignment, old, force)
        with at(assignment_file):
            drawing = partial(watcher.track, doing="Drawing")
            issued = issue(assignment, roster, seed, old, force=force, track=drawing)
        new = issued.problem_set
        if handouts is None:
            handouts = sorts_present(out) if old else SORTS
        files = chain(_files(new, out, watcher), handout_files(new.members, handouts, watcher))
        write_folder(out, files, in_one_step=True)
    for notice in _notices(assignment, issued, out, handouts):
        watcher.notice(notice)
    return issued, old is None


def _notices(
    assignment: Assignment, issued: Issue, out: Path, handouts: Collection[str]
) -> Iterator[str]:
    members, replaced = issued.problem_set.members, set(issued.replaced)
    for member in members:
        answers = out / "students" / member.folder / "answers.json"
        if member.student.id in replaced and not _untouched(answers):
            yield f"{answers}: it is filled in, so it is kept, and names the old paper."
    if len(issued.left) > len(members) / 3 and issued.joined:
        yield (
            f"Warning: {len(issued.left)} left and {len(issued.joined)} joined. If those are the "
            "same people under other ids, generate again with the earlier roster before you grade."
        )
    enrolled = [member.paper for member in members if not member.left]
    yield from (f"Warning: {warning}" for warning in shared_answer_warnings(assignment, enrolled))
    yield from handout_notices(enrolled, handouts)


def _existing(out: Path) -> ProblemSet | None:
    if (out / SET_FILE).exists():
        return load_set(out)
    if out.is_file() or any(not path.name.startswith(".") for path in out.glob("*")):
        raise InputError(f"{out}: something is there that is not a set. Name a new folder.")
    return None


def _roster(
    file: Path | None,
    count: int | None,
    id_column: str | None,
    old: ProblemSet | None,
    watcher: Watcher,
) -> Roster:
    if file:
        remembered = old.id_column if old else None
        roster = load(file, lambda t: read_roster(t, id_column, remembered), watcher, LARGE_FILE)
        for notice in roster.notices:
            watcher.notice(f"{file}: {notice}")
        with at(file):
            return reconciled(roster, [member.student for member in old.members] if old else [])
    if count:
        return numbered(count)
    if old:
        return Roster([member.student for member in old.members if not member.left])
    raise InputError("say who the papers are for, with --roster FILE or --count N.")


def _seed(given: str | None, assignment: Assignment, old: ProblemSet | None, force: bool) -> str:
    if old is None:
        return next(s for s in (given, assignment.seed, secrets.token_hex(16)) if s is not None)
    # The assignment's seed counts again only if it was edited, as --seed may have overruled it.
    edited = assignment.data.get("seed") != old.assignment.get("seed")
    asked = assignment.seed if given is None and edited else given
    if asked not in {None, old.seed} and not force:
        raise InputError(
            "the set has another seed, and a new one would change every paper. Leave the seed "
            "out, use another --out, or give --force to replace the papers."
        )
    return old.seed if asked is None else asked


def _files(problem_set: ProblemSet, out: Path, watcher: Watcher) -> Iterator[tuple[str, bytes]]:
    """set.json comes first, so that no paper is ever on disk that the set does not know."""
    yield SET_FILE, encoded(dumps(problem_set.as_json(), levels=2))
    for member in watcher.track(problem_set.members, "Writing"):
        yield from _student_files(member, out)


def _student_files(member: Member, out: Path) -> Iterator[tuple[str, bytes]]:
    paper, folder = member.paper, f"students/{member.folder}"
    yield f"keys/{member.folder}.json", encoded(dumps(paper.key()))
    yield f"{folder}/paper.json", encoded(dumps(paper.as_json()))
    if _untouched(out / folder / "answers.json"):
        yield f"{folder}/answers.json", encoded(dumps(paper.blank()))


def _untouched(answers: Path) -> bool:
    """Whether a file is absent, or still holds nothing but the nulls that it was given."""
    if not os.path.lexists(answers):
        return True
    try:
        data = json.loads(content := read_bytes(answers))
        blank = {name: dict.fromkeys(parts) for name, parts in data["answers"].items()}
        return data["answers"] == blank and content == encoded(dumps(data))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return False
