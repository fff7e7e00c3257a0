import pytest

from helpers import generate, read
from plyset.formats.toml_escapes import lost_commands


@pytest.mark.parametrize(
    ("value", "command"),
    [
        (r'"$b \times d$"', r"\times"),
        (r'"So \beta"', r"\beta"),
        (r'["a", "$\frac12$"]', r"\frac"),
        (r'{ value = "$a\ne b$" }', r"\ne"),
        ('"""It\'s "so"\n$x \\rightarrow y$"""', r"\rightarrow"),
        (r"“$\text{a}$”", r"\text"),
        (r'"$S \ni x$"', r"\ni"),
        (r"'$b \times d$'", None),
        (r'"$b \\times d$"', None),
        (r"""'''"\beta"''' # "\beta" """, None),
        (r'"One\nnext\ne) five\ni = 0\n\ttotal\tthree\r\nend"', None),
    ],
)
def test_a_command_is_told_from_an_escape(value, command):
    found = [each.command for each in lost_commands(f"text = {value}")]
    assert found == ([command] if command else [])


CHOICE = '[[question]]\nkind = "choice"\ntext = "Which?"\nanswer = "A"\noptions = ["1", "%s"]'


def test_a_garbled_command_is_refused_with_its_line():
    message = " ".join(generate(CHOICE % r"b \times d", code=2).stderr.split())
    assert r"hw.toml: line 5: in double quotes, TOML reads \t as an escape, so \times" in message


def test_a_set_that_already_has_the_text_takes_a_new_student():
    generate(CHOICE % r"b \u0009imes d", ["ada"])
    before = read("set/students/ada/paper.json")
    assert "Warning: hw.toml: line 5" in generate(CHOICE % r"b \times d", ["ada", "bob"]).stderr
    assert read("set/students/ada/paper.json") == before
