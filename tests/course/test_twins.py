"""Twins: problems like a student's own, on which they get the help that their paper keeps back."""

import json
import shutil
from urllib.parse import parse_qsl

import pytest

import naive
from helpers import TEXTBOOK, every_kind, generate, papers, question
from plyset.course.papers import Paper, read_paper
from plyset.course.practice.twins import has_twin, twin_paper
from plyset.exercises.kinds import KINDS
from plyset.formats.json_values import dumps
from plyset.grader.marking.paper import mark
from plyset.solutions import InputError
from plyset.workflows.practice.http_messages import Request
from plyset.workflows.practice.routes import Practice, load_source
from plyset.workflows.progress import Unwatched

DRAWN = [name for name, kind in KINDS.items() if not kind.private]
LECTURE = f'[[question]]\nkind = "alphabeta"\ntree = {TEXTBOOK}\ntext = "From the lecture."'


def twins_of(asked, count=8):
    paper = Paper("0", "Test", "ada", "", [asked])
    return [twin_paper(paper, [asked], str(seed)).asked[0] for seed in range(count)]


def test_every_kind_that_is_drawn_has_twins():
    assert [name for name, kind in KINDS.items() if kind.like] == DRAWN, "Give the kind a `like`."


@pytest.mark.parametrize("kind", DRAWN)
def test_a_twin_is_made_from_the_students_paper_alone_and_asks_the_same(kind):
    [issued] = papers(every_kind([kind]).replace('check = "full"', ""), count=1)
    paper = read_paper(json.loads(dumps(issued.as_json())))
    twins = twin_paper(paper, paper.asked, "seed")
    [own], [twin] = paper.asked, twins.asked
    assert has_twin(own)
    assert (twin.kind, twin.scoring.worth, twins.check) == (own.kind, own.scoring.worth, "full")
    assert twin.problem.figure != own.problem.figure
    assert mark(twins, twins.key()["answers"]).score == paper.max_score


def test_a_twin_keeps_the_shape_the_names_the_rules_and_the_range_of_the_leaves():
    rules = {"root": "min", "direction": "right-to-left", "ties": "explore", "window": [-1, 1]}
    own = question("alphabeta", "pruned", tree=[[0, [1, 0]], 1, [0, 1]], labels="letters", **rules)
    for twin in twins_of(own):
        assert twin.tree.shape == own.tree.shape
        assert rules.items() <= twin.instance.items()
        assert {*naive.leaves(twin.instance["tree"])} <= {0, 1}


def test_a_twin_is_never_the_papers_own_even_where_there_are_few_others():
    own = question("minimax", "value", tree=[0, 1])
    assert [0, 1] not in [twin.instance["tree"] for twin in twins_of(own, 20)]
    blank = question("extremal", "prunable", tree=[["?", "?"], ["?", "?"]], values="0..1")
    assert blank.problem.shape not in [twin.problem.shape for twin in twins_of(blank)]


def test_a_twin_is_no_mirror_image_and_has_another_key():
    rules = {"size": 3, "hunter_steps": 1, "rabbit_steps": 2, "first": "rabbit", "plies": 2}
    own = question("pursuit", "evaluation value", hunter=[3, 1], rabbit=[1, 1], turns=9, **rules)
    assert own.key not in [twin.key for twin in twins_of(own)]
    own = question("unknown", "range", tree=[[4, 8], ["A", 6]], want="chosen", move="b2")
    assert own.key not in [twin.key for twin in twins_of(own)]


def first_page(path):
    practice = Practice(load_source(path, Unwatched()))
    address = practice.page(Request({}, b"")).headers["Location"]
    query = dict(parse_qsl(address.partition("?")[2]))
    return practice, query, practice.page(Request(query, b"")).text


def test_a_students_paper_opens_on_twins_and_keeps_its_own_solution_back(tmp_path):
    generate(LECTURE)
    shutil.copytree("set/students/ada", "mine")
    practice, query, html = first_page(tmp_path / "mine")
    assert ("Like question 1" in html, "From the lecture" in html) == (True, False)
    assert practice.step(Request({**query, "question": "q1"}, b"")).status == 200
    for own in ({}, {"kind": "alphabeta", "tree": str(TEXTBOOK)}):
        with pytest.raises(InputError, match="keeps its solutions back"):
            practice.step(Request({**own, "question": "q1"}, b""))


def test_a_paper_in_its_set_opens_with_its_solution(tmp_path):
    generate(LECTURE)
    practice, query, html = first_page(tmp_path / "set/students/ada")
    assert "From the lecture" in html
    assert practice.step(Request({**query, "question": "q1"}, b"")).status == 200
