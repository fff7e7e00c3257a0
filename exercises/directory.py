"""Finding a student by any of the names that platforms, sheets and people know them by."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .columns import CANVAS, MOODLE
from .rosters import Roster, Student
from .spreadsheets import plain

_PLATFORM_NUMBERS = (CANVAS, MOODLE)


class Directory:
    """Answers with ids. Whatever fits two students finds neither."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._index: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for student in self.students.values():
            for key in _keys(student):
                self._index[key].add(student.id)

    def _all(self, index: str, value: str) -> set[str]:
        return self._index.get((index, value), set()) if value else set()

    def _one(self, *keys: tuple[str, str]) -> str | None:
        found = (self._all(*key) for key in keys)
        return next((next(iter(ids)) for ids in found if len(ids) == 1), None)

    def by_id(self, value: str) -> str | None:
        """From an id or an alias, in any case, and with or without its leading zeros."""
        if value in self.students:
            return value
        return self._one(("id", _folded(value)), ("alias", _folded(value)), ("any", _loose(value)))

    def by_column(self, heading: str, value: str) -> str | None:
        return self._one((f"column {plain(heading)}", _loose(value)))

    def named(self, name: str) -> set[str]:
        """Everyone of a name, in any order of its words, or run together as Canvas has it."""
        return self._all("name", _sorted_words(name)) or self._all("joined", plain(name))

    def find(self, text: str) -> str | None:
        return self.by_id(text) or self._one(("name", _sorted_words(text)))

    def recognise(self, other: Student) -> str | None:
        """The student whom a row of another sheet identifies, by more than their name."""
        values = [v for heading, v in other.aliases.items() if heading not in _PLATFORM_NUMBERS]
        same_column = (self.by_column(*alias) for alias in other.aliases.items())
        any_column = (self.by_id(value) for value in values or [other.id])
        found = (name for name in any_column if name and not self.contradicts(name, other))
        return next(filter(None, same_column), None) or next(found, None)

    def contradicts(self, student: str, other: Student) -> bool:
        """Whether some column that both have tells them apart."""
        known = {plain(h): _loose(value) for h, value in self.students[student].aliases.items()}
        theirs = {plain(h): _loose(v) for h, v in other.aliases.items() if h != MOODLE}
        return any(known.get(heading, value) != value for heading, value in theirs.items())


def reconciled(roster: Roster, known: Sequence[Student]) -> Roster:
    """A roster with the ids that its students already have in a set, and all that it knew of them.

    Otherwise another export, or a spreadsheet that drops zeros, would give them second papers.
    """
    listed = {student.id for student in roster.students}
    before = {student.id: student for student in known}
    absent = Directory(student for student in known if student.id not in listed)
    students: list[Student] = []
    for student in roster.students:
        old = before.pop(student.id, None) or before.pop(absent.recognise(student) or "", None)
        if old:
            aliases = {**old.aliases, **student.aliases}
            student = Student(old.id, student.name or old.name, aliases)
        students.append(student)
    return replace(roster, students=students)


def _keys(student: Student) -> Iterable[tuple[str, str]]:
    yield from [("id", _folded(student.id)), ("any", _loose(student.id))]
    for heading, value in student.aliases.items():
        yield f"column {plain(heading)}", _loose(value)
        if heading not in _PLATFORM_NUMBERS:
            yield from [("alias", _folded(value)), ("any", _loose(value))]
    yield "name", _sorted_words(student.name)
    words = [plain(word) for word in student.name.split()]
    yield from (("joined", "".join(words[n:] + words[:n])) for n in range(len(words)))


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _loose(value: str) -> str:
    return value.lstrip("0") or "0" if value.isdigit() else _folded(value)


def _sorted_words(name: str) -> str:
    words = (plain(word) for word in re.split(r"[\s,_-]+", name))
    return " ".join(sorted(word for word in words if word))
