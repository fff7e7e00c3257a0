"""What must hold of every kind. A new kind is found through the registry."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import every_kind, marked, near_misses, papers, plyset, validator, write
from plyset.exercises.kinds import KINDS
from plyset.grader.marking.paper import mark


@pytest.fixture(scope="module", params=KINDS)
def class_(request):
    return papers(every_kind([request.param]), count=6)


def test_the_key_earns_full_marks_and_a_blank_none(class_):
    for paper in class_:
        key = json.loads(json.dumps(paper.key()))["answers"]
        by_hand = paper.questions[0].kind.is_essay
        assert {p.verdict for p in mark(paper, key).parts()} == {
            "pending" if by_hand else "correct"
        }
        blank = mark(paper, paper.blank()["answers"])
        assert (blank.score, {part.verdict for part in blank.parts()}) == (0, {"blank"})


def test_a_key_typed_into_a_text_box_earns_full_marks(class_):
    for paper in class_:
        [question] = paper.questions
        for name, key in question.key.items():
            typed = json.dumps(key).replace('"', "")
            assert marked(question, typed, name).verdict in {"correct", "pending"}, typed


def test_a_wrong_answer_loses_marks(class_):
    question = class_[0].questions[0]
    for part, key in question.key.items():
        others = [paper.questions[0].key[part] for paper in class_[1:]]
        tries = [*others, *near_misses(key), "none", "even", "odd", ["B"]]
        marks = [marked(question, given, part) for given in tries]
        assert "error" not in {each.verdict for each in marks}
        lost = [each for each in marks if each.verdict in {"wrong", "partial"}]
        assert lost or question.kind.is_essay, part
        assert all(each.score < each.max_score and each.feedback for each in lost)


@pytest.mark.parametrize("given", ["banana", "?!", "I do not know", True, ["x", "y"], {"z": "z"}])
def test_nonsense_is_never_correct(class_, given):
    [question] = class_[0].questions
    for part in question.parts:
        result = marked(question, given, part)
        assert result.verdict == ("pending" if question.kind.is_essay else "invalid"), part


def test_a_paper_follows_its_schema_and_works_on_its_own(class_):
    paper = class_[0]
    validator("paper").validate(paper.as_json())
    write("paper.json", paper.as_json())
    write("answers.json", paper.key())
    plyset("check")
    shown, explained = plyset("show").stdout, plyset("explain", "paper.json").stdout
    for part in paper.questions[0].parts:
        assert f"{part} (1 point)" in shown
        assert f"{part}: " in explained


words = st.text("abcdX0123456789 ,.-<>=[]()/", max_size=12) | st.text(max_size=5)
nonsense = st.recursive(
    st.booleans() | st.integers(-2, 30) | st.floats(-5, 5) | words | st.sampled_from(["b1", "c2"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words | st.just("a1"), inner),
    max_leaves=6,
)


@settings(max_examples=50)
@given(given=nonsense)
def test_nonsense_never_makes_plyset_fail(class_, given):
    [question] = class_[0].questions
    for part in question.parts:
        result = marked(question, given, part)
        assert result.verdict != "error", result.feedback
        assert result.feedback or result.verdict in {"correct", "blank", "pending"}
