"""A page with a tree, on which a student has crossed three boxes well, and marked one more."""

from functools import cache
from random import Random

import pytest
from simulated_exam import TAG, copies
from simulated_scanner import PER_MM, Scanner, fold, sheet

from plyset.grader.scans.marks import Shape
from plyset.grader.scans.pages import read_scan
from plyset.grader.scans.readings import BoxDoubt, BoxState
from plyset.workflows.demo import pen

BLUE, FAINT = pen.Pen(), pen.Pen(0.5, (225, 225, 225))


@cache
def arcs():
    return copies(1)[0].layout.parts["q1.pruned"].boxes[:-1]


def read(marks, tool=BLUE, crossed=(3, 4, 5), damage=None):
    """`marks` has, by a box's place among the arcs, a function from its centre to some strokes."""
    copy, dice = copies(1)[0], Random(1)
    page = sheet(copy.pdf, 1)
    for number in crossed:
        pen.draw(page, PER_MM, BLUE, pen.cross(dice, arcs()[number].x, arcs()[number].y, 4))
    for number, mark in marks.items():
        pen.draw(page, PER_MM, tool, mark(dice, arcs()[number].x, arcs()[number].y))
    if damage:
        damage(page)
    [reading] = read_scan(Scanner(skew=1).scan(page), TAG, lambda _: copy)
    by_name = {box.means: box for box in reading.boxes if box.part == "q1.pruned"}
    return [by_name[box.means].doubt or by_name[box.means].state for box in arcs()]


def line(*points):
    return lambda dice, x, y: [pen.stroke(dice, *((x + a, y + b) for a, b in points))]


def cross(right=0, size=4, down=0):
    return lambda dice, x, y: pen.cross(dice, x + right, y + down, size)


def filled(gap=0.15):
    return lambda dice, x, y: pen.cross(dice, x, y, 4) + pen.filling(dice, x, y, 4, gap)


def both(one, other):
    return lambda *place: one(*place) + other(*place)


TICK = line((-1.4, 0), (-0.4, 1.2), (2, -2))


@pytest.mark.parametrize(
    ("mark", "expected"),
    [
        (cross(), BoxState.CROSSED),
        (cross(size=2.4), BoxState.CROSSED),
        (cross(size=7), BoxState.CROSSED),
        (line((2, -2), (-1.4, 1.4), (-1.4, -1.4), (2, 2)), BoxState.CROSSED),
        (filled(), BoxState.CANCELLED),
        (lambda dice, x, y: pen.writing(dice, x + 10, y + 5, 3.5, "α=3"), BoxState.EMPTY),
        (filled(gap=0.5), BoxDoubt.PARTLY_FILLED),
        (both(filled(), cross(right=5)), BoxDoubt.INK_BESIDE),
        (both(cross(), lambda dice, x, y: pen.ring(dice, x, y, 8)), BoxDoubt.INK_BESIDE),
        (cross(right=5), BoxDoubt.INK_BESIDE),
        (both(filled(), cross(right=-3.8, down=3.8)), BoxDoubt.INK_BESIDE),
        (cross(right=-9), BoxDoubt.CROSS_ON_TREE),
        (cross(size=16), BoxDoubt.INK_BESIDE),
        (line((-2, 2), (2, -2)), BoxDoubt.NOT_A_CROSS),
        (lambda dice, x, y: pen.ring(dice, x, y, 0.4), BoxDoubt.NOT_A_CROSS),
        (lambda dice, x, y: pen.ring(dice, x, y, 4.1), BoxDoubt.NOT_A_CROSS),
        (line((10, -7.5), (8, -1)), BoxDoubt.INK_ON_ARC),
        (TICK, BoxDoubt.TICK_AMONG_CROSSES),
    ],
)
def test_a_mark_is_read_only_if_it_is_clear_and_disturbs_no_other_box(mark, expected):
    first, *others = read({0: mark})
    assert first is expected
    assert others[:5] == [BoxState.EMPTY] * 2 + [BoxState.CROSSED] * 3
    assert set(others[5:]) == {BoxState.EMPTY}


@pytest.mark.parametrize("width", [0.25, 0.45, 0.8])
def test_a_plain_cross_needs_no_others_to_be_compared_with(width):
    plain = both(line((-2, -2), (2, 2)), line((2, -2), (-2, 2)))
    assert read({0: plain}, pen.Pen(width), crossed=())[0] is BoxState.CROSSED


@pytest.mark.parametrize("width", [0.5, 0.8])
def test_a_cross_on_a_leaf_is_a_doubt_about_its_arc(width):
    leaf = max(range(len(arcs())), key=lambda number: arcs()[number].y)
    assert read({leaf: cross(down=9)}, pen.Pen(width), crossed=())[leaf] is BoxDoubt.CROSS_ON_TREE


@pytest.mark.parametrize(
    ("other", "stroke"),
    [("ones: 0", line((-6.5, -1), (1.7, 0.3))), ("tens: 1", line((0.6, -8), (0.6, 2.6)))],
)
def test_a_stroke_from_the_next_box_makes_no_cross_of_a_slash(other, stroke):
    copy, dice = copies(1)[0], Random(1)
    rows = {box.means: box for box in copy.layout.parts["q1.skipped"].boxes}
    box = rows["ones: 1"]
    page = sheet(copy.pdf, box.page)
    slash = line((-2, 2), (2, -2))(dice, box.x, box.y)
    pen.draw(page, PER_MM, BLUE, slash + stroke(dice, box.x, box.y))
    [reading] = read_scan(Scanner().scan(page), TAG, lambda _: copy)
    assert {each.means for each in reading.boxes if each.doubt} >= {other, box.means}


@pytest.mark.parametrize("width", [0.3, 0.5, 0.8])
def test_a_cross_with_a_zigzag_over_it_is_not_taken_for_a_thicker_pens(width):
    zigzag = line((1.4, -1.4), (-1.4, -0.5), (1.4, 0.5), (-1.4, 1.4))
    marks = {0: both(cross(), zigzag), **dict.fromkeys([3, 4, 5], cross())}
    found = read(marks, pen.Pen(width), crossed=())
    assert isinstance(found[0], BoxDoubt)
    assert found[3:6] == [BoxState.CROSSED] * 3


@pytest.mark.parametrize("width", [0.3, 0.6])
def test_a_cross_with_one_line_through_it_is_never_chosen(width):
    heights = enumerate([-1, -0.6, -0.2, 0.2, 0.6, 1])
    marks = {at: both(cross(), line((-2.6, down), (2.6, down - 0.2))) for at, down in heights}
    found = read({**marks, **dict.fromkeys([6, 7, 8], cross())}, pen.Pen(width), crossed=())
    assert all(isinstance(each, BoxDoubt) for each in found[:6])


def test_thick_crosses_that_are_drawn_without_lifting_the_pen_are_read():
    looped = line((1.7, -1.7), (-1.2, 1.2), (-1.4, -1.2), (1.7, 1.7))
    found = read(dict.fromkeys(range(6), looped), pen.Pen(0.7), crossed=())
    assert found[:6] == [BoxState.CROSSED] * 6


def test_a_thin_pale_circle_on_an_outline_is_noticed():
    circles = dict.fromkeys(range(6), lambda dice, x, y: pen.ring(dice, x, y, 4.3))
    found = read(circles, pen.Pen(0.3, (130,) * 3), crossed=())
    assert all(isinstance(each, BoxDoubt) for each in found[:6])
    assert found[6] is BoxState.EMPTY


def test_a_cross_that_is_shaded_over_in_pencil_is_never_chosen():
    def shade(page):
        for box in arcs()[3:6]:
            shading = pen.filling(Random(1), box.x, box.y, 3.8, 0.2)
            pen.draw(page, PER_MM, pen.Pen(0.6, (190,) * 3), shading)

    assert all(isinstance(each, BoxDoubt) for each in read({}, damage=shade)[3:6])


@pytest.mark.parametrize(
    ("along", "mark"),
    [
        (0.2, line((0, -2), (0, 2))),
        (0.6, line((0, -3), (0, 0))),
        (0.6, both(line((-2, -1.2), (-0.9, -0.5)), line((0.9, 0.5), (2, 1.2)))),
        (0.6, line((-2, -1), (-1, 1.5), (0, -1.5), (1, 1), (2, -2))),
    ],
    ids=["near the node", "on one side", "broken", "zigzag"],
)
def test_any_stroke_that_touches_an_arc_is_a_doubt(along, mark):
    x, y = (top + along * (bend - top) for top, bend in zip(*arcs()[0].arc[:2], strict=True))
    found = read({0: lambda dice, *_: mark(dice, x, y)}, pen.Pen(0.25))
    assert found[0] is BoxDoubt.INK_ON_ARC


@pytest.mark.parametrize("shape", [Shape.NOTHING, Shape.SOLID, Shape.CROSS])
def test_the_network_is_not_believed_against_the_amount_of_ink(monkeypatch, shape):
    monkeypatch.setattr("plyset.grader.scans.marks._shape", lambda _: shape)
    crossed, empty, *_ = read({0: cross()}, crossed=())
    assert crossed is (BoxState.CROSSED if shape is Shape.CROSS else BoxDoubt.NOT_A_CROSS)
    assert empty is (BoxState.EMPTY if shape is Shape.NOTHING else BoxDoubt.NOT_A_CROSS)


def test_a_rubbed_out_cross_is_a_doubt():
    assert read({0: cross()}, FAINT)[0] is BoxDoubt.FAINT


def test_a_student_may_tick_every_choice():
    assert read({0: TICK, 1: TICK}, crossed=())[:3] == [*[BoxState.CROSSED] * 2, BoxState.EMPTY]


def test_boxes_that_are_filled_to_choose_them_are_not_taken_for_cancelled():
    assert read({0: filled(), 1: filled()}, crossed=())[:2] == [BoxDoubt.ONLY_FILLED] * 2


@pytest.mark.parametrize(("width", "expected"), [(0.9, {BoxState.CROSSED}), (2.2, set(BoxDoubt))])
def test_a_thick_cross_is_never_taken_for_a_cancelled_box(width, expected):
    marks = dict.fromkeys(range(5), cross())
    assert set(read(marks, pen.Pen(width), crossed=())[:5]) <= expected


def test_a_box_that_a_fold_hides_is_not_taken_for_empty():
    assert read({0: cross()}, damage=lambda page: fold(page, arcs()[0].y - 2.5, 5))[0] is (
        BoxDoubt.NOT_FOUND
    )


def test_a_box_whose_arc_is_partly_hidden_is_not_taken_for_empty():
    x, y = (PER_MM * (top + bend) / 2 for top, bend in zip(*arcs()[0].arc[:2], strict=True))
    piece = [round(edge) for edge in (x - 24, y - 24, x + 24, y + 24)]
    assert read({}, damage=lambda page: page.paste("white", piece))[0] is BoxDoubt.ARC_NOT_FOUND


def test_a_box_is_not_taken_for_empty_if_print_beside_its_arc_is_missing():
    x, y = (PER_MM * mm for mm in arcs()[0].arc[0])
    piece = [round(edge) for edge in (x - 64, y - 48, x + 16, y - 1)]
    assert read({}, damage=lambda page: page.paste("white", piece))[0] is BoxDoubt.ARC_NOT_FOUND


def test_a_box_is_not_taken_for_empty_if_a_narrow_fold_crosses_its_arc():
    leaf = max(range(len(arcs())), key=lambda number: arcs()[number].y)
    found = read({}, damage=lambda page: fold(page, arcs()[leaf].y - 8, 1.5))
    assert found[leaf] is BoxDoubt.ARC_NOT_FOUND


def test_a_row_of_digits_that_a_fold_moves_up_is_not_taken_for_the_row_above():
    copy = copies(1)[0]
    rows = {box.means: box for box in copy.layout.parts["q1.skipped"].boxes}
    tens, ones = rows["tens: 3"], rows["ones: 3"]
    page = sheet(copy.pdf, tens.page)
    pen.draw(page, PER_MM, BLUE, pen.cross(Random(1), ones.x, ones.y, 4))
    top, step = (round(mm * PER_MM) for mm in (tens.y - 3, ones.y - tens.y))
    page.paste(page.crop((0, top + step, page.width, top + 3 * step)), (0, top))
    [reading] = read_scan(Scanner().scan(page), TAG, lambda _: copy)
    assert {box.doubt for box in reading.boxes if box.part == "q1.skipped"} == {BoxDoubt.NOT_FOUND}
