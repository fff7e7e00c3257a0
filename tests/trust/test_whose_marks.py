"""However alike the people of a class are, no score reaches another person's row.

Everyone gets the same questions and a different score, so a cell shows whose file filled it.
"""

import csv
import io
import json
import os
import random
from datetime import datetime
from typing import NamedTuple

import pytest

from plyset.course.drawing.set_updates import update_set
from plyset.course.people.roster_updates import reconciled
from plyset.course.people.rosters import read_roster
from plyset.course.settings.assignments import read_assignment
from plyset.formats.csv_files import as_csv
from plyset.formats.encoding import decode
from plyset.grader.gradebooks.gradebook import GradebookOptions, read_gradebook
from plyset.grader.pipeline import Collected, grade_class
from plyset.grader.platforms.gradescope_index import read_index
from plyset.grader.submissions.reading import SubmittedFile, read_submission
from plyset.solutions import InputError

CLASSES = int(os.environ.get("CLASSES", 40))
WORTH = (1, 2, 4, 8)
ASSIGNMENT = read_assignment(
    'title = "HW"\n'
    + "".join(
        f'[[question]]\nkind = "minimax"\ntree = [1, 2]\nask = {{ value = {n} }}\n' for n in WORTH
    )
)


class Person(NamedTuple):
    score: int
    first: str
    last: str
    number: str
    login: str
    email: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def internal(self):
        return 3100 + self.score


def invent(rng):
    """Twelve people. The first is like nobody else, and each of the rest may be like another."""
    people = [Person(1, "Una", "Unique", "900001", "uunique", "uunique@example.edu")]
    while len(people) < 12:
        first = rng.choice(["Mei", "Wei", "Jane", "John", "Zoë"])
        last = rng.choice(["Li", "Wang", "Smith", "Sum", "Mean"])
        number = rng.choice(["", "0", "00"]) + str(rng.randint(4210, 4218))
        local = rng.choice(["", "", "", "a_"]) + rng.choice(
            ["jsmith", "JSmith", "mli", "li", "wang"]
        )
        login = local + rng.choice(["", "", "2", "3"])
        email = f"{local}@{rng.choice(['cs', 'math', 'law'])}.example.edu"
        if all(
            number != p.number and login != p.login and email.lower() != p.email.lower()
            for p in people
        ):
            people.append(Person(len(people) + 1, first, last, number, login, email))
    return people


def canvas(people):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "HW (8812)"]
    return [
        header,
        *([f"{p.last}, {p.first}", p.internal, p.number, p.login, "A", ""] for p in people),
    ]


def moodle(people):
    header = ["Identifier", "Full name", "Email address", "Status", "Maximum", "HW"]
    return [
        header,
        *([f"Participant {p.internal}", p.name, p.email, "Sent", "", ""] for p in people),
    ]


def blackboard(people):
    header = ["Last Name", "First Name", "Username", "Student ID", "HW [Total Pts: 15 Score] |1"]
    return [header, *([p.last, p.first, p.login, p.number, ""] for p in people)]


def brightspace(people):
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "HW Points Grade"]
    return [header, *([f"#{p.number}", f"#{p.login}", p.last, p.first, ""] for p in people)]


def gradescope(people):
    return [["Name", "SID", "Email", "HW"], *([p.name, p.number, p.email, ""] for p in people)]


def registrar(people):
    header = ["Name", "Student ID", "Username", "Email"]
    return [header, *([p.name, p.number, p.login, p.email] for p in people)]


FILE_NAMES = {
    canvas: lambda p: f"{(p.last + p.first).lower()}_{p.internal}_5500{p.score}_hw_4210_1.json",
    moodle: lambda p: f"{p.name}_{p.internal}_assignsubmission_file/cs_4211_4.json",
    blackboard: lambda p: f"HW_4_{p.login}_attempt_2026-10-01-09-30-12_answers.json",
    brightspace: lambda p: f"{p.internal}-44190 - {p.name} - Oct 1, 2026 930 AM/answers.json",
    gradescope: lambda p: f"submission_{p.internal}/answers.json",
}


def submission(platform, person, head):
    answers = {f"q{n}": 2 if person.score & worth else 0 for n, worth in enumerate(WORTH, 1)}
    name, content = FILE_NAMES[platform](person), json.dumps({**head, "answers": answers})
    return read_submission(SubmittedFile(name, name.split("/")[::-1], content.encode()))


def index(people):
    return read_index(
        "".join(
            f"submission_{p.internal}:\n  :submitters:\n  - :name: {p.name}\n"
            f"    :sid: '{p.number}'\n    :email: {p.email}\n"
            for p in people
        )
    )


def resaved(person):
    """As a spreadsheet leaves them."""
    return person._replace(number=person.number.lstrip("0"), email=person.email.lower())


def issued(people, export):
    return update_set(ASSIGNMENT, read_roster(as_csv(export(people))), "x").problem_set


@pytest.mark.parametrize("platform", FILE_NAMES, ids=lambda platform: platform.__name__)
def test_a_cell_has_its_own_students_score_or_is_listed_with_the_reason(platform):
    filled_cells = 0
    for seed in range(CLASSES):
        rng = random.Random(seed)
        people = invent(rng)
        enrolled, now = people[:9], [people[0], *people[3:]]  # two drop, and three are added
        problem_set = issued(enrolled, rng.choice([platform, registrar]))
        heads = {
            person: {"student": member.student.id, "paper": member.paper.fingerprint}
            for person, member in zip(enrolled, problem_set.members, strict=True)
        }
        senders = [people[0], *rng.sample(people[1:], 9)]
        files = [submission(platform, p, rng.choice([{}, heads.get(p, {})])) for p in senders]
        rows = rng.sample(now, len(now))
        sheet = platform(map(resaved, rows) if seed % 3 == 0 else rows)

        options = GradebookOptions(missing_is_zero=seed % 2 == 0)
        saved = decode(as_csv(sheet).encode())
        book = read_gradebook(saved, problem_set, options, datetime.now().astimezone())
        report = grade_class(Collected(problem_set, files, index(senders), gradebook=book))
        filled = book.filled(report)

        cells = {tuple(row[:-1]): row[-1] for row in csv.reader(io.StringIO(filled.text))}
        for line, (person, row) in enumerate(zip(rows, sheet[1:], strict=True), 2):
            cell = cells.get(tuple(map(str, row[:-1])), "")
            is_listed = any(
                n.startswith(f"line {line} is left as it was: ") for n in filled.notices
            )
            own = str(person.score if person in senders else 0)
            assert (cell == own) if cell else is_listed, f"class {seed}: {person} got {cell!r}"
            assert cell or person != people[0], f"class {seed}"
            filled_cells += bool(cell)
    assert filled_cells > 3 * CLASSES


@pytest.mark.parametrize("export", [*FILE_NAMES, registrar], ids=lambda export: export.__name__)
def test_a_later_roster_never_gives_a_paper_to_somebody_else(export):
    refusals = 0
    for seed in range(CLASSES):
        rng = random.Random(seed)
        people = invent(rng)
        before = read_roster(as_csv(registrar(people[:9]))).students
        owners = {student.id: person for student, person in zip(before, people, strict=False)}
        now = rng.sample(people[2:], 10)
        try:
            after = reconciled(read_roster(as_csv(export(now))), before).students
        except InputError:
            refusals += 1
            continue
        for student, person in zip(after, now, strict=True):
            assert owners.get(student.id, person) == person, (seed, person)
    assert refusals == 0
