"""How a range is read, refused and written."""

from fractions import Fraction

import pytest

from helpers import closed, integers
from naive import INF
from plyset.exercises.kinds.unknown.ranges import Range
from plyset.solutions import InputError
from plyset.solutions.puzzles.number_sets import Integers, Numbers

ANY_RANGE = Range(Integers())


@pytest.mark.parametrize(
    ("given", "intervals"),
    [
        ("[4, 7].", [(4, 7)]),
        (".5 < X", [(1, INF)]),
        ("(X < 3) or (X > 5)", [(-INF, 2), (6, INF)]),
        ([["-inf", 2], [6, 9]], [(-INF, 2), (6, 9)]),
        ([1, 3, 5], [(1, 1), (3, 3), (5, 5)]),
    ],
)
def test_spellings(given, intervals):
    assert closed(ANY_RANGE.read(given)) == intervals


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("X < 3 < 5", '"X < 3 < 5" is not a range: compare X itself'),
        ("1 < X < 3 < 5", "compare X itself"),
        ({"X": 3}, '"x": 3.* cannot be read'),
    ],
)
def test_what_is_not_a_range_says_why(given, why):
    with pytest.raises(InputError, match=why):
        ANY_RANGE.read(given)


def test_the_limit_is_500_characters():
    assert closed(ANY_RANGE.read("X<3 or " * 71 + "X<3")) == [(-INF, 2)]
    with pytest.raises(InputError, match="at most 500 characters"):
        ANY_RANGE.read("X<3 or " * 71 + "X<30")


def test_a_very_long_gap_is_closed_before_a_range_is_read():
    assert closed(ANY_RANGE.read("X <" + "3".rjust(4000))) == [(-INF, 2)]


@pytest.mark.parametrize(
    ("intervals", "key"),
    [
        ([(-INF, 0), (2, 2), (4, 6), (8, INF)], "X <= 0 or X = 2 or 4 <= X <= 6 or X >= 8"),
        ([(-INF, INF)], "any"),
        ([], "none"),
    ],
)
def test_the_key_is_written_as_students_are_asked_to_write(intervals, key):
    assert Range(integers(intervals)).key == key


BELOW_A_THIRD = Range(
    Numbers.between(0, Fraction(1, 3), open_high=True), Numbers.between(0, 1), "p"
)
ABOVE_FOUR = Numbers.between(4, INF, open_low=True)


@pytest.mark.parametrize(
    "given",
    ["p < 1/3", "0 ≤ p < ⅓", "[0, 1/3)", "P<0.33", "p < 0,333", "p < 33.3%", "less than 1/3"],
)
def test_a_real_range_may_be_rounded_and_may_leave_out_the_ends_of_its_domain(given):
    assert BELOW_A_THIRD.accepts(given)
    assert BELOW_A_THIRD.key == "p < 1/3"


@pytest.mark.parametrize("given", ["p <= 1/3", "0 < p < 1/3", "p < 0.3", "p < 0.34", "any", "0"])
def test_the_ends_of_a_real_range_matter(given):
    assert BELOW_A_THIRD.credit(BELOW_A_THIRD.read(given)) == 0


@pytest.mark.parametrize("given", ["p = 0,5", "between 0 and 1/3", "any integer", "q < 1/3"])
def test_a_real_range_with_two_readings_is_not_read(given):
    with pytest.raises(InputError):
        BELOW_A_THIRD.read(given)


@pytest.mark.parametrize("letter", "AEINORUXZ")
def test_any_letter_may_be_the_unknown(letter):
    answer = Range(ABOVE_FOUR, Numbers.every(), letter)
    forms = ["@ > 4", "4<@", "@ ∈ (4, inf)", "@ in (4, 5] U (5, inf)", "@ is greater than 4"]
    assert [form for form in forms if not answer.accepts(form.replace("@", letter))] == []
    assert (answer.key, answer.accepts(f"{letter} >= 5")) == (f"{letter} > 4", False)
    assert [answer.plain(answer.read(x)) for x in ("n/a", f"{letter} ∈ R")] == ["none", "any"]
