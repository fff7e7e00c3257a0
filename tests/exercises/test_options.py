"""Options, where one is wanted and where several are."""

import pytest

from plyset.exercises.answers.options import Options
from plyset.solutions import InputError

WORDS = ["Yes", "No", "Maybe"]
ONE = Options(WORDS, frozenset({0, 2}))
SEVERAL = Options(WORDS, frozenset({0, 2}), multiple=True)


@pytest.mark.parametrize("given", ["[A, C]", "{a, c}", "A, C,"])
def test_a_list_may_be_written_as_text(given):
    assert SEVERAL.read(given) == {0, 2}


@pytest.mark.parametrize(
    ("given", "why"),
    [("D", '"D" is not an option. Write A, B or C'), ([], r'"\[\]" cannot be read')],
)
def test_what_names_no_option_says_why(given, why):
    with pytest.raises(InputError, match=why):
        ONE.read(given)
