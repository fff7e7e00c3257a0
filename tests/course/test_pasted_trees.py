import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import trees
from plyset.course.practice.pasted_trees import read_pasted_tree
from plyset.solutions import InputError


@given(
    trees(),
    st.sampled_from(["[]", "()", "{}"]),
    st.sampled_from([",", ", ", " ", "; "]),
    st.booleans(),
)
def test_a_tree_is_read_with_any_brackets_and_without_the_outer_ones(tree, brackets, gap, is_bare):
    text = json.dumps(tree, separators=(gap, "")).translate(str.maketrans("[]", brackets))
    assert read_pasted_tree(text[1:-1] if is_bare and len(tree) > 1 else text) == tree


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("[(3, 12), (2, 4),]", [[3, 12], [2, 4]]),
        ("(−3 2.5)(1 / 2 X)", [[-3, 2.5], ["1 / 2", "X"]]),
        ("""[["?", '?'], [“X”, ?]]""", [["?", "?"], ["X", "?"]]),
        ("[0/2, 2/4, 2/2]", ["0/2", "2/4", "2/2"]),
        ('{A: {"B": 3, C: 5}}', {"A": {"B": 3, "C": 5}}),
    ],
)
def test_leaves_are_read_as_people_write_them(text, tree):
    assert read_pasted_tree(text) == tree


@pytest.mark.parametrize("text", ["((1 2) (3 4)), (5 6)", '[["(1, 2)", [3, 4]], (5, 6)]'])
def test_with_several_players_the_innermost_brackets_are_leaves(text):
    assert read_pasted_tree(text, tuples=True) == [["(1, 2)", "(3, 4)"], "(5, 6)"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[1,2],[3", 'the node that starts with the "[" at character 8 never ends'),
        ("[1,2]]", 'the "]" at character 6 closes no node'),
        ("[(1,2]]", 'ends with the "]" at character 6. End it with )'),
        ("[1,[]]", "at character 4 needs a leaf"),
        ("[1,,2]", 'a leaf is missing before the "," at character 4'),
        ("7", "a tree needs a root with children"),
        ("{A: {B: 1}", "a tree with names is written as"),
        ("(" * 5000, "deeper than the limit"),
    ],
    ids=lambda text: text[:12],
)
def test_errors_speak_of_trees(text, message):
    with pytest.raises(InputError) as error:
        read_pasted_tree(text)
    assert message in str(error.value)
