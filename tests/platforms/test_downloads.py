"""From each platform's roster, through its download, to its gradebook."""

import html
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import lms
from helpers import graded, plyset, read, write
from lms import ADA, BAO, LI, OTHER_LI, PEOPLE, ZOE, answers, cells, download, enrol
from plyset.grader.pipeline import Collected, grade_class
from plyset.grader.submissions.reading import SubmittedFile, read_submission
from plyset.workflows.disk.set_files import load_set


def typed(text):
    lines = json.dumps(json.loads(text), indent=2).replace("  ", "\u00a0 ").splitlines()
    return "".join(f"<p>{html.escape(line)}</p>" for line in lines)


def page(text):
    return f"<!DOCTYPE html><head><style>p {{}}</style></head><h1>HW {{1}}</h1>{typed(text)}"


def canvas():
    return {
        "okaforada_3141_550012_answers.json": answers(ADA, right=False),
        "okaforada_3141_550500_answers-1.json": answers(ADA),
        "nguyễnbảo_LATE_3150_550377_answers.json": answers(BAO, right=False),
        "darcmüllerzoë_3162_text.html": page(answers(ZOE)),
        "limei_3171_550400_my_12_34_answers.json": answers(OTHER_LI),
    }


def moodle():
    return {
        "Ada Okafor_93141_assignsubmission_file/hw/answers-1.json": answers(ADA),
        "Bảo Nguyễn_93150_assignsubmission_file_answers.json": answers(BAO, right=False),
        "Zoë d'Arc-Müller_93162_assignsubmission_onlinetext_/onlinetext.html": page(answers(ZOE)),
        "Participant_93171_assignsubmission_file_/answers.json": answers(OTHER_LI),
    }


def blackboard():
    def attempt(person, hour):
        return f"Trees_HW_{person.login}_attempt_2026-10-01-{hour}-30-12"

    receipt = "Name: Somebody\nSubmission Field:\n{}\n\nComments:\nNone.\n"
    return {
        f"{attempt(ADA, '09')}_answers.json": answers(ADA, right=False),
        f"{attempt(ADA, '11')}_answers.json": answers(ADA),
        f"{attempt(ADA, '11')}.txt": receipt.format("There is no student submission text data."),
        f"{attempt(BAO, '23')}_answers.json": answers(BAO, right=False),
        f"{attempt(ZOE, '10')}.txt": receipt.format(typed(answers(ZOE))),
        f"{attempt(OTHER_LI, '10')}_answers.json": answers(OTHER_LI),
    }


def brightspace():
    return {
        "61802-44190 - Ada Okafor - Oct 1, 2026 930 AM/answers.json": answers(ADA, right=False),
        "61802-44190 - Ada Okafor - Oct 1, 2026 1205 PM/answers.json": answers(ADA),
        "61803-44190 - Nguyen, Bao - Oct 2, 2026 1201 AM - a.json": answers(BAO, right=False),
        "61804-44190 - zdarc - Z. d'Arc - Sep 30, 2026 1159 PM/answers.json": answers(ZOE),
        "61806-44190 - Mei Li - Oct 1, 2026 930 AM/a.json": answers(OTHER_LI, anonymous=False),
        "index.html": "<html>Trees HW</html>",
    }


def gradescope():
    senders = (ADA, BAO, ZOE, OTHER_LI)
    index = "".join(
        f"submission_{p.internal}:\n  :submitters:\n  - :name: {p.name}\n    :sid: '{p.number}'\n"
        f"    :email: {p.email}\n  :created_at: 2026-10-01 16:30:00 Z\n"
        for p in senders
    )
    files = {f"submission_{p.internal}/a.json": answers(p, right=p != BAO) for p in senders}
    return {f"export/{k}": v for k, v in (files | {"submission_metadata.yml": index}).items()}


GRADES = ["10", "8", "10", "", "10"]


@pytest.mark.parametrize(
    ("files", "book", "heading", "column"),
    [
        (canvas, lms.CANVAS, "Trees HW", ["Manual Posting", "10.00", "10", "8", "10", "10"]),
        (moodle, lms.MOODLE, "Grade", GRADES),
        (blackboard, lms.BLACKBOARD, "Trees HW", GRADES),
        (brightspace, lms.BRIGHTSPACE, "Trees HW", GRADES),
        (gradescope, "SID,Score\n" + "".join(f"{p.number},\n" for p in PEOPLE), "Score", GRADES),
    ],
    ids=lms.ROSTERS,
)
def test_from_roster_to_gradebook(files, book, heading, column):
    enrol(lms.ROSTERS[files.__name__])
    handed_in = files() | {"__MACOSX/._answers.json": "\0", "syllabus.pdf": "%PDF"}
    options = ["--gradebook", write("book.csv", book), "--out", "filled.csv", "--format", "json"]
    result = plyset("grade", "set", download(handed_in), *options)
    assert cells("filled.csv", heading) == column
    missing, done = result.stderr.splitlines()[:2]
    assert f"{LI.number} is held, because download.zip/syllabus.pdf may be their work" in missing
    assert "filled 4 of 5 rows" in done
    report = json.loads(result.stdout)
    assert [s["late"] for s in report["students"]] == [False, files is canvas, False, False, False]
    placed = [u["file"] for u in report["unmatched"]]
    placed += [file for student in report["students"] for file in student["files"]]
    assert sorted(placed) == sorted(f"download.zip/{name}" for name in handed_in)


@pytest.mark.parametrize("student", [ADA.number, BAO.number])
def test_a_friends_file_is_flagged_and_marked_against_the_senders_own_paper(student):
    enrol(lms.CANVAS)
    is_reused = read(f"set/keys/{ADA.number}.json") | {"student": student}
    files = {
        "okaforada_3141_1_a.json": answers(ADA),
        "nguyễnbảo_3150_2_a.json": json.dumps(is_reused),
    }
    students = graded(download(files))[1]
    own = graded(write(f"{BAO.number}.json", answers(ADA)))[1][BAO.number]
    assert students[ADA.number]["score"] == 10
    assert students[BAO.number]["score"] == own["score"] < 10
    assert f"its paper is that of {ADA.number}" in students[BAO.number]["notes"][0]


def test_a_file_named_like_a_classmates_download_is_still_its_senders():
    enrol(lms.CANVAS)
    name = "nguyễnbảo_3150_2_okaforada_3141_9_Ada Okafor_1_assignsubmission_file_a.json"
    assert graded(download({name: answers(BAO)}))[1][BAO.number]["score"] == 10


def test_two_different_files_of_one_attempt_are_a_conflict():
    enrol(lms.CANVAS)
    files = {"ada_3141_1_a.json": answers(ADA), "ada_3141_2_b.json": answers(ADA, right=False)}
    assert graded(download(files))[1][ADA.number]["status"] == "conflict"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Mei Li_93170_assignsubmission_file/a.json", "could be 004220 or 004221. Save it under"),
        ("nobodyno_5555_1_a.json", "Canvas says it is from nobodyno (5555), who is not in the set"),
    ],
)
def test_what_cannot_be_matched_has_its_reason_and_its_cure(name, reason):
    enrol(lms.MOODLE_PARTICIPANTS)
    assert reason in graded(download({name: answers(LI)}))[0]["unmatched"][0]["reason"]


def test_a_canvas_download_is_matched_by_name_if_the_roster_came_from_elsewhere():
    enrol(lms.GRADESCOPE)
    students = graded(download(canvas()))[1]
    assert [students[p.number]["score"] for p in (ADA, BAO, ZOE)] == [10, 8, 10]


def test_a_page_or_a_receipt_alone_is_unreadable_and_not_missing():
    enrol(lms.CANVAS)
    ada = graded(download({"okaforada_3141_text.html": "<p>See attached</p>"}))[1][ADA.number]
    assert (ada["status"], "no typed answers" in ada["notes"][0]) == ("unreadable", True)


@pytest.fixture
def pieces(tmp_path):
    enrol(lms.CANVAS)
    names = [
        *canvas(),
        *moodle(),
        *blackboard(),
        *brightspace(),
        "004217.json",
        "x/y.txt",
        "a.json~",
    ]
    contents = [answers(p, right=r, anonymous=a) for p in (ADA, LI) for r in (0, 1) for a in (0, 1)]
    contents += [contents[0][:-9], "", "{}", "<p>Hi</p>", '{"student": "nobody", "q1": 1}']
    return load_set(tmp_path / "set"), names, contents


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(data=st.data())
def test_every_file_and_student_appears_once_in_any_order(pieces, data):
    problem_set, names, contents = pieces
    files = data.draw(st.dictionaries(st.sampled_from(names), st.sampled_from(contents)))
    handed_in = [
        read_submission(SubmittedFile(n, n.split("/")[::-1], c.encode())) for n, c in files.items()
    ]
    report = grade_class(Collected(problem_set, handed_in)).as_json()
    assert [student["student"] for student in report["students"]] == [p.number for p in PEOPLE]
    placed = [file for student in report["students"] for file in student["files"]]
    assert sorted(placed + [stray["file"] for stray in report["unmatched"]]) == sorted(files)
    shuffled = data.draw(st.permutations(handed_in))
    assert grade_class(Collected(problem_set, shuffled)).as_json() == report


def test_a_students_clone_is_graded_whatever_else_is_in_it():
    enrol(lms.CANVAS)
    plyset("export", "github", "set", "--out", "clones/aokafor")
    write("clones/aokafor/answers.json", answers(ADA))
    write("clones/aokafor/README.md", 'Student: Ada Okafor\n\nWrite "q1": {"value": …}.')
    write("clones/aokafor/solve.py", 'print({"student": name, "answers": {"q1": solve()}})')
    write("clones/aokafor/notes.txt", "Student: Ada Okafor\nq1: tricky")
    report, students = graded("clones")
    assert (students[ADA.number]["score"], students[ADA.number]["notes"]) == (10, [])
    assert len(report["unmatched"]) == 5


def test_an_anonymous_download_is_matched_by_what_is_inside():
    enrol(lms.CANVAS)
    ada = graded(download({"LATE_anon_x7Qa2_55_a.json": answers(ADA, anonymous=False)}))[1][
        ADA.number
    ]
    assert (ada["score"], ada["late"], ada["notes"]) == (10, True, [])


def test_of_a_group_in_an_export_the_answered_paper_decides():
    enrol(lms.GRADESCOPE)
    index = "submission_1:\n  :submitters:\n" + "".join(
        f"  - :sid: '{p.number}'\n" for p in (ADA, BAO)
    )
    files = {"submission_metadata.yml": index, "submission_1/a.json": answers(BAO, anonymous=False)}
    assert [s["score"] for s in graded(download(files))[0]["students"][:2]] == [None, 10]


@pytest.mark.parametrize(
    ("name", "person"),
    [("शर्माअदिति", "शर्मा, अदिति"), ("nguye\u0302\u0303nba\u0309o", "Nguyễn, Bảo")],
)
def test_a_canvas_name_may_have_combining_marks(name, person):
    enrol(lms.CANVAS.replace("Okafor, Ada", person), lms.FIXED)
    ada = graded(download({f"{name}_LATE_3141_550012_a.json": answers(ADA)}))[1][ADA.number]
    assert (ada["score"], ada["late"], ada["notes"]) == (10, True, [])


def test_an_anonymous_text_entry_is_matched_by_what_is_inside():
    enrol(lms.CANVAS, lms.FIXED)
    files = {"LATE_anon_31505_text.html": page(answers(ADA, anonymous=False))}
    ada = graded(download(files))[1][ADA.number]
    assert (ada["score"], ada["late"], ada["notes"]) == (10, True, [])


@pytest.mark.parametrize("roster", ["101\n117", "id,name\n101,Ada Okafor\n117,Bao Nguyen"])
def test_a_course_number_in_a_files_name_is_not_a_sender(roster):
    enrol(roster, lms.FIXED)
    students = graded(write("cs_101_4_answers.json", read("set/keys/117.json")))[1]
    assert (students["101"]["status"], students["101"]["notes"]) == ("missing", [])
    assert (students["117"]["score"], students["117"]["notes"]) == (10, [])


def test_a_plain_list_of_canvas_numbers_matches_a_real_download():
    enrol("3141\n3150", lms.FIXED)
    file = write("okaforada_3141_550012_a.json", {"q1": {"value": 3}})
    assert graded(file)[1]["3141"]["notes"] == []


def test_files_that_end_in_different_numbers_are_not_two_attempts():
    enrol(lms.CANVAS, lms.FIXED)
    files = {
        "okaforada_3141_900_hw-4.json": answers(ADA),
        "okaforada_3141_901_hw-3.json": answers(ADA, right=False),
    }
    assert graded(download(files))[1][ADA.number]["status"] == "conflict"


def test_the_end_of_a_strangers_username_is_not_a_students():
    enrol("username\naokafor\nnguyen", lms.FIXED)
    names = [
        f"Trees_HW_{login}_attempt_2026-10-01-09-30-12_a.json" for login in ("aokafor", "b_nguyen")
    ]
    report, students = graded(download(dict.fromkeys(names, '{"answers": {"q1": {"value": 3}}}')))
    assert [students[name]["status"] for name in ("aokafor", "nguyen")] == ["graded", "missing"]
    assert "from b_nguyen, who is not in the set" in report["unmatched"][0]["reason"]


def test_a_stranger_cannot_name_a_file_as_a_students_download():
    enrol(lms.CANVAS, lms.FIXED)
    name = "newmanzed_4000_550001_okaforada_3141_550002_a.json"
    assert graded(download({name: answers(ADA)}))[1][ADA.number]["status"] == "missing"


@pytest.mark.parametrize("folder", ["cs_101_20261001_hw.zip", "cs_101_550012_hw", "cs_101_4_hw"])
def test_the_instructors_own_folder_is_not_taken_for_a_sender(folder):
    enrol(lms.CANVAS, lms.FIXED)
    write(f"{folder}/b_nguyen.json", answers(BAO))
    if not folder.endswith(".zip"):
        write(f"{folder}/okaforada_3141_550012_a.json", answers(ADA))
    students = graded(folder)[1]
    assert (students[BAO.number]["score"], students[BAO.number]["notes"]) == (10, [])
