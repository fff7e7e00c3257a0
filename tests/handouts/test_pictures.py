from dataclasses import replace
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import HOSTILE, TEXTBOOK, board, boards, drawn, pdf_text, question, showing, trees
from plyset.exercises.figures import GridsFigure
from plyset.handouts.pdf.papers import keys_pdf, paper_pdf
from plyset.handouts.pictures.alt_text import in_words
from plyset.handouts.pictures.figure_scene import lay_out, strips
from plyset.handouts.pictures.file_types import FORMATS
from plyset.handouts.pictures.proportions import PRINT, STAGGERED, printed_width
from plyset.handouts.pictures.scene import Box, Inset, Label, Line, Oval, Polygon, text_width
from plyset.handouts.pictures.svg import figure_svg
from plyset.handouts.pictures.tree_layout import Placement
from plyset.handouts.pictures.tree_scene import tree_scene

LEAVES = st.sampled_from([0, 7, -3, 18, -12.5, 0.125, "-35/3", 123456789])


def solved(tree):
    return question("alphabeta", "value", tree=tree).problem.solved_figure


def texts(scene):
    return [stroke.text for stroke in scene.strokes if isinstance(stroke, Label) and stroke.text]


def text_boxes(scene, measure):
    for stroke in scene.strokes:
        if isinstance(stroke, Label) and stroke.text:
            width = measure(stroke.text, stroke.size)
            shift = {"start": 0.5, "middle": 0, "end": -0.5}[stroke.anchor] * width
            yield Box(stroke.point.moved(shift, 0), width, stroke.size)
        elif isinstance(stroke, Inset):
            width, height = stroke.scene.width, stroke.scene.height
            yield Box(stroke.corner.moved(width / 2, height / 2), width, height)


def overlap(one, other):
    across = (one.width + other.width) / 2 - abs(one.centre.x - other.centre.x)
    down = (one.height + other.height) / 2 - abs(one.centre.y - other.centre.y)
    return min(across, down) > 0.01


def assert_tidy(scene, measure=text_width):
    boxes = list(text_boxes(scene, measure))
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    for x, y in (corner for box in boxes for corner in box.corners):
        assert -0.01 <= x <= scene.width + 0.01
        assert -0.01 <= y <= scene.height + 0.01


@given(trees(LEAVES))
def test_nothing_overlaps_and_the_leaves_read_from_the_left(tree):
    figure = solved(tree)
    assert_tidy(lay_out(figure))
    placed = Placement(figure)
    assert not any(overlap(*pair) for pair in combinations(map(placed.outline, placed.nodes), 2))
    leaves = map(placed.outline, figure.shape.leaves)
    assert all(left.at(1, 0).x < right.at(-1, 0).x for left, right in pairwise(leaves))


@given(trees(LEAVES), st.sampled_from([PRINT, STAGGERED]), st.sampled_from([0, 900]))
def test_nothing_overlaps_in_print(tree, sizes, room):
    figure = solved(tree)
    placed = Placement(figure, sizes=sizes).stretched(room, room)
    assert_tidy(tree_scene(figure, placed), printed_width)
    windows = [box for node in figure.windows for box in placed.window(node)]
    boxes = [*map(placed.outline, placed.nodes), *windows]
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))


def test_probabilities_and_boards_get_room():
    chance = drawn("chance", 'layers = ["max", "chance"]; branching = 7', count=1)[0].problem
    for figure in (chance.solved_figure, *boards()):
        assert_tidy(lay_out(figure))
    game = boards()[1]
    assert_tidy(tree_scene(game, Placement(game, sizes=STAGGERED)), printed_width)


def test_each_player_has_the_textbooks_shape():
    figure = question(
        "chance", "value", tree=[[[1]]], layers=["max", "chance", "min"]
    ).problem.figure
    drawn_nodes = [s for s in lay_out(figure).strokes if isinstance(s, Polygon | Oval) and s.pen]
    up, circle, down, leaf = drawn_nodes
    assert up.corners[0].y < up.corners[1].y == up.corners[2].y
    assert down.corners[0].y > down.corners[1].y == down.corners[2].y
    assert circle.box.width == circle.box.height
    assert len(leaf.corners) == 4


def test_a_solved_figure_shows_values_windows_crosses_and_the_move():
    scene = lay_out(solved(TEXTBOOK))
    written = texts(scene)
    assert written[written.index("b2") :][:4] == ["b2", "2", "α=3", "β=∞"]
    widths = [stroke.pen.width for stroke in scene.strokes if isinstance(stroke, Line)]
    assert (widths.count(3), widths.count(1.8)) == (1, 4)


@pytest.mark.parametrize("settings", ["depth = 7; branching = 2", "depth = 1; branching = 128"])
def test_strips_fit_and_hold_every_leaf_once(settings):
    figure = drawn("minimax", settings, count=1)[0].problem.solved_figure
    pieces = [tree_scene(figure, placed) for placed in strips(figure, 790, (), PRINT)]
    names = figure.shape.names(figure.shape.leaves)
    assert [text for piece in pieces for text in texts(piece) if text in names] == names
    for piece in pieces:
        assert piece.width <= 790
        assert "a1" in texts(piece)
        assert_tidy(piece, printed_width)


def test_room_left_for_another_figure_keeps_the_nodes_still():
    after = solved([[-12.5, 3], [100, 0.125]])
    before = replace(after, labels={}, windows={})
    one, other = Placement(before, [after]), Placement(after)
    assert list(map(one.outline, one.nodes)) == list(map(other.outline, other.nodes))


def test_figures_are_given_in_words():
    grids, game = boards()
    assert in_words(solved(TEXTBOOK))[2] == "b2, MIN: c4 = 2, c5 = 4 (pruned), c6 = 6 (pruned)."
    assert "Row 2: 4 down and 17 across, 9, empty." in in_words(grids)
    assert "Row Bree: 120, 0." in in_words(grids)
    assert "c12 (board: X empty O / empty X empty / empty empty empty)" in in_words(game)[-1]


def test_boards_are_printed():
    grids, game = map(showing, boards())
    for pdf in (paper_pdf, lambda paper: keys_pdf([paper])):
        assert all(text in pdf_text(pdf(grids)) for text in ("Queens", "♛", "17", "Aston"))
        assert pdf_text(pdf(game)).count("O") >= 16


def test_text_stays_text_in_every_format():
    figure = GridsFigure([board("X", caption=f"{HOSTILE} é李\x1b")])
    root = ElementTree.fromstring(figure_svg(figure))
    assert f"{HOSTILE} é李\\x1b" in root.itertext()
    assert HOSTILE in pdf_text(FORMATS[".pdf"](lay_out(figure), HOSTILE))
    tex = FORMATS[".tex"](lay_out(figure), HOSTILE).decode("ascii")
    assert r"\textbackslash{}input\{x\} 50\% \& \$5\_a" in tex
    assert r"\textgreater{} \#read" in tex
    assert r"\'{e}[U+674E]" in tex


def test_a_window_is_clear_of_the_next_leaf_in_a_wide_font():
    dejavu_serif = {"α": 0.675, "β": 0.578, "=": 0.838, "−": 0.838, "∞": 0.833}  # digits: 0.636
    figure = solved([[13, [2, 20], 7], 5])
    placed = Placement(figure)
    inner, leaf = figure.shape.row(2)[1:]
    labels = [x for x in lay_out(figure).strokes if isinstance(x, Label)]
    starts = [box.at(-1, 0) for box in placed.window(inner)]
    bounds = [x for x in labels if x.point in starts]
    assert [x.text for x in bounds] == ["α=−∞", "β=13"]
    for point, text, size, *_ in bounds:
        end = point.x + size * sum(dejavu_serif.get(sign, 0.636) for sign in text)
        assert end + 2 < placed.outline(leaf).at(-1, 0).x
