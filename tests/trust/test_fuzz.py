"""Every reader gives a result or a clear error. `make fuzz` runs these at length."""

import json
from contextlib import suppress
from datetime import datetime
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lms
from helpers import HOMEWORK, PROJECT, TEXTBOOK, every_kind, marked, papers
from plyset.course.drawing.set_updates import update_set
from plyset.course.papers import read_paper
from plyset.course.people.roster_columns import CANVAS
from plyset.course.people.rosters import numbered, read_roster
from plyset.course.sets import read_set
from plyset.course.settings.assignments import read_assignment
from plyset.exercises.answers.arcs import Arcs
from plyset.exercises.kinds.unknown.ranges import Range
from plyset.formats import lenient_json
from plyset.formats.encoding import Decoded, decode
from plyset.grader.gradebooks.gradebook import GradebookOptions, read_gradebook
from plyset.grader.pipeline import Collected, grade_class
from plyset.grader.sheets.manual_scores import Adjustment, read_adjustments
from plyset.grader.submissions.reading import SubmittedFile, read_submission
from plyset.handouts.terminal.papers import paper_text
from plyset.solutions import InputError, Tree, alphabeta
from plyset.solutions.numbers import exact, format_number
from plyset.solutions.puzzles.number_sets import Integers

STORED = PROJECT / "tests" / "stored" / "1"
NOISE = [
    *"[]{}()\"'“,;:=<>#/\\.-+*|\n\t\0 0x9eE²∞≤é",
    *("null", "true", "inf", "1e999", '""', "[]", "{}", "..", "q1", "c5", " or ", "```", "\ufeff"),
]


def mangled(*samples):
    """A good text with a few slips in it, which gets further into a reader than noise does."""

    @st.composite
    def texts(draw):
        text = draw(st.sampled_from(samples))
        for _ in range(draw(st.integers(0, 4))):
            start = draw(st.integers(0, len(text)))
            new = "".join(draw(st.lists(st.sampled_from(NOISE), max_size=2)))
            text = text[:start] + new + text[start + draw(st.integers(0, 6)) :]
        return text

    return texts() | st.text(max_size=20)


def stored(name):
    return (STORED / name).read_text(encoding="utf-8")


@st.composite
def altered(draw, name):
    """A stored file with one value swapped for another, so that it is still JSON."""
    here = document = json.loads(stored(name))
    while True:
        key = draw(st.sampled_from(list(here) if isinstance(here, dict) else range(len(here))))
        if not (here[key] and isinstance(here[key], dict | list)) or not draw(st.integers(0, 7)):
            here[key] = draw(
                st.sampled_from([None, True, -1, 0, 1.5, "", "X", [], {}, [[]], ["b1"]])
            )
            return document
        here = here[key]


@cache
def a_set():
    return read_set(json.loads(stored("set/set.json")))


@cache
def a_class():
    return update_set(read_assignment(lms.TREES), read_roster(lms.CANVAS), "x").problem_set


def submission(data):
    return read_submission(SubmittedFile("v1.json", ["v1.json"], data))


@given(
    mangled(stored("submissions/v1.json"), '{"q2": {pruned: [e4]}}').map(str.encode) | st.binary()
)
def test_submissions(data):
    student = grade_class(Collected(a_set(), [submission(data)])).students[0]
    assert student.status in {"graded", "unreadable", "missing"}, student.as_json()


@given(mangled(json.dumps(TEXTBOOK), "[[1.5, -2], [[3], 1e2]]"))
def test_trees(text):
    with suppress(InputError):
        tree = Tree.of(lenient_json.loads(text))
        assert alphabeta(tree).value in tree.leaves


@given(mangled("-12.5", "35/4", "2,5e-3", "-inf"))
def test_numbers(text):
    with suppress(InputError):
        assert exact(text) == exact(text.strip())
        assert format_number(exact(text))


@given(mangled("c5, b2->c6 and (b3, c9)", "none"))
def test_arcs(text):
    answer = Arcs(Tree.of(TEXTBOOK).shape, [8, 9])
    with suppress(InputError):
        assert 0 <= answer.credit(answer.read(text)) <= 1


@given(mangled("3 < X <= 7 or x = 9", "(-inf, 8] U {11, 12}", "between 1 and 2"))
def test_ranges(text):
    try:
        admitted = Range(Integers()).read(text)
    except InputError:
        return
    assert isinstance(admitted, Integers)


@given(mangled(*lms.ROSTERS.values(), lms.MOODLE, "ada\nbob\n").map(str.encode) | st.binary())
def test_rosters(data):
    with suppress(InputError):
        ids = [student.id for student in read_roster(decode(data).text).students]
        assert ids
        assert all(ids)
        assert len(set(ids)) == len(ids)


@given(mangled(lms.CANVAS, lms.MOODLE, lms.BLACKBOARD, lms.BRIGHTSPACE))
def test_gradebooks(text):
    with suppress(InputError):
        saved = Decoded(text, "utf-8", b"")
        book = read_gradebook(saved, a_class(), GradebookOptions(), datetime.now().astimezone())
        report = grade_class(Collected(a_class(), []))
        filled = book.filled(report).text
        assert filled == text or CANVAS in book.table.columns.platform


@given(mangled("student,question,points,comment\naokafor,q1.value,1.5,Good\n*,q2,2,\n"))
def test_adjustments(text):
    with suppress(InputError):
        entries = read_adjustments(text, a_class())
        assert all(0 <= each.points <= 8 for each in entries if isinstance(each, Adjustment))


@given(
    mangled(HOMEWORK.replace("depth = 4", "depth = 2"), '[[question]]\nkind = "chance"\ndepth = 2')
)
def test_assignments(text):
    with suppress(InputError):
        [member] = update_set(read_assignment(text), numbered(1), "x").problem_set.members
        assert member.paper.key()["answers"]


@given(altered("paper.json"))
def test_papers(document):
    with suppress(InputError):
        assert paper_text(read_paper(document), 100)


@given(altered("set/set.json"))
def test_sets(document):
    with suppress(InputError):
        files = [submission(stored("submissions/v1.json").encode())]
        report = grade_class(Collected(read_set(document), files))
        assert json.dumps(report.as_json())


@cache
def every_question():
    return papers(every_kind(), count=1)[0].questions


@pytest.mark.parametrize(
    "piece", [" ", "1", "(", "[", "a1", "c1-", "x<", "1,", ", ", "and ", "α=", "."]
)
def test_a_long_repetitive_answer_is_dealt_with(piece):
    """A pattern that backtracked would take hours over these."""
    for question in every_question():
        for part in question.parts:
            for text in (f"1{piece * 300_000}?", [piece] * 50_000):
                assert marked(question, text, part).verdict != "error"
