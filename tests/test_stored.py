"""Files as released versions wrote them. They must keep opening, and earning the same marks."""

import json
import shutil

import pytest

from helpers import PROJECT, graded, plyset, read, write
from plyset.generator.seeded_random import DRAWING_VERSION

SAMPLES = sorted(path for path in (PROJECT / "tests" / "stored").iterdir() if path.is_dir())


@pytest.fixture(params=SAMPLES, ids=lambda path: path.name)
def stored(request):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)


def marks(student):
    return {
        (question, name): (part["score"], part["max_score"], part["verdict"])
        for question, mark in student["questions"].items()
        for name, part in mark["parts"].items()
    }


def test_a_stored_set_gives_the_stored_marks(stored):
    before = read("report.json")["students"]
    after = graded("submissions")[0]["students"]
    assert [(s["score"], marks(s)) for s in after] == [(s["score"], marks(s)) for s in before]


def test_a_stored_paper_gives_the_stored_marks(stored):
    write("paper.json", read("paper.json") | {"check": "full"})
    checked = plyset("check", "paper.json", "submissions/v1.json", "--format", "json").stdout
    decided = {k: v for k, v in marks(json.loads(checked)).items() if v[2] != "pending"}
    assert decided
    assert decided.items() <= marks(read("report.json")["students"][0]).items()


def test_a_stored_set_takes_a_new_student_and_keeps_its_papers(stored):
    plyset("generate", "assignment.toml", "--out", "set", "--count", 3, "--jobs", 1)
    stored, again = read("paper.json"), read("set/students/v1/paper.json")
    assert {name: again[name] for name in stored} == stored
    assert again.keys() - stored.keys() <= {"timezone"}


def test_a_seed_draws_the_same_papers_on_every_python():
    """Both students' papers are taken out of the set, and they join it again."""
    shutil.copytree(PROJECT / f"tests/stored/{DRAWING_VERSION}", ".", dirs_exist_ok=True)
    before = read("set/set.json")
    write(
        "set/set.json",
        before | {"students": [before["students"][0] | {"student": "x", "folder": "x"}]},
    )
    plyset("generate", "assignment.toml", "--out", "set", "--count", 2, "--handouts", "none")
    after = read("set/set.json")
    assert (after["drawing"], after["students"][:2]) == (before["drawing"], before["students"])


def test_a_sample_of_every_drawing_version_is_stored():
    stored = {read(path / "set/set.json")["drawing"] for path in SAMPLES}
    assert stored == set(range(1, DRAWING_VERSION + 1))
