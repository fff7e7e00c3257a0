"""Reading a paper. One that cannot be solved is reported as damaged, or as plyset's fault."""

from helpers import TEXTBOOK, papers, plyset, write
from plyset.course.papers import Question
from plyset.exercises.trees import problems


def a_paper():
    [paper] = papers(f'[[question]]\nkind = "alphabeta"\ntree = {TEXTBOOK}', count=1)
    return paper.as_json()


def test_a_failure_of_the_solver_is_not_blamed_on_the_paper(monkeypatch):
    write("paper.json", a_paper())
    monkeypatch.setattr(problems, "search", lambda *_: 1 / 0)
    error = plyset("show", code=3).stderr
    assert ("plyset itself failed" in error, "damaged" in error) == (True, False)


def test_a_damaged_paper_is_named_as_that():
    paper = a_paper()
    del paper["questions"][0]["tree"]
    write("paper.json", paper)
    assert (
        "damaged, so get a fresh copy: question 1: tree is missing" in plyset("show", code=2).stderr
    )


def test_questions_share_a_scoring_only_if_it_is_written_the_same():
    def scoring(ask):
        return Question.of({"id": "q1", "kind": "alphabeta", "tree": [1, 2], "ask": ask}).scoring

    first = scoring({"value": 1, "pruned": 3})
    assert scoring({"value": 1, "pruned": 3}) is first
    assert list(scoring({"pruned": 3, "value": 1}).worth) == ["pruned", "value"]
    assert scoring({"value": 1, "pruned": 2}).total == 3
