from fractions import Fraction

import pytest

import naive
from helpers import drawn, marked, question
from plyset.solutions import InputError


def values_of_moves(instance, change=lambda x: x):
    named = naive.names(instance["tree"])

    def value(node, path):
        if not isinstance(node, list):
            return change(Fraction(str(node)))
        below = [value(child, (*path, n)) for n, child in enumerate(node)]
        if instance["layers"][len(path)] != "chance":
            return max(below) if instance["layers"][len(path)] == "max" else min(below)
        odds = instance["probabilities"][named[path]]
        return sum(Fraction(str(p)) * x for p, x in zip(odds, below, strict=True))

    return {f"b{n + 1}": value(child, (n,)) for n, child in enumerate(instance["tree"])}


def test_known_puzzles():
    first = {"tree": [[3, 12, 9], [2, 4, 6], [15, 6, 0]], "layers": ["max", "chance"]}
    assert question("chance", "nodes", **first).key["nodes"] == {"a1": 8, "b1": 8, "b2": 4, "b3": 7}
    assert question("chance", "move", **first).key == {"move": "b1"}
    second = {"tree": [[[2, 2], [1, 2]], [[0, 2], [-1, 0]]], "layers": ["max", "chance", "min"]}
    assert question("chance", "value", **second).key == {"value": 1.5}
    assert question("chance", "move", **second).key == {"move": "b1"}


@pytest.mark.parametrize(
    "settings",
    [
        'probabilities = "random"',
        'probabilities = [0.1, "9/10"]; depth = 5',
        'layers = ["max", "chance", "chance"]; depth = "2..3"; values = [-1.5, 0, 2]',
    ],
)
def test_values_agree_with_a_plain_recursion(settings):
    for asked in drawn("chance", settings):
        values = values_of_moves(asked.instance)
        assert marked(asked, str(max(values.values())), "value").verdict == "correct"
        for move, value in values.items():
            assert (marked(asked, move, "move").score == 1) == (value == max(values.values()))


@pytest.mark.parametrize("values", ["0..20", "-9..9"])
@pytest.mark.parametrize("transform", ["linear", "nonlinear"])
def test_a_linear_change_keeps_the_best_move_and_the_other_does_not(transform, values):
    settings = f'transform = "{transform}"; values = "{values}"; ask = ["move", "transformed_move"]'
    for asked in drawn("chance", settings):
        t = asked.instance["transform"]

        def change(x, t=t):
            return t["scale"] * x ** t["power"] + t["shift"]

        leaves = sorted(set(naive.leaves(asked.instance["tree"])))
        assert [*map(change, leaves)] == sorted(set(map(change, leaves)))
        after = values_of_moves(asked.instance, change)
        assert after[asked.key["transformed_move"]] == max(after.values())
        assert (after[asked.key["move"]] == max(after.values())) == (transform == "linear")


def test_a_value_that_never_ends_may_be_rounded():
    asked = question("chance", "value", tree=[[1, 1, 0]], layers=["max", "chance"])
    assert [marked(asked, given).score for given in ("2/3", 0.67, 0.7)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("probabilities = [0.33, 0.33, 0.33]", "add up to 0.99"),
        ("probabilities = [0.5, 0.5]; branching = 3", "has 3 children"),
        ("probabilities = { a1 = [0.5, 0.5] }", "a1 is not a chance node"),
        ('layers = ["chance", "max"]', "no move is best"),
        ('transform = "linear"', "unless ask has transformed_move"),
        ('layers = ["max", "min"]; ask = ["transformed_move"]', "a nonlinear transform"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        drawn("chance", settings)
