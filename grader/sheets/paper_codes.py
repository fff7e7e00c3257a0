"""Finding the paper that a typist means by the code in a sheet's column `paper`."""

from collections.abc import Mapping, Sequence

from ...course.papers import Paper
from ...course.sets import Member, ProblemSet
from ...course.versions import copy_for, former_versions
from ...formats.json_values import fold
from ...solutions.errors import InputError
from ...solutions.phrases import listed, quoted


def fingerprint_for(code: str, version: str, member: Member, problem_set: ProblemSet) -> str:
    """The student's paper that a code stands for. `version` is the one that they sat, if given.

    A student who sat a classmate's version of a replaced exam is marked on a copy of it.
    """
    own = {paper.fingerprint: paper for paper in member.papers}
    fitting = {name: name for name, paper in own.items() if version in {"", paper.version}}
    if version not in {"", member.paper.version} and (former := former_versions(problem_set)):
        fitting |= _of_another_version(version, member, former, problem_set.members)
    if found := fitting.get(fold(code)):
        return found
    fault = f"version {version}" if fold(code) in own else f"a paper of {member.student.id}"
    raise InputError(f"{quoted(code)} is not {fault}. {_advice(fitting, version, member)}")


def _of_another_version(
    version: str, member: Member, former: Sequence[Paper], members: Sequence[Member]
) -> dict[str, str]:
    """The codes that reports give for such a student, and those on classmates' old papers."""
    latest = member.paper.fingerprint
    copies = [copy_for(member.student, p) for p in former if p.version == version]
    printed = {
        paper.fingerprint: copy.fingerprint
        for classmate in members
        for paper in classmate.replaced
        for copy in copies
        if (paper.version, paper.questions) == (version, copy.questions)
    }
    return {latest: latest} | {copy.fingerprint: copy.fingerprint for copy in copies} | printed


def _advice(fitting: Mapping[str, str], version: str, member: Member) -> str:
    if not fitting:
        return "Empty one of the two cells."
    use = f"Use {listed(dict.fromkeys(fitting.values()), 'or')}."
    if version not in {"", member.paper.version}:
        return f"{use} Or leave it empty, and the report says which fits."
    other = " If they sat another version, give its letter as version."
    return use + other if member.paper.version else use
