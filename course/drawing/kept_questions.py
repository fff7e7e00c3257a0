"""Which stored questions outlast an edit of the assignment, and under which ids."""

from collections.abc import Mapping, Sequence, Set
from itertools import product
from typing import NamedTuple

from ...exercises.kind import Instance
from ...exercises.setting_types import without
from ...solutions.errors import QuestionNumber, at
from ...solutions.phrases import listed
from ..papers import Paper
from ..sets import ProblemSet
from ..settings.assignments import Assignment, QuestionSpec
from .paper_generator import is_equally_hard, reusers


class Kept(NamedTuple):
    old_ids: Mapping[str, str] = {}
    """The questions whose stored instances stay, each with the id under which they are stored."""
    reasons: Mapping[str, str] = {}
    """Why a question that was not edited is different all the same, in words to follow its id."""
    drawn_as: Mapping[str, str] = {}
    """The labels of the questions' dice, where they differ from the ids."""
    reassigned: Set[str] = frozenset()
    """The ids that now stand for other questions, as q2 does once the old q2 is removed."""

    def on(self, paper: Paper) -> dict[str, Instance]:
        """The instances of a stored paper that stay, by their new ids."""
        stored = {question.id: question.instance for question in paper.questions}
        return {name: stored[old] for name, old in self.old_ids.items() if old in stored}


def kept_questions(new: Assignment, seed: str, problem_set: ProblemSet | None) -> Kept:
    if not problem_set:
        return Kept()
    with at("the set's own copy of the assignment is damaged"):
        old = Assignment.of(problem_set.assignment)
    if seed != problem_set.seed:
        return Kept(reassigned=_reassigned(new, old))
    old_ids, reasons = _staying(new, old, [member.paper for member in problem_set.members])
    drawn_as = _drawn_as(new, old_ids, problem_set.drawn_as)
    return Kept(old_ids, reasons, drawn_as, _reassigned(new, old))


def _staying(
    new: Assignment, old: Assignment, papers: Sequence[Paper]
) -> tuple[dict[str, str], dict[str, str]]:
    """The stored instances that stay, even if this release would draw others.

    A question is drawn again if it is edited, or if its source is. It also is if a question that
    reuses its tree is new or edited, and would be harder on some stored trees than on others.
    """
    unedited, kept, reasons = _unedited(new, old), dict[str, str](), dict[str, str]()

    def is_unfair(reuser: QuestionSpec, stored_as: str) -> bool:
        if reuser.id in unedited or not reuser.scoring.worth:
            return False
        sources = (q for paper in papers for q in paper.questions if q.id == stored_as)
        with at(QuestionNumber(new.specs.index(reuser) + 1)):
            return not is_equally_hard(reuser, sources)

    for spec in new.specs:
        if not (was := unedited.get(spec.id)):
            continue
        if spec.source and was.source and kept.get(spec.source.id) != was.source.id:
            continue
        if unfair := listed(other.id for other in reusers(new, spec) if is_unfair(other, was.id)):
            reasons[spec.id] = f"is drawn again, to make {unfair} equally hard for everyone"
            continue
        kept[spec.id] = was.id
        if was.id != spec.id:
            reasons[spec.id] = f"is now the old {was.id}"
    return kept, reasons


def _unedited(new: Assignment, old: Assignment) -> dict[str, QuestionSpec]:
    """The old question that each new one draws alike. Of several, its text and then its id tell."""
    pairs = sorted(
        (pair for pair in product(new.specs, old.specs) if _inputs(pair[0]) == _inputs(pair[1])),
        key=lambda pair: (pair[0].words.text != pair[1].words.text, pair[0].id != pair[1].id),
    )
    found: dict[str, QuestionSpec] = {}
    for spec, was in pairs:
        if all(was is not taken for taken in found.values()):
            found.setdefault(spec.id, was)
    return found


def _inputs(spec: QuestionSpec) -> object:
    """What a question's instances depend on. `reuse` is left out, as it has to follow the ids."""
    settings = without(spec.settings, "reuse")
    return spec.kind.name, settings, sorted(spec.scoring.ask), spec.source and _inputs(spec.source)


def _drawn_as(
    new: Assignment, old_ids: Mapping[str, str], before: Mapping[str, str]
) -> dict[str, str]:
    """A question that moves takes its dice along, so a student who joins still gets equal work."""
    labels = {name: before.get(old, old) for name, old in old_ids.items()}
    for spec in new.specs:
        label = before.get(spec.id, spec.id)
        while label in labels.values():
            label += "+"
        labels.setdefault(spec.id, label)
    return {name: label for name, label in labels.items() if label != name}


def _reassigned(new: Assignment, old: Assignment) -> set[str]:
    """A question that was only edited keeps its id.

    It is another question if it is of another kind, or if one of the two has moved from or to
    another id.
    """
    before, after = (
        {s.id: (s.kind.name, without(s.settings, "reuse"), s.words.text) for s in each.specs}
        for each in (old, new)
    )
    gone = {name: content for name, content in before.items() if after.get(name) != content}
    come = {name: content for name, content in after.items() if before.get(name) != content}
    return {
        name
        for name in gone.keys() & come.keys()
        if gone[name][0] != come[name][0]
        or gone[name] in come.values()
        or come[name] in gone.values()
    }
