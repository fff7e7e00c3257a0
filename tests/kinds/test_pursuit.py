from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import drawn, marked, question, refusal, solved

INF = float("inf")
SQUARES = list(product(range(1, 4), range(1, 5)))


def apart(one, other):
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))


def replies(rabbit, hunter, mover):
    if mover == "rabbit":
        return {to: (to, hunter, "hunter") for to in SQUARES if apart(to, rabbit) in (1, 2)}
    return {to: (rabbit, to, "rabbit") for to in SQUARES if apart(to, hunter) == 1}


def value(rabbit, hunter, mover, plies, left):
    if rabbit == hunter:
        return -INF
    if not (left and plies):
        return apart(rabbit, hunter) if left else INF
    values = [value(*x, plies - 1, left - 1) for x in replies(rabbit, hunter, mover).values()]
    return max(values) if mover == "rabbit" else min(values)


@settings(max_examples=40)
@given(
    st.permutations(SQUARES),
    st.sampled_from(["rabbit", "hunter"]),
    st.integers(1, 3),
    st.sampled_from([1, 2, 1000]),
)
def test_values_and_moves_agree_with_brute_force(squares, first, plies, turns):
    rabbit, hunter = squares[:2]
    fields = {"rabbit": rabbit, "hunter": hunter, "first": first, "plies": plies, "turns": turns}
    best = value(rabbit, hunter, first, plies, 2 * turns)
    assert float(question("pursuit", "value", size=[3, 4], **fields).key["value"]) == best
    answer = question("pursuit", "move", size=[3, 4], **fields).parts["move"].answer
    assert [square for square in SQUARES if answer.accepts(list(square))] == [
        square
        for square, after in replies(rabbit, hunter, first).items()
        if value(*after, plies - 1, 2 * turns - 1) == best
    ]


def test_longer_steps_and_a_game_that_is_over():
    setup = 'hunter = [1, 1]; rabbit = [2, 2]; first = "hunter"; hunter_steps = 2'
    assert solved("pursuit", setup) == {"evaluation": 2, "value": "-inf", "move": [2, 2]}
    caught = 'hunter = [1, 1]; rabbit = [1, 1]; ask = ["evaluation"]'
    assert solved("pursuit", caught) == {"evaluation": "-inf"}


@pytest.mark.parametrize("given", ["(1, 4)", "1 4", [1, 4], "row 1, column 4", "r1c4"])
def test_how_a_square_may_be_written(given):
    asked = question("pursuit", "move", hunter=[4, 2], rabbit=[2, 4])
    assert marked(asked, given).verdict == "correct"


def test_feedback_follows_a_move_to_its_leaf():
    asked = question("pursuit", "move", hunter=[4, 2], rabbit=[2, 4])
    assert marked(asked, "(1, 3)").feedback.startswith(
        "Moving to (1, 3) is worth 3: best play goes to (1, 3), then (3, 2)"
    )
    assert marked(asked, "(4, 1)").feedback.startswith("MAX cannot move to (4, 1).")


def test_everyone_has_as_many_leaves():
    assert len({len(q.key["leaves"]) for q in drawn("pursuit", 'ask = ["leaves"]')}) == 1


@pytest.mark.parametrize(
    ("setup", "complaint"),
    [("size = 8; plies = 8", "limit of 4,096"), ("hunter = [5, 1]", "off the grid")],
)
def test_refusals(setup, complaint):
    assert complaint in refusal("pursuit", setup)
