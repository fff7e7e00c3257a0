from dataclasses import replace
from functools import cache
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageOps
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject
from simulated_exam import CLEAN, MESSY, TAG, TICKED, copies, simulate
from simulated_scanner import LETTER, PER_MM, Scanner, staple, tear_corner

from helpers import papers
from plyset.course.accommodations import Accommodation
from plyset.grader.scans.corners import find_pages
from plyset.grader.scans.ink_maps import same_ink
from plyset.grader.scans.pages import read_scan
from plyset.grader.scans.readings import BoxState, Unread
from plyset.handouts.pdf.copies import printed_copy
from plyset.workflows.demo import pen
from plyset.workflows.disk.scan_files import open_scan
from scanning import filled_pages, scanned

CHOICES = [("q1.pruned", "b2"), ("q1.pruned", "c1"), ("q1.pruned", "d2")]


def copy():
    return copies(1)[0]


@cache
def _pages():
    return filled_pages(*copy(), crossed=CHOICES, cancelled=[("q1.pruned", "b1")])


def page(number=1):
    return _pages()[number - 1].copy()


def read(front, back=None, **faults):
    [reading] = read_scan(Scanner(**faults).scan(front, back).convert("L"), TAG, lambda _: copy())
    return reading


def marks(reading):
    return {(b.part, b.means): b.state for b in reading.boxes if b.state is not BoxState.EMPTY}


EXPECTED = {**dict.fromkeys(CHOICES, BoxState.CROSSED), ("q1.pruned", "b1"): BoxState.CANCELLED}


@pytest.mark.parametrize(
    "faults",
    [
        {"quarter_turns": 2, "skew": -2, "noise": 4, "show_through": 0.08},
        {"mode": "one-bit", "quarter_turns": 1, "paper": LETTER, "shrink": 0.95},
        {"mode": "photograph", "dpi": 200, "skew": 6, "wobble": 0.8, "blur": 0.15},
    ],
)
def test_a_page_is_read_and_known_again_however_it_was_scanned(faults):
    reading = read(page(), page(2), **faults)
    assert (reading.code, reading.page, marks(reading)) == (copy().layout.code, 1, EXPECTED)
    assert (reading.written_parts, reading.is_cut_off) == (frozenset(), False)
    assert Image.open(BytesIO(reading.picture)).size == (1260, 1782)
    assert same_ink(reading, read(page()))


def test_one_corner_may_be_lost_but_not_two():
    paper = page()
    staple(paper)
    tear_corner(paper, 0)
    assert marks(reading := read(paper)) == EXPECTED
    assert same_ink(reading, read(page()))
    tear_corner(paper, 2)
    unread = read(paper)
    assert (unread.reason, unread.code, unread.page) == (Unread.TOO_FEW_CORNERS, reading.code, 1)


def test_a_page_with_something_lying_on_it_is_cut_off():
    paper, box = page(), copy().layout.parts["q1.pruned"].boxes[0]
    paper.paste("white", [round(mm * PER_MM) for mm in (0, box.y - 9, box.x + 9, box.y + 9)])
    reading = read(paper)
    assert reading.is_cut_off
    assert marks(reading)["q1.pruned", box.means] is BoxState.DOUBTFUL


def test_grey_lines_that_a_one_bit_scanner_drops_do_not_cut_a_page_off():
    essay = 'kind = "written"\ntext = "Why?"'
    [paper] = papers(f"scan = true\n[[question]]\n{essay}", 1)
    ruled = printed_copy(paper, TAG, {})
    scan = Scanner("one-bit", skew=1, threshold=140).scan(filled_pages(*ruled)[0])
    [reading] = read_scan(scan.convert("L"), TAG, lambda _: ruled)
    assert not reading.is_cut_off


def test_writing_is_noticed_in_its_part_and_makes_another_sheet_of_a_page():
    written = read(filled_pages(*copy(), written={"q2.value": "7"})[1])
    assert written.written_parts == {"q2.value"}
    assert not same_ink(written, read(page(2)))
    assert not same_ink(read(page(2)), written)


@pytest.mark.parametrize("right", [0, 1.5])
def test_a_short_stroke_is_writing_wherever_it_lies(right):
    paper, area = page(2), copy().layout.parts["q2.value"].areas[0]
    x, y = area.left + area.width - 9 + right, area.top + area.height - 4 + right / 2
    pen.draw(paper, PER_MM, pen.Pen(0.3), [pen.stroke(Random(1), (x, y), (x + 1.8, y))])
    assert read(paper).written_parts == {"q2.value"}


def test_one_more_cross_makes_another_sheet_of_a_page():
    assert not same_ink(read(page()), read(filled_pages(*copy(), crossed=CHOICES[:2])[0]))


def side_by_side(*pages):
    both = Image.new("RGB", (2 * pages[0].width, pages[0].height))
    for number, each in enumerate(pages):
        both.paste(each, (number * each.width, 0))
    return read_scan(Scanner().scan(both), TAG, lambda _: copy())


def test_a_fine_scan_is_halved_only_if_one_page_fills_it():
    fine = page().convert("L").resize((2480, 3508))
    assert find_pages(fine)[0].size == (1240, 1754)
    assert marks(read_scan(fine, TAG, lambda _: copy())[0]) == EXPECTED
    with_room = ImageOps.expand(page().convert("L"), 500, "white")
    assert find_pages(with_room)[0] is with_room


def plain_sheet(text="", x=90, y=90):
    paper = Image.new("RGB", page().size, "white")
    pen.draw(paper, PER_MM, pen.Pen(), pen.writing(Random(1), x, y, 4, text))
    return paper


def test_a_sheet_with_no_code_beside_a_page_is_kept_without_that_page():
    assert [marks(each) for each in side_by_side(page(), plain_sheet())] == [EXPECTED]
    reading, extra = side_by_side(page(), plain_sheet("α=3"))
    assert (marks(reading), extra.reason) == (EXPECTED, Unread.NO_CODE)
    picture = Image.open(BytesIO(extra.picture))
    assert picture.crop((0, 0, picture.width // 2, picture.height)).getextrema() == (255, 255)


@pytest.mark.parametrize(("x", "y"), [(100, 6), (8, 150), (201, 290)])
def test_writing_at_the_very_edge_of_a_back_is_noticed(x, y):
    assert read(plain_sheet("α=3", x, y)).reason is Unread.NO_CODE


def test_holes_a_staple_and_the_shadow_of_an_edge_leave_a_back_blank():
    back = plain_sheet()
    staple(back)
    for y in (108, 188):
        ImageDraw.Draw(back).ellipse([mm * PER_MM for mm in (9, y - 3, 15, y + 3)], "black")
    ImageDraw.Draw(back).line([mm * PER_MM for mm in (204, 0, 209, 297)], "grey", 4)
    assert read(back, noise=3).reason is Unread.BLANK


def test_two_pages_in_one_image_are_both_read_unless_they_are_the_same_page():
    found = {each.page: marks(each) for each in side_by_side(page(1), page(2))}
    assert found == {1: EXPECTED, 2: {}}
    assert [each.reason for each in side_by_side(page(), page())] == [Unread.TOO_FEW_CORNERS]


def test_a_back_is_blank_unless_somebody_wrote_on_it():
    back = Image.new("RGB", page().size, "white")
    assert read(back, page(), show_through=0.1, noise=3).reason is Unread.BLANK
    pen.draw(back, PER_MM, pen.Pen(0.5, (190,) * 3), pen.writing(Random(1), 90, 90, 4, "7"))
    assert read(back).reason is Unread.NO_CODE


def test_codes_that_show_through_the_paper_are_not_read():
    assert read(ImageOps.mirror(page())).reason is Unread.NO_CODE


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (40, 30)])
def test_a_tiny_image_is_no_page(size):
    [unread] = read_scan(Image.new("L", size, 0), TAG, lambda _: copy())
    assert unread.reason is Unread.NO_CODE


def test_pages_of_another_set_and_of_unknown_copies_are_told_apart():
    scan = Scanner().scan(page())
    assert read_scan(scan, "ELSE", lambda _: copy())[0].reason is Unread.OTHER_SET
    [unknown] = read_scan(scan, TAG, lambda _: None)
    assert (unknown.reason, unknown.code) == (Unread.UNKNOWN_COPY, copy().layout.code)


def test_ink_from_a_tablet_is_read():
    box, points = copy().layout.parts["q1.pruned"].boxes[0], 72 / 25.4

    def numbers(*places):
        pairs = ((box.x + x, 297 - box.y - y) for x, y in places)
        return ArrayObject(FloatObject(mm * points) for pair in pairs for mm in pair)

    ink = {
        "/Subtype": NameObject("/Ink"),
        "/Rect": numbers((-3, 3), (3, -3)),
        "/InkList": ArrayObject([numbers((-2, -2), (2, 2)), numbers((2, -2), (-2, 2))]),
    }
    writer, saved = PdfWriter(clone_from=BytesIO(copy().pdf)), BytesIO()
    writer.add_annotation(0, DictionaryObject({NameObject(key): ink[key] for key in ink}))
    writer.write(saved)
    with open_scan(saved.getvalue()) as file:
        [reading] = read_scan(file.page(1), TAG, lambda _: copy())
    assert marks(reading) == {("q1.pruned", box.means): BoxState.CROSSED}


def test_the_larger_boxes_of_large_print_are_read():
    [paper] = papers('scan = true\n[[question]]\nkind = "alphabeta"\nask = ["pruned"]', 1)
    large = printed_copy(replace(paper, accommodation=Accommodation(large_print=True)), TAG, {})
    pages = filled_pages(*large, crossed=CHOICES, cancelled=[("q1.pruned", "b1")])
    found = {}
    with open_scan(scanned(pages, "TIFF", mode="one-bit", dpi=200)) as file:
        for number in range(1, file.page_count + 1):
            found |= marks(read_scan(file.page(number), TAG, lambda _: large)[0])
    assert large.layout.parts["q1.pruned"].boxes[0].size == 6
    assert found == EXPECTED


def test_a_simulated_class_is_never_misread_and_its_clean_papers_need_nobody():
    outcomes = simulate(pages=12, seed="test", different_papers=1)
    assert [each.misread for each in outcomes] == [[]] * 6
    needs = {(each.style, each.needs_a_person) for each in outcomes if each.style != TICKED}
    assert needs == {(CLEAN, False), (MESSY, True)}
