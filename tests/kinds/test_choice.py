import json
from fractions import Fraction

import pytest

from helpers import drawn, generate, graded, marked, plyset, read, refusal, write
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


SHUFFLED = (
    'text = "Which are prime?"; options = ["four", "five", "six", "seven"]; answer = ["B", "D"]; '
    'shuffle = true; feedback = ["It is 2 × 2.", "", "It is 2 × 3.", "Nothing divides it."]'
)


def test_each_student_has_their_own_order_and_the_answer_and_feedback_follow_it():
    class_ = drawn("choice", SHUFFLED)
    assert len({tuple(asked.instance["options"]) for asked in class_}) > 8
    for asked in class_:
        letter = dict(zip(asked.instance["options"], "ABCD", strict=True))
        assert marked(asked, [letter["five"], letter["seven"]]).verdict == "correct"
        feedback = marked(asked, [letter["five"], letter["six"]]).feedback
        assert f"About {letter['six']}: It is 2 × 3." in feedback
        assert ("Nothing divides it." in feedback, "2 × 2" in feedback) == (True, False)
        assert asked.public_instance.keys() == {"options", "multiple"}


def test_ticking_everything_earns_nothing():
    [asked] = drawn("choice", SHUFFLED, count=1)
    assert marked(asked, "ABCD").score == 0


def test_feedback_needs_a_sentence_for_each_option():
    assert "one sentence for each option" in refusal("choice", SHUFFLED.replace('"", ', ""))


def test_a_corrected_answer_reaches_a_replaced_paper_that_has_another_order():
    def sheet(seed, answer):
        options = '["red", "green", "blue", "pink", "grey"]'
        head = f'seed = "{seed}"\n[[question]]\nkind = "choice"\ntext = "Which?"\nshuffle = true\n'
        return f'{head}options = {options}\nanswer = "{answer}"'

    generate(sheet("one", "green"), ["ada"])
    write("ada.json", read("set/students/ada/answers.json") | {"answers": {"q1": "red"}})
    generate(sheet("two", "green"), ["ada"], "--force")
    assert graded("ada.json")[1]["ada"]["score"] == 0
    generate(sheet("two", "red"), ["ada"])
    assert graded("ada.json")[1]["ada"]["score"] == 1


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ("A", "correct"),
        ("ln(N) / n", "correct"),
        ("a) ln(N) / n", "correct"),
        ("b", "wrong"),
        ("ln(n) / N", "wrong"),
        ("n / 2", "wrong"),
        ("ln(n) / n", "invalid"),
        ("A) ln(n) / N", "invalid"),
    ],
)
def test_capitals_count_where_they_tell_options_apart(given, verdict):
    settings = 'text = "?"; options = ["ln(N) / n", "ln(n) / N", "N / 2"]; answer = "ln(N) / n"'
    assert marked(drawn("choice", settings, count=1)[0], given).verdict == verdict


def orders(*options, more=""):
    settings = f'text = "?"; options = {json.dumps(options)}; answer = "A"; shuffle = true; {more}'
    return {tuple(asked.instance["options"]) for asked in drawn("choice", settings, count=12)}


@pytest.mark.parametrize(
    "option",
    ["None of the above", "All of the above are bounds.", "Neither", "Ninguna de las anteriores"],
)
def test_an_option_that_sums_up_stays_behind_the_same_options(option):
    assert orders("Alpha", "Beta", option, "Depth") == {
        ("Alpha", "Beta", option, "Depth"),
        ("Beta", "Alpha", option, "Depth"),
    }


@pytest.mark.parametrize(
    "option",
    [
        "Both A and B",
        "**a** or **c**",
        "A, but not C",
        "A und B",
        "Only (b)",
        "The same as B",
        "The first two",
        "The second option, reversed",
        "The first and the third",
        "Options 1 and 2",
        "Same as above, but deeper",
    ],
)
def test_options_keep_their_order_if_one_names_others(option):
    assert orders("Alpha", "Beta", "Depth", option) == {("Alpha", "Beta", "Depth", option)}


def test_so_they_do_if_feedback_names_one():
    assert len(orders("Alpha", "Beta", "Depth", more='feedback = ["", "See option A.", ""]')) == 1


@pytest.mark.parametrize(
    "option",
    [
        "A leaf",
        "A* search",
        "O(b^d)",
        "Node B",
        "The first child",
        "All nodes below b2",
        "Not a bound",
    ],
)
def test_other_options_move_freely(option):
    assert len({order.index(option) for order in orders("Alpha", "Beta", "Depth", option)}) > 2
