import csv

import pytest

from helpers import graded, plyset, read, snapshot, write
from lms import (
    ADA,
    CANVAS,
    FIXED,
    GRADESCOPE,
    MOODLE,
    PEOPLE,
    ROSTERS,
    TREES,
    cells,
    enrol,
    resaved,
)
from plyset.course.people.rosters import read_roster
from plyset.course.sets import folder_name
from plyset.formats.encoding import decode
from plyset.solutions import InputError


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n004217,Ada Okafor\nbob,Bob Ross\n",
        "Name;ID\nAda Okafor;004217\n\nBob Ross;bob\n;\n",
        "Student ID\tFirst Name\tLast Name\n004217\tAda\tOkafor\nbob\tBob\tRoss",
        'CS 101\n"id", "name"\n"004217", "Ada Okafor"\n bob , Bob Ross',
    ],
)
def test_a_csv_gives_ids_and_names(text):
    students = [(student.id, student.name) for student in read_roster(text).students]
    assert students == [("004217", "Ada Okafor"), ("bob", "Bob Ross")]


def test_a_plain_list_keeps_every_line():
    assert [s.id for s in read_roster("ada\n\n007\n Bob Ross \n").students] == [
        "ada",
        "007",
        "Bob Ross",
    ]


def test_no_line_of_a_plain_list_is_taken_for_a_header_halfway_down():
    ids = ["sid", "alice", "first", "student", "id", "zoe"]
    assert [s.id for s in read_roster("# my class\n" + "\n".join(ids)).students] == ids


def test_other_identifying_columns_become_aliases():
    [student] = read_roster("id,email,section\n7,a@example.edu,A1", "Email").students
    assert (student.id, student.aliases["id"]) == ("a@example.edu", "7")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("id,name\n", "no students"),
        ("ada\nbob\nada", 'line 3: "ada" is also on line 1'),
        ("ada,Ada Okafor", "no header"),
        ("id,name\n,Ada", "line 2: id is empty"),
        ("id,name\n7,Okafor, Ada", "line 2: it has more cells"),
        ("name,section\nAda,A1", "--id-column"),
    ],
)
def test_a_doubtful_roster_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_roster(text)


@pytest.mark.parametrize(
    ("student", "folder"),
    [
        ("ada@example.edu", "ada@example.edu"),
        ("zoë", "zoë"),
        ("../../etc", "_._.._etc"),
        ("..", "__"),
        ("CON", "_CON"),
        ("Ada", "Ada~2"),
    ],
)
def test_an_id_becomes_a_safe_folder(student, folder):
    assert folder_name(student, {"ada"}) == folder


SAVINGS = {
    "as exported": lambda text: text.encode(),
    "semicolons and a BOM": lambda text: resaved(text, ";", "\r\n", decimal=",").encode(
        "utf-8-sig"
    ),
    "tabs in UTF-16": lambda text: resaved(text, "\t", "\r\n").encode("utf-16"),
    "all quoted, old Mac": lambda text: resaved(text, ",", "\r", csv.QUOTE_ALL).encode(),
    "titles and gaps": lambda text: f"CS 101, autumn\n,,\n{text},,,\n\n".encode(),
    "columns reversed": lambda text: "\n".join(
        ",".join(f'"{cell}"' for cell in row[::-1]) for row in csv.reader(text.splitlines())
    ).encode(),
    "declared separator": lambda text: f"sep=;\n{resaved(text, ';')}".encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("platform", ROSTERS)
def test_every_platforms_roster_gives_the_students_and_nobody_else(platform, saving):
    roster = read_roster(decode(SAVINGS[saving](ROSTERS[platform])).text)
    assert [(s.id, s.name) for s in roster.students] == [(p.number, p.name) for p in PEOPLE]


def test_who_is_left_out_is_said():
    assert "line 2 is left out: Pat Example has the role" in enrol(GRADESCOPE).stderr
    assert "Canvas's test student" in enrol(CANVAS).stderr


@pytest.mark.parametrize(
    ("text", "student"),
    [
        ("Vorname;Nachname;ID-Nummer\nZoë;Müller;007".encode("cp1252"), ("007", "Zoë Müller")),
        ("Imię,Adres e-mail\nZoë,z@example.edu".encode(), ("z@example.edu", "")),
        (b'id,name\n="007",Zo\n\'007,Zo\nExported by: the registry', ("007", "Zo")),
        (b"SID,Email\n,z@example.edu", ("z@example.edu", "")),
    ],
)
def test_spreadsheets_from_elsewhere(text, student):
    assert [(s.id, s.name) for s in read_roster(decode(text).text).students] == [student]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\n1.23457E+11,Ada", "line 2: .* rounded by a spreadsheet"),
        ("id,name\n7,Ada\n7,Bao", "line 3: .* also on line 2"),
        ('id,name\n7,"Ada\n8,Bao', "line 2: a quotation mark is never closed"),
    ],
)
def test_a_doubtful_roster_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(text)


def test_the_set_remembers_the_id_column():
    enrol(CANVAS, TREES, "--id-column", "SIS Login ID")
    assert "Joined: new" in enrol(CANVAS + '"New, A",1,009,new,CS 101 A,,,').stdout
    assert read("set/keys/aokafor.json")["student"] == "aokafor"


@pytest.mark.parametrize("other", [GRADESCOPE.replace(",00", ","), MOODLE, CANVAS])
def test_another_export_of_the_class_gives_nobody_a_second_paper(other):
    enrol(GRADESCOPE)
    before = snapshot("set/students")
    output = enrol(other).stdout
    assert ("Joined" in output, "Left" in output, snapshot("set/students")) == (
        False,
        False,
        before,
    )


def test_a_student_may_sign_with_any_of_their_ids():
    enrol(CANVAS)
    key = read(f"set/keys/{ADA.number}.json") | {"student": "AOkafor", "paper": None}
    assert graded(write("x.json", key))[1][ADA.number]["score"] == 10
    assert "CS 101" not in plyset("show", f"set/students/{ADA.number}").stdout


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (CANVAS, MOODLE),
        ("\n".join(person.login for person in PEOPLE), GRADESCOPE),
        ("id,name\n1,Ada Okafor\n2,Bảo Nguyễn", "login,name\nbao,Bao Nguyen\nada,Ada Okafor"),
    ],
)
def test_students_are_known_again_by_their_logins_or_names(first, second):
    enrol(first)
    assert "Joined" not in enrol(second).stdout


def test_an_id_that_has_passed_to_somebody_else_is_refused():
    enrol("id,name,email\n1,Ada,a@example.edu\n2,Cy,c@example.edu")
    renumbered = write(
        "new.csv", "id,name,email,Trees HW\n2,Bao,b@example.edu,\n3,Cy,c@example.edu,"
    )
    error = plyset("generate", "hw.toml", "--out", "set", "--roster", renumbered, code=2).stderr
    assert 'new.csv: the roster gives the id "2" to Bao' in error
    plyset("grade", "set", "set/keys", "--gradebook", renumbered, "--out", "out.csv")
    assert cells("out.csv", "Trees HW") == ["", "10"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Okafor,004217,a@example.edu,Student\nBao,Nguyen,004218,b@example.edu,Student",
        "Ada,Okafor,a@example.edu\nSid,Patel,s@example.edu\nMei,Li,m@example.edu",
        "Ada,Okafor,\nMei,Li,m@example.edu",
    ],
)
def test_a_student_is_never_taken_for_the_header(text):
    with pytest.raises(InputError, match="no header"):
        read_roster(text)


def test_a_total_row_titles_with_commas_and_formatted_numbers():
    text = "KI, Winter\nBlatt 4, Bäume\nMatrikelnummer;Name, Vorname\n7,00;Okafor, Ada\nSumme;1"
    assert [student.id for student in read_roster(text).students] == ["7"]


@pytest.mark.parametrize(
    ("text", "ids", "notice"),
    [
        ("REGISTRATION_NUMBER\n03700001\n03700002", ["03700001", "03700002"], "the ids come from"),
        ("Student Login\nada\nbao", ["ada", "bao"], "the ids come from"),
        ("sid\n101\n102", ["101", "102"], "the ids come from"),
        ("Kennung\n101\n102", ["Kennung", "101", "102"], "unlike the other ids"),
        ("a@example.edu\nA@example.edu", ["a@example.edu", "A@example.edu"], "each get a paper"),
        ("student_a\nstudent_b", ["student_a", "student_b"], ""),
        ("id,name\nsum,Alice Sum\nTotal,1", ["sum"], "reads as a summary"),
        ("Surname,id\nOkafor,1001\nSum,1002\nTotal,2", ["1001", "1002"], "reads as a summary"),
        ("id,name,a,b,c,d\ns1,Ada,,,,\ns2,Bao,,,,", ["s1", "s2"], ""),
    ],
)
def test_headings_and_summaries_are_told_from_students(text, ids, notice):
    roster = read_roster(text)
    assert [student.id for student in roster.students] == ids
    assert [notice in each for each in roster.notices] == ([True] if notice else [])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("id,name\n1,Ada Okafor", "id,name\n1,Zed Newman"),
        ("id,name\n1,Jane Smith", "id,name\n1,John Smith"),
        (
            "id,name,email\n1,Li Wang,li@example.edu\n2,Wei Wang,wei@example.edu",
            "id,name,email\n1,Wei Wang,wei@example.edu",
        ),
    ],
)
def test_an_id_keeps_its_person_unless_the_instructor_says_they_are_one(first, second):
    enrol(first, FIXED)
    command = "generate", "hw.toml", "--out", "set", "--roster", write("new.csv", second)
    assert "its paper was issued to" in plyset(*command, "--force", code=2).stderr
    plyset(*command, "--same-student", "1")
    assert read("set/students/1/paper.json")["name"] in second


def test_a_new_student_whose_id_differs_by_zeros_gets_their_own_paper():
    enrol("id,name\n007,Ada Okafor", FIXED)
    result = enrol("id,name\n7,Zed Newman\n007,Ada Okafor", FIXED)
    assert ("Joined: 7" in result.stdout, result.stderr) == (True, "")


def test_a_worksheet_with_a_total_or_other_columns_first_keeps_its_ids():
    backwards = SAVINGS["columns reversed"](MOODLE).decode()
    for text in (MOODLE + "Total,,,,,50.00", backwards):
        assert [s.id for s in read_roster(text).students] == [person.email for person in PEOPLE]


def test_a_stand_in_for_a_missing_id_does_not_vouch_for_a_new_name():
    enrol("id,name,login\n1,Ada Okafor,n/a\n2,Bao Nguyen,n/a", FIXED)
    roster = write("new.csv", "id,name,login\n1,Zed Newman,n/a")
    plyset("generate", "hw.toml", "--out", "set", "--roster", roster, code=2)


@pytest.mark.parametrize("text", ["id,name\n---,---\nada,Ada Okafor\n```", "ada\n======"])
def test_a_line_that_is_drawn_across_a_roster_is_nobody(text):
    assert [student.id for student in read_roster(text).students] == ["ada"]
