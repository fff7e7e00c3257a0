import json
from fractions import Fraction

import pytest

from helpers import drawn, generate, graded, marked, plyset, write
from plyset.solutions import InputError

ASK = 'text = "Which?"\noptions = ["Yes, always.", "It can’t", 3]\n'


@pytest.mark.parametrize(
    ("answer", "given", "score"),
    [
        *(('"B"', given, 1) for given in ("B", "b", "(b)", "B. It can't", "it can't", ["B"])),
        ('"Yes, always."', "yes, always", 1),
        ("3", 3, 1),
        ('"B"', "A", 0),
        ('"B"', "A, B", 0),
        *(('["A", "C"]', given, 1) for given in (["c", "a"], "A and C", "AC", "a c", ["A", 3])),
        ('["A", "C"]', "A", Fraction(1, 2)),
        ('["A", "C"]', "A, B", Fraction(1, 3)),
        ('["A", "C"]\nmultiple = false', "C", 1),
    ],
)
def test_credit(answer, given, score):
    [asked] = drawn("choice", f"{ASK}answer = {answer}", count=1)
    mark = marked(asked, given)
    assert (mark.score, mark.verdict == "invalid") == (score, False)


@pytest.mark.parametrize("given", ["D", 2, "maybe", "A. It can't"])
def test_what_is_not_an_option_is_invalid(given):
    assert marked(drawn("choice", ASK + 'answer = "A"', count=1)[0], given).verdict == "invalid"


def test_the_answer_stays_in_the_set_and_can_be_corrected():
    text = f'[[question]]\nkind = "choice"\n{ASK}answer = '
    generate(text + '"A"')
    write("ada.json", {"q1": "B"})
    checked = plyset("check", "set/students/ada", "ada.json", "--format", "json").stdout
    assert json.loads(checked)["questions"]["q1"]["parts"]["answer"]["verdict"] == "pending"
    assert graded("ada.json")[1]["ada"]["score"] == 0
    generate(text + '"B"')
    assert graded("ada.json")[1]["ada"]["score"] == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (ASK, "answer is missing"),
        (ASK + 'answer = "E"', 'answer: "E" is not an option'),
        ('options = ["x", "y"]; answer = "x"', "text is missing"),
        ('text = "?"; options = ["B", "A"]; answer = "A"', "could be taken for another"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        drawn("choice", settings)
