"""Answers that cannot be read go to a person, and come back with that person's score."""

import csv
import shutil
from pathlib import Path

import pytest

from helpers import TEXTBOOK, generate, graded, plyset, write

UNREAD = "could not be read, and nobody has looked"


@pytest.fixture(autouse=True)
def class_():
    generate(f'[[question]]\nkind = "minimax"\ntree = {TEXTBOOK}\nask = ["value", "nodes"]')
    cells = {"a1": 3, "b1": 3, "b2": "two-ish", "b3": 2}
    write(
        "in/ada.json", {"student": "ada", "answers": {"q1": {"value": "3, I hope", "nodes": cells}}}
    )


def test_the_sheet_has_each_unread_part_beside_its_key_and_is_read_back():
    assert f"2 answers {UNREAD}" in plyset("grade", "set", "in").stderr
    plyset("grade", "set", "in", "--review", "review.csv")
    nodes, value = csv.DictReader(Path("review.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (value["answer"], value["key"], nodes["points_so_far"]) == ("3, I hope", "3", "0.75")
    with Path("review.csv").open("w", encoding="utf-8", newline="") as sheet:
        writer = csv.DictWriter(sheet, value)
        writer.writeheader()
        writer.writerows([nodes, value | {"points": "1"}])
    assert f"1 answer {UNREAD}" in plyset("grade", "set", "in", "--adjust", "review.csv").stderr
    assert graded("in", "--adjust", "review.csv")[1]["ada"]["score"] == 1.75


def test_filling_a_gradebook_says_how_many_nobody_has_looked_at():
    write("book.csv", "id,Game search\nada,\nbob,\n")
    filling = plyset("grade", "set", "in", "--gradebook", "book.csv", "--out", "upload.csv")
    assert f"2 answers {UNREAD}" in filling.stderr


def test_a_sheet_with_only_a_comment_on_it_is_not_replaced():
    write(
        "review.csv",
        "student,question,points,comment,max_points,answer\nada,q1.value,,Ask her,1,3\n",
    )
    assert "would be lost" in plyset("grade", "set", "in", "--review", "review.csv", code=2).stderr


def test_an_essay_with_windows_line_ends_is_shown_in_lines_and_takes_its_score():
    shutil.rmtree("set")
    generate('[[question]]\nkind = "written"\ntext = "Why?"\npoints = 2')
    write("in/ada.json", {"student": "ada", "answers": {"q1": "First.\r\nSecond."}})
    plyset("grade", "set", "in", "--pending", "essays.csv")
    sheet = Path("essays.csv").read_text(encoding="utf-8")
    assert '"First.\nSecond."' in sheet
    for text in (sheet, sheet.replace("First.", r"First.\r")):
        scored = write("a.csv", text.replace("q1.answer,,", "q1.answer,1.5,"))
        assert graded("in", "--adjust", scored)[1]["ada"]["score"] == 1.5
