"""Every spelling of a right answer earns full marks, and partial credit follows its rule."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import naive
from helpers import TEXTBOOK, closed, integers, marked, question, rule_sets, trees
from plyset.exercises.answers.base import overlap
from plyset.exercises.answers.numbers import Quantity
from plyset.exercises.kinds.unknown.ranges import Range
from plyset.solutions import InputError
from plyset.solutions.numbers import exact, format_number, to_json

INF = naive.INF
DEEP = [[[3, 5], [6, 9]], [[1, 2], [0, -1]]]  # d4 and c4 are pruned


def credit(part, given, tree=TEXTBOOK, kind="alphabeta", **rules):
    mark = marked(question(kind, part, tree=tree, **rules), given)
    return mark.verdict if mark.verdict in {"blank", "invalid", "error"} else mark.score


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (3, [3, "3", 3.0, " +3 ", "6/2", "3,0", "3.", [3], "30e-1", "３"], [3.001, -3, "3,001"]),
        (-3, ["−3", "–3", "- 3", "3/-1"], [3]),
        (Fraction(35, 4), ["35/4", 8.75, "8,75", "8,750", "35 / 4"], [8.8, 9]),
        (Fraction(26, 5), [0.3 + 0.7 * 7, 5.2], [5.1999, 5.19999999]),
        (Fraction(20, 3), ["6 2/3", "6⅔", "6.666...", "≈6.67", 6.66666666], ["6.665...", "6 1/3"]),
        (Fraction(-20, 3), ["−6 2/3", "−6,666…", "= -6 2/3"], ["6 2/3", "-6.6..."]),
        (-1800, ["−1,800"], ["1,800"]),
        (Fraction(65, 8), [8.125], [8.13, 8.12]),
        (Fraction(2, 3), ["2/3", 0.67, 0.667, 2 / 3, ".67"], [0.7, 0.66, 0.666, 1, "5/7"]),
        (Fraction(10, 33), [0.3, "0.30", 0.303], [0.31]),
        (1800, ["1,800", "1 800", "1'800"], ["1,801", 1.8]),
        (INF, ["inf", "+∞", "Infinity"], ["-inf", 10**9]),
        (-INF, ["-inf", "-∞", "−∞"], ["inf"]),
    ],
)
def test_numbers(value, right, wrong):
    answer = Quantity(value)
    assert [answer.credit(answer.read(given)) for given in right] == [1] * len(right)
    assert [answer.credit(answer.read(given)) for given in wrong] == [0] * len(wrong)


@pytest.mark.parametrize("given", ["three", True, [3, 4], {"a": 3}, "NaN", "1/0", "1+2", "9" * 41])
def test_what_is_not_a_number_is_invalid(given):
    assert credit("value", given) == "invalid"


@pytest.mark.parametrize("given", [None, "", "  ", "\u200b"])
def test_nothing_is_blank(given):
    assert credit("pruned", given) == "blank"


@given(st.fractions(max_denominator=10**9, min_value=-(10**9), max_value=10**9))
def test_a_number_survives_being_written(number):
    assert exact(json.loads(json.dumps(to_json(number)))) == exact(format_number(number)) == number


@pytest.mark.parametrize(
    "given",
    [
        *(["c5", "c6"], ["C6", " c5 "], ["b2-c5", "b2->c6"], [["b2", "c5"], ["c6", "b2"]]),
        *("c5, c6", "c5 c6", "c5 and c6.", "[c5; c6]", "b2 → c5, b2–c6", "(b2,c5), (b2,c6)"),
        *("[[b2, c5], [b2, c6]]", "(c5, c6)", "b2c5 b2c6", ["c5", "c5", "c6"], ["c5, c6"]),
    ],
)
def test_spellings_of_arcs(given):
    assert credit("pruned", given) == 1


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["d4", "c4"], 1),
        (["d4", "c4", "d7", "d8"], 1),
        (["d4", "d7", "d8"], 1),
        (["c4"], Fraction(1, 2)),
        (["d4", "d8"], Fraction(1, 3)),
        (["d4", "c4", "d2"], Fraction(2, 3)),
        ([], 0),
        ("none", 0),
        (["b1", "b2"], 0),
        (["d9"], "invalid"),
        (["a1"], "invalid"),
        (["d7-d8"], "invalid"),
        ([4], "invalid"),
        ("the last two", "invalid"),
    ],
)
def test_credit_for_arcs(given, expected):
    assert credit("pruned", given, DEEP) == expected


@pytest.mark.parametrize(
    "given",
    [
        ["('b2', 'c5')", '("b2","c6")'],
        ["b2,c5", "b2 c6"],
        "(b2 c5) (b2 c6)",
        [["c5", "c6"]],
        {"b2": ["c5", "c6"]},
        ["b2_c5", "b2 to c6"],
        ["c5 and c6."],
    ],
)
def test_a_pair_is_one_arc_and_never_crosses_its_upper_end(given):
    assert credit("pruned", given) == 1


def test_a_list_of_arcs_may_end_with_a_full_stop():
    assert credit("pruned", ["c5", "c6."]) == 1


def test_two_empty_sets_overlap_fully():
    assert (overlap(set(), set()), overlap(set(), {1})) == (1, 0)


@pytest.mark.parametrize(
    ("part", "given", "why"),
    [
        ("pruned", 4, '"4" cannot be read. Write a list of arcs'),
        ("pruned", ["c5", True], '"true" cannot be read'),
        ("pruned", "the last two", '"the last two" cannot be read'),
        ("pruned", "b1-c5", "no arc joins b1 and c5"),
        ("pruned", "a1", "a1 is the root"),
        ("pruned", ["a1"], "a1 is the root"),
        ("pruned", "(a1, c5)", "a1 is the root"),
        ("move", 1, '"1" is not a move'),
        ("move", "c1", '"c1" is not a move from the root. Write b1, b2 or b3.'),
        ("visited", [3], '"3" cannot be read'),
    ],
)
def test_an_unreadable_answer_says_why(part, given, why):
    mark = marked(question("alphabeta", part, tree=TEXTBOOK), given)
    assert mark.verdict == "invalid"
    assert why in mark.feedback


def test_an_answer_is_accepted_only_if_it_is_readable_and_right():
    assert [Quantity(3).accepts(given) for given in ("6/2", 4, "three")] == [True, False, False]


def test_long_gaps_do_not_spoil_an_answer():
    gap = " " * 4000
    assert credit("visited", gap.join(["c1", "c2", "c3", "c4", "c7", "c8", "c9"])) == 1
    assert credit("pruned", ["c5", f"b2{gap}c6"]) == 1
    assert credit("returned", {"a1": 3, "b1": 3, "b2": f"<={gap}2", "b3": 2}) == 1


def test_the_longest_answer_that_is_read_grows_with_the_key():
    answer, longest = Quantity(1234), 30_000 + 20 * len("1234")
    assert answer.read("1234".ljust(longest)) == 1234
    with pytest.raises(InputError, match="far longer than any right answer"):
        answer.read("1234".ljust(longest + 1))


@pytest.mark.parametrize(("leaf", "cell"), [(1800, "1,800"), ("20/3", "6 2/3"), (3, [3])])
def test_a_cell_takes_every_spelling_of_a_number(leaf, cell):
    assert credit("nodes", {"a1": cell, "b1": cell}, [[leaf]], "minimax") == 1


def test_no_arcs_is_right_where_nothing_is_pruned():
    for given_ in ([], "none", ["None"], "No pruning.", ["nothing is pruned"], "n/a", "-"):
        assert credit("pruned", given_, [[1], [2]]) == 1


def test_crossing_everything_earns_nothing_even_when_a_child_of_the_root_is_pruned():
    assert credit("pruned", ["b2"], [1, 0], window=[0, 1]) == 1
    assert credit("pruned", ["b1", "b2"], [1, 0], window=[0, 1]) == 0


@given(trees(), rule_sets(), st.data())
def test_arcs_are_right_exactly_when_they_cut_off_the_same_leaves(tree, rules, data):
    run, named = naive.alphabeta(tree, **rules), naive.names(tree)
    skipped = naive.leaves_under(tree, run.pruned)
    assert credit("pruned", [named[path] for path in skipped], tree, **rules) == 1
    arcs = data.draw(st.lists(st.sampled_from(list(named.values())[1:]), max_size=3))
    same = naive.leaves_under(tree, arcs) == skipped
    assert (credit("pruned", arcs, tree, **rules) == 1) == same


@pytest.mark.parametrize("kind", ["minimax", "alphabeta"])
@pytest.mark.parametrize(
    ("given", "expected"),
    [
        *((move, 1) for move in ("b1", "B3", "a1->b3", ["b3"], ["a1", "b1"], "b1 or b3")),
        *((move, 0) for move in ("b2", ["b1", "b2"])),
        *((move, "invalid") for move in ("c1", "b4", 1, "left", [])),
    ],
)
def test_any_best_move_but_not_one_that_only_looks_tied(kind, given, expected):
    assert credit("move", given, [[10], [10, 0], [10, 11]], kind) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("C1 c2, c3 -> c4 → c7 c8 c9", 1),
        (["c1", "c2", "c3", "c4"], Fraction(4, 7)),
        ("c1 c2 c3 c4 c5 c6 c7 c8 c9", Fraction(4, 9)),
        ("c1 c2 c3 c4 c7 c8 c9 c9", Fraction(7, 8)),
        ("c1-c4, c7-c9", 1),
        ("c1-c2-c3-c4-c7-c8-c9", 1),
        ([["c1", "c2", "c3"], ["c4"], "c7 -> c8 -> c9"], 1),
        (["c2", "c1"], 0),
        ([3, 12, 8], "invalid"),
    ],
)
def test_a_sequence_earns_the_share_that_is_right_from_the_start(given, expected):
    assert credit("visited", given) == expected


def test_a_run_of_leaves_may_go_from_right_to_left():
    # b3 returns 2, b2 returns 2 from its last leaf, and nothing is pruned.
    assert credit("visited", "c9-c1", direction="right-to-left") == 1


def test_a_sequence_is_ringed_only_where_it_first_departs():
    asked = question("alphabeta", "visited", tree=TEXTBOOK)
    answer, figure = asked.parts["visited"].answer, asked.problem.figure
    for given_, ringed in {"c1 c3 c2": ["c3"], "c1 c2": ["c3"], "c1-c4 c7-c9": []}.items():
        assert figure.shape.names(answer.ringed_on(figure, answer.read(given_)).ringed) == ringed


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"a1": 3, "B1": "3", "b2": 2, "b3": 2}, 1),
        ({"a1": 3, "b1": 3, "b2": "<=2", "b3": "≤ 2"}, 1),
        ({"a1": 3, "b1": 3, "b2": 3, "b3": 3}, 1),  # fail-hard
        ({"a1": 3, "b1": 3, "b2": 3, "b3": 2}, Fraction(3, 4)),  # a mixture
        ({"a1": 3, "b1": "<=3", "b2": ">=2", "b3": 2}, Fraction(2, 4)),
        ({"a1": 3, "b1": 3, "b2": 2, "b3": 2, "c1": 3, "c5": "pruned", "c6": None}, 1),
        ({"a1": 3, "b1": 3, "b2": 2, "b3": 2, "c5": 4}, Fraction(4, 5)),
        ({"a1": 3, "b1": 3, "b2": "low"}, Fraction(2, 4)),
        ("a1 = 3, b1: 3; b2 <= 2, b3=2", 1),
        ([["a1", 3], ["b1", 3], ["b2", 2], ["b3", 2]], 1),
        ([3, 3, 2, 2], "invalid"),
        ({"root": 3, "b1": 3, "b2": 2, "b3": 2}, 1),
        ({"top": 3}, "invalid"),
    ],
)
def test_a_table_of_returned_values(given, expected):
    assert credit("returned", given) == expected


@pytest.mark.parametrize(
    "window",
    [
        [3, "inf"],
        "(3, ∞)",
        "[3; +inf]",
        "3 inf",
        {"β": "∞", "alpha": 3},
        "α = 3, β = ∞",
        ["α=3", "β=inf"],
    ],
)
def test_spellings_of_a_window(window):
    table = {"a1": ["-inf", "inf"], "b1": "(−∞, ∞)", "b2": window, "b3": [3, "inf"]}
    assert credit("windows", table) == 1
    assert credit("windows", table | {"b3": [3, 14]}) == Fraction(3, 4)


@pytest.mark.parametrize(
    ("intervals", "right", "wrong"),
    [
        (
            [(-INF, 8)],
            [
                "X < 9",
                "9 > x",
                "X ≤ 8",
                "(-inf, 8]",
                "x<8.5",
                "x < 8,5",
                "X ∈ (−∞, 9)",
                ["-inf", 8],
            ],
            ["X <= 9", "X < 8", "X > 9", "any", "[0, 8]"],
        ),
        (
            [(4, 7)],
            ["3 < X <= 7", "8 > X >= 4", "x > 3 and x < 8", "]3; 8[", "4..7", "{4,5,6,7}", [4, 7]],
            ["3 <= X <= 7", "x > 3 or x < 8"],
        ),
        ([(-INF, 8)], ["<9", "<= 8", "{X | X < 9}", "any X <= 8", "X≦8"], ["<8"]),
        ([(8, 9)], ["8 and 9", "X=8, X=9", "8-9", "between 8 and 9", ["X>7", "X<10"]], ["8"]),
        ([(-INF, 2), (6, INF)], ["X < 3, X > 5"], ["X < 3 and X > 5"]),
        ([(5, 5)], [5, "X = 5", "[5, 5]", "4 < x < 6"], ["x != 5"]),
        ([(-INF, 4), (6, INF)], ["X ≠ 5", "x < 5 or x > 5", "(-inf, 4] U [6, inf)"], ["x < 5"]),
        ([(-INF, INF)], ["any", "All integers", "(-inf, inf)", "x < 3 or x >= 3"], ["none"]),
        ([], ["none", "∅", "3 < x < 4"], ["any"]),
    ],
)
def test_ranges_are_the_same_when_they_admit_the_same_integers(intervals, right, wrong):
    answer = Range(integers(intervals))
    assert [answer.credit(answer.read(text)) for text in [answer.key, *right]] == [1] * (
        len(right) + 1
    )
    assert [answer.credit(answer.read(text)) for text in wrong] == [0] * len(wrong)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("X <", "needs something on each side"),
        ("Y < 3", "compare X itself"),
        ("X > 3 X < 9", 'with "and" or "or"'),
        ("X < 3 or", "something is missing"),
        ("X < big", '"big" is not a number'),
    ],
)
def test_a_broken_range_says_why(given, why):
    mark = marked(question("unknown", "range", tree=[[3], ["X", 4]]), given)
    assert mark.verdict == "invalid"
    assert why in mark.feedback


ends = st.integers(-6, 6) | st.sampled_from([-INF, INF])
integer_sets = st.lists(st.tuples(ends, ends), max_size=3)


@given(integer_sets, integer_sets)
def test_sets_of_integers_behave_as_sets(first, second):
    def members(intervals):
        return {x for x in range(-9, 10) if any(low <= x <= high for low, high in intervals)}

    one, other = integers(first), integers(second)
    assert members(closed(one & other)) == members(first) & members(second)
    assert members(closed(one ^ other)) == members(first) ^ members(second)
    assert (one == other) == (members(first) == members(second))
