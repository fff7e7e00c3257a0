import html
import re
from pathlib import Path

import lms
from helpers import HOSTILE, TEXTBOOK, every_kind, generate, plyset, read, write
from lms import ADA, BAO, ZOE, answers, download, enrol


def page(student):
    return Path("back", f"{student}.html").read_text(encoding="utf-8")


def test_a_page_sets_the_students_answer_beside_the_right_one():
    enrol(lms.CANVAS)
    files = {
        "ada_3141_1_a.json": answers(ADA),
        "bao_LATE_3150_2_a.json": answers(ADA),
        "limei_3170_3_a.json": answers(ADA, anonymous=False),
    }
    plyset("grade", "set", download(files), "--feedback", "back")
    right = ", ".join(read(f"set/keys/{BAO.number}.json")["answers"]["q1"]["pruned"])
    assert f"<b>Right:</b> {right}" in page(BAO.number)
    assert page(BAO.number).count('aria-label="Your answer"><svg') == 2
    assert ("handed in late" in page(BAO.number), ADA.number in page(lms.LI.number)) == (
        True,
        False,
    )
    assert ("10/10" in page(ADA.number), "<b>Right:" in page(ADA.number)) == (True, False)
    assert ("No answers from you" in page(ZOE.number), "<svg" in page(ZOE.number)) == (True, False)


def test_every_kind_has_a_page_and_text_stays_text():
    generate(every_kind())
    theirs = read("set/keys/bob.json")["answers"] | {"written": {"answer": HOSTILE}}
    # Some of Bob's answers cannot be read on Ada's paper, and a page waits for every score.
    sheet = write("a.csv", "student,question,points\n" + "\n".join(f"ada,{q},0" for q in theirs))
    work = write("ada.json", {"answers": theirs})
    plyset("grade", "set", work, "--adjust", sheet, "--feedback", "back")
    assert page("ada").count("<h2>") == len(theirs)
    assert (HOSTILE in html.unescape(page("ada")), "<script" in page("ada")) == (True, False)


def page_for(settings, answers, *options):
    """The text of Ada's page about one question."""
    generate("[[question]]\n" + settings.replace("; ", "\n"))
    write("ada.json", answers if isinstance(answers, str) else {"answers": {"q1": answers}})
    plyset("grade", "set", "ada.json", "--feedback", "back", *options)
    return html.unescape(page("ada"))


def test_a_page_says_how_a_part_mark_was_reached():
    text = page_for(f'kind = "alphabeta"; tree = {TEXTBOOK}', {"pruned": "C5."})
    assert "Arcs: 1 right, 1 missing and 0 extra. That earns 1/2 of the points." in text


def test_a_part_scored_by_hand_keeps_its_verdict_and_the_right_answer():
    write("scores.csv", "student,question,points,comment\nada,q1.value,1,Misprinted.\n")
    text = page_for(f'kind = "minimax"; tree = {TEXTBOOK}', {"value": 2}, "--adjust", "scores.csv")
    assert "wrong, 1/1, scored by hand" in text
    assert "<b>Right:</b> 3" in text


def test_a_reordered_tree_is_shown_beside_the_original():
    text = page_for('kind = "reorder"; tree = [[2, 4], [3, 12, 5]]', {"tree": "c5 c4 c3 c1 c2"})
    assert re.findall("<figcaption>(.*?)<", text) == [
        "The question",
        "Your answer",
        "A right answer",
    ]


def test_the_move_after_a_transform_is_not_pictured():
    def picture(transformed_move):
        settings = (
            'kind = "chance"; layers = ["max", "chance"]; tree = [[4, 6], [0, 9]]; '
            'ask = ["move", "transformed_move"]'
        )
        text = page_for(settings, {"move": "b1", "transformed_move": transformed_move})
        return re.search("Your answer</figcaption>(.*?)</svg>", text, re.DOTALL)[1]

    assert picture("b1") == picture("b2")


def test_the_page_for_an_unreadable_file_gives_the_line():
    assert "<b>ada.json:</b> line 2" in page_for('kind = "minimax"', '{"answers":\n {"q1": ]}}')


def test_a_tree_too_large_to_picture_is_given_in_words():
    text = page_for('kind = "minimax"; depth = 5; branching = 3', {"value": -1})
    assert ("given in words" in text, "<svg" in text) == (True, False)
