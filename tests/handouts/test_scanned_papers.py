"""Papers that will be scanned. Their layouts are checked against the rendered pages."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pypdfium2
import pytest
import zxingcpp

from helpers import every_kind, pdf_pages, pdf_text
from plyset.course.accommodations import Accommodation
from plyset.course.drawing.set_updates import update_set
from plyset.course.people.rosters import numbered
from plyset.course.scans.digit_rows import digit_rows
from plyset.course.scans.layouts import BETWEEN_BOXES
from plyset.course.scans.page_codes import PageCode, read_page_code
from plyset.course.settings.assignments import read_assignment
from plyset.handouts.pdf.copies import printed_copy
from plyset.solutions import InputError
from printed import measured, overlapping

PIXELS = 8
"""To the millimetre."""
ARCS = '[[question]]\nkind = "alphabeta"\nask = ["pruned", "value", "move"]\n'
GAME = '[[question]]\nkind = "tictactoe"\n' + ARCS + 'reuse = "q1"'


def full(depth, branching, leaf=10):
    return [full(depth - 1, branching, leaf) for _ in range(branching)] if depth else leaf


def drawn(assignment, count=1, page="a4", **options):
    settings = read_assignment(f'scan = true\npage = "{page}"\n{assignment}')
    return update_set(settings, numbered(count), settings.seed or "seed", **options).problem_set


def printed(assignment, page="a4", large_print=False, **options):
    exam = drawn(assignment, page=page, **options)
    paper = replace(exam.members[0].paper, accommodation=Accommodation(large_print=large_print))
    return printed_copy(paper, "ABCD", digit_rows(exam))


def ink(page, left, top, right, bottom):
    across, down = (
        slice(round(a * PIXELS), round(b * PIXELS)) for a, b in [(left, right), (top, bottom)]
    )
    return page[down, across] < 160


def around(page, x, y, reach):
    return ink(page, x - reach, y - reach, x + reach, y + reach)


def check_codes(layout, number, page):
    width, height, centres, size = layout.pages[number - 1]
    assert page.shape == pytest.approx((height * PIXELS, width * PIXELS), abs=2)
    for corner, (x, y) in enumerate(centres):
        assert min(x, y, width - x, height - y) - size / 2 > 7.99
        rows, columns = np.nonzero(near := around(page, x, y, size / 2 + 3))
        ends = [rows.min(), columns.min(), rows.max() + 1, columns.max() + 1]
        assert ends == pytest.approx([3 * PIXELS] * 2 + [(3 + size) * PIXELS] * 2, abs=1.5)
        [found] = zxingcpp.read_barcodes(np.where(near, 0, 255).astype(np.uint8))
        assert read_page_code(found.text) == PageCode("ABCD", layout.code, number, corner)


def check_box(box, page):
    """It is white inside, its outline is where it should be, and only its own arc comes near."""
    _, x, y, size, _, arc = box
    half = size / 2
    assert not around(page, x, y, half - 0.4).any(), box
    for side in (-half, half):
        assert ink(page, x - half, y + side - 0.2, x + half, y + side + 0.2).any(axis=0).all(), box
        assert ink(page, x + side - 0.2, y - half, x + side + 0.2, y + half).any(axis=1).all(), box
    near, reach = half + 0.4, half + 1.1
    for left, right in [(x - reach, x - near), (x + near, x + reach)]:
        assert not ink(page, left, y - near, right, y + reach).any(), box
    stem = 0.6 if arc else 0
    for left, right in [(x - near, x - stem), (x + stem, x + near)]:
        assert not ink(page, left, y + near, right, y + reach).any(), box
        assert not ink(page, left, y - near - 0.2, right, y - near).any(), box
    for place in arc:
        assert around(page, *place, 0.3).any(), box


def checked(copy, size=4):
    """The meanings of each part's boxes, once it is sure that the PDF is as its layout says."""
    layout, pdf = copy
    with pypdfium2.PdfDocument(pdf) as document:
        scale = PIXELS * 25.4 / 72
        pages = [np.array(x.render(scale=scale, grayscale=True).to_pil()) for x in document]
    assert len(pages) == len(layout.pages)
    for number, page in enumerate(pages, 1):
        check_codes(layout, number, page)
    for boxes, areas in layout.parts.values():
        assert areas
        for box in boxes:
            assert box.size == size
            check_box(box, pages[box.page - 1])
            assert any(
                page == box.page and 0 < box.x - left < width and 0 < box.y - top < height
                for page, left, top, width, height in areas
            )
    every = [box for part in layout.parts.values() for box in part.boxes]
    pairs = ((a, b) for a, b in combinations(every, 2) if a.page == b.page)
    gaps = [max(abs(a.x - b.x), abs(a.y - b.y)) - size for a, b in pairs]
    assert min(gaps, default=BETWEEN_BOXES) >= BETWEEN_BOXES == 2.5
    assert b"<pdfuaid:part>1<" in pdf_pages(pdf)[0].pdf.root_object["/Metadata"].get_data()
    return {name: [box.means for box in part.boxes] for name, part in layout.parts.items()}


def is_turned(copy):
    return any(page.width > page.height for page in copy.layout.pages)


def test_every_kind_is_printed_as_its_layout_says():
    copy = printed(every_kind())
    boxes = checked(copy)
    assert boxes["alphabeta.move"] == ["b1", "b2", "b3"]
    assert boxes["choice.answer"] == ["A", "B", "C"]
    assert boxes["alphabeta.windows"] == boxes["number.answer"] == boxes["written.answer"] == []
    assert is_turned(copy)
    assert pdf_text(copy.pdf).count("Fill it to cancel. To undo, raise your hand.") == 1


def test_large_print_stays_large_and_has_larger_boxes():
    kinds = ["alphabeta", "nim", "chance", "deepening"]
    copy = printed(every_kind(kinds), "letter", large_print=True, versions=2)
    assert all(checked(copy, size=6)[name] for name in ["nim.move", "deepening.moves"])
    assert "Piece 2 of" in pdf_text(copy.pdf)
    for page in pdf_pages(copy.pdf):
        _, runs = measured(page)
        assert round(min(run.size for run in runs), 3) >= 18
        assert not overlapping(runs)


@pytest.mark.parametrize(
    ("tree", "page", "large_print", "turned", "split"),
    [
        (full(3, 3), "a4", False, False, False),
        (full(5, 2), "letter", False, True, False),
        (full(4, 3), "a4", False, False, True),
        (full(1, 60), "letter", False, False, True),
        ([[[[[[[[[[[[[1, 2]]]]]]]]]]]], 3], "a4", False, False, True),
        ([[10] * 7] * 3, "a4", True, True, False),
    ],
)
def test_each_arc_has_one_box(tree, page, large_print, turned, split):
    copy = printed(f"{ARCS}tree = {tree}", page, large_print)
    *arcs, none = sorted(checked(copy, 6 if large_print else 4)["q1.pruned"])
    assert len(arcs) == len({*arcs}) == str(tree).count("[") + str(tree).count(",")
    assert (none, is_turned(copy), "Piece 1 of" in pdf_text(copy.pdf)) == ("none", turned, split)


def test_a_games_tree_has_boxes_clear_of_its_boards_and_moves():
    boxes = checked(printed(GAME, "letter"))
    assert len(boxes["q2.pruned"]) > 10
    assert boxes["q2.value"] == []


def test_arcs_below_a_depth_limit_have_no_box():
    boxes = checked(printed(f"{ARCS}depth = 3\nbranching = 2\nplies = 2"))
    assert sorted(boxes["q1.pruned"]) == ["b1", "b2", "c1", "c2", "c3", "c4", "none"]


def test_boxes_that_are_too_many_for_a_line_give_way_to_frames():
    copy = printed('[[question]]\nkind = "nim"\npiles = [30, 1]\nask = ["move"]')
    assert checked(copy) == {"q1.move": []}
    assert "Write how many stones are left" in pdf_text(copy.pdf)


def test_a_board_that_is_too_tall_gives_way_to_a_frame():
    pursuit = '[[question]]\nkind = "pursuit"\nsize = 12\nplies = 1\nask = ["move"]'
    assert checked(printed(pursuit, "letter", large_print=True), size=6) == {"q1.move": []}


def test_a_tree_that_has_no_room_for_boxes_is_refused():
    long = f"{'1' * 19}/{'7' * 19}9"
    tree = f'tree = [[1, 2], [3, 4]]\nplies = 1\nestimates = {{ b1 = "{long}", b2 = "{long}" }}'
    with pytest.raises(InputError, match=r"q1: .* or remove scan = true"):
        printed(ARCS + tree, large_print=True)


def test_a_number_has_as_many_rows_as_any_student_needs():
    exam = drawn('[[question]]\nkind = "minimax"\ndepth = 2\nbranching = 2\nvalues = "0..10"', 12)
    needs = {x.paper.asked[0].parts["value"].answer.blank.digits: x.paper for x in exam.members}
    assert (needs.keys(), digit_rows(exam)) == ({1, 2}, {"q1.value": 2})
    copy = printed_copy(needs[1], "ABCD", digit_rows(exam))
    assert len(copy.layout.parts["q1.value"].boxes) == 21
    assert "so 7 is 07 and 0 is 00" in pdf_text(copy.pdf)


def test_the_areas_hold_the_name_and_the_frame():
    layout, pdf = printed('[[question]]\nkind = "written"\ntext = "Why?"\nlines = 40')
    with pypdfium2.PdfDocument(pdf) as document:

        def text_in(area):
            page, scale = document[area.page - 1], 72 / 25.4
            left, top = area.left * scale, page.get_height() - area.top * scale
            bounds = left, top - area.height * scale, left + area.width * scale, top
            return page.get_textpage().get_text_bounded(*bounds)

        assert text_in(layout.name).split()[:3] == ["Name", "ID", "v1"]
        areas = layout.parts["q1.answer"].areas
        assert "Write" in text_in(areas[0])
        assert "Why?" not in text_in(areas[0])
    assert [area.page for area in areas] == [1, 2]
    assert sum(area.height for area in areas) > 40 * 8


def test_a_code_follows_the_text_and_not_the_key():
    choice = '[[question]]\nkind = "choice"\noptions = ["Yes", "No"]\ntext = "{}"\nanswer = "{}"'
    first, other_key, edited = (printed(choice.format(*x)) for x in ["?A", "?B", "!A"])
    assert first == other_key
    assert first.layout.code != edited.layout.code
    assert first.layout.fingerprint == edited.layout.fingerprint
