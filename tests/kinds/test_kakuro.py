from itertools import combinations, product

import pytest

from helpers import drawn, marked, question, refusal, solved

SOLUTION = "914./6532/8321/.71."
PUZZLE = {"state": "149./1249/1238/.17.", "rows": [14, 16, 14, 8], "columns": [23, 16, 10, 3]}


def blocks(lines):
    return [list(map(int, run)) for line in lines for run in "".join(line).split(".") if run]


def across(state):
    return blocks(state.split("/"))


def down(state):
    return blocks(zip(*state.split("/"), strict=True))


def are_right(runs, clues):
    return [sum(run) for run in runs] == clues and all(len(set(r)) == len(r) for r in runs)


def cost(state, fields):
    misses = [
        abs(sum(run) - clue) for run, clue in zip(down(state), fields["columns"], strict=True)
    ]
    pairs = sum(a == b for run in down(state) for a, b in combinations(run, 2))
    costs = sum(map(bool, misses)), sum(misses), pairs
    return sum(weight * each for weight, each in zip(fields["weights"], costs, strict=True))


def neighbours(state, fields):
    """Of all the ways to rewrite two cells, the swaps and shifts that leave the rows right."""
    for i, j in combinations([i for i, mark in enumerate(state) if mark.isdigit()], 2):
        for a, b in product("123456789", repeat=2):
            after = state[:i] + a + state[i + 1 : j] + b + state[j + 1 :]
            moved = (a, b) == (state[j], state[i]) or abs(int(a) - int(state[i])) == 1
            if moved and state[i : j + 1].isdigit() and are_right(across(after), fields["rows"]):
                yield after


def test_the_published_state():
    setup = f'grid = "{SOLUTION}"; state = "{PUZZLE["state"]}"; weights = [10, 1, 2]'
    [asked] = drawn("kakuro", setup, count=1)
    assert asked.key == {"violated": 4, "difference": 54, "duplicates": 4}
    assert asked.instance == {**PUZZLE, "weights": [10, 1, 2]}
    assert solved("kakuro", f'{setup}; ask = ["cost"]') == {"cost": 102}


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        (SOLUTION, "correct"),
        ("9 1 4 6 5 3 2 8 3 2 1 7 1", "correct"),
        ([[9, 1, 4, None], [6, 5, 3, 2], [8, 3, 2, 1], [0, 7, 1, 0]], "correct"),
        (["914#", "6532", "8321", "#71#"], "correct"),
        (PUZZLE["state"], "wrong"),
        ("914./6532", "invalid"),
        ("10 1 3 6 5 3 2 8 3 2 1 7 1", "invalid"),
    ],
)
def test_how_a_solution_may_be_written(given, verdict):
    assert marked(question("kakuro", "solution", **PUZZLE), given).verdict == verdict


def test_every_solution_is_right_and_nothing_else():
    asked = question("kakuro", "solution", state="19/28", rows=[10, 10], columns=[9, 11])
    states = [f"{a}{10 - a}/{b}{10 - b}" for a, b in product(range(1, 10), repeat=2)]
    right = [s for s in states if are_right(across(s), [10, 10]) and are_right(down(s), [9, 11])]
    assert [s for s in states if marked(asked, s).verdict == "correct"] == right
    assert len(right) == 6
    assert marked(asked, "19/28").feedback == (
        "In your grid, column 1 from row 1 has 1 + 2 = 3 for a clue of 9."
    )


@pytest.mark.parametrize("shape", ["size = 3", "size = 4", 'grid = "??.??/?????/.???."'])
def test_drawn_puzzles_agree_with_brute_force(shape):
    setup = f'{shape}; weights = [3, 1, 2]; ask = ["cost", "neighbour", "solution"]'
    for asked in drawn("kakuro", setup, count=4):
        fields, state, solution = asked.instance, asked.instance["state"], asked.key["solution"]
        assert are_right(across(state), fields["rows"])
        assert are_right(across(solution), fields["rows"])
        assert are_right(down(solution), fields["columns"])
        assert asked.key["cost"] == cost(state, fields) > 0
        costs = {after: cost(after, fields) for after in neighbours(state, fields)}
        for after, its in {**costs, state: None}.items():
            assert asked.parts["neighbour"].answer.accepts(after) == (its == min(costs.values()))


@pytest.mark.parametrize(
    ("setup", "complaint"),
    [
        ('grid = "??/??"; rows = [3, 7]; columns = [17, 1]', "no digits that meet these clues"),
        ('grid = "??/??"; rows = [3]; columns = [4, 6]', "a clue for each of its 2 blocks"),
        ('grid = "12/34"; state = "13/34"', "row 1 from column 1 has 1 + 3 = 4 for a clue of 3"),
        ('grid = "12/34"; state = "12./.34"', "different dark cells"),
        ('state = "12/34"', "a state needs clues"),
        ('grid = "1?/??"', "a digit in every white cell"),
        ('grid = "12/3"', "is not a grid"),
        ('grid = "???????"', "limit of 6"),
        ("size = 6", "limit of 5"),
    ],
)
def test_refusals(setup, complaint):
    assert complaint in refusal("kakuro", setup)
