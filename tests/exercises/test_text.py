"""Words, which a person marks."""

from plyset.exercises.answers import Text


def test_an_essay_gets_more_than_one_line():
    assert Text("A model answer.").blank.lines > 1
