import csv
import json
from pathlib import Path

import pytest

import lms
from helpers import graded, plyset, read, validator, write
from lms import ADA, BAO, PEOPLE, TREES, ZOE, answers, canvas_grades, cells, enrol, fill, resaved

ESSAY = TREES + '[[question]]\nkind = "written"\ntext = "Why?"\npoints = 2.5'


@pytest.fixture
def handed_in():
    enrol(lms.CANVAS)
    write(f"in/{ADA.number}.json", answers(ADA))
    write(f"in/{ZOE.number}.json", "{")


@pytest.mark.parametrize(
    ("encoding", "dialect"),
    [
        ("utf-8", {}),
        ("utf-8-sig", {"separator": ";", "newline": "\r\n", "decimal": ","}),
        ("utf-16", {"separator": "\t", "newline": "\r\n"}),
        ("cp1252", {"quoting": csv.QUOTE_ALL, "decimal": ","}),
        ("utf-16-be", {"decimal": ",", "newline": "\r"}),
    ],
)
def test_a_filled_gradebook_differs_only_in_its_grade_cells(handed_in, encoding, dialect):
    def saved(text):
        return ("My notes" + dialect.get("newline", "\n") + resaved(text, **dialect)).encode(
            encoding, "replace"
        )

    book = "SID,Username,Name,Quiz 1,Trees HW\n" + "".join(
        f"{p.number},{p.login},{p.name},4.50,\n" for p in PEOPLE
    )
    fill(saved(book), "--adjust", write("a.csv", "student,question,points\naokafor,q2,0.5"))
    expected = book.replace("Okafor,4.50,", "Okafor,4.50,8.5")
    assert Path("out.csv").read_bytes() == saved(expected)


@pytest.mark.parametrize("dialect", [{}, {"separator": ";", "newline": "\r\n", "decimal": ","}])
def test_canvas_gets_only_this_assignment_and_the_rows_that_are_filled(handed_in, dialect):
    fill(resaved(lms.CANVAS, **dialect))
    expected = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Trees HW (8812)\n"
        ",,,,,Manual Posting\n    Points Possible,,,,,10.00\n"
        '"Okafor, Ada",3141,004217,aokafor,CS 101 A,10\n'
    )
    assert Path("out.csv").read_bytes() == resaved(expected, **dialect).encode()


def test_only_the_missing_get_a_zero_and_only_if_asked(handed_in):
    result = fill(
        lms.CANVAS.replace("mli,CS 101 A,4.50,", "mli,CS 101 A,4.50,EX"), "--missing", "zero"
    )
    assert canvas_grades("out.csv") == ["10", "0", None, None, "0"]
    assert f"{ZOE.number} is held, because their status is unreadable" in result.stderr


def test_scores_are_scaled_to_the_columns_maximum_out_loud(handed_in):
    book = lms.BLACKBOARD.replace("Pts: 10", "Pts: 25")
    assert "out of 25 and the papers out of 10" in fill(book).stderr
    assert cells("out.csv", "Trees HW")[0] == "25"
    fill(book, "--no-scale")
    assert cells("out.csv", "Trees HW")[0] == "10"


def test_another_assignments_column_is_never_guessed(handed_in):
    book = lms.CANVAS.replace("Trees HW", "Homework 4")
    assert "Give --column" in fill(book, code=2).stderr
    fill(book, "--column", "homework 4")
    assert canvas_grades("out.csv", "Homework 4")[0] == "10"


def test_rows_and_students_that_do_not_pair_up_are_listed(handed_in):
    result = fill(f"Name,Grade\n{ADA.name}\nMei Li,\nNo Body,")
    assert (
        Path("out.csv").read_text(encoding="utf-8")
        == "Name,Grade\nAda Okafor,10\nMei Li,\nNo Body,"
    )
    assert "No Body is not in the set" in result.stderr
    assert f"{BAO.number} has no row" in result.stderr


def test_a_moodle_worksheet_in_german(handed_in):
    header = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\n"
    fill(
        header + "".join(f"Teilnehmer/in9{p.internal};{p.name};Abgegeben;;7,50;-\n" for p in PEOPLE)
    )
    assert cells("out.csv", "Bewertung", delimiter=";") == ["7,5", "", "", "", ""]


def test_the_instructors_own_sheet_is_never_overwritten(handed_in):
    book = write("book.csv", lms.CANVAS)
    assert (
        "own inputs"
        in plyset("grade", "set", "in", "--gradebook", book, "--out", book, code=2).stderr
    )


def test_written_answers_go_out_to_a_sheet_and_their_scores_come_back():
    enrol(lms.CANVAS, ESSAY)
    for person in (ADA, BAO):
        given = read(f"set/keys/{person.number}.json")
        given["answers"]["q3"]["answer"] = '=Because, "bounds"\nare α'
        write(f"in/{person.login}.json", given)
    book = lms.CANVAS.replace("10.00", "12.50")
    assert "nobody has marked q3.answer" in fill(book, "--pending", "todo.csv").stderr
    assert cells("todo.csv", "answer") == ['\'=Because, "bounds"\nare α'] * 2
    scored = (
        Path("todo.csv")
        .read_text(encoding="utf-8-sig")
        .replace("q3.answer,,", "q3.answer,1.5,Good", 1)
    )
    write(
        "todo.csv", resaved(scored, ";", decimal=",").replace(ADA.number, "4217").encode("utf-16")
    )
    report = json.loads(fill(book, "--adjust", "todo.csv", "--format", "json").stdout)
    validator("report").validate(report)
    assert canvas_grades("out.csv")[:2] == ["11.5", None]
    ada = report["students"][0]
    assert (ada["notes"], ada["questions"]["q3"]["parts"]["answer"]["feedback"]) == ([], "Good")
    assert "would be lost" in fill(book, "--pending", "todo.csv", code=2).stderr


def test_an_adjustment_for_one_student_overrules_one_for_everyone(handed_in):
    write(f"in/{BAO.number}.json", answers(BAO, right=False))
    sheet = write(
        "a.csv", "Student,Question,Points,Comment\naokafor,Q1.value,0,\n*,q1.value,2,Typo"
    )
    students = graded("in", "--adjust", sheet)[1]
    assert [students[p.number]["score"] for p in PEOPLE] == [8, 10, None, None, None]


def test_points_by_hand_for_an_unreadable_file_leave_the_rest_waiting(handed_in):
    sheet = "student,question,points\nzdarc,q1,7\n"
    fill(lms.CANVAS, "--adjust", write("a.csv", sheet))
    assert canvas_grades("out.csv")[2] is None
    fill(lms.CANVAS, "--adjust", write("a.csv", sheet + "zdarc,q2,2"))
    assert canvas_grades("out.csv")[2] == "9"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("nobody,q1,1", '"nobody" is not one student'),
        ("Mei Li,q1,1", '"Mei Li" is not one student'),
        ("*,q1.prunned,1", 'Did you mean "q1.pruned"'),
        ("*,q1,80", "q1 is worth 0 to 8 points"),
        ("*,q1,inf", "not a number of points"),
        ("*,q1,lots", "not a number"),
        ("*,q1,2,5", "is 2,5 a number"),
        ("*,q1,1\n*,q1,2", "line 2 gives other points"),
    ],
)
def test_a_doubtful_adjustment_stops_the_run(handed_in, row, message):
    sheet = write("a.csv", f"student,question,points,comment\n{row}")
    error = plyset("grade", "set", "in", "--adjust", sheet, code=2).stderr
    assert (error.startswith("Error: a.csv: line "), message in error) == (True, True)


@pytest.mark.parametrize(
    "book",
    ["SID,HW4,Total Score\n004217,,87", "SID,HW4,Note\n004217,,Friday", "SID,Essay (7)\n004217,B+"],
)
def test_a_column_that_is_in_use_is_never_overwritten_on_a_guess(handed_in, book):
    assert "Give --column" in fill(book, code=2).stderr


@pytest.mark.parametrize(
    ("book", "grade"),
    [
        (lms.BLACKBOARD.replace("Pts: 10", "Pts: 1,000"), "1000"),
        (lms.BLACKBOARD.replace("Pts: 10", "Pts: 20.000"), "20"),
        (lms.CANVAS.replace("10.00", '"1,000.00"'), "1000"),
        (lms.CANVAS.replace("10.00", '"1.000,00"'), "1000"),
    ],
    ids=range(4),
)
def test_a_maximum_in_thousands(handed_in, book, grade):
    fill(book)
    assert grade in cells("out.csv", "Trees HW")


def test_missing_zero_keeps_a_grade_from_an_earlier_batch(handed_in):
    book = f"SID,Trees HW\n{BAO.number},5"
    assert "is missing here, but has 5" in fill(book, "--missing", "zero").stderr
    assert cells("out.csv", "Trees HW") == ["5"]


def test_a_students_row_for_a_part_that_contradicts_everyones_is_held(handed_in):
    essay = '"' + "One, two, three,\n" * 4 + '"'
    sheet = write("a.csv", f"student;question;points;comment\n*;q1;8;{essay}\naokafor;q1.pruned;0;")
    assert lms.reasons(graded("in", "--adjust", sheet)[1][ADA.number]) == ["scores-disagree"]
    assert "would be lost" in plyset("grade", "set", "in", "--out", sheet, code=2).stderr


def test_a_row_with_a_students_login_at_another_domain_is_not_theirs():
    enrol("email,name\njsmith@cs.example.edu,Jane Smith", lms.FIXED)
    write("in/a.json", read("set/keys/jsmith@cs.example.edu.json"))
    result = fill(
        "Name,Email,Grade\nJane Smith,JSmith@cs.example.edu,\nJohn Smith,jsmith@math.example.edu,"
    )
    assert cells("out.csv", "Grade") == ["10", ""]
    assert "John Smith (jsmith@math.example.edu) is not in the set" in result.stderr


def test_a_doubtful_row_names_both_people_and_a_row_matched_by_name_is_pointed_out(handed_in):
    doubt = fill(f"SID,Name,Grade\n{ADA.number},Zed Newman,").stderr
    assert "whether Zed Newman (004217) is Ada Okafor (004217," in doubt
    assert cells("out.csv", "Grade") == [""]
    assert "is taken for 004217, by name alone" in fill("Name,Grade\nAda Okafor,").stderr


def test_students_called_sum_or_mean_get_their_rows():
    book = "Last Name,First Name,Username,Trees HW\nSum,Alice,asum,\nMean,Dara,dmean,\nMean,,,7.5"
    enrol(book, lms.FIXED)
    for login in ("asum", "dmean"):
        write(f"in/{login}.json", read(f"set/keys/{login}.json"))
    fill(book, "--column", "Trees HW")
    assert cells("out.csv", "Trees HW") == ["10", "10", "7.5"]
