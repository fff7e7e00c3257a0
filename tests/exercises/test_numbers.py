"""Where a decimal stops being the number that it is close to."""

from fractions import Fraction

import pytest

from naive import INF
from plyset.exercises.answers.numbers import Quantity


def accepted(value, texts):
    return [text for text in texts if Quantity(value).accepts(text)]


def test_the_sign_of_a_mixed_number_covers_its_fraction():
    texts = ["-6 2/3", "6 2/3", "-5 1/3"]
    assert accepted(Fraction(-20, 3), texts) == ["-6 2/3"]
    assert accepted(Fraction(20, 3), texts) == ["6 2/3"]


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (Fraction(5, 11), ["0.45", "0.455"], ["0.46", "0.454"]),  # 0.4545…
        (Fraction(2, 3), ["0.66667", "0.666666", "0.666667"], ["0.66666", "0.666665"]),
    ],
)
def test_endless_decimals_are_rounded_or_from_six_places_cut_short(value, right, wrong):
    assert accepted(value, right + wrong) == right


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (Fraction(1, 2), ["0.499999999999", "0.500000000001"], ["0.499999999998", "0.49999999999"]),
        (Fraction(26, 5), ["5.199999999995"], ["5.199999999994", "5.333333333333333"]),
        (INF, [], ["0.333333333333333"]),
    ],
)
def test_noise_of_one_part_in_a_trillion_is_forgiven(value, right, wrong):
    assert accepted(value, right + wrong) == right


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (Fraction(1, 729), ["0.001", "0.0014", "1.37e-3", "0.001371"], ["0", "0.00", "0.002"]),
        (Fraction(-1, 729), ["-0.0014"], ["0", "-0.00...", "0.001"]),
        (Fraction(1, 3**12), ["0.000002", "0.00000188"], ["0.000001", "0"]),
        (Fraction(1, 3**30), ["4.86e-15"], ["1e-13", "4e-15", "-4.86e-15"]),
        (Fraction(1, 2**50), ["8.881784197001252e-16"], ["1e-13", "0"]),
        (Fraction(10**7, 3), ["3333333.33", "3333333.3333333335"], ["3333333"]),
    ],
)
def test_a_rounding_keeps_a_digit_of_the_value_however_small_it_is(value, right, wrong):
    assert accepted(value, right + wrong) == right


def test_a_tolerance_takes_the_place_of_rounding():
    third = Quantity(Fraction(1, 3), Fraction(1, 1000))
    assert (third.accepts("0.333"), third.accepts("0.33")) == (True, False)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(5, 2), "$2{,}5$"),
        (Fraction(5, 2), "2{,}5"),
        (Fraction(5, 2), r"\(2,\!5\)"),
        (Fraction(5, 2), r"$\frac{7{,}5}{3}$"),
        (Fraction(1, 8), "$0{,}125$"),
        (19683, "$19{,}683$"),
    ],
)
def test_a_comma_in_latex_is_part_of_its_number(value, text):
    assert Quantity(value).read(text) == value
