"""A score by hand belongs to the student, the question and the answer that the marker saw."""

from itertools import permutations
from pathlib import Path

import pytest

from helpers import generate, graded, plyset, read, write
from lms import cells, enrol, fill

WHY = '[[question]]\nkind = "written"\ntext = "Why?"\npoints = 5\n'
HOW = '[[question]]\nkind = "written"\ntext = "How?"\npoints = 3\n'
MINIMAX = '[[question]]\nkind = "minimax"\ntree = [1, 2]\n'
CHOICE = '[[question]]\nkind = "choice"\ntext = "Yes?"\noptions = ["yes", "no"]\nanswer = "yes"\n'
BOOK = "id,Grade\nada,"


def scored(answer, points="4", name="essays.csv"):
    """Hand in an essay, and score it on the sheet of pending answers."""
    write("in/ada.json", {"q1": answer})
    plyset("grade", "set", "in", "--pending", name)
    sheet = Path(name).read_text(encoding="utf-8-sig")
    return write(name, sheet.replace("q1.answer,,", f"q1.answer,{points},"))


def outcome(*sheets):
    notices = fill(BOOK, *(word for sheet in sheets for word in ("--adjust", sheet))).stderr
    return cells("out.csv", "Grade")[0], notices


@pytest.mark.parametrize("answer", ["=α cuts\r\n\tit  off ", "-3 \x1b", ["a", 1], "'tis so"])
def test_a_sheet_that_a_spreadsheet_has_saved_still_fits(answer):
    generate(WHY, ["ada"])
    sheet = scored(answer)
    write(sheet, sheet.read_text("utf-8").replace("\n", "\r\n").encode("cp1252", "replace"))
    assert outcome(sheet)[0] == "4"


def test_a_score_does_not_pass_to_another_answer():
    generate(WHY, ["ada"])
    old = scored("A first draft.")
    new = scored("Something else.", "2", "new.csv")
    grade, notices = outcome(old)
    assert (grade, "essays.csv line 2 is not used" in notices) == ("", True)
    assert outcome(old, new)[0] == "2"


@pytest.mark.parametrize("points", [2, 10])
def test_a_score_does_not_pass_to_another_maximum(points):
    generate(WHY, ["ada"])
    sheet = scored("Because.")
    generate(WHY.replace("5", str(points)), ["ada"])
    grade, notices = outcome(sheet)
    assert (grade, f"out of 5, but q1.answer is worth {points}" in notices) == ("", True)


def test_plysets_own_mark_does_not_stand_in_for_a_score_that_no_longer_fits():
    generate(MINIMAX, ["ada"])
    write("in/ada.json", read("set/keys/ada.json"))
    old = write("old.csv", "student,q1,max_points\nada,1,q1=5")
    plyset("grade", "set", "in", "--adjust", old, "--out", "report.csv")
    assert (outcome(old)[0], cells("report.csv", "holds")) == ("", ["unused-score"])
    assert outcome(old, write("new.csv", "student,q1\nada,0.5"))[0] == "0.5"


def test_two_markers_must_agree():
    generate(MINIMAX, ["ada"])
    write("in/ada.json", read("set/keys/ada.json"))
    one, same, other = (
        write(f"{name}.csv", f"student,question,points\nada,q1,{points}")
        for name, points in {"a": 1, "b": 1, "c": 0}.items()
    )
    assert outcome(one, same)[0] == "1"
    grade, notices = outcome(one, other)
    assert (grade, "1 for q1 in a.csv line 2 and 0 for q1 in c.csv line 2" in notices) == ("", True)


def sheets(rows):
    head = "student,question,points,comment"
    return [write(f"{n}.csv", f"{head}\n{row}") for n, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("rows", "grade"),
    [
        ("*,q1,2 ada,q1.value,1", "2"),
        ("*,q1,2 *,q1.value,1", "2"),
        ("ada,q1,1.5 ada,q1.value,1", "1.5"),
        ("ada,q1,1 ada,q1.value,1 ada,q1.move,0", "1"),
        ("*,q1,2 ada,q1,1 ada,q1.value,0", "1"),
        ("*,q1.value,1 ada,q1.value,0 ada,q1,0", "0"),
        ("*,q1,2 ada,q1.value,0", ""),
        ("*,q1.value,1 ada,q1,0", ""),
        ("ada,q1,2 ada,q1.value,0", ""),
        ("ada,q1,1 ada,q1.value,1 ada,q1.move,1", ""),
    ],
)
def test_scores_for_a_question_and_its_parts_must_all_be_true_in_any_order(rows, grade):
    generate(MINIMAX, ["ada"])
    write("in/ada.json", {"q1": {"value": 1, "move": "b1"}})
    for order in permutations(rows.split()):
        assert outcome(*sheets(order))[0] == outcome(*sheets(["\n".join(order)]))[0] == grade


@pytest.mark.parametrize(
    "rows",
    [
        ["ada,q1,,Zebra"],
        ["ada,q1.value,,Zebra"],
        ["ada,,,Zebra"],
        ["*,q1,,Zebra"],
        ["ada,q1,1,Zebra", "ada,q1,1,Neat"],
        ["ada,q1.move,1,Neat\nada,q1.move,1,Zebra"],
        ["ada,q1,1,Neat", "ada,q1,,Zebra"],
        ["ada,q1,1,Zebra", "ada,q1.value,1,Neat"],
        ["*,q1,2,Zebra", "ada,q1,1,Neat"],
        ["ada,q1,1,Neat, but mind the Zebra"],
        ["ada,late,0,Zebra", "ada,late,0,Neat"],
    ],
)
def test_every_comment_reaches_the_student_once(rows):
    generate(MINIMAX, ["ada"])
    write("in/ada.json", read("set/keys/ada.json"))
    adjust = [word for sheet in sheets(rows) * 2 for word in ("--adjust", sheet)]
    graded("in", *adjust, "--feedback", "pages")
    page = Path("pages/ada.html").read_text(encoding="utf-8")
    assert (page.count("Zebra"), page.count("Neat")) == (1, "".join(rows).count("Neat"))


def test_a_comment_alone_changes_no_mark_and_is_kept_for_a_missing_student():
    generate(MINIMAX)
    write("in/ada.json", read("set/keys/ada.json"))
    sheet = write("a.csv", "student,q1,comment\nada,,Well drawn.\nbob,,Was ill.")
    ada, bob = graded("in", "--adjust", sheet)[1].values()
    assert (ada["score"], ada["questions"]["q1"]["parts"]["move"]["comment"]) == (2, "Well drawn.")
    assert (bob["status"], "Was ill." in str(bob["notes"])) == ("missing", True)


def test_scoring_an_essay_does_not_vouch_for_its_file():
    generate(WHY, ["ada"])
    sheet = scored("Because.")
    write("in/ada.json", {"paper": "0123456789ab", "q1": "Because."})
    assert outcome(sheet)[0] == ""


def test_an_id_that_lost_its_zeros_does_not_become_a_classmates():
    enrol("id,name\n007,Ada Okafor\n7,Bao Nguyen", MINIMAX)
    sheet = write("a.csv", "student,question,points,name\n7,q1,1,Ada Okafor")
    error = plyset("grade", "set", "set/keys", "--adjust", sheet, code=2).stderr
    assert "Ada Okafor (007) or Bao Nguyen (7)" in error


def test_a_row_and_a_column_never_mean_another_question_on_an_old_paper():
    generate(MINIMAX + CHOICE + MINIMAX, ["ada"])
    write("in/ada.json", read("set/keys/ada.json"))
    generate(MINIMAX + MINIMAX, ["ada"], "--force")
    sheet = write("a.csv", "student,question,points\n*,q2,0\nada,q3,1")
    notices = plyset("grade", "set", "in", "--adjust", sheet, "--out", "marks.csv").stderr
    assert "q2 is another question on this student's old paper" in notices
    assert [cells("marks.csv", name)[0] for name in ("score", "q1", "q2")] == ["4", "2", ""]


def test_an_old_paper_keeps_its_own_essay_when_the_ids_shift():
    generate(WHY + HOW, ["ada"])
    write("in/ada.json", read("set/keys/ada.json") | {"answers": {"q1": "Why.", "q2": "How."}})
    generate(HOW, ["ada"], "--force")
    generate(HOW.replace("3", "4"), ["ada"])
    assert graded("in", "--pending", "p.csv")[1]["ada"]["max_score"] == 8
    assert cells("p.csv", "asked") == ["Why?", "How?"]


def test_essays_cannot_swap_their_ids_unnoticed():
    generate(WHY + HOW, ["ada"])
    assert "give it its old id" in generate(HOW + WHY, ["ada"], code=2).stderr
    generate(f'{HOW}id = "q2"\n{WHY}id = "q1"', ["ada"])
