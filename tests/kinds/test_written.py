from pathlib import Path

from helpers import QUIZ, generate, graded, plyset, read

ESSAY = QUIZ + '[[question]]\nkind = "written"\nreuse = "q1"\ntext = "Why?"\nanswer = "Bounds."'


def test_it_waits_for_a_person_and_never_fails_a_check():
    generate(ESSAY)
    plyset("check", "set/students/ada", "set/keys/ada.json")
    ada = graded("set/keys")[1]["ada"]
    part = ada["questions"]["q3"]["parts"]["answer"]
    assert (part["verdict"], part["score"], ada["score"], ada["max_score"]) == (
        "pending",
        None,
        6,
        7,
    )
    assert ada["notes"] == ["The score leaves out 1 part not yet marked."]


def test_the_model_answer_is_in_the_key_and_not_on_the_paper():
    generate(ESSAY)
    assert read("set/keys/ada.json")["answers"]["q3"] == {"answer": "Bounds."}
    assert "Bounds" not in Path("set/students/ada/paper.json").read_text(encoding="utf-8")
