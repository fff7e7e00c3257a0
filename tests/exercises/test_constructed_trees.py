"""How fillings and reorderings are read, and why they are refused."""

import pytest

from helpers import TEXTBOOK, marked, question
from plyset.exercises.answers.constructed_trees import allowed
from plyset.solutions import InputError


def filling(values, tree=("?", "?", "?")):
    asked = question("extremal", "leaves", tree=list(tree), goal="most", values=values)
    return asked.parts["leaves"].answer


@pytest.mark.parametrize(
    ("values", "given", "leaves"),
    [
        ("0..9", "907", (9, 0, 7)),
        ([5], "555", (5, 5, 5)),
        ("0..9", ["9, 0, 7"], (9, 0, 7)),
        ("0..9", ["09", "00", "07"], (9, 0, 7)),
        ([1, 2.5], ["2,5", "1", "2,5"], (2.5, 1, 2.5)),
        ([1, 2.5], [["2,5", "1", 1]], (2.5, 1, 1)),
    ],
)
def test_spellings_of_a_filling(values, given, leaves):
    assert filling(values).read(given).leaves == leaves


@pytest.mark.parametrize(
    ("values", "given"), [("0..10", "10 1"), ("-1..1", "10 1"), ("0..9", "1 -1")]
)
def test_a_short_filling_is_split_into_digits_only_where_nothing_else_can_be_meant(values, given):
    with pytest.raises(InputError, match="3 leaves, but this fills 2"):
        filling(values).read(given)


def test_the_blank_of_a_filling_is_its_leaves_from_the_left():
    blank = filling("0..1", [["?", "?"], "?"]).blank
    assert blank.shape.names(blank.nodes) == ["c1", "c2", "b2"]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (range(2, 6), "a whole number from 2 to 5"),
        (range(3), "0, 1 or 2"),
        ([0, 2, 4, 6], "0, 2, 4 or 6"),
        ([*range(12), 20], "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 or 20"),
    ],
)
def test_a_student_is_told_exactly_which_values_are_allowed(values, words):
    assert allowed(values) == words


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ([[3, 12, 8], [2, 4, 5], [2, 6, 14]], "not the same tree"),
        ("c1 c2 c4 c3 c5 c6 c7 c8 c9", "under b1 must stay together"),
        ("c1 c2 c3", "each of the 9 leaves once"),
    ],
)
def test_what_is_not_a_reordering_says_why(given, why):
    mark = marked(question("reorder", "tree", tree=TEXTBOOK), given)
    assert mark.verdict == "invalid"
    assert why in mark.feedback
