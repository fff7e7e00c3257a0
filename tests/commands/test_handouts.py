import html
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import (
    HOSTILE,
    QUIZ,
    every_kind,
    generate,
    marked,
    papers,
    pdf_pages,
    pdf_text,
    plyset,
    read,
    snapshot,
    write,
)
from plyset.course.papers import read_paper
from plyset.exercises.answers.blanks import Ticks
from plyset.handouts.pdf.papers import paper_pdf
from plyset.handouts.web.worksheet.page import worksheet_html
from plyset.workflows import handout_files

ADA = Path("set/students/ada")
PDFS = {"paper.pdf", "papers.pdf", "keys.pdf"}


def made():
    return {path.name for path in Path("set").rglob("*") if path.suffix in {".pdf", ".html"}}


def one_tree(settings):
    return f'[[question]]\nkind = "minimax"\n{settings}'.replace("; ", "\n")


def test_a_new_set_gets_both_sorts_and_an_old_one_keeps_those_it_has():
    generate(handouts=None)
    assert made() == {*PDFS, "worksheet.html"}
    for option, expected in {"html": {"worksheet.html"}, "PDF": PDFS, "none": set()}.items():
        generate(handouts=option)
        assert made() == expected
        generate(QUIZ, ["ada", "bob", option], handouts=None)
        assert made() == expected
    assert '"pdf,html" or "none"' in generate(handouts="pdf,none", code=2).stderr


def test_generating_again_in_a_new_process_rewrites_nothing():
    generate(handouts=None)
    before = {path: path.stat().st_mtime_ns for path in Path("set").rglob("*.*")}
    command = [sys.executable, "-m", "plyset.cli", "generate", "hw.toml", "--out", "set"]
    subprocess.run(command, check=True, capture_output=True)
    assert {path: path.stat().st_mtime_ns for path in Path("set").rglob("*.*")} == before


def test_no_handout_outlives_its_paper():
    generate(handouts=None)
    old = read(ADA / "paper.json")["paper"]
    generate(QUIZ, ["ada", "bob"], "--seed", "new", "--force", handouts=None)
    new = read(ADA / "paper.json")["paper"]
    shown = [*map(pdf_text, [ADA / "paper.pdf", *Path("set/print").iterdir()])]
    worksheet = (ADA / "worksheet.html").read_text(encoding="utf-8")
    # The worksheet knows the old paper's name, only so that it can load answers to it.
    for text in [*shown, re.sub(r'id="replaced">.*', "", worksheet)]:
        assert new in text
        assert old not in text


def test_a_failure_while_typesetting_leaves_the_set_as_it_was(monkeypatch):
    generate(handouts=None)
    before = snapshot("set")
    monkeypatch.setattr(handout_files, "keys_pdf", lambda papers: 1 / 0)
    generate(QUIZ.replace("Quiz", "Test"), ["ada", "bob", "cy"], handouts=None, code=3)
    assert snapshot("set") == before


def test_the_class_is_bound_in_order_with_a_fresh_sheet_for_each_student():
    generate(one_tree("depth = 2"), ["ada", "bob", "cy"], handouts="pdf")
    generate(one_tree("depth = 2"), ["ada", "cy"], handouts="pdf")
    for name in ("papers", "keys"):
        pages = [page.extract_text() for page in pdf_pages(f"set/print/{name}.pdf")]
        assert [re.findall("ada|bob|cy", page)[:1] for page in pages] == [["ada"], [], ["cy"], []]
    key = read("set/keys/cy.json")["answers"]["q1"]
    assert f"root? No part marks. {key['value']} 1 point" in " ".join(pages[2].split())


def test_a_paper_has_the_rules_the_points_and_a_blank_for_each_part():
    text = pdf_text(paper_pdf(papers(QUIZ, count=1)[0]))
    wanted = ["Quiz Name ID v1", "4 2 6", "cuts off when α ≥ β", "None is pruned", "3 points"]
    assert [words for words in wanted if words not in text] == []


@pytest.mark.parametrize(
    ("settings", "turned"),
    [
        ("depth = 3; branching = 3", [False]),
        ("depth = 3; branching = 4", [True] * 2),
        ("depth = 7; branching = 2", [True] * 5),
    ],
)
def test_a_wide_tree_turns_the_page(settings, turned):
    pages = pdf_pages(paper_pdf(papers(one_tree(settings), count=1)[0]))
    assert [page.mediabox.width > page.mediabox.height for page in pages] == turned


def test_a_tree_past_the_limit_is_given_as_text():
    result = generate(one_tree("depth = 5; branching = 3"), ["ada"], handouts=None)
    assert "q1 has over 128 leaves" in result.stderr
    last = f"f243 = {read(ADA / 'paper.json')['questions'][0]['tree'][2][2][2][2][2]}."
    assert last in pdf_text(ADA / "paper.pdf")
    assert last in (ADA / "worksheet.html").read_text(encoding="utf-8")


def test_a_key_typed_into_a_text_box_is_right():
    """A blank on a tree becomes a text box when its tree is not pictured."""
    for asked in papers(every_kind(), count=1)[0].questions:
        for part, key in asked.key.items():
            typed = key if isinstance(key, str) else json.dumps(key)
            if not isinstance(asked.parts[part].answer.blank, Ticks):
                assert marked(asked, typed, part).verdict in {"correct", "pending"}, (
                    asked.id,
                    part,
                )


def test_a_name_that_no_font_covers_gets_a_warning():
    unassigned = "\u0378"
    write("roster.csv", f"id,name\nada,Zoë Ковач\nbob,Bo{unassigned}\n")
    result = plyset("generate", write("hw.toml", QUIZ), "--out", "set", "--roster", "roster.csv")
    assert f"can print the name of bob ({unassigned}), so" in result.stderr
    assert "Zoë Ковач" in pdf_text(ADA / "paper.pdf")


@pytest.mark.parametrize("settings", ["depth = 2", "depth = 5; branching = 2"])
def test_each_key_starts_on_a_new_sheet_at_page_one(settings):
    students = [f"student{number}" for number in range(6)]
    generate(one_tree(settings), students, handouts="pdf")
    pages = [page.extract_text() for page in pdf_pages("set/print/keys.pdf")]
    assert pages[1::2] == [""] * len(students)
    for student, page in zip(students, pages[::2], strict=True):
        assert student in page
        assert page.endswith("page 1 of 1")


def test_peoples_text_stays_text():
    words = json.dumps(HOSTILE)
    assignment = f"""title = {words}
        [[question]]\nkind = "choice"\ntext = {words}\noptions = [{words}, "No"]\nanswer = "A"
        [[question]]\nkind = "written"\ntext = "Why?"\nanswer = {words}"""
    write("roster.csv", 'id,name\nada,"{}"\n'.format(HOSTILE.replace('"', '""')))
    plyset("generate", write("hw.toml", assignment), "--out", "set", "--roster", "roster.csv")
    text = pdf_text(ADA / "paper.pdf")
    assert all(place in text for place in (f"Name {HOSTILE} ID ada", f"A. {HOSTILE}"))
    assert f"point {HOSTILE}" in pdf_text("set/print/keys.pdf")
    page = (ADA / "worksheet.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert html.unescape(page).count(HOSTILE) == 6


def test_a_students_folder_gives_nothing_away():
    write("roster.csv", "id,name\nada,Ada Okafor\nbquist,Bo Quist\n")
    plyset("generate", write("hw.toml", every_kind()), "--out", "set", "--roster", "roster.csv")
    for file in ADA.iterdir():
        text = pdf_text(file) if file.suffix == ".pdf" else file.read_text(encoding="utf-8")
        assert not re.search("secret seed|quist|model answer", text, re.IGNORECASE)
    public = read_paper(read(ADA / "paper.json"))
    assert paper_pdf(public) == (ADA / "paper.pdf").read_bytes()
    assert worksheet_html(public).encode() == (ADA / "worksheet.html").read_bytes()


def test_worksheets_on_trees_of_one_shape_differ_only_in_their_leaves():
    """So no widget can hint at which nodes are visited, or at how long an answer is."""
    assignment = """[[question]]\nkind = "alphabeta"\ndepth = 4\nbranching = 2\nvalues = "0..9"
        ask = ["value", "pruned", "move", "visited", "windows", "returned"]"""
    own = r'>\d</text>| = \d|"\w{12}"|\bv\d\b'
    assert len({re.sub(own, "", worksheet_html(paper)) for paper in papers(assignment, 5)}) == 1


@pytest.mark.parametrize(
    "command", [["check", "set/students/ada", "set/keys/ada.json"], ["grade", "set", "set/keys"]]
)
def test_marking_loads_nothing_that_only_handouts_need(command):
    generate()
    call = [sys.executable, "-X", "importtime", "-m", "plyset.cli", *command]
    loaded = subprocess.run(call, check=True, capture_output=True, encoding="utf-8").stderr
    assert "plyset.grader.marking.paper" in loaded
    assert not re.search(r"\| +(typst|faker|jinja2|pypdf)\b", loaded)
