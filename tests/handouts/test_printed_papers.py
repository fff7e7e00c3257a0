"""The rules of a well-set paper, measured on the PDFs themselves."""

import math
import re
from dataclasses import replace
from functools import cache

import pytest

from helpers import HOSTILE, PROJECT, every_kind, generate, papers, pdf_pages, pdf_text, write
from plyset.course.settings.front_matter import FrontMatter
from plyset.exercises.answers.base import Answer
from plyset.handouts.fields import QuestionFields
from plyset.handouts.outline import part_outlines
from plyset.handouts.pdf.blanks import Printer
from plyset.handouts.pdf.key_figures import key_figures
from plyset.handouts.pdf.marking_notes import marking_note
from plyset.handouts.pdf.papers import keys_pdf, paper_pdf
from plyset.handouts.pictures.scene import BLUE, Label, Line, flattened
from plyset.handouts.pictures.tree_layout import Placement
from plyset.handouts.pictures.tree_scene import tree_scene

FOOTER, TOP = 54, 44


@cache
def sheet(name):
    ready_made = PROJECT / "exercises" / "ready_made" / f"{name}.toml"
    return papers(every_kind() if name == "every kind" else ready_made.read_text("utf-8"), 1)[0]


def one(settings, front=""):
    return papers(f"{front}\n[[question]]\n{settings}".replace("; ", "\n"), count=1)[0]


def measured(page):
    """A page's text, its smallest font size, and the share of it that is empty at the bottom."""
    sizes, heights = [], []

    def height(x, y, matrix):
        return x * matrix[1] + y * matrix[3] + matrix[5]

    def on_text(text, matrix, text_matrix, font, size):
        if text.strip():
            sizes.append(size * math.hypot(*matrix[:2]) * math.hypot(*text_matrix[:2]))

    def on_operator(operator, operands, matrix, text_matrix):
        if operator in {b"m", b"l", b"Tm"}:
            heights.append(height(*map(float, operands[-2:]), matrix))

    text = page.extract_text(visitor_text=on_text, visitor_operand_before=on_operator)
    lowest = min(y for y in heights if y > FOOTER - 5)
    return text, min(sizes), (lowest - FOOTER) / (float(page.mediabox.height) - FOOTER - TOP)


@pytest.mark.parametrize(
    ("name", "size", "points"),
    [
        ("alphabeta", "a4", (595, 842)),
        ("alphabeta", "letter", (612, 792)),
        ("look-ahead", "letter", (612, 792)),
        ("every kind", "a4", (595, 842)),
    ],
)
def test_pages_are_full_and_no_text_is_small(name, size, points):
    paper = replace(sheet(name), front_matter=FrontMatter(page=size))
    printed = pdf_pages(paper_pdf(paper))
    assert name != "alphabeta" or len(printed) <= 4
    for pages in (printed, pdf_pages(keys_pdf([paper]))):
        for number, page in enumerate(pages, 1):
            text, smallest, empty = measured(page)
            assert (round(page.mediabox.width), round(page.mediabox.height)) == points
            assert text.endswith(f"page {number} of {len(pages)}")
            assert smallest >= 7.99
            assert not re.search(r"[αβ] - ", text)
            if number < len(pages) and empty > 1 / 3:  # only to keep the next question whole
                assert empty < 0.4 and re.match(r"Question \d+\s", pages[number].extract_text())


def test_the_header_has_the_course_the_date_and_a_table_of_marks():
    front = 'title = "Quiz"; course = "CS 101"; due = 2026-10-01T23:59:00-04:00'
    paper = one('kind = "minimax"; title = "Warm-up"; points = 4', front)
    text = pdf_text(paper_pdf(replace(paper, name="Ada Okafor")))
    assert text.startswith("CS 101 Due Thursday 1 October 2026, 23:59 (UTC−04:00) Quiz Name Ada")
    assert "Question 1 Total Points 4 4 Score" in text
    assert "Question 1 Warm-up q1 · 4 points" in text


def test_an_unnamed_copy_shows_its_version_and_no_fingerprint():
    named = replace(one('kind = "minimax"'), version="B")
    unnamed = replace(named, student="", name="")
    assert "Name ID Question" in pdf_text(paper_pdf(unnamed))
    assert "· ID ____" in pdf_text(paper_pdf(unnamed))
    for make in (paper_pdf, lambda paper: keys_pdf([paper])):
        assert f"Version B · paper {named.fingerprint}" in pdf_text(make(named))
        assert pdf_text(make(unnamed)).count("Version B") == 2
        assert named.fingerprint not in pdf_text(make(unnamed))


def test_no_formula_breaks_across_lines():
    text = " ".join(f"{'x' * (n % 7)} $a + b \\ge c - {n}$" for n in range(60))
    paper = one(f"kind = 'written'; text = '{text}'", 'markup = "markdown"')
    lines = pdf_pages(paper_pdf(paper))[0].extract_text().replace(" ", "").splitlines()
    assert sum(line.count("a+b≥c−") for line in lines) == 60
    assert not any(line.endswith("−") for line in lines)


def test_markdown_leaves_raw_html_and_typst_as_text():
    text = '<b>a</b> #read("x") = @b ~ // c'
    paper = one(f"kind = 'written'; text = '**So** {text}'", 'markup = "markdown"')
    assert f"So {text}" in pdf_text(paper_pdf(paper))
    assert HOSTILE in pdf_text(paper_pdf(replace(paper, front_matter=FrontMatter(HOSTILE))))


def test_a_long_text_and_many_lines_run_on_to_more_pages():
    paper = one(f'kind = "written"; lines = 100; text = "{"many words " * 900} The end."')
    pages = [page.extract_text() for page in pdf_pages(paper_pdf(paper))]
    assert " ".join(pages).count("many") == 900
    assert "Question 1, continued" in pages[-1]
    assert pages[-1].endswith(f"page {len(pages)} of {len(pages)}")


def line_starts(page):
    """Each stretch of text on a page, with where it starts from the left."""
    found = []

    def on_text(text, matrix, text_matrix, font, size):
        found.append((text.strip(), matrix[4] + matrix[0] * text_matrix[4]))

    page.extract_text(visitor_text=on_text)
    return [(text, x) for text, x in found if text]


def test_text_without_spaces_is_wrapped_and_no_number_is_split():
    word, leaves = "q" * 150, ",".join(map(str, range(7100, 7160)))
    question = f"kind = 'choice'; answer = 'A'; title = '{word}'; options = ['{word}', '$1$']"
    question += f"; text = '`[{leaves}]` ${leaves.replace(',', '/')}$'"
    paper = one(question, f"markup = 'markdown'; title = '{word}'; course = '{word}'")
    paper = replace(paper, name=word)
    for pdf in (paper_pdf(paper), keys_pdf([paper])):
        lines = [line for page in pdf_pages(pdf) for line in page.extract_text().splitlines()]
        assert max(len(run) for line in lines for run in line.split()) < 105
        assert re.findall(r"\b71\d\d\b", "\n".join(lines)) == leaves.split(",") * 2
        assert "".join(lines).replace(" ", "").count(word) >= 5


def test_a_right_to_left_text_starts_at_the_right_even_with_a_latin_word():
    [page] = pdf_pages(paper_pdf(one('kind = "written"; text = "MAX משחק ראשון."')))
    [start] = (x for text, x in line_starts(page) if "MAX" in text)
    assert start > 400


def test_the_instructors_image_is_in_the_key_too():
    opening = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40">'
    write("maze.svg", f'{opening}<text y="20" font-family="Libertinus Serif">Maze</text></svg>')
    question = 'kind = "written"\ntext = "Why?"\nimage = "maze.svg"\nalt = "Walls"'
    generate(f"[[question]]\n{question}", ["ada"], handouts="pdf")
    assert "Maze" in pdf_text("set/print/keys.pdf")


def blue(question, part, *, is_key=True):
    """What is written or ticked in a part's blank."""
    field = next(each for each in QuestionFields.of(question).per_part if each.name == part)
    printed = Printer(field, question.parts[part].answer if is_key else None).printed
    written = []
    for scene in printed.scenes:
        labels = [x for x in flattened(scene) if isinstance(x, Label) and x.text]
        ticks = [x for x in flattened(scene) if isinstance(x, Line) and x.pen.colour == BLUE]
        written += [x.text for x in labels if x.colour == BLUE or ticks]
    return [*written, *filter(None, [printed.words])]


def test_every_blank_is_empty_on_the_paper_and_filled_in_the_key():
    for question in sheet("every kind").asked:
        for part in question.parts:
            assert not blue(question, part, is_key=False), (question.id, part)
            assert blue(question, part), (question.id, part)


def test_a_key_shows_every_right_move():
    tied = one('kind = "minimax"; tree = [[3, 5], [1, 9], [4, 3]]; ask = ["move", "value"]')
    assert [blue(tied.asked[0], part) for part in ("move", "value")] == [["b1", "b3"], ["3"]]
    nim = one('kind = "nim"; piles = [1, 1, 1]; last_stone = "wins"; ask = ["move"]')
    assert blue(nim.asked[0], "move") == ["0", "1", "1"]
    assert "Also right: (1, 0, 1) and (1, 1, 0)." in pdf_text(keys_pdf([nim]))


@pytest.mark.parametrize(("leaf", "ties"), [(3, True), (2, False)])
def test_a_key_allows_another_path_only_if_there_is_one(leaf, ties):
    paper = one(f'kind = "minimax"; tree = [[3, 5], [{leaf}, 9]]; ask = ["path"]')
    assert ("any best line is right" in pdf_text(keys_pdf([paper]))) == ties


def test_a_key_gives_a_new_order_by_the_old_names():
    paper = one('kind = "reorder"; tree = [[2, 1], [5, 6]]')
    assert blue(paper.asked[0], "tree")[:2] in (["c3", "c4"], ["c4", "c3"])
    assert "Any answer that skips 1 leaf is right." in pdf_text(keys_pdf([paper]))


def test_a_key_says_how_part_marks_go_wherever_marking_gives_them():
    for question in sheet("every kind").asked:
        for part in question.parts.values():
            answer = part.answer
            has_none = type(answer).explain_credit is Answer.explain_credit
            has_none |= not getattr(answer, "multiple", True)
            has_note = answer.part_marks_note.startswith("Part marks")
            assert has_note != has_none, f"{question.id} needs explain_credit and part_marks_note"


def test_a_key_has_the_question_and_the_conventions_that_are_accepted():
    settings = 'tree = [[3, 5], [3, 9]]; accept = ["ties"]; text = "From the lecture."'
    text = pdf_text(keys_pdf([one(f'kind = "alphabeta"; {settings}')]))
    assert "From the lecture." in text
    assert "Which arcs are pruned? None is pruned 1 point c4 Part marks" in text
    assert "If “ties” is used throughout the question, also accept: none." in text


def note(settings, part):
    (question,) = one(settings).asked
    return marking_note(question, part, part_outlines(question, "plain"), follow_through=True)


def test_a_key_gives_the_fail_hard_values_that_differ():
    # b2 is entered with α = 3 and finds 1, which a fail-hard search raises to 3.
    search = 'kind = "alphabeta"; ask = ["returned"]; tree = '
    assert "used throughout. Then b2 = 3." in note(f"{search}[[3, 5], [1, 9]]", "returned")
    assert "are the same here" in note(f"{search}[[3, 5], [4, 9]]", "returned")


def test_a_key_gives_both_percents_where_a_half_may_round_either_way():
    # The fitnesses are 3 and 5.
    odds = note('kind = "genetic"; population = ["1144", "2414"]', "odds")
    assert "To the nearest percent: 37% or 38%, 62% or 63%." in odds


def test_a_key_lists_the_neighbours_that_tie():
    drawn = papers('[[question]]\nkind = "kakuro"\nask = ["neighbour"]', 12)
    ties = 0
    for (question,) in (paper.asked for paper in drawn):
        problem, answer = question.problem, question.parts["neighbour"].answer
        costs = {x: problem.puzzle.cost(x) for x in problem.puzzle.neighbours(problem.state)}
        right = {answer.plain(x) for x in costs if answer.credit(x)}
        text = marking_note(question, "neighbour", {}, follow_through=True)
        assert f"The lowest cost is {min(costs.values())}." in text
        assert {answer.key, *re.findall("“(.*?)”", text)} == right
        ties += len(right) > 1
    assert ties


def texts(figure):
    if hasattr(figure, "grids"):
        return {square.text for grid in figure.grids for row in grid.rows for square in row}
    return {(figure.shape.name(node), text) for node, text in figure.labels.items()}


def test_a_key_shows_all_that_the_paper_showed_and_captions_a_second_figure():
    for question in sheet("every kind").asked:
        if asked := QuestionFields.of(question).figure:
            shown = key_figures(question, asked)
            assert texts(asked) <= texts(shown[0].figure), question.id
            assert len(shown) == 1 or all(each.caption for each in shown), question.id
            if question.kind.name == "genetic":
                assert shown[0].figure == asked


def test_only_what_the_solution_adds_to_a_tree_is_blue():
    (question,) = one('kind = "minimax"; tree = [[3, 5], [1, 9]]').asked
    ((solved, _, given),) = key_figures(question, QuestionFields.of(question).figure)
    strokes = tree_scene(solved, Placement(solved), given).strokes
    assert [x.text for x in strokes if isinstance(x, Label) and x.colour == BLUE] == ["3", "3", "1"]


def test_a_short_statement_stays_with_its_figure():
    instructions = "\\n".join(["A line."] * 24)
    paper = one(
        'kind = "alphabeta"; depth = 3; ask = ["windows"]', f'instructions = "{instructions}"'
    )
    first, second = (page.extract_text() for page in pdf_pages(paper_pdf(paper)))
    assert "q1" not in first
    assert second.startswith("Question 1 q1")
