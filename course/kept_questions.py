"""Which stored questions outlast an edit of the assignment, and under which ids."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..solutions.errors import QuestionNumber, at
from ..solutions.phrases import listed
from .assignments import Assignment, QuestionSpec
from .paper_generator import draw_inputs, is_equally_hard, reusers
from .papers import Paper


class Kept(NamedTuple):
    old_ids: Mapping[str, str]
    """The questions whose stored instances stay, each with the id under which they are stored."""
    reasons: Mapping[str, str]
    """Why a question that was not edited is different all the same, in words to follow its id."""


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
    return Kept(kept, reasons)


def _unedited(new: Assignment, old: Assignment) -> dict[str, QuestionSpec]:
    """The old question that each new one draws alike."""
    inputs = {spec.id: draw_inputs(new, spec, with_reusers=False) for spec in new.specs}
    return {
        was.id: was
        for was in old.specs
        if inputs.get(was.id) == draw_inputs(old, was, with_reusers=False)
    }
