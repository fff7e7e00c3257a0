import pytest

from plyset.course.people.identities import Identity, names_differ
from plyset.course.people.rosters import Student
from plyset.course.people.student_lookup import StudentLookup


def student(number, name, email):
    return Student(number, name, {"SID": number, "Email": email})


def person(name="", **aliases):
    return Identity.of(name, aliases)


CLASS = [
    student("004217", "Ada Okafor", "ada@example.edu"),
    student("4217", "Bao Nguyen", "bao@example.edu"),
    student("004220", "Mei Li", "mli@example.edu"),
    student("004221", "Mei Li", "mli2@example.edu"),
    student("004230", "Jane Smith", "jsmith@cs.example.edu"),
]


@pytest.mark.parametrize(
    ("who", "found", "is_pointed_out"),
    [
        (person(sid="004217"), "004217", False),
        (person(sid="4217"), "4217", False),
        (person("Li, Mei", sid="4220"), "004220", False),
        (person(mail="ADA@Example.edu"), "004217", False),
        (person("J. Smith", username="jsmith"), "004230", False),
        (person("Ada Okafor", sid="04217"), "004217", True),
        (person("Okafor Ada"), "004217", True),
        (person("Jane Newman", sid="004230"), "004230", True),
        (person("Jane Smith", sid="004230", email="jane@example.edu"), "004230", True),
        (person("Jo Newman", sid="004230", email="jsmith@cs.example.edu"), "004230", True),
    ],
    ids=str,
)
def test_a_certain_match(who, found, is_pointed_out):
    match = StudentLookup(CLASS).match(who)
    assert (match.student, bool(match.notice)) == (found, is_pointed_out)


@pytest.mark.parametrize(
    ("who", "candidates"),
    [
        (person("Mei Li"), ["004220", "004221"]),
        (person(sid="04217"), ["004217", "4217"]),
        (person("Ada Okafor", sid="4217"), ["004217", "4217"]),
        (person(sid="004220", email="mli2@example.edu"), ["004220", "004221"]),
        (person("John Smith", sid="004230"), ["004230"]),
        (person("John Smith", username="jsmith"), ["004230"]),
        (person("Jane Smith", sid="4230", email="jane@example.edu"), ["004230"]),
        (person("Jane Smith", sid="009999", email="jsmith@cs.example.edu"), ["004230"]),
        (person(email="jsmith@math.example.edu"), []),
        (person("Jane Smith", email="jsmith@math.example.edu"), []),
        (person("Ada Okafor", studentid="009999"), []),
    ],
    ids=str,
)
def test_a_doubt_names_its_candidates_and_a_stranger_has_none(who, candidates):
    match = StudentLookup(CLASS).match(who)
    assert (match.student, list(match.candidates)) == (None, candidates)
    assert all(candidate in match.notice for candidate in candidates)


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        ([person(sid="4230"), person(sid="004230")], [None, "004230"]),
        ([person("Jane Smith"), person(sid="4230")], [None, "004230"]),
        ([person("Jane Smith"), person("Jane Smith")], [None, None]),
        ([person(sid="004230"), person(sid="004230")], ["004230", None]),
        ([person(sid="4217"), person(sid="4217")], [None, None]),
    ],
)
def test_a_student_gets_at_most_one_row(rows, found):
    assert [match.student for match in StudentLookup(CLASS).paired(rows)] == found


def test_a_sheet_shows_which_of_its_columns_holds_the_rosters_ids():
    rows = [person("Ada Okafor", username="ada"), person("Jane Smith", username="jane2")]
    assert [match.student for match in StudentLookup(CLASS, rows).paired(rows)] == ["004217", None]


@pytest.mark.parametrize(
    ("other", "differs"),
    [
        *((name, False) for name in ("okaforadamary", "OKAFOR, Adá", "A. Okafor", "Ada Okafr", "")),
        *((name, True) for name in ("Zed Okafor", "Ada Newman", "okaforzed", "Team A")),
    ],
)
def test_a_name_may_be_spelt_in_other_ways_but_a_shared_word_is_not_enough(other, differs):
    assert (
        names_differ("Ada Mary Okafor", other) == names_differ(other, "Ada Mary Okafor") == differs
    )
