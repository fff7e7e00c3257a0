import json
import random
from pathlib import Path

import pytest
import simulated_class

from helpers import generate, graded, plyset, read, snapshot, validator, write
from plyset.grader.analysis.resemblances import with_resemblances
from plyset.grader.class_report import Report
from plyset.grader.marking.paper import mark

ESSAY = '[[question]]\nkind = "written"\ntext = "{}"\n'
WHY = (
    "Searching the best move first narrows the window early, so every later move can be refuted by "
    "a single reply, and the rest of its subtree never needs to be examined by either player."
)
STUDENTS = ["ada", "bao", *(f"s{number}" for number in range(10))]


@pytest.fixture(scope="module")
def papers():
    return simulated_class.draw_papers(simulated_class.FOUR_TREES, 200, "seed")


def listed(papers, answers):
    """Whom each student resembles, where everyone not in `answers` is right."""
    marks = [mark(p, answers.get(p.student) or p.key()["answers"]) for p in papers]
    found = with_resemblances(Report("", {}, marks, [])).resemblances
    return {student: [each.student for each in others] for student, others in found.items()}


def test_nine_in_ten_copiers_are_listed_and_at_most_one_honest_student(papers):
    outcomes = [simulated_class.simulate(papers, 10, seed, 0) for seed in range(3)]
    assert sum(outcome.copiers_found for outcome in outcomes) >= 27
    assert max(outcome.honest_listed for outcome in outcomes) <= 1


def test_students_who_share_a_misconception_are_not_listed(papers, monkeypatch):
    monkeypatch.setattr(simulated_class, "SLIP_RATE", 0)
    report, _ = simulated_class.marked_class(papers, 0, 1, misconception_rate=0.8)
    assert sum(count for _, count in report.mistakes) > 50
    assert with_resemblances(report).resemblances == {}


@pytest.mark.parametrize("pruned", [[], ["c2", "b3"], "no idea"])
def test_two_who_write_one_answer_everywhere_are_not_listed(papers, pruned):
    for value in range(0, 20, 4):
        lazy = {f"q{number}": {"value": value, "pruned": pruned} for number in range(1, 5)}
        assert listed(papers[:30], {"v1": lazy, "v2": lazy}) == {}


def test_everyone_who_copies_one_key_is_listed(papers):
    copiers = [f"v{number}" for number in range(2, 16)]
    answers = dict.fromkeys(copiers, papers[0].key()["answers"])
    assert listed(papers[:40], answers) == {copier: ["v1"] for copier in copiers}


def test_a_copy_is_found_in_another_spelling_and_order(papers):
    retyped = {
        name: {"value": str(key["value"]), "pruned": ", ".join(reversed(key["pruned"])).upper()}
        for name, key in papers[0].key()["answers"].items()
    }
    assert listed(papers[:40], {"v2": retyped}) == {"v2": ["v1"]}


def test_a_question_that_everyone_shares_is_no_evidence():
    fixed = '[[question]]\nkind = "alphabeta"\ntree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]\n'
    papers = simulated_class.draw_papers(simulated_class.FOUR_TREES + fixed, 0, "seed")
    answers = papers[0].key()["answers"] | {"q5": {"value": 14, "pruned": ["c2"]}}
    marks = [mark(p, answers if p in papers[:2] else p.key()["answers"]) for p in papers]
    [(_, parts)] = with_resemblances(Report("", {}, marks, [])).resemblances["v2"]
    assert {part.question for part in parts} == {"q1", "q2", "q3", "q4"}


def test_copied_answers_stay_out_of_the_commonest_mistakes(papers):
    report, sources = simulated_class.marked_class(papers[:150], 30, 1, misconception_rate=0)
    copiers = [student for student in report.students if student.student in sources]
    for copier in copiers:  # as if each copied list of arcs happened to fit a known mistake
        for question in copier.questions.values():
            if (pruned := question.parts["pruned"]).verdict != "correct":
                question.parts["pruned"] = pruned._replace(mistake="invented")
    assert dict(report.mistakes)["invented"] == 30
    assert dict(with_resemblances(report).mistakes).get("invented", 0) < 10


@pytest.fixture
def handed_in():
    """Ada hands in the answers to Bao's paper, and Bao hands in nothing."""
    generate('seed = "s"\ncheck = "full"\n' + simulated_class.FOUR_TREES, STUDENTS)
    answers = read("set/keys/bao.json")["answers"]
    write("in/ada.json", read("set/keys/ada.json") | {"answers": answers})


def test_the_report_says_whose_paper_the_answers_fit(handed_in):
    report, students = graded("in")
    validator("report").validate(report)
    questions = students["ada"]["questions"]
    wrong = [
        f"{label}.{name}"
        for label, question in questions.items()
        for name, part in question["parts"].items()
        if part["verdict"] != "correct"
    ]
    assert students["ada"]["resembles"] == [{"student": "bao", "parts": wrong}]
    assert students["bao"]["resembles"] == []
    table = plyset("grade", "set", "in").stdout
    assert f"ada resembles bao in {', '.join(wrong)}.\n  This is no proof" in table
    assert "The work of 1 student resembles somebody else's." in table


def test_it_changes_no_score_and_reaches_no_student(handed_in):
    paper = "set/students/ada/paper.json"
    checked = plyset("check", paper, "in/ada.json", "--format", "json", code=1).stdout
    assert json.loads(checked)["questions"] == graded("in")[1]["ada"]["questions"]
    shown = [checked]
    for form in ("github", "gradescope", "junit"):
        result = plyset("grade", "set", "in", "--format", form, "--feedback", "pages")
        shown.append(result.stdout)
        assert "bao" not in result.stderr
    shown += [page.decode() for page in snapshot("pages").values()]
    assert not any("resembl" in text for text in shown)
    assert "bao" not in Path("pages/ada.html").read_text(encoding="utf-8")


def essays(*texts, question="Why?"):
    papers = simulated_class.draw_papers(ESSAY.format(question), 0, "seed")[: len(texts)]
    return listed(papers, {p.student: {"q1": t} for p, t in zip(papers, texts, strict=True)})


def test_essays_that_are_nearly_the_same_list_each_other():
    edited = WHY.upper().replace("NARROWS", "shrinks").replace(",", ";") + " I think."
    shuffled = " ".join(random.Random(1).sample(WHY.split(), len(WHY.split())))
    assert essays(WHY, shuffled, edited) == {"v1": ["v3"], "v3": ["v1"]}


def test_an_essay_without_spaces_is_compared_too():
    text = "先搜索最好的走法可以尽早缩小窗口，所以后面的走法只需要一个应对就能被驳倒。"
    assert essays(text, f"我认为{text}") == {"v1": ["v2"], "v2": ["v1"]}


def test_short_answers_and_the_questions_own_words_are_no_evidence():
    assert essays(*["The best move is searched first, so more is pruned."] * 2) == {}
    assert essays(f"{WHY} Yes.", f"{WHY} No.", question=f"Is this true? {WHY}") == {}


def test_an_essay_may_be_any_json():
    assert essays(["\ud800"], {"a": 1}, 7, "\ud800 a b c") == {}


PLEDGE = (
    "I declare that I wrote this answer alone, with no help from any person or program, and that I "
    "have not shown it to anybody else who takes this course now or will take it later."
)


def test_words_that_most_students_wrote_are_no_evidence():
    own = [f"Reason {n} is mine." for n in range(5)]
    assert essays(*(f"{PLEDGE} {text}" for text in [*own, WHY, WHY])) == {
        "v6": ["v7"],
        "v7": ["v6"],
    }


def test_an_essay_that_most_students_copied_is_still_listed():
    assert len(essays(*[WHY] * 6, "It prunes more leaves.")) == 6


@pytest.mark.parametrize("scored", ["q1", "q1.answer"])
def test_essays_are_still_listed_once_they_have_scores(scored):
    generate(ESSAY.format("Why?"))
    for name in ("ada", "bob"):
        write(f"in/{name}.json", {"student": name, "answers": {"q1": WHY}})
    write("scores.csv", f"student,question,points\nada,{scored},1\nbob,{scored},0\n")
    students = graded("in", "--adjust", "scores.csv")[1]
    assert students["ada"]["resembles"] == [{"student": "bob", "parts": ["q1.answer"]}]
