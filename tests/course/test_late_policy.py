"""How many days late work is, and what `generate` says about a bad deadline."""

from datetime import datetime, timedelta
from fractions import Fraction

import pytest

from plyset.course.settings.assignments import read_assignment
from plyset.course.settings.late_policy import Deadline
from plyset.formats.times import english_moment, iso_time
from plyset.solutions import InputError

NEW_YORK = 'timezone = "America/New_York"'
DUE = "due = 2026-10-01T23:59:00-04:00"
LATE = '[late]; penalty = "10%"'


def assignment(settings):
    return read_assignment(settings.replace("; ", "\n") + '\n[[question]]\nkind = "minimax"')


def deadline(settings):
    return Deadline.of(assignment(settings).data)


@pytest.mark.parametrize(
    ("settings", "sent", "days"),
    [
        (DUE, "2026-10-01 23:59:00", 0),
        (DUE, "2026-10-01 23:59:59", 0),
        (DUE, "2026-10-02 00:00:00", 1),
        ("due = 2026-10-01T17:00:30", "2026-10-01 17:00:31", 1),
        (DUE, "2026-10-02 23:59:59", 1),
        (DUE, "2026-10-03 00:00:00", 2),
        (DUE, "2026-10-02 03:59:00+00:00", 0),
        (DUE, "2026-10-01 21:00:00-07:00", 1),
        (f"{DUE}; {LATE}; grace_minutes = 15", "2026-10-02 00:14:59", 0),
        (f"{DUE}; {LATE}; grace_minutes = 15", "2026-10-02 00:15:00", 1),
        (f"{DUE}; {LATE}; grace_minutes = 15", "2026-10-03 00:05:00", 2),
        ("due = 2026-10-01", "2026-10-01 23:59:59", 0),
        ("due = 2026-10-01", "2026-10-02 00:00:00", 1),
        ('due = "2026-10-01 17:00"', "2026-10-01 17:01:00", 1),
        (f"due = 2026-10-01; {NEW_YORK}", "2026-10-02 03:59:00+00:00", 0),
        (f"due = 2026-12-01; {NEW_YORK}", "2026-12-02 04:59:00+00:00", 0),
        (f"due = 2026-12-01; {NEW_YORK}", "2026-12-02 05:00:00+00:00", 1),
        (f"due = 2026-10-02T03:59:00Z; {NEW_YORK}", "2026-10-02 00:30:00", 1),
        # New York's clocks go back on 1 November 2026, and forward on 14 March 2027.
        (f"due = 2026-10-31T23:59:00; {NEW_YORK}", "2026-11-01 23:30:00", 1),
        (f"due = 2026-10-31T23:59:00; {NEW_YORK}", "2026-11-02 04:30:00+00:00", 1),
        (f"due = 2027-03-13T23:59:00; {NEW_YORK}", "2027-03-15 00:30:00", 2),
        (f"due = 2026-11-01T01:30:00-04:00; {NEW_YORK}", "2026-11-01 01:10:00-05:00", 1),
        (f"due = 2026-11-01T01:10:00-05:00; {NEW_YORK}", "2026-11-01 01:30:00-04:00", 0),
    ],
)
def test_days_late(settings, sent, days):
    assert deadline(settings).days_late(datetime.fromisoformat(sent)) == days


def test_an_extension_never_brings_the_deadline_forward():
    due, sent = deadline(DUE), datetime(2026, 10, 3, 12)
    extensions = [sent, sent - timedelta(hours=1), sent - timedelta(days=9)]
    assert [due.days_late(sent, extension) for extension in extensions] == [0, 1, 2]


def test_the_penalty_stops_at_its_limit():
    policy = deadline('[late]; penalty = "12,5 %"; limit = "30%"').policy
    assert list(map(policy.share, range(4))) == [0, 1 / 8, 1 / 4, Fraction(3, 10)]


@pytest.mark.parametrize(
    ("settings", "line", "cure"),
    [
        ('title = "A"; due = "next Friday"', 2, "such as 2026-10-01"),
        ('due = "10/01/2026"', 1, "such as 2026-10-01"),
        ('due = "2026-02-30"', 1, "such as 2026-10-01"),
        ("due = 2026-02-30", 1, "Write a real date"),
        ("due = 2026-10-01 23:59", 1, "2026-10-01T23:59:00"),
        ("due = 10/01/2026", 1, "Write a real date"),
        ("due = 23:59:00", 1, "such as 2026-10-01"),
        ("due = 0026-10-01", 1, "such as 2026-10-01"),
        ('# timezone = "x"; timezone = "new york"', 2, 'Did you mean "America/New_York"?'),
        ('timezone = "../zones"', 1, "a region and a city"),
        ('timezone = "EST"', 1, "no daylight saving"),
        ("[late]; penalty = 10", 2, 'such as "10%"'),
        ("[late]; penalty = 10%", 2, 'penalty = "10%"'),
        ('[late]; penalty = "-10%"', 2, "from 0 to 100"),
        ('[late]; penalty = "110%"', 2, "from 0 to 100"),
        ('title = "A"; late = { penalty = "1%", limit = "half" }', 2, "a percentage"),
        (f"{LATE}; grace_minutes = -1", 3, "whole number of minutes"),
        ('[late]; limit = "50%"', 1, "penalty is missing"),
        (f"{LATE}; {DUE}", 1, "move it above [late]"),
    ],
)
def test_a_bad_setting_gets_its_line_and_the_cure(settings, line, cure):
    with pytest.raises(InputError) as error:
        assignment(settings)
    assert (error.value.line, cure in str(error.value)) == (line, True), error.value


def test_a_summer_offset_in_winter_is_pointed_out():
    [warning] = deadline(f"due = 2026-12-01T23:59:00-04:00; {NEW_YORK}").warnings()
    assert "1 December 2026 at 22:59" in warning
    assert list(deadline(f"{DUE}; {NEW_YORK}; {LATE}").warnings()) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thursday, 1 October 2026, 9:30 PM", datetime(2026, 10, 1, 21, 30)),
        ("Thursday, October 1, 2026, 12:05\u202fAM", datetime(2026, 10, 1, 0, 5)),
        ("Thursday, 1 October 2026, 12:05", datetime(2026, 10, 1, 12, 5)),
        ("Oct 1, 2026 1205 PM", datetime(2026, 10, 1, 12, 5)),
        ("Sept. 1, 2026 930 AM", datetime(2026, 9, 1, 9, 30)),
        ("Thursday, 1 October 2026, 9:30 p.m.", datetime(2026, 10, 1, 21, 30)),
        ("Oct 1, 2026 930 nachm.", None),
        ("Donnerstag, 1. Oktober 2026, 21:30", None),
        ("10/01/2026 21:30", None),
    ],
)
def test_times_in_words(text, expected):
    assert english_moment(text) == expected


def test_a_time_as_yaml_writes_it():
    for text in ("2026-10-01 16:30:00.861687000 Z", "2026-10-01 09:30:00.000000000 -07:00"):
        assert iso_time(text) == datetime.fromisoformat("2026-10-01T16:30:00+00:00")
