"""An entry that is left empty costs only itself, and needs nobody to look at it."""

from fractions import Fraction

import pytest

from helpers import TEXTBOOK, drawn, marked, marked_together, question

BOARDS = 'population = ["443432", "311133", "156535", "521122"]'
EMPTIES = pytest.mark.parametrize("empty", [None, "", "?"])


def one(kind, settings):
    return drawn(kind, settings, count=1)[0]


@EMPTIES
@pytest.mark.parametrize(
    ("kind", "settings", "part"),
    [
        ("genetic", BOARDS, "fitness"),
        ("genetic", BOARDS, "odds"),
        ("genetic", BOARDS, "children"),
        ("climb", 'method = "random-neighbour"; state = "111111"', "trace"),
        ("climb", 'state = "111111"', "trace"),
        ("deepening", f'tree = {TEXTBOOK}; ask = ["moves", "values", "evaluated"]', "moves"),
        ("deepening", f'tree = {TEXTBOOK}; ask = ["moves", "values", "evaluated"]', "values"),
        ("alphabeta", f'tree = {TEXTBOOK}; ask = ["visited", "returned"]', "visited"),
        ("alphabeta", f'tree = {TEXTBOOK}; ask = ["visited", "returned"]', "returned"),
    ],
)
def test_an_empty_entry_costs_its_own_share(kind, settings, part, empty):
    asked = one(kind, settings)
    key = asked.key[part]
    for place in key if isinstance(key, dict) else range(len(key)):
        given = key.copy()
        given[place] = empty
        for follow_through in (True, False):
            marks = marked_together(asked, asked.key | {part: given}, follow_through=follow_through)
            mark = marks.pop(part)
            assert mark.score / mark.max_score == 1 - Fraction(1, len(key))
            assert not mark.unread
            assert {each.verdict for each in marks.values()} == {"correct"}


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("6,,10,9", [6, "?", 10, 9]),
        (", 6, 10, 9", ["?", 6, 10, 9]),
        ("6 ? 10 9", [6, "?", 10, 9]),
        ("6, 6,, 10, 9", [6, 6, 10, 9]),
    ],
)
def test_in_a_text_the_entries_after_an_empty_one_keep_their_places(typed, read_as):
    assert marked(one("genetic", BOARDS), typed, "fitness").read_as == read_as


def test_a_slip_is_carried_past_an_empty_entry():
    population = [*["443432", "311133", "156535", "521122"]] * 2
    asked = one("genetic", f"population = {population}")
    own = {
        "fitness": [7, None, 10, 9, 6, 6, 10, 9],
        "odds": [f"{n}/63" for n in (7, 6, 10, 9, 6, 6, 10, 9)],
    }
    assert marked_together(asked, own)["odds"].score == 1


@EMPTIES
def test_a_cell_that_lacks_one_of_its_numbers_is_lost_alone(empty):
    asked = question("alphabeta", "windows", tree=TEXTBOOK)
    mark = marked(asked, asked.key["windows"] | {"b2": ["3", empty]})
    assert (mark.score, mark.unread) == (Fraction(3, 4), [])
    assert mark.feedback.startswith("Your entry for b2 lacks a number.")


@pytest.mark.parametrize("half", ["4/", "/9", ["4", None], "?/9"])
def test_so_is_half_a_count(half):
    asked = one("mcts", "")
    mark = marked(asked, asked.key["updated"] | {"a1": half}, "updated")
    assert (mark.score / mark.max_score, mark.unread) == (Fraction(2, 3), [])


def test_the_last_boxes_of_a_row_may_be_left_out():
    asked = one("deepening", f"tree = {TEXTBOOK}")
    assert marked(asked, [str(asked.key["values"][0])], "values").verdict == "partial"


KAKURO = 'grid = "914./6532/8321/.71."; ask = ["solution"]'
PLAYERS = 'tree = [["(1, 2, 3)", "(4, 5, 6)"]]; ask = ["value"]'
FILLING = 'tree = [["?", "?"], ["?", "?"]]; ask = ["leaves"]'
EXAMPLE = 'tree = [[3, "A"], ["B", 2]]; arcs = ["c4"]; ask = ["example"]'


@pytest.mark.parametrize(
    ("kind", "settings", "given", "lacking"),
    [
        ("multiplayer", PLAYERS, ["4", None, "6"], "player 2"),
        ("multiplayer", PLAYERS, ["4", "5"], "player 3"),
        ("nim", 'piles = [2, 2, 3]; ask = ["move"]', ["2", "2", ""], "an entry"),
        ("kakuro", KAKURO, "914./6?32/8321/.71.", "place 5"),
        ("extremal", FILLING, {"c1": "0", "c2": "0", "c4": "0"}, "leaf c3"),
        ("extremal", FILLING, ["0", "", "0", "0"], "leaf c2"),
        ("unknown", EXAMPLE, {"A": "?", "B": "1"}, "A"),
        ("unknown", EXAMPLE, {"A": "5"}, "B"),
        ("climb", 'state = "1111"; ask = ["final"]', "24?3", "place 3"),
        ("climb", 'problem = "tsp"; ask = ["final"]', ["1", "3"], "place 3"),
    ],
)
def test_an_answer_that_counts_only_as_a_whole_is_blank_until_it_is(kind, settings, given, lacking):
    mark = marked(one(kind, settings), given)
    assert (mark.verdict, mark.score, mark.unread) == ("blank", 0, ())
    assert f"no value for {lacking}," in mark.feedback


def test_a_row_of_empty_entries_is_blank():
    assert marked(one("genetic", BOARDS), [None, "", "?", None], "fitness").verdict == "blank"


def test_an_empty_entry_adds_nothing_to_a_set():
    asked = question("alphabeta", "pruned", tree=TEXTBOOK)
    assert marked(asked, ["c5", None, "c6", ""]).verdict == "correct"
    asked = one("choice", 'text = "Which?"; options = ["null", "zero"]; answer = ["A"]')
    assert marked(asked, ["null", "?", None]).verdict == "correct"
