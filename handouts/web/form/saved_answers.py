"""The keys under which a browser saves a worksheet's answers.

A key depends on what a question asks, and not on its id or its paper. So when the instructor edits
a set, each question that stays the same keeps its answers, and one that changes starts empty.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping

from ....course.papers import Paper, Question
from ....formats.json_values import JsonObject
from .tree_controls import SCRATCH


def saved_under(paper: Paper) -> JsonObject:
    """For each question, the `SavedUnder` of `part.js`."""
    in_words = {question.id for question in paper.asked if not question.problem.figure}
    own = {q.id: _own_key(paper, q, is_words=q.id in in_words) for q in paper.asked}
    repeats, seen, asked = Counter(own.values()), Counter[str](), Counter[tuple[str, str]]()
    found, identities, previous = dict[str, JsonObject](), dict[str, str](), ""

    def key_of(identity: str, part: str) -> str:
        asked[identity, part] += 1  # a paper may ask the same thing twice
        times = asked[identity, part]
        return _digest(identity, 1) if times == 1 else _digest(identity, part, times)

    for question in paper.asked:
        identity, former = own[question.id], []
        seen[identity] += 1
        released_key = _digest(identity, seen[identity])
        if question.id in in_words:
            # "Explain your answer" is another question below another tree.
            in_place = _digest(identity, identities.get(question.reuse or "", previous))
            former = [in_place, released_key, *_former_keys(paper, question)]
            identity = in_place if question.reuse or repeats[identity] > 1 else identity
        previous = identities[question.id] = identity
        keys = {part: key_of(identity, part) for part in (*question.scoring.worth, SCRATCH)}
        found[question.id] = {"keys": keys, "released_key": released_key, "former_keys": former}
    return found


def _own_key(paper: Paper, question: Question, *, is_words: bool) -> str:
    """A question that has a figure is known by its data, whatever is said about it.

    Any other is known by its words and its paper's title, since next week's paper may also have an
    essay as q1.
    """
    problem = _problem(paper, question)
    return _digest(problem, paper.title, _words(question)) if is_words else problem


def _former_keys(paper: Paper, question: Question) -> list[str]:
    """What a question in words may have kept through an edit, from the surest sign to the least."""
    kept = (_words(question),), (paper.title, question.id), (paper.fingerprint, question.id)
    return [_digest(_problem(paper, question), *each) for each in kept]


def _problem(paper: Paper, question: Question) -> str:
    data = {name: value for name, value in question.public_instance.items() if name != "covers"}
    return _digest(paper.student, question.kind.name, data)


def _words(question: Question) -> tuple[str, str, Mapping[str, str], str]:
    words = question.words
    return words.text, words.wording, dict(words.prompts), words.image


def _digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]
