"""A score that may be false stays out of the gradebook until a person decides."""

import pytest

import lms
from helpers import graded, read, write
from lms import ADA, BAO, answers, canvas_grades, cells, enrol, fill

ZERO = "--missing", "zero"


@pytest.fixture(autouse=True)
def a_set(scratch_folder):
    enrol(lms.CANVAS, lms.FIXED)


def template():
    return read(f"set/students/{ADA.number}/answers.json")


def last_weeks():
    return {"paper": "0123456789ab", "student": ADA.number, "answers": {"q1": {"value": 99}}}


def adas_grade(*options, book=lms.CANVAS):
    notices = fill(book, *options).stderr
    return canvas_grades("out.csv")[0], notices


def by_hand(row):
    return "--adjust", write("a.csv", f"student,question,points\n{row}")


@pytest.mark.parametrize(
    ("content", "reason"), [(template, "has no answer in it"), (last_weeks, "is for another set")]
)
def test_a_file_with_no_work_for_this_set_waits_for_a_decision(content, reason):
    write("in/aokafor/answers.json", content())
    write("in/b_nguyen.json", answers(BAO))
    write("in/aokafor/paper.json", read(f"set/students/{ADA.number}/paper.json"))
    ada = graded("in")[1][ADA.number]
    assert (ada["status"], ada["score"], reason in ada["notes"][-1]) == ("graded", 0, True)
    grade, notices = adas_grade()
    assert (grade, reason in notices) == (None, True)
    assert adas_grade(*by_hand("*,q1.value,2"))[0] is None
    assert adas_grade(*by_hand("aokafor,q1,7"))[0] == "7"
    assert adas_grade(*ZERO)[0] == "0"
    has_a_grade = lms.CANVAS.replace("aokafor,CS 101 A,4.50,", "aokafor,CS 101 A,4.50,9")
    assert adas_grade(*ZERO, book=has_a_grade)[0] is None


@pytest.mark.parametrize(
    ("name", "content"),
    [("answers.rtf", r"{\rtf1 …}"), ("photo.png", b"\x89PNG"), ("a.json~", {"q1": {"value": 3}})],
)
def test_a_template_beside_something_unread_is_never_a_zero(name, content):
    write("in/aokafor/answers.json", template())
    write(f"in/aokafor/{name}", content)
    grade, notices = adas_grade(*ZERO)
    assert (grade, f"in/aokafor/{name} may be their work" in notices) == (None, True)
    assert adas_grade(*by_hand("aokafor,q1,0"))[0] == "0"


@pytest.mark.parametrize("content", [template, last_weeks])
def test_a_later_upload_with_no_work_for_this_set_replaces_nothing(content):
    write("in/okaforada_3141_900_answers.json", answers(ADA))
    write("in/okaforada_3141_901_answers-1.json", content())
    assert adas_grade()[0] == "10"
    assert "passed over" in graded("in")[0]["unmatched"][0]["reason"]


@pytest.mark.parametrize("name", ["newmanzed_4000_550001_a.json", "b_nguyen.json"])
def test_a_students_file_that_somebody_else_handed_in_is_held(name):
    write(f"in/{name}", answers(ADA, anonymous=False))
    grade, notices = adas_grade(*ZERO)
    assert (grade, "may be somebody else's" in notices) == (None, True)


def test_a_short_number_in_a_files_name_fills_no_cell():
    enrol(lms.CANVAS + '"Newman, Zed",4000,101,zed,CS 101 A,,,', lms.FIXED)
    write("in/cs 101 homework.json", answers(ADA))
    assert "the cell of 101 is held" in fill("SID,Score\n101,").stderr
    assert cells("out.csv", "Score") == [""]


def test_namesakes_get_no_zero_while_a_file_may_be_either_ones():
    write("in/61806-44190 - Mei Li - Oct 1, 2026 930 AM/a.json", answers(ADA))
    write("in/aokafor.json", answers(ADA))
    fill(lms.CANVAS, *ZERO)
    assert canvas_grades("out.csv") == ["10", "0", "0", None, None]


def test_a_group_partner_is_named_and_gets_no_zero():
    people = "".join(f"  - :name: {p.name}\n    :sid: '{p.number}'\n" for p in (ADA, BAO))
    tests = "  :results:\n    :name: Not A Person\n"
    write("in/submission_metadata.yml", f"submission_1:\n  :submitters:\n{people}{tests}")
    write("in/submission_1/answers.json", answers(BAO, anonymous=False))
    ada = graded("in")[1][ADA.number]
    assert (ada["status"], "together with 004217" in ada["notes"][0]) == ("missing", True)
    fill(lms.CANVAS, *ZERO)
    assert canvas_grades("out.csv")[:3] == [None, "10", "0"]
    assert adas_grade(*by_hand("aokafor,q1,10"))[0] == "10"


def test_an_attempt_that_blackboard_has_and_the_download_lacks_is_no_zero():
    write("in/aokafor.json", answers(ADA))
    fill(lms.BLACKBOARD.replace('4218","","Yes",""', '4218","","Yes","Needs Grading"'), *ZERO)
    assert cells("out.csv", "Trees HW")[:3] == ["10", "Needs Grading", "0"]


def test_an_earlier_draft_does_not_stand_in_for_a_later_attempt_that_cannot_be_read():
    write("in/Trees HW_aokafor_attempt_2026-10-01-09-30-12_a.json", answers(ADA, right=False))
    write("in/Trees HW_aokafor_attempt_2026-10-02-09-30-12_a.rtf", r"{\rtf1 …}")
    assert "their later attempt" in fill(lms.BLACKBOARD).stderr
    assert cells("out.csv", "Trees HW")[0] == ""


def test_nobody_gets_a_zero_while_an_anonymous_file_has_no_owner():
    write("in/anon_aB3xY_550012_answers.json", answers(BAO, anonymous=False))
    assert adas_grade(*ZERO)[0] == "0"
    write("in/anon_Qw3rT_550013_answers.pdf", b"%PDF-1.4")
    grade, notices = adas_grade(*ZERO)
    assert (grade, "answers.pdf may be their work" in notices) == (None, True)


@pytest.mark.parametrize(
    ("note", "year", "cell"),
    [
        ("", 2099, ""),
        ("Assignment is overdue by: 2 days - ", 2020, "0"),
        ("Not marked - ", 2020, "0"),
    ],
)
def test_a_student_gets_no_zero_while_their_extension_in_moodle_runs(note, year, cell):
    write("in/bao.json", answers(BAO, anonymous=False))
    status = f"No submission - {note}Extension granted until: Friday, 20 November {year}, 5:00 PM"
    fill(lms.MOODLE.replace('"Submitted"', f'"{status}"'), *ZERO)
    assert cells("out.csv", "Grade") == [cell, cell and "10", cell, cell, cell]


def test_a_student_whom_moodle_shows_as_submitted_gets_no_zero():
    write("in/bao.json", answers(BAO, anonymous=False))
    fill(
        lms.MOODLE.replace(f'{lms.LI.email},"Submitted"', f'{lms.LI.email},"No submission"'), *ZERO
    )
    assert cells("out.csv", "Grade") == ["", "10", "", "0", ""]
