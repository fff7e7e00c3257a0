"""Finding the students whom a platform names as the senders of its downloads."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...course.people.identities import Identity
from ...course.people.roster_columns import GROUP, PARTICIPANT_WORDS
from ...course.people.rosters import Student
from ...course.people.student_lookup import Match, StudentLookup
from ...formats.csv_files import heading_key
from .download_names import DownloadName

_TEST_STUDENT = {"studenttest", "teststudent"}
"""Canvas's account for staff to see what students see. It has no row of its own."""


@dataclass(frozen=True)
class Enrolment:
    """What a gradebook says about the course, beyond the students of the set."""

    outsiders: Sequence[Student] = ()
    """The people who have no paper. A file of theirs must not pass for a namesake's."""
    participant_word: str = ""


@dataclass(frozen=True)
class Sender:
    """A download's name, and the students of the set whom it may mean."""

    download: DownloadName
    students: Sequence[str] = ()
    """The sender, or the members of the group that sent it."""
    candidates: Sequence[str] = ()
    """The students whom it fits only in part, or not alone."""
    is_outsider: bool = False


class Senders:
    """The senders of a batch of files. The batch shows how the platform names them."""

    def __init__(
        self,
        students: Sequence[Student],
        enrolment: Enrolment,
        batch: Sequence[Sequence[DownloadName]],
    ) -> None:
        """`batch` holds, for each file, every way to read its name."""
        self._hidden_names = {*PARTICIPANT_WORDS, heading_key(enrolment.participant_word)} - {""}
        self._groups = _groups(students)
        self._in_set = {student.id: student for student in students}
        people = (person for each in batch for download in each for person in download.people)
        self._lookup = StudentLookup([*students, *enrolment.outsiders], people)
        found = [[*map(self._sender, each)] for each in batch]
        fitting = [s.download for senders in found for s in senders if s.students]
        self.platforms = {download.platform for download in fitting}
        self._titles = {download.title for download in fitting if download.title}
        self.by_file = [self._best(senders) for senders in found]

    def rules_out(self, sender: Sender, student: str) -> bool:
        """Whether the platform says that a file is from somebody other than this student."""
        people = sender.download.people
        if not people or student in {*sender.students, *sender.candidates}:
            return False
        return sender.is_outsider or all(self._lookup.contradicts(student, p) for p in people)

    def may_be_a_group(self, sender: Sender, suspects: Sequence[str]) -> bool:
        """Whether a download bears a name that is no known person's, as a group's does.

        `suspects` are the students whom its number or its contents point to.
        """
        people = sender.download.people
        if sender.students or sender.is_outsider or not people:
            return False
        return not any(
            self._lookup.named(person.name)
            or not all(self._lookup.contradicts(student, person) for student in suspects)
            for person in people
        )

    def _best(self, senders: Sequence[Sender]) -> Sender | None:
        """The reading that fits the roster. Failing that, one that is surely the platform's."""
        senders = [sender for sender in senders if not self._cuts_a_username(sender.download)]
        if fitting := next((s for s in senders if s.students or s.is_outsider), None):
            return fitting
        real = [sender for sender in senders if self._is_real(sender.download)]
        return next((sender for sender in real if sender.candidates), real[-1] if real else None)

    def _is_real(self, download: DownloadName) -> bool:
        """Whether a name that fits nobody is the platform's. Canvas never names a folder."""
        if download.own_name and "." not in download.own_name:
            return False
        return download.is_distinctive or download.platform in self.platforms

    def _cuts_a_username(self, download: DownloadName) -> bool:
        """Whether a reading takes `HW_b_nguyen` for nguyen's, though other files are `HW`'s."""
        return any(download.title.startswith(f"{title}_") for title in self._titles)

    def _sender(self, download: DownloadName) -> Sender:
        if download.platform == "Moodle":
            [person] = download.people
            if team := self._groups.get(heading_key(person.name)):
                return Sender(replace(download, number=None), team)  # the number is the group's
            if heading_key(person.name) in self._hidden_names:
                download = replace(download, people=[replace(person, name="")])
        if download.platform == "Canvas" and self._is_test_student(download):
            return Sender(download, is_outsider=True)
        matches = [self._match(person, download) for person in download.people]
        students = [match.student for match in matches if match.student]
        candidates = [student for match in matches for student in match.candidates]
        return Sender(
            download,
            [student for student in students if student in self._in_set],
            [student for student in candidates if student in self._in_set],
            is_outsider=any(student not in self._in_set for student in students),
        )

    def _is_test_student(self, download: DownloadName) -> bool:
        return any(
            person.name in _TEST_STUDENT and not self._lookup.match(person).student
            for person in download.people
        )

    def _match(self, person: Identity, download: DownloadName) -> Match:
        match = self._lookup.match(person)
        if match.student or download.platform != "Canvas" or not download.is_distinctive:
            return match
        # A plain list of Canvas's numbers has no names to check the rest of a file's name against.
        holder = self._in_set.get(person.identifiers[0].value)
        return Match(holder.id) if holder and not (holder.name or holder.aliases) else match


def _groups(students: Sequence[Student]) -> Mapping[str, Sequence[str]]:
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for student in students:
        if name := heading_key(student.aliases.get(GROUP, "")):
            groups[name].append(student.id)
    return groups
