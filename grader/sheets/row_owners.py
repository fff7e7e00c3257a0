"""Whose a row of a sheet is. Every name and id in the row must agree, and so must its set."""

import re
from collections.abc import Collection
from functools import cached_property

from ...course.papers import Paper
from ...course.people.identities import Identity, names_differ
from ...course.people.roster_columns import Columns
from ...course.people.student_lookup import Match, StudentLookup
from ...course.sets import ProblemSet
from ...course.versions import copy_for, former_versions
from ...formats.csv_files import Row, column, heading_key, is_saved_as
from ...solutions.errors import InputError
from ...solutions.phrases import quoted

EVERYONE = "*"
STUDENT_HEADINGS = ("student", "studentid", "id")
MADE_FOR = "made_for"
"""The column in which each sheet that plyset writes names its set."""
LOST_LETTERS = 'A "?" may be a letter that was lost in saving. Save the sheet as "CSV UTF-8".'

_TITLE_AND_CODE = re.compile(r"(.*)\((\w+)\)", re.DOTALL)


def made_for(paper: Paper) -> str:
    """Two assignments may have the same title, or the same papers. They rarely have both."""
    return f"{paper.title} ({paper.fingerprint})"


class RowOwners:
    def __init__(self, problem_set: ProblemSet, header: Row, taken: Collection[int] = ()) -> None:
        """`taken` holds the columns of questions, which may have ids such as "name"."""
        self._set = problem_set
        self._lookup = StudentLookup(member.student for member in problem_set.members)
        self._ids = column(header, STUDENT_HEADINGS)
        others = ["" if n in {self._ids, *taken} else cell for n, cell in enumerate(header.cells)]
        self._details = Columns.of(header._replace(cells=others), [])
        self._made_for = column(self._details.header, [heading_key(MADE_FOR)])

    def names_anybody(self, row: Row) -> bool:
        return bool(row.cell(self._ids) or self._details.name(row))

    def owner(self, row: Row) -> tuple[str, str]:
        """The id of a row's student, and what there is to say about the match."""
        self._refuse_another_set(row.cell(self._made_for))
        if (text := row.cell(self._ids)) == EVERYONE:
            return EVERYONE, ""
        match = self._match(text, self._details.name(row))
        if not match.student:
            reason = f": {match.notice}" if match.notice else "."
            advice = "Use their id, and their own name or none."
            advice = LOST_LETTERS if "?" in text + self._details.name(row) else advice
            raise InputError(f"{quoted(text)} is not one student of the set{reason} {advice}")
        for heading, value in self._details.aliases(row).items():
            if (other := self._lookup.find(value).student) not in {None, match.student}:
                raise InputError(
                    f"it is for {match.student}, but {heading} is {other}'s. Correct one."
                )
        return match.student, match.notice

    def _match(self, text: str, name: str) -> Match:
        """A name beside the id shows a slip, or that a spreadsheet has turned 007 into 7."""
        match, namesakes = self._lookup.find(text), self._lookup.named(name)
        if not name or match.student in namesakes:
            return match
        is_odd = match.student and self._lookup.contradicts(match.student, Identity(name))
        if is_odd and (other := self._somebody_called(name)) and not namesakes:
            return Match(notice=f"{quoted(name)} may be {other}.")
        return self._lookup.match(Identity.of(name, {}, text)) if is_odd or namesakes else match

    def _somebody_called(self, name: str) -> Identity | None:
        students = (member.student for member in self._set.members if member.student.name)
        return next((s.identity for s in students if not names_differ(s.name, name)), None)

    def _refuse_another_set(self, cell: str) -> None:
        if (found := _TITLE_AND_CODE.fullmatch(cell)) and not (
            is_saved_as(found[1], self._set.title) and found[2] in self._codes
        ):
            raise InputError(
                f"it was made for {quoted(cell, 200)}, and this set has another title or other "
                f"papers. If it is the right sheet all the same, remove the column {MADE_FOR}."
            )

    @cached_property
    def _codes(self) -> set[str]:
        """Those of every paper that a student may have sat."""
        members, former = self._set.members, former_versions(self._set)
        copies = (copy_for(member.student, paper) for member in members for paper in former)
        return {paper.fingerprint for paper in (*(p for m in members for p in m.papers), *copies)}
