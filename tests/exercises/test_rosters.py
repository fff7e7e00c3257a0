import pytest

from plyset.exercises.rosters import read_roster
from plyset.exercises.sets import folder_name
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
