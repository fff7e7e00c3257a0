"""A text that matches a box's pattern is always read. The worksheet's "done" rests on that."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyset.exercises.answers import box_contents
from plyset.exercises.answers.blanks import contents_of
from plyset.exercises.answers.number_rows import NumberRow, Odds, Trace
from plyset.exercises.answers.numbers import Count, PrivateNumber, Quantity

NUMBERS = [Quantity(3), Count(5478), PrivateNumber(Quantity(19683)), PrivateNumber(None)]
ROWS = [NumberRow([1]), NumberRow([1, 2]), Odds([1]), Odds([0, 1]), Trace(3, [2], stops=True)]


def admitted(answer):
    return st.from_regex(contents_of(answer.blank)[0].pattern, fullmatch=True)


@pytest.mark.parametrize("answer", [*NUMBERS, *ROWS])
@settings(max_examples=25)
@given(data=st.data())
def test_whatever_a_box_admits_is_read(answer, data):
    texts = [data.draw(admitted(answer)) for _ in getattr(answer, "values", [0])]
    answer.read(texts if answer in ROWS else texts[0])


@pytest.mark.parametrize("text", ["1/0", "1,5", "1 000", "3.", "--3", "1e5", "9" * 41, "", "x"])
def test_a_doubtful_number_is_not_admitted(text):
    assert not re.fullmatch(box_contents.NUMBER.pattern, text)


def test_a_trace_that_stops_does_not_show_its_length():
    assert Trace(9, [], stops=True).blank == Trace(9, [7, 4, 1], stops=True).blank
