"""A whole term, with the gradebook checked at each step. Everything is out of 10."""

import pytest

import lms
from helpers import plyset, read, write
from lms import ADA, BAO, LI, OTHER_LI, PEOPLE, ZOE, answers, cells, download, enrol

# New York's clocks go back during the first day after the deadline.
HOMEWORK = f"""
due = 2026-10-31T23:59:00
timezone = "America/New_York"
late = {{ penalty = "10%", limit = "50%", grace_minutes = 15 }}
{lms.FIXED}
"""
EXAM = """
title = "Trees HW"
seed = "hall"

[[question]]
kind = "alphabeta"
depth = 3
ask = { value = 1, pruned = 3 }

[[question]]
kind = "written"
text = "Why?"
points = 4

[[question]]
kind = "choice"
text = "Does the order of moves change the value?"
options = ["yes", "no"]
answer = "yes"
points = 2
"""


def canvas():
    late = {ADA: "", BAO: "_LATE", ZOE: "_LATE", OTHER_LI: "_LATE"}
    files = {f"{p.last}{p.first}{late[p]}_{p.internal}_55{p.internal}_a.json": p for p in late}
    return {name.replace("'", "").replace("-", ""): p for name, p in files.items()}, lms.CANVAS


def moodle():
    times = {
        ADA: "Sunday, 1 November 2026, 12:10 AM",
        BAO: "Sunday, 1 November 2026, 11:30 PM",
        ZOE: "Tuesday, 3 November 2026, 9:30 AM",
        OTHER_LI: "Friday, 20 November 2026, 9:30 AM",
    }
    header, *rows = lms.MOODLE.splitlines()
    rows = [f'{row},"{times.get(p, "-")}"' for row, p in zip(rows, PEOPLE, strict=True)]
    extension = "Submitted - Extension granted until: Thursday, 19 November 2026, 5:00 PM"
    rows[-1] = rows[-1].replace("Submitted", extension)
    book = "\n".join([f"{header},Last modified (submission)", *rows])
    return {f"{p.name}_9{p.internal}_assignsubmission_file/a.json": p for p in times}, book


def blackboard():
    times = {ADA: "01-00-10", BAO: "01-23-30", ZOE: "03-09-30", OTHER_LI: "20-09-30"}
    files = {f"Trees HW_{p.login}_attempt_2026-11-{times[p]}-00_a.json": p for p in times}
    return files, lms.BLACKBOARD


def brightspace():
    times = {ADA: "1, 2026 1210 AM", BAO: "1, 2026 1130 PM", ZOE: "3, 2026 930 AM"}
    times[OTHER_LI] = "20, 2026 930 AM"
    return {
        f"{p.internal}-44 - {p.name} - Nov {times[p]}/a.json": p for p in times
    }, lms.BRIGHTSPACE


def gradescope():
    times = {ADA: "01 04:10", BAO: "02 04:30", ZOE: "03 14:30", OTHER_LI: "20 14:30"}
    index = "".join(
        f"submission_{p.internal}:\n  :submitters:\n  - :sid: '{p.number}'\n"
        f"  :created_at: 2026-11-{time}:00.861687000 Z\n"
        for p, time in times.items()
    )
    files = {f"submission_{p.internal}/a.json": p for p in times}
    return files | {"submission_metadata.yml": index}, lms.BRIGHTSPACE


def gradebook(book, *arguments):
    """Each person's grade, and all that was printed."""
    options = "--gradebook", write("book.csv", book), "--out", "out.csv"
    output = plyset("grade", "set", *arguments, *options).output
    if book == lms.CANVAS:
        return [grade or "" for grade in lms.canvas_grades("out.csv")], output
    return cells("out.csv", "Grade" if "Participant" in book else "Trees HW"), output


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        (canvas, ["10", "9", "9", "", "9"]),
        (moodle, ["10", "9", "7", "", "9"]),
        (blackboard, ["10", "9", "7", "", "5"]),
        (brightspace, ["10", "9", "7", "", "5"]),
        (gradescope, ["10", "9", "7", "", "5"]),
    ],
)
def test_late_homework_and_an_extension(platform, expected):
    enrol(lms.ROSTERS[platform.__name__], HOMEWORK)
    senders, book = platform()
    files = download(
        {name: answers(p, anonymous=False) if p in PEOPLE else p for name, p in senders.items()}
    )
    grades, output = gradebook(book, files)
    assert grades == expected
    assert ("says only that" in output) == (platform is canvas)
    assert ("take them off again" in output) == (platform in {canvas, moodle})
    extensions = write("late.csv", "student,question,points\n4219,late,0\n4220,late,0")
    assert gradebook(book, files, "--adjust", extensions)[0] == [*expected[:2], "10", *expected[3:]]


def test_an_exam_in_four_versions_with_two_markers_and_a_regrade():
    enrol(lms.CANVAS, EXAM, "--versions", 4)

    def row(person, sat, version=""):
        q1 = read(f"set/keys/{sat.number}.json")["answers"]["q1"]
        choice = "A" if person == ADA else "B"
        return f'{person.number},{version},{q1["value"]},"{", ".join(q1["pruned"])}",{choice}\n'

    def type_in(zoes_version):
        rows = [row(ADA, ADA), row(BAO, BAO), row(ZOE, LI, zoes_version), row(OTHER_LI, ADA)]
        write("typed.csv", "student,version,q1.value,q1.pruned,q3.answer\n" + "".join(rows))

    def grades(*sheets):
        adjust = (word for sheet in sheets for word in ("--adjust", sheet))
        return gradebook(lms.CANVAS, "typed.csv", *adjust, "--missing", "zero")

    # The essays are not marked yet, and one Mei Li was absent. Zoë sat her paper.
    type_in("")
    assert grades()[0] == ["", "", "", "0", ""]
    one = write("one.csv", "student;q2\n4217;4\n4218;2,5\n4219;3\n4221;")
    filled, output = grades(one)
    assert (filled, "probably sat version D" in output) == (["10", "6.5", "", "0", ""], True)
    type_in("D")
    assert grades(one)[0] == ["10", "6.5", "7", "0", ""]

    # The second marker has scored Bảo's essay too, and differently.
    two = write("two.csv", "student,q2\n004218,3\n004221,0")
    assert grades(one, two)[0] == ["10", "", "7", "0", "4"]
    write(one, "student;q2\n4217;4\n4218;3\n4219;3\n4221;")
    assert grades(one, two)[0] == ["10", "7", "7", "0", "4"]

    # The key to q3 was wrong, and Bảo's appeal earns half a point.
    enrol(lms.CANVAS, EXAM.replace('answer = "yes"', 'answer = "no"'))
    appeal = write("appeal.csv", "student,question,points\nb_nguyen,total,+0.5")
    assert grades(one, two, appeal)[0] == ["8", "9.5", "9", "0", "6"]
