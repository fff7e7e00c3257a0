"""Deciding who is who. Rosters, downloads, sheets of scores and gradebooks all ask here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from ...solutions.phrases import listed
from .identities import ANY_ID, Identifier, Identity, name_words, names_differ
from .roster_columns import MOODLE
from .rosters import Student


class MatchStrength(IntEnum):
    """What a match rests on, from the weakest to the strongest."""

    NAME = 0
    SIMILAR_ID = 1
    SAME_ID = 2


@dataclass(frozen=True)
class Match:
    """A certain match has a `student`, a doubt has `candidates`, and no match has neither."""

    student: str | None = None
    candidates: Sequence[str] = ()
    notice: str = ""
    """What the doubt is, or what a person should know about the match."""
    basis: MatchStrength = MatchStrength.NAME


class StudentLookup:
    def __init__(self, students: Iterable[Student], sheet: Iterable[Identity] = ()) -> None:
        """`sheet` holds all the records that will be looked up, if they come from one source.

        They show which of its columns hold the same ids as the roster's, under other headings.
        """
        self._students = {student.id: student for student in students}
        self._same_sorts = {pair for person in sheet for pair in self._shared_sorts(person)}

    @cached_property
    def _known(self) -> dict[str, Identity]:
        return {name: student.identity for name, student in self._students.items()}

    @cached_property
    def _index(self) -> dict[tuple[str, ...], set[str]]:
        """It is slow to build, and not needed while students are called by their own ids."""
        index = defaultdict[tuple[str, ...], set[str]](set)
        for student, identity in self._known.items():
            for key in _keys(identity):
                index[key].add(student)
        return index

    def match(self, person: Identity) -> Match:
        """Weigh all that is known of a person against the students."""
        holders = [self._holders(each, person.name) for each in person.identifiers]
        singled_out = {student for found in holders if len(found) == 1 for student in found}
        namesakes = {s for s in self.named(person.name) if not self.contradicts(s, person)}
        fitting = [student for student in singled_out if self._fits(student, person)]
        if len(fitting) == 1:
            return self._by_id(fitting[0], person)
        if not singled_out and len(namesakes) == 1:
            [student] = namesakes
            notice = f"{person} is taken for {student}, by name alone."
            return Match(student, notice=notice, basis=MatchStrength.NAME)
        return self._doubt(person, namesakes.union(*holders))

    def find(self, text: str) -> Match:
        """Match a text that may be any of a student's ids, or their name."""
        if text in self._students:
            return Match(text, basis=MatchStrength.SAME_ID)
        by_id = self.match(Identity.of("", {}, text))
        return by_id if by_id.student or by_id.candidates else self.match(Identity(text))

    def paired(self, people: Sequence[Identity]) -> list[Match]:
        """Match the rows of a sheet, so that no student gets two of them."""
        matches = [self.match(person) for person in people]
        rows: defaultdict[str, list[int]] = defaultdict(list)
        for row, match in enumerate(matches):
            if match.student:
                rows[match.student].append(row)
        for student, rivals in rows.items():
            for row in set(rivals) - {_surest(rivals, matches, people)}:
                notice = f"{people[row]} is not the only row that fits {self._known[student]}."
                matches[row] = Match(candidates=[student], notice=notice)
        return matches

    def named(self, name: str) -> set[str]:
        """The students with a name. Its words may be in any order, or joined as Canvas does."""
        words = name_words(name)
        return self._with("name", *sorted(words)) or self._with("joined", "".join(words))

    def contradicts(self, student: str, person: Identity) -> bool:
        """Whether anything speaks against a person being this student."""
        known = self._known[student]
        if names_differ(known.name, person.name) or person.differing_from(known):
            return True
        sorts = {(a.sort, b.sort) for a in person.identifiers for b in known.identifiers}
        return bool(sorts & self._same_sorts) and not person.shared_with(known)

    def _with(self, *key: str) -> set[str]:
        return self._index.get(key, set())

    def _holders(self, identifier: Identifier, name: str) -> set[str]:
        """The students who have an identifier, in the closest spelling that any of them has."""
        if same_sort := self._holders_of_sort(identifier):
            return same_sort
        if identifier.is_internal:  # a roster may have the platform's number as a plain id
            return self._with("exact", ANY_ID, identifier.value) & self.named(name)
        return (
            self._with("exact", ANY_ID, identifier.value)
            or self._with("any", identifier.loose)
            or self._with("any", identifier.login)
            or self._with("login", identifier.loose)
        )

    def _holders_of_sort(self, identifier: Identifier) -> set[str]:
        exact = self._with("exact", *identifier)
        return exact or self._with("loose", identifier.sort, identifier.loose)

    def _shared_sorts(self, person: Identity) -> Iterator[tuple[str, str]]:
        for theirs in person.identifiers:
            if len(holders := self._holders(theirs, person.name)) == 1:
                known = self._known[min(holders)]
                if not names_differ(known.name, person.name):
                    yield from ((theirs.sort, b.sort) for b in known.identifiers if theirs.fits(b))

    def _fits(self, student: str, person: Identity) -> bool:
        """Whether what a person shares with a student outweighs what differs."""
        if self._is_partly_anothers(student, person):
            return False
        known = self._known[student]
        shared = [each for each in person.exactly_shared_with(known) if self._is_unique(each)]
        differing = person.differing_from(known)
        firmest = max((each.weight for each in shared), default=0)
        if not names_differ(known.name, person.name):
            return all(each.weight < firmest for each in differing)
        keeps_first_name = name_words(known.name)[0] == name_words(person.name)[0]
        is_renamed = len({each.value for each in shared}) > 1 or (firmest > 0 and keeps_first_name)
        return is_renamed and not differing

    def _is_unique(self, identifier: Identifier) -> bool:
        """A roster may have a stand-in such as "n/a" for many students."""
        return len(self._with("exact", *identifier)) <= 1

    def _is_partly_anothers(self, student: str, person: Identity) -> bool:
        """Whether the person has the name or an id of another student, and not this one's."""
        known = self._known[student]
        shared = person.exactly_shared_with(known)
        others = (each for each in person.identifiers if each.sort != MOODLE and each not in shared)
        claimed = [
            self.named(person.name) if known.name else None,
            *map(self._holders_of_sort, others),
        ]
        return any(holders and student not in holders for holders in claimed)

    def _by_id(self, student: str, person: Identity) -> Match:
        known = self._known[student]
        shared = person.exactly_shared_with(known)
        has_no_twin = any(len(self._with("any", each.loose)) <= 1 for each in shared)
        differs = names_differ(known.name, person.name) or person.differing_from(known)
        notice = f"{person} is taken for {known}, though not all details agree." if differs else ""
        basis = MatchStrength.SAME_ID if has_no_twin else MatchStrength.SIMILAR_ID
        return Match(student, (), notice, basis)

    def _doubt(self, person: Identity, candidates: set[str]) -> Match:
        if not candidates:
            return Match()
        known = listed((self._known[student] for student in sorted(candidates)), "or")
        return Match(None, sorted(candidates), f"it is not certain whether {person} is {known}.")


def _surest(
    rows: Sequence[int], matches: Sequence[Match], people: Sequence[Identity]
) -> int | None:
    """The row that fits a student better than the others do, if there is one.

    A student who is in two sections has two equal rows, and the first is taken.
    """
    basis = max(matches[row].basis for row in rows)
    first, *rest = (row for row in rows if matches[row].basis == basis)
    are_equal = all(people[row] == people[first] for row in rest)
    is_repeated = basis == MatchStrength.SAME_ID and are_equal
    return first if is_repeated or not rest else None


def _keys(identity: Identity) -> Iterator[tuple[str, ...]]:
    for identifier in identity.identifiers:
        yield "exact", *identifier
        yield "loose", identifier.sort, identifier.loose
        if not identifier.is_internal:
            yield "any", identifier.loose
        if identifier.login:
            yield "login", identifier.login
    if words := name_words(identity.name):
        yield "name", *sorted(words)
        yield from (("joined", "".join(words[n:] + words[:n])) for n in range(len(words)))
