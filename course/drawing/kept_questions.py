"""Which stored questions outlast an edit of the assignment, and under which ids."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from ...solutions.errors import QuestionNumber, at
from ...solutions.phrases import listed
from ..papers import Paper
from ..settings.assignments import Assignment, QuestionSpec
from .paper_generator import is_equally_hard, reusers


class Kept(NamedTuple):
    old_ids: Mapping[str, str]
    """The questions whose stored instances stay, each with the id under which they are stored."""
    reasons: Mapping[str, str]
    """Why a question that was not edited is different all the same, in words to follow its id."""

    def drawn_as(self, assignment: Assignment, before: Mapping[str, str]) -> dict[str, str]:
        """The labels of the questions' dice, where they differ from the ids.

        A question that moves takes its dice along, so a student who joins still gets equal work.
        """
        labels = {name: before.get(old, old) for name, old in self.old_ids.items()}
        for spec in assignment.specs:
            label = before.get(spec.id, spec.id)
            while label in labels.values():
                label += "+"
            labels.setdefault(spec.id, label)
        return {name: label for name, label in labels.items() if label != name}


def kept_questions(new: Assignment, old: Assignment, papers: Sequence[Paper]) -> Kept:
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
    return Kept(kept, reasons)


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
    settings = {name: value for name, value in spec.settings.items() if name != "reuse"}
    return spec.kind.name, settings, sorted(spec.scoring.ask), spec.source and _inputs(spec.source)
