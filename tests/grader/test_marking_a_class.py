"""In a class, answers that are written as the key is are not read. That must change no mark."""

import json

import pytest

from helpers import every_kind, papers
from plyset.exercises.kinds import KINDS
from plyset.grader.marking.paper import mark


@pytest.mark.parametrize("kind", KINDS)
def test_a_key_gets_the_marks_that_reading_it_gives(kind):
    for paper in papers(every_kind([kind]), count=3):
        key = json.loads(json.dumps(paper.key()["answers"]))
        assert mark(paper, key, solved={}).as_json() == mark(paper, key).as_json()


def test_true_does_not_pass_for_1():
    [paper] = papers('[[question]]\nkind = "minimax"\ntree = [1, 0]\nask = ["value"]', count=1)
    marks = (mark(paper, {"q1": {"value": value}}, solved={}) for value in (1, True))
    assert [part.verdict for each in marks for part in each.parts()] == ["correct", "invalid"]
