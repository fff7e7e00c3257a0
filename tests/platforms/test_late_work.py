"""Late work, from what each platform says. The papers are out of 10, and a day costs 1 point."""

import json
from pathlib import Path

import pytest

import lms
from helpers import graded, plyset, write
from lms import ADA, BAO, ZOE, answers, cells, download, enrol

DUE = "due = 2026-10-01T23:59:00-04:00\n"
POLICY = 'late = { penalty = "10%", limit = "50%", grace_minutes = 15 }\n'
HOMEWORK = DUE + POLICY + lms.FIXED


def attempt(person, time):
    return f"Trees HW_{person.login}_attempt_2026-10-{time}_answers.json"


def export(time):
    index = f"submission_1:\n  :submitters:\n  - :sid: '{ADA.number}'\n  :created_at: {time}\n"
    index += "  :history:\n  - :id: 7\n    :created_at: 2026-09-01 10:00:00.000000000 Z\n"
    return download({"submission_metadata.yml": index, "submission_1/a.json": answers(ADA)})


def ada_after(*rows, time="03-09-00-00", right=True):
    """Ada's entry, with some rows for --adjust. She is 2 days late."""
    sheet = write("a.csv", "student,question,points,comment\n" + "\n".join(rows))
    files = download({attempt(ADA, time): answers(ADA, right=right)})
    return graded(files, "--adjust", sheet)[1][ADA.number]


@pytest.fixture
def homework():
    enrol(lms.BLACKBOARD, HOMEWORK)


@pytest.mark.parametrize(
    ("rows", "score", "penalty"),
    [
        ([], 8, 2),
        (["aokafor,late,0,Was ill."], 10, 0),
        (["aokafor,LATE,3.00"], 7, 3),
        (["aokafor,late,30"], 5, 5),
        (["*,late,0"], 10, 0),
        (["aokafor,late,1", "*,late,0"], 9, 1),
        (["aokafor,total,-2"], 6, 2),
        (["aokafor,total,1"], 9, 2),
        (["aokafor,total,'+6"], 14, 2),
        (['aokafor,total,"−10,00 %"'], 7, 2),
        (["aokafor,total,-2", "*,total,+0.5"], 6.5, 2),
        (["aokafor,q1,1.5"], 0, 1.5),
        (["aokafor,q1,1", "aokafor,total,-100%"], 0, 0),
    ],
)
def test_extensions_and_changes_to_the_total(homework, rows, score, penalty):
    ada = ada_after(*rows)
    assert (ada["score"], ada["penalty"]) == (score, penalty)
    assert ada["questions"]["q1"]["score"] + ada.get("adjustment", 0) - penalty == score


@pytest.mark.parametrize(
    ("row", "cure"),
    [
        ("late,1.5", "whole days"),
        ("late,-1", "whole days"),
        ("late,2026-10-05", "0 for an extension"),
        ("total,8", "'+8"),
        ("total,-20", "such as +1, -2 or -10%"),
        ("total,ten%", "such as +1, -2 or -10%"),
        ("total,-1,5", "Write it with a point"),
        ("total,-2,5%", "Write it with a point"),
        ("q1,02-Jan", "Format the column as text"),
    ],
)
def test_a_bad_row_gets_its_line_and_the_cure(homework, row, cure):
    sheet = write("a.csv", f"student,question,points\naokafor,{row}")
    error = plyset("grade", "set", "set/keys", "--adjust", sheet, code=2).stderr
    assert ("a.csv: line 2" in error, cure in error) == (True, True), error


def test_a_question_named_late_wins():
    enrol(lms.BLACKBOARD, HOMEWORK + 'id = "late"')
    assert ada_after("aokafor,late,3", right=True)["score"] == 1


def test_two_sheets_count_a_change_once_and_must_agree(homework):
    write(f"in/{attempt(ADA, '01-09-00-00')}", answers(ADA))
    for name, row in {"a": "total,-2", "b": "total,-20%", "c": "total,-1"}.items():
        write(f"{name}.csv", f"student,question,points\naokafor,{row}\nb_nguyen,late,0")
    lms.fill(lms.BLACKBOARD, "--adjust", "a.csv", "--adjust", "b.csv")
    assert cells("out.csv", "Trees HW")[:2] == ["8", ""]
    notices = lms.fill(lms.BLACKBOARD, "--adjust", "a.csv", "--adjust", "c.csv").stderr
    assert (cells("out.csv", "Trees HW")[0], "scores disagree" in notices) == ("", True)


def test_the_attempt_that_counts_gives_the_time(homework):
    files = {
        attempt(ADA, "01-09-00-00"): answers(ADA, right=False),
        attempt(ADA, "02-09-00-00"): answers(ADA),
        attempt(BAO, "01-09-00-00"): answers(BAO),
        attempt(BAO, "04-09-00-00"): answers(BAO),
        attempt(ZOE, "01-09-00-00"): answers(ZOE),
        attempt(ZOE, "04-09-00-00").replace("answers.json", "photo.pdf"): "%PDF",
    }
    entries = graded(download(files))[0]["students"][:3]
    assert [(e["score"], e["late"]) for e in entries] == [(9, True), (10, False), (10, False)]


def test_without_a_policy_nothing_is_taken_off():
    enrol(lms.BLACKBOARD, DUE + lms.FIXED)
    ada = ada_after()
    assert (ada["score"], ada["penalty"], ada["late"], ada["days_late"]) == (10, 0, True, 2)
    enrol(lms.BLACKBOARD, lms.FIXED)
    ada = ada_after()
    assert (ada["score"], ada["late"], ada["notes"]) == (10, False, [])


def test_grade_asks_for_a_zone_or_a_due_only_when_it_needs_one():
    enrol(lms.BLACKBOARD, "due = 2026-10-01\n" + POLICY + lms.FIXED)
    assert ada_after()["score"] == 8
    late = export("2026-10-02 04:30:00.000000000 Z")
    assert 'timezone = "' in plyset("grade", "set", late, code=2).stderr
    enrol(lms.BLACKBOARD, 'due = 2026-10-01\ntimezone = "America/New_York"\n' + POLICY + lms.FIXED)
    assert graded(late)[1][ADA.number]["score"] == 9
    assert "has no due" in enrol(lms.BLACKBOARD, POLICY + lms.FIXED).stderr
    assert "due = " in plyset("grade", "set", late, code=2).stderr


def test_a_file_that_came_through_no_platform_is_named_and_loses_nothing(homework):
    write("in/aokafor.json", answers(ADA))
    assert f"No time is known for the work of {ADA.number}" in lms.fill(lms.BLACKBOARD).stderr
    assert cells("out.csv", "Trees HW")[0] == "10"


def test_moodles_download_is_held_until_its_time_is_known(homework):
    write(f"in/{ADA.name}_93141_assignsubmission_file/a.json", answers(ADA))
    ada = graded("in", "--feedback", "back")[1][ADA.number]
    assert (lms.reasons(ada), "--gradebook" in ada["notes"][0]) == (["doubtful-time"], True)
    assert "/10" not in Path(f"back/{ADA.number}.html").read_text(encoding="utf-8")
    sheet = write("a.csv", "student,question,points\n*,late,1")
    ada = graded("in", "--adjust", sheet)[1][ADA.number]
    assert (ada["holds"], ada["score"]) == ([], 9)


def test_a_due_in_utc_holds_the_local_times_that_may_be_either_side_of_it():
    warning = enrol(lms.BLACKBOARD, "due = 2026-10-03T13:59:00Z\n" + POLICY + lms.FIXED).stderr
    assert "add the course's zone" in warning
    assert lms.reasons(ada_after(time="03-20-00-00")) == ["doubtful-time"]
    assert ada_after(time="02-09-00-00")["holds"] == []


@pytest.mark.parametrize("form", ["table", "json", "csv", "junit", "github", "gradescope"])
def test_every_format_and_the_feedback_show_the_penalty(homework, form):
    sheet = write("a.csv", "student,question,points,comment\naokafor,total,-1.5,No name.")
    files = download({attempt(ADA, "03-09-00-00"): answers(ADA)})
    text = plyset("grade", "set", files, "--adjust", sheet, "--format", form, "--feedback", "back")
    page = Path(f"back/{ADA.number}.html").read_text(encoding="utf-8")
    for shown in (text.stdout.replace("%25", "%"), page):
        assert "3 October 2026 at 09:00, which is 2 days late." in shown
        assert "20% of the maximum: 2 points are taken off." in shown
        assert "1.5 points are taken off the total by hand. No name." in shown
    assert "6.5/10" in page
    if form == "gradescope":
        assert json.loads(text.stdout)["score"] == 6.5


def test_two_changes_for_different_reasons_are_not_taken_for_one(homework):
    write(f"in/{attempt(ADA, '01-09-00-00')}", answers(ADA))
    head, rows = (
        "student,question,points,comment\n",
        ["aokafor,total,-1,No name.\n", "aokafor,total,-1,A PDF.\n"],
    )
    sheets = [
        word for n, row in enumerate(rows) for word in ("--adjust", write(f"{n}.csv", head + row))
    ]
    assert "scores disagree" in lms.fill(lms.BLACKBOARD, *sheets).stderr
    both = write("both.csv", head + "".join(rows))
    assert "Make one row" in plyset("grade", "set", "in", "--adjust", both, code=2).stderr


def test_a_student_with_an_extension_gets_no_zero_yet(homework):
    write(f"in/{attempt(ADA, '01-09-00-00')}", answers(ADA))
    sheet = write("a.csv", "student,question,points\nb_nguyen,late,0")
    notices = lms.fill(lms.BLACKBOARD, "--adjust", sheet, "--missing", "zero").stderr
    assert (cells("out.csv", "Trees HW")[:3], "expects late work" in notices) == (
        ["10", "", "0"],
        True,
    )


@pytest.mark.parametrize(
    ("date", "penalty"),
    [
        ("3 October 2026 930 AM", 2),
        ("Oct 3, 2026 2130", 2),
        ("Oct 2, 2026 1159 p.m.", 1),
        ("Oct 3, 2026 1205 am", 2),
        ("Oct 1, 2026 1205\u202fAM", 0),
        ("Oct 3, 2026 930 nachm.", None),
        ("3 oct. 2026 09h30", None),
        ("3 marraskuuta 2026 0930", None),
    ],
)
def test_brightspace_names_its_sender_whatever_the_date_is_like(date, penalty):
    enrol(lms.BRIGHTSPACE, HOMEWORK)
    write(f"in/61802-44190 - Ada Okafor - {date}/answers.json", answers(ADA))
    entry = graded("in")[1][ADA.number]
    assert (entry["status"], entry["penalty"]) == ("graded", penalty or 0)
    assert lms.reasons(entry) == (["doubtful-time"] if penalty is None else [])
