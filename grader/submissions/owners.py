"""Finding the student that a submission belongs to."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...course.people.student_lookup import StudentLookup
from ...course.sets import Member
from ...formats.csv_files import heading_key
from ...formats.json_values import digest, fold
from ...solutions.phrases import listed, quoted
from ..platforms.attempts import Arrival
from ..platforms.download_names import DownloadName, read_download_names
from ..platforms.senders import Enrolment, Sender, Senders
from .reading import Submission

_EXTENSIONS = re.compile(r"(\.(json5?|txt|text|md|rtf|zip|pdf|docx?|png|jpe?g))+$", re.IGNORECASE)
_COPY_MARK = re.compile(r"(\s*\(\d+\)|[ -]\d|[ -]+copy( \d+)?)$", re.IGNORECASE)
_EVERYDAY_NUMBER = re.compile(r"[^\W\d]?\d{1,4}")
"""A word such as 101, 2026 or v2, which may be in a file's name for any reason."""
_SHORTEST_INSIDE_A_NAME = 2
_MAX_WORDS = 6
_ON_THE_PAGE = "In plyset mark, say whose it is or set it aside."
_FOR_A_JOINER = "If they have just joined, add them to the roster and generate again."


@dataclass(frozen=True)
class Claim:
    """A submission, with its owner's id and the ids of any other students that it may be from."""

    submission: Submission
    owner: str | None
    note: str = ""
    others: Sequence[str] = ()
    download: DownloadName | None = None
    disputed: bool = False
    """Whether there is reason to think that somebody else sent it."""
    names_a_classmate: bool = False
    """Whether it answers a classmate's paper, or names no paper and has a classmate's id."""
    for_another_set: bool = False
    for_another_assignment: bool = False
    """Whether it names no paper, and the platform says that it was handed in for something else."""
    may_be_anybodys: bool = False
    """Whether it may hold the work of students whom nothing names, as a group's file does."""
    is_contested: bool = False
    """Whether markers have decided different things about it."""
    fixed_key: str = ""
    """The key that it had before a person decided whose it is."""

    @cached_property
    def key(self) -> str:
        """What a file is known by, whichever download or folder it comes in.

        Two students may hand in the same bytes, and one student may do so twice.
        """
        file = self.submission
        return self.fixed_key or digest(file.digest, file.place[:1] or file.problem, self._source)

    @property
    def _source(self) -> object:
        """If nothing names its sender, only its folder tells it from a classmate's equal file."""
        sent, around = self.download, self.submission.place[1:]
        if sent and (sent.people or sent.number):
            return sent.platform, sent.sender, sent.moment or sent.time
        is_loose_in_a_zip = len(around) == 2 and around[0].casefold().endswith(".zip")
        return self.owner or (() if is_loose_in_a_zip else around[:1])

    @property
    def doubt(self) -> str:
        """All that is odd about it."""
        file = self.submission
        return (
            " Also, ".join(filter(None, [self.note, file.problem])) if file.place else file.problem
        )

    @property
    def may_be_work(self) -> bool:
        is_possible = bool(self.owner or self.others) or self.may_be_anybodys
        return is_possible and not self.submission.has_no_student_work

    def is_replaced_by(self, other: "Claim") -> bool:
        earlier, later = self.submission.origin, other.submission.origin
        if earlier and later and later.replaces(earlier):
            return True
        return bool(self.download and other.download and other.download.replaces(self.download))


def arrivals_of(files: Iterable[Claim]) -> list[Arrival]:
    return [arrival for each in files if each.download and (arrival := each.download.arrival)]


def claims(
    members: Sequence[Member],
    submissions: Sequence[Submission],
    submitters: Mapping[str, DownloadName],
    enrolment: Enrolment,
) -> list[Claim]:
    readings = [list(read_download_names(each.place, submitters)) for each in submissions]
    senders = Senders([member.student for member in members], enrolment, readings)
    found = list(map(_Matcher(members, senders).claim, submissions, senders.by_file))
    others = _other_assignments(found, members[0].paper.title)
    return [
        replace(claim, for_another_assignment=True, for_another_set=True)
        if claim.download and claim.download.title in others and not claim.submission.paper
        else claim
        for claim in found
    ]


def _other_assignments(found: Sequence[Claim], title: str) -> set[str]:
    """Where downloads of several assignments are mixed, those that nothing shows to be this one."""
    sent = [(c.download.title, c) for c in found if c.owner and c.download and c.download.title]
    titles = {each for each, _ in sent}
    if len(titles) < 2:
        return set()
    named = {each for each in titles if heading_key(each) == heading_key(title)}
    answered = {each for each, c in sent if c.submission.paper and not c.for_another_set}
    return titles - (named or (answered if len(answered) == 1 else set()))


class _Matcher:
    def __init__(self, members: Sequence[Member], senders: Senders) -> None:
        self._lookup = StudentLookup(member.student for member in members)
        self._folders = {member.folder: member.student.id for member in members}
        self._papers = {paper.fingerprint: m.student.id for m in members for paper in m.papers}
        self._senders = senders

    def claim(self, file: Submission, sender: Sender | None) -> Claim:
        """A file belongs to the sender whom the platform names. Otherwise its contents decide."""
        senders = sender.students if sender else ()
        signed = self._lookup.find(file.student or "")
        filed_under = self._by_place(() if senders else file.place)
        dealt_to = self._papers.get(fold(file.paper or ""))
        evidence = {
            "its student field names": signed.student,
            "its paper is that of": dealt_to,
            "it is filed under the name of": next(filed_under, None),
        }
        if not (signed.student or file.paper):  # then only the names speak, and they may disagree
            evidence["it is also filed under the name of"] = next(filed_under, None)
        named = [student for student in evidence.values() if student]
        if not (owner := _owner(senders, named)):
            return self._unclaimed(file, sender, [*named, *signed.candidates])
        others = {source: other for source, other in evidence.items() if other and other != owner}
        doubts = [f"{source} {other}" for source, other in others.items()]
        if file.student and not signed.student and owner not in signed.candidates:
            doubts.append(f"it names {quoted(file.student)}, who is not in the set")
        strangers = [sender] if sender and self._senders.rules_out(sender, owner) else []
        doubts += [f"{_from(stranger.download)}, {_who(stranger)}" for stranger in strangers]
        partners = [student for student in senders if student != owner]
        doubts += [f"it was handed in together with {listed(partners)}"] if partners else []
        return Claim(
            file,
            owner,
            f"counted for {owner}, but {' and '.join(doubts)}." if doubts else "",
            [*others.values(), *partners, *(c for each in strangers for c in each.candidates)],
            sender.download if sender else None,
            disputed=bool(strangers) or (not senders and len(set(named)) > 1),
            names_a_classmate=(dealt_to or signed.student or owner) != owner,
            for_another_set=self._is_for_another_set(file),
            may_be_anybodys=bool(sender and self._senders.may_be_a_group(sender, [owner])),
        )

    def _is_for_another_set(self, file: Submission) -> bool:
        return bool(file.paper) and fold(file.paper or "") not in self._papers

    def _by_place(self, place: Sequence[str]) -> Iterator[str]:
        """The students whom a file and its folders are named after, the surest first.

        An ending such as "(1)" is ignored, unless the name fits with it.
        """
        unknown: list[str] = []
        for stem in (_EXTENSIONS.sub("", name) for name in place):
            if student := self._named(stem):
                yield student
            else:
                unknown.append(stem)
        yield from filter(None, (self._named(_COPY_MARK.sub("", stem)) for stem in unknown))

    def _named(self, stem: str) -> str | None:
        return self._folders.get(stem) or self._lookup.find(stem).student

    def _unclaimed(self, file: Submission, sender: Sender | None, named: Sequence[str]) -> Claim:
        candidates = [*sender.students, *sender.candidates] if sender else []
        if not (candidates or named):
            if file.attempt and (claim := self._by_words(file, sender)):
                return claim
            if not (sender or file.student) and (claim := self._possibly_from(file)):
                return claim
        note = _nobody(file, sender, candidates or named)
        possible = [*candidates, *named]
        download = sender.download if sender else None
        may_be_anybodys = self._may_be_anybodys(file, sender, possible)
        return Claim(file, None, note, possible, download, may_be_anybodys=may_be_anybodys)

    def _may_be_anybodys(
        self, file: Submission, sender: Sender | None, possible: Sequence[str]
    ) -> bool:
        """Whether a file with no owner may be work, and nothing narrows down whose."""
        if sender and sender.download.people:
            is_nobodys = not (possible or sender.is_outsider)
            return is_nobodys or self._senders.may_be_a_group(sender, possible)
        is_index = "Brightspace" in self._senders.platforms and "index.html" in file.place[:1]
        return bool(file.place) and not (possible or is_index)

    def _by_words(self, file: Submission, sender: Sender | None) -> Claim | None:
        """Look for an id inside a longer file name. That may be chance, so it gets a note."""
        for name in file.place:
            found = self._ids_in(name)
            if len(set(found.values())) != 1:
                continue
            [owner] = set(found.values())
            if sender and self._senders.rules_out(sender, owner):
                return None
            names_somebody_else = bool(file.student or (sender and sender.download.people))
            return Claim(
                file,
                owner,
                f"counted for {owner}, only because {quoted(name)} has their id in it.",
                download=sender.download if sender else None,
                disputed=names_somebody_else or all(map(_EVERYDAY_NUMBER.fullmatch, found)),
                for_another_set=self._is_for_another_set(file),
            )
        return None

    def _possibly_from(self, file: Submission) -> Claim | None:
        """A file that has no answers, or several ids, counts for nobody. It may be their work."""
        for name in file.place:
            found = self._ids_in(name)
            if possible := list(dict.fromkeys(found.values())):
                note = f"by its name, it may be from {listed(possible, 'or')}. Look at it."
                is_chance = all(map(_EVERYDAY_NUMBER.fullmatch, found))
                return Claim(file, None, note, possible, may_be_anybodys=is_chance)
        return None

    def _ids_in(self, name: str) -> dict[str, str]:
        """The runs of words in a name that stand for a student, each with that student's id."""
        runs = _runs(_EXTENSIONS.sub("", name))
        return {run: student for run in runs if (student := self._lookup.find(run).student)}


def _owner(senders: Sequence[str], named: Sequence[str]) -> str | None:
    """The one sender, or else the first whom the file names. A group's file must name a member."""
    if len(senders) == 1:
        return senders[0]
    return next((student for student in named if student in senders or not senders), None)


def _runs(name: str) -> Iterator[str]:
    """Every short sequence of whole words in a file's name."""
    words = list(re.finditer(r"[^\W_]+", name))
    for index, first in enumerate(words):
        for last in words[index : index + _MAX_WORDS]:
            if last.end() - first.start() >= _SHORTEST_INSIDE_A_NAME:
                yield name[first.start() : last.end()]


def _from(download: DownloadName) -> str:
    return f"{download.platform} says it is from {download.sender}"


def _who(sender: Sender) -> str:
    if sender.candidates:
        return f"who could be {listed(sender.candidates, 'or')}"
    return "who is not in the set"


def _perhaps_a_download(file: Submission) -> DownloadName | None:
    """A reading that is too weak to decide anything, but may explain a file that names nobody."""
    readings = read_download_names(file.place, {}) if not file.student else ()
    return next((each for each in readings if each.number and len(each.number.value) > 3), None)


def _nobody(file: Submission, sender: Sender | None, candidates: Sequence[str]) -> str:
    """Why a file has no owner, and how to give it one. A collected file cannot be renamed."""
    why, advice = _why_nobody(file, sender, candidates)
    if file.origin:
        is_a_stranger = (sender or file.student) and not candidates
        advice = f"{_ON_THE_PAGE} {_FOR_A_JOINER}" if is_a_stranger else _ON_THE_PAGE
    return f"{why}. {advice}"


def _why_nobody(
    file: Submission, sender: Sender | None, candidates: Sequence[str]
) -> tuple[str, str]:
    if candidates:
        start = _from(sender.download) if sender else f"it names {quoted(file.student)}"
        advice = "Save it under the right one's id, and grade that too."
        return f"{start}, who could be {listed(candidates, 'or')}", advice
    download = sender.download if sender else _perhaps_a_download(file)
    if download and download.people:
        roster = f"{download.platform}'s own roster"
        advice = f"Generate again with {roster}, or save it under the student's id."
        return f"{_from(download)}, who is not in the set", advice
    if file.student:
        advice = "Correct its student field, or add them to the roster and generate again."
        return f"it names {quoted(file.student)}, who is not in the set", advice
    return "it names no student of the set", "If it is somebody's, rename it to their id."
