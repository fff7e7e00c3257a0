"""Telling an instructor where copying would pay, and where the work is not equal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...solutions.phrases import listed
from ..papers import Paper
from ..settings.assignments import Assignment, QuestionSpec
from .copy_scores import PartScores, QuestionScores, copy_scores, weighted

_TOO_HIGH = 0.5


class Fairness(NamedTuple):
    figures: Sequence[str]
    warnings: Sequence[str]


def fairness(assignment: Assignment, papers: Sequence[Paper]) -> Fairness:
    scores = copy_scores(assignment, papers)
    work = [line for spec in assignment.specs for line in _unequal_work(spec, papers)]
    return Fairness([*_table(scores), *work], [*filter(None, map(_warning, scores))])


def _table(scores: Sequence[QuestionScores]) -> list[str]:
    if not scores:
        return []
    rows: dict[str, PartScores] = {
        f"{each.spec.id}.{name}": part for each in scores for name, part in each.parts.items()
    }
    rows["by points"] = weighted(scores)
    width = max(map(len, rows))
    lines = (f"  {name:{width}}  {row.copy:4.0%}  {row.lazy:4.0%}" for name, row in rows.items())
    heading = "What a classmate's answers earn (copy), and the best answer without work (lazy):"
    return [heading, f"  {'':{width}}  copy  lazy", *lines]


def _warning(scores: QuestionScores) -> str:
    spec, origin, faults = scores.spec, scores.spec.origin, list[str]()
    if scores.full_marks > scores.students / 4:
        faults.append(
            f"one answer would give full marks to {scores.full_marks} of {scores.students} students"
        )
    if parts := [name for name, part in scores.parts.items() if max(part) > _TOO_HIGH]:
        faults.append(f"copying or a lazy answer earns over half of {listed(parts)}")
    if not faults:
        return ""
    found = f"{spec.id}: {', and '.join(faults)}."
    if len(faults) == 1 and parts and scores.single.issuperset(parts):
        return f"{found} Such a part has few possible answers at equal work, so give it few points."
    # A game has its own settings, so only the game's advice names the right ones.
    advice_kind = spec.kind if origin.kind.takes_tree else origin.kind
    advice = advice_kind.variety_advice({**origin.settings, **spec.settings})
    where = "" if origin is spec else f" Its tree comes from {origin.id}."
    return f"{found}{where} {advice} If the answer is alike by its nature, give it few points."


def _unequal_work(spec: QuestionSpec, papers: Sequence[Paper]) -> Iterator[str]:
    if not spec.scoring.worth:
        return
    amounts: dict[str, set[int]] = {}
    for paper in papers:
        for part in paper.question(spec.id).parts.values():
            if part.work:
                amounts.setdefault(part.work.unit, set()).add(part.work.amount)
    for unit, found in amounts.items():
        if len(found) > 1:
            extent = f"from {min(found):,} to {max(found):,} {unit}"
            yield f"{spec.id}: the work differs between students, {extent}."
