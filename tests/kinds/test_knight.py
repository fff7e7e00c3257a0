from itertools import pairwise, product

import pytest

from helpers import drawn, marked, question, refusal, solved
from plyset.solutions.knight import HEURISTICS, distance, route

NEAR = list(product(range(-20, 21), repeat=2))
JUMPS = [(dx, dy) for dx, dy in product(range(-2, 3), repeat=2) if abs(dx * dy) == 2]


@pytest.fixture(scope="module")
def breadth_first():
    found, queue = {(0, 0): 0}, [(0, 0)]
    for x, y in queue:
        for square in ((x + dx, y + dy) for dx, dy in JUMPS):
            if square not in found and max(map(abs, square)) <= 26:
                found[square] = found[x, y] + 1
                queue.append(square)
    return found


def test_the_published_distances():
    assert [distance(n, 0) for n in range(12)] == [0, 3, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7]
    assert [distance(n, n) for n in range(12)] == [0, 2, 4, 2, 4, 4, 4, 6, 6, 6, 8, 8]


def test_distance_and_parity_agree_with_breadth_first_search(breadth_first):
    for square in NEAR:
        assert distance(*square) == breadth_first[square]
        assert distance(*square) % 2 == sum(square) % 2


@pytest.mark.parametrize("target", [(0, 0), (1, 0), (-2, 2), (7, -19)])
def test_a_route_is_legal_and_shortest(breadth_first, target):
    squares = route(*target)
    assert (squares[0], squares[-1], len(squares) - 1) == ((0, 0), target, breadth_first[target])
    assert all((c - a, d - b) in JUMPS for (a, b), (c, d) in pairwise(squares))


@pytest.mark.parametrize("name", HEURISTICS)
def test_every_counterexample_is_right_and_none_only_if_admissible(breadth_first, name):
    heuristic = HEURISTICS[name]
    refuting = {square for square in NEAR if heuristic.estimate(*square) > breadth_first[square]}
    asked = question("knight", "counterexample", target=[3, 4], heuristic=name)
    answer = asked.parts["counterexample"].answer
    assert all(answer.accepts(str(square)) == (square in refuting) for square in NEAR[::7])
    assert answer.accepts("None") == bool(heuristic.proof) == (not refuting)


def test_a_whole_question():
    setup = 'target = [-7, 2]; heuristic = "half-longer"'
    assert solved("knight", setup) == {"parity": "odd", "estimate": 3.5, "moves": 5}
    assert solved("knight", f'{setup}; ask = ["counterexample"]') == {"counterexample": "none"}


def test_feedback_works_a_square_out():
    asked = question("knight", "counterexample", target=[3, 4], heuristic="longer")
    assert marked(asked, "x = 1, y = −1").feedback.startswith(
        "h(1, -1) = max(1, 1) = 1, and the knight gets there in 2 moves."
    )


def test_drawn_targets_lie_in_a_band_and_given_ones_within_a_limit():
    assert {q.key["moves"] for q in drawn("knight", count=40)} == {4, 5, 6}
    assert "limit of ±100" in refusal("knight", "target = [0, 101]")
