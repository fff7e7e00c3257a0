"""A made-up class, as each platform exports it."""

import csv
import io
import json
import zipfile
from pathlib import Path
from typing import NamedTuple

from helpers import plyset, read, write

TREES = """
title = "Trees HW"
seed = "term"

[[question]]
kind = "alphabeta"
depth = 4
ask = { value = 2, pruned = 6 }

[[question]]
kind = "minimax"
"""

# It is the same for everyone, so a set of it is quick to make. It is worth 10 points too.
FIXED = """
title = "Trees HW"

[[question]]
kind = "minimax"
tree = [[3, 12], [2, 4]]
ask = { value = 2, move = 8 }
"""


class Person(NamedTuple):
    first: str
    last: str
    number: str
    login: str
    internal: int

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.login}@example.edu"


ADA = Person("Ada", "Okafor", "004217", "aokafor", 3141)
BAO = Person("Bảo", "Nguyễn", "004218", "b_nguyen", 3150)
ZOE = Person("Zoë", "d'Arc-Müller", "004219", "zdarc", 3162)
LI = Person("Mei", "Li", "004220", "mli", 3170)
OTHER_LI = Person("Mei", "Li", "004221", "mli2", 3171)
PEOPLE = (ADA, BAO, ZOE, LI, OTHER_LI)

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (77),Trees HW (8812),Current Score\n"
    ",,,,,,Manual Posting,\n    Points Possible,,,,,5.00,10.00,(read only)\n"
    + "".join(
        f'"{p.last}, {p.first}",{p.internal},{p.number},{p.login},CS 101 A,4.50,,75.00\n'
        for p in PEOPLE
    )
    + '"Student, Test",3999,,0f3c9a,CS 101 A,,,\n'
)
MOODLE_PARTICIPANTS = '"First name","Last name","ID number","Email address",Groups\n' + "".join(
    f"{p.first},{p.last},{p.number},{p.email},A1\n" for p in PEOPLE
)
MOODLE = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (grade)"\n'
    + "".join(
        f'"Participant 9{p.internal}","{p.name}",{p.email},"Submitted",,10.00,Yes,-\n'
        for p in PEOPLE
    )
)
BLACKBOARD = (
    '"Last Name","First Name","Username","Student ID","Last Access","Availability",'
    '"Trees HW [Total Pts: 10 Score] |482113"\n'
    + "".join(f'"{p.last}","{p.first}","{p.login}","{p.number}","","Yes",""\n' for p in PEOPLE)
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,Trees HW Points Grade <Numeric MaxPoints:10>,"
    "End-of-Line Indicator\n"
    + "".join(f"#{p.number},#{p.login},{p.last},{p.first},,#\n" for p in PEOPLE)
)
GRADESCOPE = (
    "First Name,Last Name,SID,Email,Role,Section\nPat,Example,,pat@example.edu,Instructor,\n"
    + "".join(f"{p.first},{p.last},{p.number},{p.email},Student,A1\n" for p in PEOPLE)
    + "Sam,Sample,009999,sam@example.edu,TA,A1\n"
)
ROSTERS = {
    "canvas": CANVAS,
    "moodle": MOODLE_PARTICIPANTS,
    "blackboard": BLACKBOARD,
    "brightspace": BRIGHTSPACE,
    "gradescope": GRADESCOPE,
}


def enrol(roster, assignment=TREES, *options):
    files = write("hw.toml", assignment), "--roster", write("roster.csv", roster)
    return plyset("generate", *files, "--out", "set", "--handouts", "none", *options)


def answers(person, *, right=True, anonymous=True):
    """10 points, or 8 if not `right`. Unless it says whose it is, only the platform can tell."""
    key = read(f"set/keys/{person.number}.json")
    if not right:
        key["answers"]["q1"]["value"] = -1
    return json.dumps({"answers": key["answers"]} if anonymous else key)


def download(files, name="download.zip"):
    with zipfile.ZipFile(name, "w") as archive:
        for member, content in files.items():
            archive.writestr(member, content)
    return name


def cells(path, heading, **dialect):
    rows = list(csv.reader(io.StringIO(Path(path).read_text(encoding="utf-8-sig")), **dialect))
    [column] = [n for n, cell in enumerate(rows[0]) if cell.startswith(heading)][:1]
    return [row[column] for row in rows[1:]]


def canvas_grades(path, heading="Trees HW"):
    """Each person's grade in an upload for Canvas, or None if it has no row for them."""
    grades = dict(zip(cells(path, "SIS User ID"), cells(path, heading), strict=True))
    return [grades.get(person.number) for person in PEOPLE]


def reasons(entry):
    """Why a student of a JSON report is held."""
    return [hold["reason"] for hold in entry["holds"]]


def fill(book, *options, code=0):
    """Grade the folder "in" into out.csv."""
    book = write("book.csv", book)
    return plyset(
        "grade", "set", "in", "--gradebook", book, "--out", "out.csv", *options, code=code
    )


def resaved(text, separator=",", newline="\n", quoting=csv.QUOTE_MINIMAL, decimal="."):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator=newline, quoting=quoting)
    for row in csv.reader(io.StringIO(text)):
        writer.writerow(
            [c.replace(".", decimal) if c.replace(".", "").isdigit() else c for c in row]
        )
    return out.getvalue()
