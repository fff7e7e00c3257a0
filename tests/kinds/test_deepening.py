import random

import pytest

import naive
from helpers import drawn, marked, marked_together, papers, question, random_tree, refusal
from plyset.handouts.web.practice.page import step_reply

PARTS = "moves values evaluated"
# b2 looks best at first, and b3 at depth 2. At depth 3, b1 is best.
GIVEN = {
    "tree": [[[6, 7], [9, 8]], [[2, 1], [5, 3]], [[4, 0], [6, 1]]],
    "estimates": {"b1": 3, "b2": 8, "b3": 5, "c1": 2, "c2": 6, "c3": 4, "c4": 7, "c5": 5, "c6": 9},
}


def by_hand(tree, estimates, reorder, **rules):
    """For each depth: the best moves, the value and the number of evaluations."""
    step = 1 if rules["direction"] == "left-to-right" else -1
    order, sign = list(range(len(tree)))[::step], 1 if rules["root"] == "max" else -1
    for depth in range(1, max(map(len, naive.names(tree))) + 1):
        top = naive.cut(tree, depth, estimates)
        run = naive.alphabeta([top[n] for n in order[::step]], **rules)
        true = [naive.minimax(child, sign < 0) for child in top]
        yield [f"b{n + 1}" for n, x in enumerate(true) if x == run.value], run.value, run.visited
        returned = {n: run.returned.get(f"b{at}", top[n]) for at, n in enumerate(order[::step], 1)}
        order = sorted(order, key=lambda n: -sign * returned[n]) if reorder else order


@pytest.mark.parametrize("direction", ["left-to-right", "right-to-left"])
@pytest.mark.parametrize("ties", ["prune", "explore"])
def test_it_agrees_with_a_naive_search_at_each_depth(direction, ties):
    rng = random.Random(direction + ties)
    for reorder in [False, True, True] * 10:
        tree = random_tree(rng, 4, range(5), (2, 3))
        named = naive.names(tree)
        estimates = {named[path]: rng.randrange(5) for path in named if (*path, 0) in named}
        rules = {"root": rng.choice(["max", "min"]), "direction": direction, "ties": ties}
        given = {"tree": tree, "estimates": estimates, "reorder": reorder, **rules}
        asked = question("deepening", PARTS, **given)
        best, values, visited = zip(*by_hand(**given), strict=True)
        assert asked.key["values"] == list(values)
        assert asked.key["evaluated"] == list(map(len, visited))
        assert [set(moves) for moves in asked.parts["moves"].answer.best] == [
            {int(name[1:]) for name in names} for names in best
        ]


@pytest.mark.parametrize(
    ("part", "given", "verdict"),
    [
        ("moves", "b2 b3 b1", "correct"),
        ("moves", "Depth 1: b2; depth 2: b3; depth 3: b1.", "correct"),
        ("moves", {"1": "b2", "2": "a1-b3", "3": "b1"}, "correct"),
        ("moves", "1) b2 2) b3 3) b1", "correct"),
        ("moves", ["b2", "?", "b1"], "partial"),
        ("moves", "b1", "invalid"),
        ("moves", "b2, b3, c1", "invalid"),
        ("moves", "b2, b3 or b1, b1", "invalid"),
        ("values", "depth 1 = 8, depth 2 = 5, depth 3 = 7", "correct"),
        ("values", "8, 5, 6", "partial"),
        ("values", "5, 7", "invalid"),
    ],
)
def test_answers_are_read_as_people_type_them(part, given, verdict):
    assert marked(question("deepening", part, **GIVEN), given).verdict == verdict


@pytest.mark.parametrize(
    ("answers", "mistake"),
    [
        ({"moves": "b1 b1 b1", "values": "7 7 7"}, "estimates-ignored"),
        ({"moves": "b1 b1 b3", "values": "3 6 1"}, "players"),
        ({"evaluated": "3 8 16"}, "running-total"),
        ({"values": "8 5 7", "evaluated": "3 6 7"}, "no-reordering"),
    ],
)
def test_mistakes_are_diagnosed(answers, mistake):
    marks = marked_together(question("deepening", PARTS, **GIVEN, reorder=True), answers)
    mark = marks[list(answers)[-1]]
    assert (mark.mistake, mark.feedback[:34]) == (mistake, "The first wrong entry is for depth")


def test_counts_without_pruning_are_recognised():
    mark = marked(question("deepening", "evaluated", **GIVEN, reorder=True), "3 6 12")
    assert "count the pruned nodes too" in mark.feedback


def test_the_counts_follow_from_a_wrong_move():
    asked = question("deepening", PARTS, **GIVEN, reorder=True)
    marks = marked_together(asked, {"moves": "b1 b3 b1", "evaluated": "3 6 8"})
    assert (marks["evaluated"].verdict, marks["evaluated"].score) == ("partial", 1)


def test_every_step_can_be_pictured():
    frames = question("deepening", PARTS, **GIVEN, reorder=True).frames()
    openings = [n for n, frame in enumerate(frames) if frame.sentence.startswith("At depth")]
    assert [frames[n].sentence[-11:-1] for n in openings] == [
        "b1, b2, b3",
        "b2, b3, b1",
        "b3, b2, b1",
    ]
    assert all("<svg" in step_reply(frames, n + 2)["svg"] for n in openings)


def test_a_class_has_equal_work_and_different_answers():
    keys = [q.key for q in drawn("deepening", f"ask = {PARTS.split()}; reorder = true", count=12)]
    assert len({sum(key["evaluated"]) for key in keys}) == 1
    assert all(len(set(key["moves"])) > 1 for key in keys)
    assert len({str(key["values"]) for key in keys}) >= 10


def test_a_reused_tree_keeps_its_estimates():
    [paper] = papers(
        '[[question]]\nkind = "minimax"\nplies = 1\nlabels = "letters"\n'
        '[[question]]\nkind = "deepening"\nreuse = "q1"',
        count=1,
    )
    first, second = paper.questions
    assert first.instance["estimates"].items() < second.instance["estimates"].items()
    assert [second.key["moves"][0], second.key["values"][0]] == [
        first.key["move"],
        first.key["value"],
    ]


def test_a_games_tree_is_refused():
    settings = 'piles = [1, 2]; [[question]]; kind = "deepening"; reuse = "q1"'
    assert "cannot have estimates" in refusal("nim", settings)


def test_the_paper_says_which_order_tied_moves_keep():
    tree = [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]
    estimates = {"b1": 1, "b2": 2, "c1": 5, "c2": 5, "c3": 5, "c4": 5}
    asked = question("deepening", "evaluated", tree=tree, estimates=estimates, reorder=True)
    assert asked.key == {"evaluated": [2, 3, 5]}
    assert "stay in the order in which that search took them" in asked.paragraphs[-1]
