import csv
import io
import json
import re
from pathlib import Path

import pytest
from junitparser import JUnitXml

import lms
from helpers import plyset, write
from lms import ADA, BAO, TREES, ZOE, answers, enrol
from plyset.exercises.answers.arcs import Arcs

NASTY = ['=HYPERLINK("x")', "::error::x", "##[error]x", "\x1b[31m", "a\x00b", "<b>|%0A\n::stop::"]


@pytest.fixture
def handed_in():
    enrol(lms.GRADESCOPE)
    write(f"in/{ADA.number}.json", answers(ADA))
    write(f"in/{BAO.number}.json", answers(BAO, right=False))
    write(f"in/{ZOE.number}.json", "{\n,")
    write("in/a, b: c.txt", "Hello")


def test_junit_is_read_back(handed_in):
    plyset("grade", "set", "in", "--out", "junit.xml")
    xml = JUnitXml.fromfile("junit.xml")
    cases = {(s.name, c.name): [type(r).__name__ for r in c.result] for s in xml for c in s}
    assert (xml.tests, xml.failures, xml.errors, xml.skipped) == (8, 3, 1, 1)
    assert [cases[ADA.number, "q1"], cases[BAO.number, "q1"]] == [[], ["Failure"]]
    assert cases[ZOE.number, "submission"] == ["Error"]
    assert len({(case.classname, case.name) for suite in xml for case in suite}) == 8


def test_github_gets_annotations_and_a_summary(handed_in, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(write("summary.md", "Earlier.\n")))
    lines = plyset("grade", "set", "in", "--format", "github").stdout.splitlines()
    assert lines[0].startswith("::error file=in/004218.json,title=004218 q1%3A 6/8::value: wrong.")
    assert lines[1].startswith("::error file=in/004219.json,title=004219%3A unreadable,line=2::")
    assert any(line.startswith("::warning file=in/a%2C b%3A c.txt,") for line in lines)
    summary = Path("summary.md").read_text(encoding="utf-8")
    assert summary.startswith("Earlier.\n## Trees HW")
    assert "| 004218 | graded | 6 | 2 | 8/10 |  |" in summary


@pytest.mark.parametrize(
    ("path", "percent", "code"),
    [
        ("in", 80, 0),
        ("in", 80.1, 1),
        (f"in/{ADA.number}.json", 100, 0),
        (f"in/{ZOE.number}.json", 1, 1),
    ],
)
def test_fail_under(handed_in, path, percent, code):
    result = plyset("grade", "set", path, "--fail-under", percent, code=code)
    assert bool(result.stderr) == bool(code)


def test_the_gradescope_format_is_for_one_student(handed_in):
    results = plyset("grade", "set", f"in/{BAO.number}.json", "--format", "gradescope").stdout
    tests = json.loads(results)["tests"]
    assert [(t["score"], t["max_score"], t["status"]) for t in tests] == [
        (6, 8, "failed"),
        (2, 2, "passed"),
    ]
    assert (
        "for one student" in plyset("grade", "set", "in", "--format", "gradescope", code=2).stderr
    )


def test_gradescope_hides_the_marks_that_check_would_not_show():
    enrol(lms.GRADESCOPE, 'check = "format"' + TREES)
    file = write("aokafor@example.edu.json", {"q1": {"value": "?"}})
    results = json.loads(plyset("grade", "set", file, "--format", "gradescope").stdout)
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert "q1 value: invalid" in results["output"]


@pytest.mark.parametrize("text", NASTY)
def test_nasty_text_stays_harmless(text, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    name = text.replace('"', '""')
    enrol(f'id,name\n"{name}","{name} "\nbob,"{name}"')
    write("in/bob.json", {"student": "bob", "answers": {"q1": {"value": text, text: 1}}})
    write("in/x.json", {"student": text + " zed", "answers": {}})
    forms = ("table", "csv", "junit", "github")
    results = {form: plyset("grade", "set", "in", "--format", form) for form in forms}
    assert not any(re.search("[\x00\x1b]", result.output) for result in results.values())
    assert not re.search(r"(?m)^\s*::|##\[", results["table"].output)
    for line in results["github"].stdout.splitlines():
        assert re.match(r"::(error|warning|notice) (file|title)=[^:]*::", line)
    rows = csv.reader(io.StringIO(results["csv"].stdout))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
    assert JUnitXml.fromstring(results["junit"].stdout.encode()).tests == 4


def test_gradescope_gets_no_results_when_plyset_fails(handed_in, monkeypatch):
    monkeypatch.setattr(Arcs, "plain", lambda *_: 1 / 0)
    options = "--format", "gradescope", "--out", "results.json"
    error = plyset("grade", "set", f"in/{ADA.number}.json", *options, code=3).stderr
    assert ("ZeroDivisionError" in error, Path("results.json").exists()) == (True, False)
