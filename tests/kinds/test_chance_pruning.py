"""Star1 on the kind `chance`, and the known mistakes under chance."""

import random
import re
from itertools import product

import pytest

import naive
from helpers import drawn, marked, marked_together, question, random_odds, random_tree, refusal
from plyset.exercises.kind import frames

TEXTBOOK = {"tree": [[[2, 2], [1, 2]], [[0, 2], [-1, 0]]], "layers": ["max", "chance", "min"]}
BOUNDED = TEXTBOOK | {"window": [-2, 2]}
WEIGHTED = {
    "tree": [[[7, 9], [4, 8]], [[6, 2], [9, 5]], [[0, 9], [8, 1]]],
    "layers": ["max", "chance", "min"],
    "probabilities": [0.25, 0.75],
    "window": [0, 10],
}


def test_the_published_answers():
    key = question("chance", "value visited", **BOUNDED).key
    assert key == {"value": 1.5, "visited": ["d1", "d2", "d3", "d4", "d5"]}
    assert question("chance", "value pruned", **TEXTBOOK).key == {"value": 1.5, "pruned": ["d8"]}
    bins = {"tree": [[-50, 50], [1, 3], [-5, 15]], "layers": ["max", "chance"]}
    assert question("chance", "value move", **bins).key == {"value": 5, "move": "b3"}


@pytest.mark.parametrize(
    ("direction", "ties"), [*product(["left-to-right", "right-to-left"], ["prune", "explore"])]
)
def test_it_visits_what_a_search_with_no_windows_visits_and_keeps_the_value(direction, ties):
    rng, pruning = random.Random(direction + ties), 0
    for _ in range(200):
        tree, layers = random_tree(rng, 4, range(4)), rng.choices(["max", "min", "chance"], k=4)
        odds, probabilities = random_odds(rng, tree, layers)
        window = rng.choice([(0, 3), (0, 3), (-1, 4), (0, naive.INF), (-naive.INF, naive.INF)])
        rules = {"direction": direction, "ties": ties, "window": window}
        asked = question(
            "chance", "visited", tree=tree, layers=layers, probabilities=probabilities, **rules
        )
        visited = naive.star1_visits(tree, layers, odds, **rules)
        assert asked.key["visited"] == [naive.names(tree)[path] for path in visited]
        assert asked.problem.found.value == naive.expectiminimax(tree, layers, odds)
        pruning += bool(asked.problem.found.pruned)
    assert pruning > 50


@pytest.mark.parametrize(
    "settings",
    [
        "",
        'window = [0, 20]; probabilities = "random"; direction = "right-to-left"',
        'layers = ["min", "chance"]; values = "0..9"; ties = "explore"',
    ],
)
def test_everyone_has_as_many_leaves_and_skips_as_many(settings):
    class_ = drawn("chance", f'{settings}; ask = ["pruned", "visited", "move"]', count=12)
    [(leaves, visited)] = {
        (len(naive.leaves(q.instance["tree"])), len(q.key["visited"])) for q in class_
    }
    assert visited < leaves
    assert len({str(q.key["pruned"]) for q in class_}) > 2
    assert len({q.key["move"] for q in class_}) > 1


def test_the_paper_has_the_rules_of_pruning_only_if_it_asks_about_pruning():
    given = 'tree = [[1, 2], [0, 3]]; layers = ["max", "chance"]; window = [0, 3]; ties = "explore"'
    [plain], [pruning] = (drawn("chance", f'{given}; ask = ["{p}"]', 1) for p in ("move", "pruned"))
    assert "α" not in plain.paragraphs[-1]
    for rule in ("left to right", "between 0 and 3", "upper bound < α", "trimmed to (0, 3)"):
        assert rule in pruning.paragraphs[-1]


def test_feedback_works_the_first_wrong_step():
    asked = question("chance", "pruned", **BOUNDED)
    assert marked(asked, "d6").feedback.startswith(
        "You missed the cutoff at b2. c3 returns 0, so the bounds of b2 are 0.5 × 0 + 0.5 × (-2) = "
        "-1 and 0.5 × 0 + 0.5 × 2 = 1. The upper bound is below α = 1.5 (from b1), which prunes c4."
    )
    assert "c3 gets α = max((1.5 - 1) / 0.5, -2) = 1" in marked(asked, "c4").feedback


@pytest.mark.parametrize(
    ("mistake", "answers"),
    [
        ("unweighted", {"nodes": "a1 5.5, b1 5.5, b2 3.5, b3 0.5", "value": 5.5}),
        ("chance-as-min", {"nodes": "a1 4, b1 4, b2 2, b3 0", "value": 4}),
        ("chance-as-max", {"nodes": "a1 7, b1 7, b2 5, b3 1", "value": 7}),
    ],
)
def test_a_wrong_rule_for_chance_nodes_is_named_and_may_be_accepted(mistake, answers):
    answers["nodes"] += ", c1 7, c2 4, c3 2, c4 5, c5 0, c6 1"
    marks = marked_together(question("chance", "nodes value", **WEIGHTED), answers)
    assert {mark.mistake for mark in marks.values()} == {mistake}
    marks = marked_together(
        question("chance", "nodes value", accept=[mistake], **WEIGHTED), answers
    )
    assert {mark.verdict for mark in marks.values()} == {"correct"}


@pytest.mark.parametrize(
    ("mistake", "tree", "pruned", "right"),
    [
        ("unbounded", BOUNDED["tree"], "d8", "d6 c4"),
        ("fresh-window", BOUNDED["tree"], "c4", "d6 c4"),
        ("same-window", [[[1], [1]], [[1, 2], [2, 2]]], "d4", "none"),
        ("untrimmed", [[[-2, 0], [1, 2]], [[2], [1]]], "none", "d2"),
        ("ties", [[[1], [1]], [[0], [1]]], "none", "c4"),
    ],
)
def test_another_way_to_prune_may_be_accepted(mistake, tree, pruned, right):
    given = BOUNDED | {"tree": tree}
    strict, lenient = (question("chance", "pruned", accept=a, **given) for a in ([], [mistake]))
    assert marked(strict, right).verdict == marked(lenient, pruned).verdict == "correct"
    mark = marked(strict, pruned)
    [method] = {
        each.mistake.if_you
        for each in strict.parts["pruned"].mistakes()
        if each.mistake.name == mistake
    }
    assert method in mark.feedback


def test_a_tree_with_labels_shows_no_other_names():
    asked = question("chance", "pruned visited", labels="letters", **BOUNDED)
    assert asked.key["pruned"] == ["M", "G"]
    texts = [frame.sentence for frame in frames(asked.problem)] + [*asked.problem.explain()]
    texts += [marked(asked, x, part).feedback for x in "BEGILMN" for part in asked.parts]
    assert not re.findall(r"\b[a-d]\d+\b", " ".join(texts))


def test_the_last_step_shows_what_is_pruned():
    problem = question("chance", "pruned", **BOUNDED).problem
    assert frames(problem)[-1].figure.crossed == problem.solved_figure.crossed == {6, 12}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("values = [1]; ties = 'explore'", "found no tree that satisfies pruning"),
        ("probabilities = [0, 1]", "none may be 0"),
        ('probabilities = ["p", "1-p"]', "p is an unknown"),
    ],
)
def test_bad_settings(settings, message):
    assert message in refusal("chance", f'{settings}; ask = ["pruned"]')
