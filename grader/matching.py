"""Whose a submission is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..exercises.sets import Member
from ..solutions.errors import quoted
from .submissions import Submission

_EXTENSIONS = re.compile(r"(\.(json5?|txt|text|md|rtf|zip|pdf|docx?|png|jpe?g))+$", re.IGNORECASE)
_COPY_MARK = re.compile(r"(\s*\(\d+\)|[ -]\d|[ -]+copy( \d+)?)$", re.IGNORECASE)
_SHORTEST_INSIDE_A_NAME = 2
_MOST_WORDS = 6


@dataclass(frozen=True)
class Claim:
    """Whom a submission belongs to, and anyone else whom it seems to name."""

    owner: Member | None
    note: str = ""
    others: Sequence[Member] = ()


class Directory:
    """Finds a student by any of their names. A name that fits two students finds nobody."""

    def __init__(self, members: Sequence[Member]) -> None:
        self._exact = {member.student.id: member for member in members}
        self._folders = {member.folder: member for member in members}
        self._papers = {paper.fingerprint: m for m in members for paper in m.papers}
        self._loose = [
            _unique((_folded(m.student.id), m) for m in members),
            _unique((_folded(alias), m) for m in members for alias in m.student.aliases.values()),
            # A spreadsheet, or a student who types an id as a number, drops its leading zeros.
            _unique((m.student.id.lstrip("0"), m) for m in members if m.student.id.isdigit()),
            _unique((_folded(m.student.name), m) for m in members),
        ]

    def find(self, name: str) -> Member | None:
        if name in self._exact:
            return self._exact[name]
        folded = _folded(name)
        return next((index[folded] for index in self._loose if folded in index), None)

    def claim(self, submission: Submission) -> Claim:
        """The `student` field decides, else the `paper` field, else the file's name."""
        by_student = self.find(submission.student) if submission.student else None
        by_paper = self._papers.get((submission.paper or "").casefold())
        by_place = self._find_place(submission.place)
        owner = by_student or by_paper or by_place
        if not owner:
            return Claim(None, _nobody(submission))
        signs = {"its paper is that of": by_paper, "it is filed under the name of": by_place}
        others = {sign: other for sign, other in signs.items() if other and other is not owner}
        doubts = [f"{sign} {other.student.id}" for sign, other in others.items()]
        if submission.student and not by_student:
            doubts.append(f"it names {quoted(submission.student)}, who is not in the set")
        note = f"counted for {owner.student.id}, but {' and '.join(doubts)}." if doubts else ""
        return Claim(owner, note, list(others.values()))

    def _find_place(self, place: Sequence[str]) -> Member | None:
        """A name that is wholly a student's, else one that holds exactly one student's id."""
        stems = [_EXTENSIONS.sub("", name) for name in place]
        for stem in [*stems, *(_COPY_MARK.sub("", stem) for stem in stems)]:
            if member := self._folders.get(stem) or self.find(stem):
                return member
        for stem in stems:
            found = {m.student.id: m for run in _runs(stem) if (m := self.find(run))}
            if len(found) == 1:
                return found.popitem()[1]
        return None


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _unique(pairs: Iterable[tuple[str, Member]]) -> dict[str, Member]:
    named: defaultdict[str, dict[str, Member]] = defaultdict(dict)
    for name, member in pairs:
        named[name][member.student.id] = member
    return {name: found.popitem()[1] for name, found in named.items() if name and len(found) == 1}


def _runs(name: str) -> Iterator[str]:
    """Every run of a few whole words in a file's name."""
    words = list(re.finditer(r"[^\W_]+", name))
    for index, first in enumerate(words):
        for last in words[index : index + _MOST_WORDS]:
            if last.end() - first.start() >= _SHORTEST_INSIDE_A_NAME:
                yield name[first.start() : last.end()]


def _nobody(submission: Submission) -> str:
    if submission.student:
        cure = "Correct its student field, or add them to the roster and generate again."
        return f"it names {quoted(submission.student)}, who is not in the set. {cure}"
    return "it names no student of the set. If it is somebody's, rename it to their id."
