"""How an answer is read must not tell a student what the key is."""

import pytest

from helpers import question
from plyset.grader.marking.question import read_without_key

SMALL, LARGE = [[3, 12], [2, 4]], [[3000, 4000], [5000, 6000]]


@pytest.mark.parametrize(
    ("part", "given", "read_as"),
    [
        ("value", "1,800", 1.8),
        ("value", "1.800", 1.8),
        ("skipped", "1,800", 1800),
        ("returned", {"a1": "1,800"}, {"a1": 1.8}),
        ("pruned", "b2, c4", ["b2", "c4"]),
        ("pruned", ["c3", "c4"], ["c3", "c4"]),
    ],
)
def test_an_answer_reads_the_same_whatever_the_key_is(part, given, read_as):
    for tree in (SMALL, LARGE):
        mark = read_without_key(question("alphabeta", part, tree=tree), part, given)
        assert (mark.verdict, mark.read_as) == ("pending", read_as)
