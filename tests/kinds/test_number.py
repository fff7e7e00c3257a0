import pytest

from helpers import drawn, generate, graded, marked, plyset, read, refusal, write

SHEET = 'check = "full"\n[[question]]\nkind = "number"\ntext = "How many?"\nanswer = 4321.5\n'


@pytest.mark.parametrize(
    ("settings", "typed", "verdict"),
    [
        ("answer = 0", "0", "correct"),
        ("answer = 0.1", "1/10", "correct"),
        ("answer = 0.125", "0.13", "wrong"),
        ('answer = "2/3"', "0.67", "correct"),
        ('answer = "2/3"', "0.7", "wrong"),
        ('answer = "1/729"', "0", "wrong"),
        ('answer = "728/729"', "1.00", "correct"),
        ('answer = "728/729"', "1", "invalid"),
        ("answer = 1800", "1,800", "correct"),
        ("answer = 0.25", "25%", "invalid"),
        ("answer = 1.1; tolerance = 0.1", "1.2", "correct"),
        ("answer = 1.1; tolerance = 0.1", "1", "correct"),
        ("answer = 1.1; tolerance = 0.1", "1.201", "wrong"),
        ('answer = "-inf"; tolerance = 1', "−∞", "correct"),
    ],
)
def test_an_answer_is_right_within_the_tolerance(settings, typed, verdict):
    [asked] = drawn("number", f'text = "?"; {settings}', count=1)
    assert marked(asked, typed).verdict == verdict


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("answer = 1", "text is missing"),
        ('text = "?"', "answer is missing"),
        ('text = "?"; answer = "many"', 'answer: "many" is not a number'),
        ('text = "?"; answer = 1; tolerance = -1', "tolerance: it cannot be -1"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    assert message in refusal("number", settings)


def test_the_answer_stays_in_the_set_and_can_be_corrected():
    generate(SHEET)
    assert "4321.5" not in str(read("set/students/ada/paper.json"))
    write("in/ada.json", {"student": "ada", "answers": {"q1": {"answer": "4321"}}})
    assert "pending" in plyset("check", "set/students/ada", "in/ada.json").stdout
    assert graded("in")[1]["ada"]["score"] == 0
    generate(SHEET + "tolerance = 0.5")
    assert graded("in")[1]["ada"]["score"] == 1
