"""One slip costs once. The students here work by the naive solvers, and slip on purpose."""

import random
from statistics import mean

import pytest

import naive
from helpers import (
    TEXTBOOK,
    drawn,
    generate,
    graded,
    marked_together,
    papers,
    question,
    read,
    write,
)
from plyset.grader.marking.paper import mark


def lost(marks):
    return {
        name: part.max_score - part.score
        for name, part in marks.items()
        if part.score < part.max_score
    }


def backed_up(tree, slips, combine=lambda depth, below: (max, min)[depth % 2](below)):
    """A table of inner nodes, worked rightly except that some nodes are off by an amount."""
    names, table = naive.names(tree), {}

    def value(node, path):
        if not isinstance(node, list):
            return node
        below = [value(child, (*path, n)) for n, child in enumerate(node)]
        table[names[path]] = combine(len(path), below) + slips.get(names[path], 0)
        return table[names[path]]

    value(tree, ())
    moves = [f"b{n + 1}" for n in range(len(tree))]
    return {"nodes": table, "value": table["a1"], "move": max(moves, key=table.get)}


@pytest.mark.parametrize(
    ("kind", "combine"),
    [
        ("minimax", lambda depth, below: (max, min)[depth % 2](below)),
        ("chance", lambda depth, below: (max, mean, min)[depth](below)),
    ],
)
def test_a_slip_at_any_node_costs_one_cell_and_nothing_else(kind, combine):
    rng = random.Random(1)
    for asked in drawn(kind, 'ask = ["value", "move", "nodes"]', count=8):
        cells = asked.key["nodes"]
        for node in cells:
            answers = backed_up(asked.instance["tree"], {node: rng.choice([-7, -1, 2, 9])}, combine)
            assert lost(marked_together(asked, answers)) == {"nodes": pytest.approx(1 / len(cells))}


def test_a_carried_part_keeps_its_verdict_and_says_why_it_earns_marks():
    asked = question("minimax", "value move nodes", tree=TEXTBOOK)
    answers = backed_up(TEXTBOOK, {"b3": 3})
    value = marked_together(asked, answers)["value"].as_json()
    assert (value["verdict"], value["score"], value["follow_through"]) == ("wrong", 1, True)
    assert (
        value["marking"]
        == "This follows rightly from your slip in “nodes”, so it earns full marks."
    )
    assert lost(marked_together(asked, answers, follow_through=False)) == {
        "value": 1,
        "move": 1,
        "nodes": 0.5,
    }


@pytest.mark.parametrize(
    "answers",
    [
        backed_up(TEXTBOOK, {"b3": 3, "b2": 1}),
        {"value": 5, "move": "b3"},
        {"value": 5, "move": "b3", "nodes": {"a1": 5}},
    ],
    ids=["two slips", "no working", "hardly any working"],
)
def test_nothing_is_carried_from(answers):
    marks = marked_together(question("minimax", "value move nodes", tree=TEXTBOOK), answers)
    assert (marks["value"].score, any(part.follow_through for part in marks.values())) == (0, False)


def mean_gain(class_, answers):
    """What follow-through adds to a score on average, as a share of the question's points."""
    gains = []
    for asked, classmate in zip(class_, [*class_[1:], class_[0]], strict=True):
        given = answers(asked, classmate)
        on, off = (
            marked_together(asked, given, follow_through=flag).values() for flag in (True, False)
        )
        gains.append((sum(p.score for p in on) - sum(p.score for p in off)) / asked.scoring.total)
    return mean(gains)


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ("minimax", ["value", "move", "nodes"]),
        ("chance", ["value", "move", "nodes"]),
        ("alphabeta", ["value", "pruned", "returned"]),
        ("tictactoe", ["value", "leaves", "nodes"]),
    ],
)
def test_a_constant_table_and_a_classmates_table_gain_almost_nothing(kind, parts):
    class_ = drawn(kind, f"ask = {parts}", count=30)

    def constant(asked, _):
        return {"value": 7} | {
            p: dict.fromkeys(key, 7) for p, key in asked.key.items() if isinstance(key, dict)
        }

    assert mean_gain(class_, constant) <= 0.02
    assert mean_gain(class_, lambda _, classmate: classmate.key) <= 0.02


def test_a_wrong_returned_value_is_carried_through_the_search():
    """By hand: b1 is taken for 1, so α = 1, and 2 no longer cuts b2 off."""
    asked = question("alphabeta", "value move pruned returned windows", tree=TEXTBOOK)
    answers = {
        "returned": {"a1": 2, "b1": 1, "b2": 2, "b3": 2},
        "windows": {"a1": "-inf inf", "b1": "-inf inf", "b2": "1 inf", "b3": "2 inf"},
        "value": 2,
        "move": "b2",
        "pruned": [],
    }
    assert lost(marked_together(asked, answers)) == {"returned": 0.25}


def test_a_wrong_leaf_is_carried_into_the_question_that_reuses_it():
    [paper] = papers(
        """
        [[question]]
        kind = "tictactoe"
        ask = ["leaves", "value"]
        [[question]]
        kind = "alphabeta"
        reuse = "q1"
        """,
        count=1,
    )
    game = paper.questions[0]
    shape, leaves = game.tree.nested(), dict(game.key["leaves"])
    root = game.key["value"]
    slip = next(name for name, value in leaves.items() if value == root)
    player = game.problem.rules.root
    leaves[slip] = -50 if player == "max" else 50
    theirs = naive.alphabeta(naive.filled(shape, map(float, leaves.values())), player)
    value = str(theirs.value)
    assert theirs.value != float(root)
    answers = {
        "q1": {"leaves": leaves, "value": value},
        "q2": {"value": value, "pruned": theirs.pruned},
    }
    assert paper.max_score - mark(paper, answers).score == pytest.approx(1 / len(leaves))


def test_a_trace_whose_first_cost_is_off_by_one_loses_one_entry():
    for asked in drawn("climb", 'method = "annealing"; problem = "tsp"', count=10):
        first, second, *rest = asked.key["trace"]
        marks = marked_together(asked, asked.key | {"trace": [first + 1, second, *rest]})
        assert lost(marks) == {"trace": pytest.approx(1 / 5)}


def test_a_wrong_fitness_is_carried_into_the_odds():
    [asked] = drawn(
        "genetic",
        'population = ["443432", "311133", "156535", "521122"]; ask = ["fitness", "odds"]',
        count=1,
    )
    answers = {"fitness": [6, 6, 10, 11], "odds": ["6/33", "6/33", "10/33", "11/33"]}
    assert lost(marked_together(asked, answers)) == {"fitness": 0.25}


def test_a_wrong_count_is_carried_into_the_cost():
    [asked] = drawn("kakuro", 'ask = ["violated", "difference", "duplicates", "cost"]', count=1)
    key = asked.key
    answers = key | {"difference": key["difference"] + 2, "cost": key["cost"] + 2}
    assert lost(marked_together(asked, answers)) == {"difference": 1}


LECTURE = f'[[question]]\nkind = "minimax"\ntree = {TEXTBOOK}\nask = ["value", "nodes"]\n'


def score_with_a_slip():
    answers = backed_up(TEXTBOOK, {"b3": 3})
    write(
        "ada.json",
        {"student": "ada", "answers": {"q1": {p: answers[p] for p in ("value", "nodes")}}},
    )
    return graded("ada.json")[1]["ada"]["score"]


def test_it_is_on_for_a_new_set_and_can_be_turned_off_without_a_new_paper():
    generate(LECTURE)
    paper = read("set/students/ada/paper.json")["paper"]
    assert score_with_a_slip() == 1.75
    generate(f"follow_through = false\n{LECTURE}")
    assert (score_with_a_slip(), read("set/students/ada/paper.json")["paper"]) == (0.5, paper)


def test_a_set_from_before_keeps_its_marks_until_its_assignment_asks():
    generate(LECTURE)
    write("set/set.json", {k: v for k, v in read("set/set.json").items() if k != "follow_through"})
    generate(LECTURE, ["ada", "bob", "cy"])
    assert score_with_a_slip() == 0.5
    generate(f"follow_through = true\n{LECTURE}")
    assert score_with_a_slip() == 1.75


def test_a_wrong_window_is_carried_into_the_value():
    asked = question("alphabeta", "value windows", tree=TEXTBOOK)
    windows = {"a1": "-inf inf", "b1": "-inf inf", "b2": "8 inf", "b3": "8 inf"}
    assert lost(marked_together(asked, {"windows": windows, "value": 8})) == {"windows": 0.25}


def test_a_wrong_average_is_carried_into_the_move_after_a_linear_change():
    tree, line = [[4, 8, 6], [0, 20, 1]], {"scale": 2, "shift": 1}
    asked = question(
        "chance", "nodes transformed_move", tree=tree, layers=["max", "chance"], transform=line
    )
    answers = {"nodes": {"a1": 6, "b1": 6, "b2": 4}, "transformed_move": "b1"}
    assert lost(marked_together(asked, answers)) == {"nodes": pytest.approx(1 / 3)}


def test_an_impossible_value_that_saves_the_work_is_not_carried():
    asked = question("alphabeta", "value pruned returned", tree=TEXTBOOK)
    answers = {"returned": {"a1": "inf", "b1": "inf"}, "value": "inf", "pruned": "b2, b3"}
    assert lost(marked_together(asked, answers)) == {"value": 1, "pruned": 1, "returned": 1}
    [asked] = drawn("genetic", 'ask = ["fitness", "odds"]', count=1)
    fitness = [99, *asked.key["fitness"][1:]]
    answers = {"fitness": fitness, "odds": [f"{each}/{sum(fitness)}" for each in fitness]}
    assert lost(marked_together(asked, answers))["odds"] == 1
