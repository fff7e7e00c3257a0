"""A cell is filled only when nothing about its student is in doubt, and a clean class has none."""

import json
import zipfile
from pathlib import Path

import pytest

import lms
from helpers import graded, plyset, read, write
from lms import ADA, BAO, ZOE, answers, cells, download, enrol, fill, reasons

ZERO = "--missing", "zero"
LATE = 'due = 2026-10-01T23:59:00\ntimezone = "Europe/Paris"\nlate = { penalty = "10%" }\n'
ON_TIME, TOO_LATE = "Thursday, 1 October 2026, 9:30 AM", "Saturday, 3 October 2026, 9:30 AM"
PAST, FUTURE = "Monday, 5 October 2026, 11:59 PM", "Monday, 5 October 2099, 11:59 PM"
SENDERS = ADA, BAO
RECEIPT = (
    "Submission Field:\nThere is no student submission text data.\n\nComments:\n\n"
    "Files:\n\tOriginal filename: answers.json\n\tFilename: answers.json\n"
)
PDF = b"%PDF-1.4\n\0\xff"


@pytest.fixture(autouse=True)
def a_set(scratch_folder):
    enrol(lms.CANVAS, LATE + lms.FIXED)


def worksheet(*rows):
    """Moodle's, from the status, the due date and the time of Ada, then Bảo, then Zoë."""
    lines = [
        f'Participant 9{p.internal},{p.name},{p.email},"{status}","{due}",,10.00,Yes,"{sent}",-'
        for p, (status, due, sent) in zip(lms.PEOPLE, rows, strict=False)
    ]
    head = "Identifier,Full name,Email address,Status,Due date,Grade,Maximum Grade,"
    head += "Grade can be changed,Last modified (submission),Last modified (grade)"
    return "\n".join([head, *lines])


def on_moodle(person):
    return f"{person.name}_9{person.internal}_assignsubmission_file/answers.json"


def on_blackboard(login, day=1, title="Trees HW", ending="_answers.json"):
    return f"{title}_{login}_attempt_2026-10-0{day}-09-30-00{ending}"


def canvas():
    files = {f"{p.last}{p.first}_{p.internal}_55001_a.json".lower(): answers(p) for p in SENDERS}
    return lms.CANVAS, files | {"studenttest_3999_55002_a.pdf": "%PDF"}


def moodle():
    rows = [("Submitted for grading", "", ON_TIME)] * 2 + [("No submission", "", "-")]
    return worksheet(*rows), {on_moodle(p): answers(p) for p in SENDERS}


def blackboard():
    files = {on_blackboard(p.login): answers(p) for p in SENDERS}
    return lms.BLACKBOARD, files | {on_blackboard(p.login, ending=".txt"): RECEIPT for p in SENDERS}


def brightspace():
    files = {f"{p.internal}-44 - {p.name} - Oct 1, 2026 930 AM/a.json": answers(p) for p in SENDERS}
    return lms.BRIGHTSPACE, files | {"index.html": "<html><body>Trees HW</body></html>"}


def gradescope():
    index = "".join(
        f"submission_{p.internal}:\n  :submitters:\n  - :sid: '{p.number}'\n"
        "  :created_at: 2026-10-01 09:30:00 Z\n"
        for p in SENDERS
    )
    files = {f"submission_{p.internal}/a.json": answers(p) for p in SENDERS}
    return lms.BLACKBOARD, files | {"submission_metadata.yml": index}


def outcome(book, *options):
    """The cell and the holds of Ada, Bảo and Zoë, when the folder "in" is graded."""
    report = json.loads(fill(book, "--format", "json", *options).stdout)
    if book == lms.CANVAS:
        grades = [grade or "" for grade in lms.canvas_grades("out.csv")]
    else:
        grades = cells("out.csv", "Grade" if "Participant" in book else "Trees HW")
    return [(g, *reasons(s)) for g, s in zip(grades[:3], report["students"], strict=False)]


def hand_in(files):
    for name, content in files.items():
        write(f"in/{name}", content)


def by_hand(*rows):
    return "--adjust", write("a.csv", "\n".join(["student,question,points", *rows]))


def page(person):
    return Path(f"back/{person.number}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("platform", [canvas, moodle, blackboard, brightspace, gradescope])
def test_a_clean_class_fills_its_gradebook_in_one_run(platform):
    book, files = platform()
    Path("in").mkdir()
    download(files | {"__MACOSX/._a.json": "\0", ".DS_Store": "\0"}, "in/download.zip")
    assert outcome(book, *ZERO, "--feedback", "back") == [("10",), ("10",), ("0",)]
    assert "10/10" in page(ADA)
    plyset("grade", "set", "in", "--summary", "class.html")
    has_strays = "counted for nobody" in Path("class.html").read_text(encoding="utf-8")
    assert has_strays == (platform is canvas)  # the test student's PDF


def test_every_hold_is_listed_and_each_has_its_own_cure():
    unread = {"paper": "0123456789ab", "q1": {"value": "3, or else 4", "move": "b2"}}
    hand_in({"aokafor.json": unread, "b_nguyen.json": answers(BAO)})
    assert outcome(lms.CANVAS, *ZERO)[0] == ("", "no-work", "unread-part")
    sheet = write("a.csv", "student,question,points\naokafor,q1.move,8")
    assert outcome(lms.CANVAS, "--adjust", sheet)[0] == ("", "unread-part")
    write(sheet, "student,question,points\naokafor,q1.move,8\naokafor,q1.value,2")
    assert outcome(lms.CANVAS, "--adjust", sheet)[0] == ("10",)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d'Arc.pdf", "%PDF"),
        ("IMG_0001.jpg", "JFIF"),
        ("answers.json", {"student": "zoe?", "answers": {"q1": {"value": 3}}}),
        ("team1_3141_55009_notes.pdf", "%PDF"),
        ("Team 1_77_assignsubmission_file/notes.pdf", "%PDF"),
        (on_blackboard("Team 1", ending="_notes.pdf"), "%PDF"),
    ],
)
def test_nobody_gets_a_zero_while_a_file_may_be_anybodys(name, content):
    template = read(f"set/students/{BAO.number}/answers.json")
    hand_in({"aokafor.json": answers(ADA), "b_nguyen.json": template, name: content})
    expected = [("10",), ("", "no-work", "unseen-file"), ("", "unseen-file")]
    assert outcome(lms.CANVAS, *ZERO) == expected


def test_a_groups_file_on_canvas_counts_for_one_and_holds_the_missing():
    hand_in({"team1_3141_55009_a.json": answers(ADA, anonymous=False)})
    assert outcome(lms.CANVAS, *ZERO) == [("10",), ("", "unseen-file"), ("", "unseen-file")]


@pytest.mark.parametrize("lost", [30, 150])
def test_a_download_that_was_cut_short_holds_everybody(lost):
    """What is left of it may end with a whole zip of one student's."""
    inner = Path(download({"a.json": answers(BAO)}, "inner.zip")).read_bytes()
    whole = Path(download({"b_nguyen.zip": inner, "zdarc.json": answers(ZOE)})).read_bytes()
    hand_in({"aokafor.json": answers(ADA), "late.zip": whole[:-lost]})
    assert outcome(lms.CANVAS, *ZERO) == [("", "unseen-file")] * 3


def test_a_sets_keys_are_no_work_unless_they_are_named():
    with zipfile.ZipFile("course.zip", "w") as archive:
        for path in Path("set").rglob("*.json"):
            archive.write(path)
    for path in ("set", "course.zip"):
        assert {student["score"] for student in graded(path)[1].values()} == {0}
    assert {student["score"] for student in graded("set/keys")[1].values()} == {10}


def test_the_gradebook_in_the_folder_is_nobodys_work():
    hand_in({"aokafor.json": answers(ADA), "book.csv": lms.CANVAS})
    plyset("grade", "set", "in", "--gradebook", "in/book.csv", "--out", "out.csv", *ZERO)
    assert lms.canvas_grades("out.csv")[:2] == ["10", "0"]


def test_a_login_in_other_letters_is_the_same_sender():
    hand_in({on_blackboard("AOkafor"): answers(ADA, right=False)})
    hand_in({on_blackboard("aokafor", day=2): answers(ADA)})
    assert outcome(lms.BLACKBOARD)[0] == ("9",)


@pytest.mark.parametrize(
    "names",
    [
        (on_blackboard("aokafor"), on_blackboard("aokafor", day=8, title="Next HW")),
        [f"3141-4{day} - Ada Okafor - Oct {day}, 2026 930 AM/a.json" for day in (1, 8)],
    ],
)
def test_another_assignments_download_is_no_later_attempt(names):
    hand_in({names[0]: answers(ADA, anonymous=False), names[1]: answers(ADA, right=False)})
    assert outcome(lms.BLACKBOARD)[0] == ("", "disputed-file")
    assert graded("in")[1][ADA.number]["score"] == 10


@pytest.mark.parametrize(("old", "kept"), [("10.00", "10"), ("8.5", "8.5")])
def test_a_different_grade_stays_unless_it_is_to_be_replaced(old, kept):
    hand_in({"aokafor.json": answers(ADA)})
    book = f"Username,Trees HW\naokafor,{old}"
    assert (f"already has {old}" in fill(book).stderr) == (kept == old)
    assert cells("out.csv", "Trees HW") == [kept]
    fill(book, "--replace-grades")
    assert cells("out.csv", "Trees HW") == ["10"]


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("Draft (not submitted)", ("", "draft")),
        ("Entwurf (nicht abgegeben)", ("", "draft")),
        ("Reopened", ("", "draft")),
        (f"Submitted for grading - Extension granted until: {FUTURE}", ("", "still-has-time")),
        ("Abgegeben - Verlängert bis: Montag, 5. Oktober 2026, 23:59", ("", "still-has-time")),
        (f"Submitted for grading - Extension granted until: {PAST}", ("10",)),
    ],
)
def test_work_on_moodle_that_may_still_change_is_held(status, expected):
    hand_in({on_moodle(ADA): answers(ADA)})
    assert outcome(worksheet((status, "", ON_TIME)), "--feedback", "back") == [expected]
    assert ("10/10" in page(ADA)) == (expected == ("10",))


def test_moodle_shows_an_attempt_in_any_language():
    hand_in({on_moodle(ADA): answers(ADA)})
    rows = [("Remis", "", ON_TIME), ("Remis", "", "1 octobre 2026, 09:30"), ("Rien", "", "-")]
    assert outcome(worksheet(*rows), *ZERO) == [("10",), ("", "unseen-file"), ("0",)]


@pytest.mark.parametrize(
    ("adas", "the_rests", "expected"),
    [
        (PAST, "Thursday, 1 October 2026, 11:59 PM", ("10",)),
        (PAST, PAST, ("", "doubtful-time")),
        ("", "Thursday, 1 October 2026, 11:59 PM", ("8",)),
        (FUTURE, PAST, ("", "still-has-time")),
    ],
)
def test_moodles_due_date_is_an_extension_only_if_it_is_not_the_classs(adas, the_rests, expected):
    hand_in({on_moodle(ADA): answers(ADA)})
    rows = [("Submitted", adas, TOO_LATE), *[("No submission", the_rests, "-")] * 2]
    assert outcome(worksheet(*rows))[0] == expected


@pytest.mark.parametrize("item", ["Assignment: Trees HW (Real)", "Aufgabe: Trees HW (Punkte)"])
def test_moodles_gradebook_export_needs_your_word_for_its_maximum(item):
    hand_in({"aokafor.json": answers(ADA)})
    book = f"Email address,{item},Downloaded\n{ADA.email},-,1790900000"
    assert "out of" in fill(book, "--column", item, code=2).stderr
    fill(book, "--column", item, "--no-scale")
    assert cells("out.csv", item) == ["10"]


def test_no_zip_of_feedback_is_made_for_moodles_groups():
    hand_in({"Team A_13_assignsubmission_file/a.json": answers(ADA, anonymous=False)})
    book = f"Identifier,Full name,Group,Grade\nParticipant 12,{ADA.name},Team A,"
    assert "whole group" in fill(book, "--feedback", "back.zip", code=2).stderr


def test_before_the_work_is_due_there_is_no_zero_and_no_solution():
    enrol(lms.CANVAS, "due = 2099-10-01\n" + lms.FIXED)
    hand_in({"aokafor.json": answers(ADA, right=False)})
    assert outcome(lms.CANVAS, *ZERO, "--feedback", "back")[:2] == [("8",), ("", "still-has-time")]
    assert ("You still have time" in page(ADA), "<section" in page(ADA)) == (True, False)


@pytest.mark.parametrize("value", [None, "3, or else 4"])
def test_a_page_has_no_score_or_solution_for_a_blank_or_held_student(value):
    hand_in({"aokafor.json": {"answers": {"q1": {"value": value}}}})
    notices = fill(lms.CANVAS, *ZERO, "--feedback", "back").stderr
    assert ("/10" in page(ADA), "<section" in page(ADA)) == (False, False)
    assert f"no score and no solution for {ADA.number}" in notices


def test_a_blank_file_gets_no_zero_from_a_student_with_an_extension():
    hand_in({"aokafor.json": read(f"set/students/{ADA.number}/answers.json")})
    hand_in({"b_nguyen.json": answers(BAO)})
    sheet = write("a.csv", "student,question,points\naokafor,late,0")
    assert outcome(lms.CANVAS, *ZERO, "--adjust", sheet)[0] == ("", "no-work", "late-work-expected")


def test_the_class_page_names_the_missing_and_the_late():
    hand_in({on_blackboard("aokafor", day=3): answers(ADA)})
    plyset("grade", "set", "in", "--summary", "class.html")
    text = Path("class.html").read_text(encoding="utf-8")
    assert f"Late:</b> <bdi>{ADA.name}" in text
    assert f"Missing:</b> <bdi>{BAO.name}" in text
    plyset("grade", "set", "in", "--summary", "lecture.html", "--no-names")
    assert "Nguy" not in Path("lecture.html").read_text(encoding="utf-8")


def test_chance_marks_from_another_set_are_never_uploaded():
    stray = {"paper": "0123456789ab", "q1": {"value": 99, "move": "b1"}}
    hand_in({"aokafor.json": stray, "b_nguyen.json": answers(BAO)})
    assert outcome(lms.CANVAS, *ZERO) == [("", "no-work", "disputed-file"), ("10",), ("0",)]
    assert "--missing zero" not in fill(lms.CANVAS, *ZERO).stderr


@pytest.mark.parametrize("book", [lms.CANVAS, "Identifier,Status,Grade\nParticipant 7,,"])
def test_nobody_gets_a_zero_if_nobody_has_work(book):
    Path("in").mkdir()
    notices = fill(book, *ZERO).stderr
    assert "filled 0 of" in notices
    assert ("nobody has work for this set" in notices) == (book == lms.CANVAS)


def test_feedback_without_moodles_worksheet_says_what_it_cannot_see():
    book, files = moodle()
    hand_in(files)
    enrol(lms.CANVAS, lms.FIXED)
    assert "no drafts or extensions" in plyset("grade", "set", "in", "--feedback", "back").stderr
    assert "no drafts or extensions" not in fill(book, "--feedback", "back").stderr


@pytest.mark.parametrize(
    "given",
    [{"q1": {"value": 3, "best move": "b1"}}, {"q1": {"value": 3}, "Question 2": {"move": "b1"}}],
)
def test_an_answer_under_an_unknown_name_goes_to_review_if_a_part_is_blank(given):
    hand_in({"aokafor.json": given})
    assert outcome(lms.CANVAS, "--review", "r.csv")[0] == ("", "unread-part")
    assert '"b1"' in cells("r.csv", "answer")[0]
    write("a.csv", Path("r.csv").read_text(encoding="utf-8").replace("q1.move,,", "q1.move,8,"))
    assert outcome(lms.CANVAS, "--adjust", "a.csv")[0] == ("10",)


def test_an_unknown_name_holds_nothing_if_it_is_empty_or_no_part_is_blank():
    hand_in({"aokafor.json": {"q1": {"value": 3}, "q2": {"move": None}}})
    hand_in({"b_nguyen.json": {"q1": {"value": 3, "move": "b1", "why": "It is best."}}})
    assert outcome(lms.CANVAS)[:2] == [("2",), ("10",)]


def test_a_classmates_file_is_marked_but_held():
    hand_in({on_blackboard("aokafor"): answers(BAO, anonymous=False)})
    assert outcome(lms.BLACKBOARD)[0] == ("", "disputed-file")
    assert graded("in")[1][ADA.number]["score"] == 10


@pytest.mark.parametrize(
    ("name", "move", "expected"),
    [
        ("new.zip", "b1", ("", "unseen-file")),
        ("new.7z", "b1", ("", "unseen-file")),
        ("scan.pdf", None, ("", "unseen-file")),
        ("scan.pdf", "b1", ("10",)),
    ],
)
def test_a_file_beside_the_answers_is_held_if_it_may_change_them(name, move, expected):
    hand_in({"aokafor/a.json": {"q1": {"value": 3, "move": move}}, f"aokafor/{name}": PDF})
    assert outcome(lms.CANVAS)[0] == expected


def test_a_folder_that_only_gradescopes_index_has_is_no_zero():
    book, files = gradescope()
    del files[f"submission_{BAO.internal}/a.json"]
    hand_in(files)
    assert outcome(book, *ZERO) == [("10",), ("", "not-graded"), ("0",)]
    assert "Download the submissions again" in graded("in")[1][BAO.number]["notes"][0]


@pytest.mark.parametrize(("day", "expected"), [(1, ("9",)), (3, ("", "unseen-file"))])
def test_a_receipt_without_its_files_is_held_unless_a_later_attempt_counts(day, expected):
    hand_in({on_blackboard("aokafor", day=2): answers(ADA)})
    hand_in({on_blackboard("aokafor", day=day, ending=".txt"): RECEIPT})
    assert outcome(lms.BLACKBOARD, *by_hand("aokafor,late,1"))[0] == expected


@pytest.mark.parametrize(
    "scan", [on_blackboard("aokafor", day=2, ending="_a.pdf"), "okaforada_LATE_3141_55001_a.pdf"]
)
def test_late_work_that_is_typed_out_keeps_its_penalty(scan):
    hand_in({scan: PDF, "aokafor.json": answers(ADA)})
    assert outcome(lms.CANVAS)[0] == ("", "doubtful-time")
    assert outcome(lms.CANVAS, *by_hand("aokafor,late,1"))[0] == ("9",)
    Path("in/aokafor.json").replace(f"in/{scan}")
    assert outcome(lms.CANVAS)[0] == ("9",)


def test_a_late_groups_other_member_keeps_the_penalty():
    hand_in({"team1_LATE_3141_55009_a.json": answers(ADA, anonymous=False)})
    scores = by_hand("b_nguyen,q1,10", "zdarc,q1,0")
    assert outcome(lms.CANVAS, *scores) == [("9",), ("", "doubtful-time"), ("0",)]


@pytest.mark.parametrize("word", ["Exempt", "In Progress", "A-", "incomplete"])
def test_a_word_in_a_cell_is_never_replaced(word):
    hand_in({"aokafor.json": answers(ADA)})
    fill(f"Username,Trees HW\naokafor,{word}", "--replace-grades", "--feedback", "back")
    assert cells("out.csv", "Trees HW") == [word]
    assert ("is a draft" in page(ADA)) == (word == "In Progress")


def test_a_file_that_only_the_gradebook_knows_is_to_be_downloaded():
    hand_in({"b_nguyen.json": answers(BAO)})
    notices = fill("Username,Trees HW\naokafor,Needs Grading").stderr
    assert "handed something in. Download the submissions again" in notices


def test_a_name_that_lost_its_letters_is_to_be_saved_as_utf_8():
    Path("in").mkdir()
    sheet = write("a.csv", f"student,name,question,points\n{BAO.number},B?o Nguy?n,q1,3")
    assert "CSV UTF-8" in plyset("grade", "set", "in", "--adjust", sheet, code=2).stderr
