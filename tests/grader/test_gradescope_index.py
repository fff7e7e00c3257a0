from datetime import datetime, timezone

import pytest
import yaml

import lms
from helpers import graded, write
from lms import ADA, BAO
from plyset.grader.platforms import gradescope_index
from plyset.grader.platforms.gradescope_index import read_index
from plyset.solutions import InputError

INDEX = r"""---
submission_1:
  :submitters:
  - :name: 'Zoë O''Neil: the second'
    :sid: 007
    :email:
  - :name: "Bao \"B\" Nguy\u1EC5n"
    :sid: '004218'
    :email: bao@example.edu
  :created_at: &1 2026-10-01 16:30:00.861687000 Z
  :results:
    output: |-
      :name: Not A Person
submission_2:
  :submitters:
  - :name: No
  :created_at: *1
"""


@pytest.fixture(params=["as installed", "without libyaml"])
def either_loader(request, monkeypatch):
    if request.param == "without libyaml":
        monkeypatch.setattr(gradescope_index, "_LOADER", yaml.BaseLoader)


def test_names_lose_their_quotes_and_ids_keep_their_zeros(either_loader):
    group, single = read_index(INDEX).values()
    assert list(map(str, [*group.people, *single.people])) == [
        "Zoë O'Neil: the second (007)",
        'Bao "B" Nguyễn (004218, bao@example.edu)',
        "No",
    ]
    assert group.time == single.time
    assert single.time.replace(microsecond=0) == datetime(2026, 10, 1, 16, 30, tzinfo=timezone.utc)


@pytest.mark.parametrize(
    "text",
    ["", "words", "a: b", "a: {:submitters: x}", "a:\n  :created_at: [1]", "a: 'b", "- " * 200_000],
    ids=range(7),
)
def test_a_damaged_index_is_refused(either_loader, text):
    with pytest.raises(InputError, match="index is damaged"):
        read_index(text)


def test_a_damaged_index_holds_the_class():
    lms.enrol(lms.GRADESCOPE, lms.FIXED)
    write("in/submission_metadata.yml", "submission_1:\n  :submitters:\n  - :sid: '0042")
    write("in/submission_1/answers.json", lms.answers(ADA, anonymous=False))
    report, students = graded("in")
    assert "Export the submissions again" in report["unmatched"][0]["reason"]
    assert lms.reasons(students[ADA.number]) == lms.reasons(students[BAO.number]) == ["unseen-file"]
