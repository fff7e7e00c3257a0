import csv
import io
import json
import os
import zipfile
from pathlib import Path

import pytest

from helpers import QUIZ, generate, graded, plyset, read, validator, write
from lms import cells
from plyset.exercises.answers.arcs import Arcs
from plyset.workflows.grading import feedback_files

CLASS = ["ada", "bob", "cy", "dee", "eve", "fay", "gus", "004217"]


def key(student, /, **changes):
    return {k: v for k, v in (read(f"set/keys/{student}.json") | changes).items() if v is not None}


@pytest.fixture(autouse=True)
def a_set(scratch_folder):
    generate(QUIZ, CLASS)


@pytest.fixture
def folder():
    partly = key("bob")
    partly["answers"]["q1"]["value"] = "lots"
    write("in/ada.json", key("ada"))
    write("in/bob.json", partly)
    write("in/cy/answers.json", read("set/students/cy/answers.json"))
    write("in/cy/paper.json", read("set/students/cy/paper.json"))
    write("in/homework.json", json.dumps(key("dee"))[:-2])
    write("in/eve.json", key("eve"))
    write("in/eve (1).json", key("eve", answers={"q1": {"value": 0}}))
    write("in/fay.json", key("fay"))
    write("in/again/fay.json.txt", json.dumps(key("fay")).encode("utf-16"))
    write("in/notes.txt", "Remember the milk.")
    write("in/zed.json", key("ada", student="zed", paper=None))
    write("in/.DS_Store", b"\0\0\0\1Bud1")
    return sorted(path for path in Path("in").rglob("*") if path.is_file())


@pytest.mark.parametrize("zipped", [False, True])
def test_every_student_and_every_file_has_its_place(folder, zipped):
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in folder:
            archive.write(path)
    report, students = graded("all.zip" if zipped else "in")
    validator("report").validate(report)
    assert {name: (s["status"], s["score"]) for name, s in students.items()} == {
        "ada": ("graded", 6),
        "bob": ("graded", 5),
        "cy": ("graded", 0),
        "dee": ("unreadable", None),
        "eve": ("conflict", None),
        "fay": ("graded", 6),
        "gus": ("missing", None),
        "004217": ("missing", None),
    }
    strays = [stray["file"] for stray in report["unmatched"]]
    assert [Path(name).name for name in strays] == [
        ".DS_Store",
        "paper.json",
        "notes.txt",
        "zed.json",
    ]
    placed = strays + [name for student in students.values() for name in student["files"]]
    assert sorted(placed) == sorted("all.zip/" * zipped + path.as_posix() for path in folder)
    assert report["summary"]["questions"]["q1"] == {"average": 2.75, "max_score": 4}


def test_the_table_and_the_sheet_account_for_everything_too(folder):
    table = plyset("grade", "set", "in").stdout
    assert "8 students: 4 graded, 2 missing, 1 unreadable, 1 conflict; 4 unmatched files." in table
    assert "in/notes.txt: it names no student" in table
    plyset("grade", "set", "in", "--out", "marks.csv")
    rows = list(csv.DictReader(io.StringIO(Path("marks.csv").read_text(encoding="utf-8-sig"))))
    assert [row["student"] for row in rows] == [*CLASS, "", "", "", ""]
    assert [(row["score"], row["q1"]) for row in rows[1:4]] == [("5", "3"), ("0", "0"), ("", "")]


def test_the_order_of_the_files_does_not_matter(folder):
    assert graded(*folder, "in")[0] == graded(*reversed(folder))[0]


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("x.json", {"paper": None}),
        ("x.json", {"student": None}),
        ("x.json", {"student": 4217, "paper": None}),
        ("x.json", {"student": "a typo"}),
        *(
            (name, {"student": None, "paper": None, "format": None})
            for name in ("004217.json", "004217/answers.json.txt", "hw4_004217_final.json")
        ),
    ],
)
def test_a_file_finds_its_student(name, fields):
    assert graded(write(f"in/{name}", key("004217", **fields)))[1]["004217"]["score"] == 6


def test_a_friends_file_earns_nothing_of_the_friends_marks():
    bob = graded(write("bob.json", key("ada", student="bob")))[1]["bob"]
    own = graded(write("bob.json", key("bob", answers=key("ada")["answers"])))[1]["bob"]
    assert bob["score"] == own["score"] < 6
    assert "its paper is that of ada" in bob["notes"][0]
    students = graded(write("bob.json", key("ada")))[1]
    assert students["bob"]["status"] == "missing"
    assert "counted for ada, but it is filed under the name of bob" in students["bob"]["notes"][0]


def test_a_borrowed_file_costs_its_owner_nothing():
    write("in/ada.json", key("ada"))
    write("in/bob.json", key("ada", answers={"q1": {"value": 0}}))
    report, students = graded("in")
    assert (students["ada"]["score"], report["unmatched"][0]["file"]) == (6, "in/bob.json")
    assert "in/bob.json" in students["bob"]["notes"][0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("answers.json", {"answers": {"q1": {"value": None}}}),
        ("answers.json.txt~", {"q1": {"value": 0}}),
        (".ipynb_checkpoints/answers-checkpoint.json", {"q1": {"value": 0}}),
        ("package.json", {}),
        ("settings.json", '{"theme": '),
        ("checked.json", {"student": "ada", "status": "graded", "questions": {}}),
    ],
)
def test_clutter_beside_the_answers_is_no_conflict(name, content):
    write("in/ada/answers.json.txt", key("ada"))
    write(f"in/ada/{name}", content)
    report, students = graded("in")
    assert (students["ada"]["score"], len(report["unmatched"])) == (6, 1)


def test_a_match_on_part_of_a_name_is_pointed_out_and_only_made_for_answers():
    write("in/final_ada.json", {"answers": key("ada")["answers"]})
    write("in/bob_plot.py", "print(1)")
    students = graded("in")[1]
    assert "only because" in students["ada"]["notes"][0]
    assert students["bob"]["status"] == "missing"


def gradebook_with_zeros():
    book = write("book.csv", "id,Grade\nada,\nbob,")
    plyset("grade", "set", "in", "--gradebook", book, "--missing", "zero", "--out", "out.csv")
    return cells("out.csv", "Grade")


@pytest.mark.parametrize("name", ["bob_hw4.pdf", "bob.csv", "scans/hw4 bob/1.png"])
def test_a_file_that_has_a_students_id_in_its_name_keeps_them_from_a_zero(name):
    write(f"in/{name}", "some work")
    write("in/ada.json", key("ada"))
    assert gradebook_with_zeros() == ["6", ""]
    assert "may be from bob" in graded("in")[0]["unmatched"][0]["reason"]


def test_a_file_with_two_ids_in_its_name_keeps_both_from_a_zero():
    write("in/ada_and_bob.json", {"answers": key("ada")["answers"]})
    assert gradebook_with_zeros() == ["", ""]


def test_a_name_and_a_folder_that_disagree_are_held_unless_the_file_says_whose_it_is():
    write("in/bob/ada.json", {"answers": key("bob")["answers"]})
    assert gradebook_with_zeros() == ["", ""]
    write("in/bob/ada.json", key("ada"))
    assert gradebook_with_zeros() == ["6", "0"]


def test_a_report_among_the_submissions_is_written_again():
    write("in/ada.json", key("ada"))
    first, second = (plyset("grade", "set", "in", "--out", "in/marks.csv").stderr for _ in "12")
    assert first == second


def test_what_was_not_marked_is_pointed_out():
    answers = key("ada")["answers"]
    answers["q1"]["prunned"] = answers["q1"].pop("pruned")
    ada = graded(write("ada.json", {"answers": answers | {"q7": 1}}))[1]["ada"]
    assert 'Did you mean "pruned"?' in ada["notes"][0]
    assert '"q7" is not a question' in ada["notes"][1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("ada.json", {"question one": 3}, "answers none of q1 and q2"),
        ("ada.pdf", b"%PDF-1.7", "a PDF"),
        ("ada.zip", b"PK\3\4 cut short", "zip is damaged"),
        ("ada.json", b" " * (2 * 1024 * 1024 + 1), "limit of 2 MB"),
    ],
    ids=["other JSON", "PDF", "zip", "huge"],
)
def test_a_bad_file_is_no_zero_and_costs_nobody_else(name, content, cause):
    students = graded(write(name, content), "set/keys/bob.json")[1]
    assert (students["ada"]["status"], students["bob"]["score"]) == ("unreadable", 6)
    assert cause in students["ada"]["notes"][0]


def test_links_and_pipes_are_listed_but_not_opened():
    Path("in").mkdir()
    Path("in/ada.json").symlink_to("../set/keys/ada.json")
    os.mkfifo("in/bob.json")
    students = graded("in")[1]
    assert [students[name]["status"] for name in ("ada", "bob")] == ["unreadable"] * 2


def test_a_students_own_zip_inside_the_download_is_read():
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("answers.json", json.dumps({"answers": key("ada")["answers"]}))
        archive.writestr("__MACOSX/._answers.json", "\0")
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("ada.zip", inner.getvalue())
    assert graded("all.zip")[1]["ada"]["score"] == 6


def test_a_failure_of_plyset_is_never_a_zero(monkeypatch):
    monkeypatch.setattr(Arcs, "plain", lambda *_: 1 / 0)
    write("bob.json", {"q2": key("bob")["answers"]["q2"]})
    result = plyset("grade", "set", "set/keys/ada.json", "bob.json", "--format", "json", code=3)
    ada, bob = json.loads(result.stdout)["students"][:2]
    assert (ada["status"], ada["score"], bob["score"]) == ("error", None, 2)


def test_students_text_stays_text():
    write("in/=cmd.json", '{"student": "\\u001b[31m\\ud800[bold]", "answers": {}}')
    for form in ("table", "csv", "json"):
        output = plyset("grade", "set", "in", "--format", form).stdout
        assert "\x1b" not in output
        assert "[bold]" in output
    generate(QUIZ, ["=1+1"])
    assert "\n'=1+1," in plyset("grade", "set", "in", "--format", "csv").stdout


@pytest.mark.parametrize("out", ["in/ada.json", "set/set.json", "set/keys/bob.json"])
def test_a_report_never_replaces_an_input(out):
    write("in/ada.json", key("ada"))
    assert "own inputs" in plyset("grade", "set", "in", "--out", out, code=2).stderr


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-50], "damaged"),
        (lambda text: text.replace('"papers"', '"pages"'), "damaged"),
        (lambda text: text.replace("plyset-set/1", "plyset-set/9"), "newer release"),
    ],
)
def test_a_damaged_set_is_named(damage, message):
    write("set/set.json", damage(Path("set/set.json").read_text(encoding="utf-8")))
    assert message in plyset("grade", "set", "set/keys", code=2).stderr


def test_a_path_that_is_not_there_stops_the_run():
    assert "nowhere: there is no such file" in plyset("grade", "set", "nowhere", code=2).stderr


def test_several_cores_write_the_same_feedback(monkeypatch):
    monkeypatch.setattr(feedback_files, "_PAGES_PER_CORE", 1)
    for jobs in (1, 2):
        plyset("grade", "set", "set/keys/ada.json", "--feedback", f"by{jobs}", "--jobs", jobs)
    one, two = ({p.name: p.read_bytes() for p in Path(f"by{n}").glob("*.html")} for n in (1, 2))
    assert one == two
    assert len(one) == 8
