import json
import re

import pytest

from plyset.grader.submissions.reading import SubmittedFile, read_submission

ANSWERS = {"q1": {"value": -3, "pruned": ["c5", "c6"]}, "q2": {"answer": "It’s café, 50%"}}
CLEAN = json.dumps({"student": "zoë", "answers": ANSWERS}, indent=2, ensure_ascii=False)


def submission(content):
    data = content if isinstance(content, bytes) else content.encode()
    return read_submission(SubmittedFile("answers.json", ["answers.json"], data))


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("  ", "\u00a0\u00a0"),
        re.sub(r'"(.*?)"', r"“\1”", CLEAN),
        re.sub(r'"(.*?)"', r"‘\1’", CLEAN),
        CLEAN.replace('"c5"', '"c5”').replace('"c6"', '“c6"'),
        CLEAN.replace('"', "'"),
        CLEAN.replace('"c6"', '"c6",').replace("}\n", "},\n"),
        "// mine\n" + CLEAN.replace("-3,", "-3, # sure\n/* or\nnot */"),
        CLEAN.replace('"student"', '"Student"')
        .replace('"answers"', '"ANSWERS"')
        .replace("q1", "Q1"),
        re.sub(r'"(\w+)"', r"\1", CLEAN),
        f"My answers:\n\n```json\n{CLEAN}\n```\nThanks!",
        CLEAN.replace('"value": -3', '"value": -3, "VALUE": -3.0'),
        json.dumps({"student": "zoë", **ANSWERS}),
    ],
)
def test_a_submission_reads_the_same_however_it_was_saved(saved):
    found = submission(saved)
    assert (found.problem, found.student, found.answers) == ("", "zoë", ANSWERS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("(-inf, 8]", "(-inf, 8]"),
        ("[-inf, 9)", "[-inf, 9)"),
        ('{"c5", "c6"}', ["c5", "c6"]),
        ('"Two\nlines"', "Two\nlines"),
        ('"The "best" move"', 'The "best" move'),
    ],
)
def test_one_loosely_typed_part_does_not_spoil_the_file(typed, meant):
    text = f'{{"q1": {{"answer": {typed}, "value": 3}}}}'
    assert submission(text).answers == {"q1": {"answer": meant, "value": 3}}


def test_a_guessed_encoding_is_said_out_loud():
    assert "Windows-1252" in submission(CLEAN.encode("cp1252")).notices[0]


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        (CLEAN.replace("-3,", '-3,\n"Value": 4,'), 'line 6: "Value" is also on line 5'),
        (CLEAN[:-1], "line 14: the { on line 1 is never closed"),
        (CLEAN.replace("]", ""), r"line 10: the \[ on line 6 is never closed"),
        (CLEAN.replace("-3,", "-3"), "line 6: a comma is missing"),
        (CLEAN.replace("-3,", ","), "line 5: a value is missing"),
        (CLEAN.replace("-3,", "2,5,"), 'line 5: "5" has no colon'),
        (CLEAN.replace('"c6"', '"c6'), "line 8: a quotation mark is never closed"),
        (CLEAN + "}", "line 15: } comes after the end"),
        (f"```\n{CLEAN}\n```\n```\n{{}}\n```", "a second block"),
        ('{"answers": [3]}', '"answers" must be an object'),
        ('{"format": "plyset-answers/2"}', "newer release"),
        ('{"format": "plyset-paper/1"}', "the paper, not the answers"),
        ("[" * 100_000, "nested deeper"),
        ("[" * 500 + "]" * 500, "nested deeper"),
        ("{\\rtf1\\ansi", "Make Plain Text"),
        (b"%PDF-1.7", "a PDF"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
        (" \n", "empty"),
    ],
)
def test_where_the_meaning_is_in_doubt_the_cause_is_given(saved, problem):
    found = submission(saved)
    assert found.answers is None
    assert re.search(problem, found.problem), found.problem


def test_a_broken_file_still_says_whose_it_is():
    assert submission(CLEAN[:-20]).student == "zoë"


def test_a_number_past_the_limit_costs_only_its_part():
    found = submission('{"q1": {"value": %s, "pruned": [], "move": NaN}}' % ("9" * 5000))
    assert found.answers == {"q1": {"value": "9" * 5000, "pruned": [], "move": "NaN"}}
