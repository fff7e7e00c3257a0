"""The keys under which a browser saves a worksheet's answers.

A key depends on one question, and not on its paper. So when the instructor edits a set, each
question that stays the same keeps its answers, and one that changes starts empty.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence

from ...course.papers import Paper
from ...formats.json_values import JsonObject
from ..forms import Form


def saved_under(paper: Paper, forms: Sequence[Form]) -> JsonObject:
    """For each question, its `key`, and the `former_keys` that lead to answers it may want."""
    seen, found = Counter[str](), dict[str, JsonObject]()
    for form in forms:
        key, former = _keys(paper, form)
        seen[key] += 1  # a paper may ask the same question twice
        found[form.question.id] = {"key": _digest(key, seen[key]), "former_keys": former}
    return found


def _keys(paper: Paper, form: Form) -> tuple[str, list[str]]:
    """A question that has a figure is known by its data, whatever is said about it.

    Any other is known by its words and its paper's title, since next week's sheet may also have an
    essay as q1. If only one of those has changed, the page offers the former answer.
    """
    question = form.question
    data = {name: value for name, value in question.public_instance.items() if name != "covers"}
    problem, scoring = _digest(paper.student, question.kind.name, data), question.scoring
    if form.asked_figure:
        return problem, []
    words = scoring.text, scoring.wording, dict(scoring.prompts), scoring.image
    former = (words,), (paper.title, question.id), (paper.fingerprint, question.id)
    return _digest(problem, paper.title, words), [_digest(problem, *each) for each in former]


def edition(paper: Paper) -> str:
    """What older worksheets saved answers under, after the fingerprint. It must not change."""
    return _digest(paper.title, [question.scoring.text for question in paper.asked])


def _digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]
