"""Rows and nested lists are part of an answer. With the wrong ones it is never read as right."""

import pytest

from helpers import drawn, marked, question


@pytest.fixture(scope="module")
def kakuro():
    return drawn("kakuro", 'grid = "914./6532/8321/.71."; ask = ["solution"]', count=1)[0]


@pytest.mark.parametrize(
    "grid",
    [
        "914./6532/8321/.71.",
        "914/6532/8321/71",
        "9146532832171",
        "914. 6532 8321 .71.",
        "914-6532-8321-71",
        "9140/6532/8321/0710",
        "9 1 4 #\n6 5 3 2\n8 3 2 1\n# 7 1 #",
        "9,1,4; 6,5,3,2; 8,3,2,1; 7,1",
        "9|1|4\n6|5|3|2\n8|3|2|1\n7|1",
        [9, 1, 4, 6, 5, 3, 2, 8, 3, 2, 1, 7, 1],
        ["914.", "6532", "8321", ".71."],
        [[9, 1, 4, None], [6, 5, 3, 2], [8, 3, 2, 1], [None, 7, 1, None]],
    ],
)
def test_a_grid_may_leave_out_its_dark_cells_and_the_ends_of_its_rows(kakuro, grid):
    assert marked(kakuro, grid).verdict == "correct"


@pytest.mark.parametrize(
    "grid",
    [
        "914/6532/8321/71..",
        "914/.6532/8321/.71.",
        "91.4/6532/8321/71",
        "9146/532/832/171",
        "9146 532 832 171",
        "9 1 4 6, 5 3 2, 8 3 2, 1 7 1",
        [[9, 1, 4, 6], [5, 3, 2], [8, 3, 2], [1, 7, 1]],
    ],
)
def test_the_right_digits_in_other_places_are_not_the_solution(kakuro, grid):
    assert marked(kakuro, grid).verdict == "invalid"


@pytest.mark.parametrize("grid", [".914/6532/8321/71..", "91.4/6532/8321/.71."])
def test_a_whole_grid_with_other_dark_cells_is_wrong_and_needs_no_person(kakuro, grid):
    mark = marked(kakuro, grid)
    assert (mark.verdict, mark.unread) == ("wrong", ())


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ([[1, 1], [0, 0]], "correct"),
        ("((1, 1), (0, 0))", "correct"),
        ("[1 1] [0 0]", "correct"),
        ([[1, 1, 0], [0]], "invalid"),
        ("(1, (1, 0), 0)", "invalid"),
    ],
)
def test_nested_leaves_must_have_the_shape_of_the_tree(given, verdict):
    [asked] = drawn("extremal", 'tree = [["?", "?"], ["?", "?"]]', count=1)
    assert marked(asked, given, "leaves").verdict == verdict


def test_nested_names_must_too():
    asked = question("reorder", "tree", tree=[[2, 4], [3, 12]])
    assert marked(asked, [["c3", "c4"], ["c1", "c2"]]).verdict == "correct"
    assert marked(asked, [["c3", "c4", "c1"], ["c2"]]).verdict == "invalid"


def test_boards_that_run_into_each_other_are_not_cut_apart_again():
    [asked] = drawn("genetic", 'ask = ["children"]', count=1)
    digits = "".join(asked.key["children"])
    assert marked(asked, digits).verdict == "correct"
    assert marked(asked, [digits[:8], digits[8:16], digits[16:]]).verdict == "invalid"
