import random
from decimal import Decimal
from fractions import Fraction

import pytest

from helpers import drawn, marked, marked_together, question, random_tree, refusal, solved
from plyset.course.papers import Paper
from plyset.grader.marking.paper import mark
from plyset.handouts.web.reports.feedback_page import feedback_html

EVERY_PART = "ucb selected updated"
ROOT_TWO = Decimal(2).sqrt()
TREE = [["2/3", "1/2"], ["0/1", "1/1"]]
COUNTS = {"a1": "5/9", "b1": "2/5", "b2": "2/4"}
RIGHT = {
    "ucb": {"b1": 1.34, "b2": 1.55},
    "selected": ["b2", "c4"],
    "updated": {"a1": "5/10", "b2": "3/5", "c4": "1/2"},
}


def example(parts=EVERY_PART):
    return question("mcts", parts, tree=TREE, counts=COUNTS, winner="max")


def named(tree):
    """Each inner node's children by name, and each leaf's count."""
    children, leaves, row = {}, {}, [tree]
    for letter, below in zip("abcde", "bcdef", strict=True):
        following = []
        for place, node in enumerate(row, 1):
            if isinstance(node, str):
                leaves[f"{letter}{place}"] = node
                continue
            children[f"{letter}{place}"] = [
                f"{below}{len(following) + n + 1}" for n in range(len(node))
            ]
            following += node
        row = following
    return children, leaves


def one_round(instance, constant=ROOT_TWO):
    """The key, by a naive solver in decimal arithmetic, and the least lead of a selected child."""
    children, leaves = named(instance["tree"])
    counts = {n: [*map(Decimal, x.split("/"))] for n, x in (instance["counts"] | leaves).items()}
    node, path, tables = "a1", [], []
    while node in children:
        tables.append(table := {})
        for child in children[node]:
            wins, visits = counts[child]
            bonus = visits and constant * (counts[node][1].ln() / visits).sqrt()
            table[child] = wins / visits + bonus if visits else Decimal("inf")
        path.append(node := sorted(table, key=lambda child: -table[child])[0])
    won, updated = instance["winner"] != instance["root"], {}
    for node in ["a1", *path]:
        updated[node], won = f"{counts[node][0] + won}/{counts[node][1] + 1}", not won
    ranked = [sorted(map(float, table.values())) for table in tables if len(table) > 1]
    answers = {
        "ucb": {n: f"{x:.2f}" for n, x in tables[0].items()},
        "selected": path,
        "updated": updated,
    }
    return answers, min((each[-1] - each[-2] for each in ranked), default=1)


def test_the_key_to_a_tree_of_ones_own():
    counts = '{ a1 = "5/9", b1 = "2/5", b2 = "2/4" }'
    assert solved("mcts", f'tree = {TREE}; counts = {counts}; winner = "max"') == RIGHT


def test_the_key_agrees_with_a_naive_solver():
    rng = random.Random(1)
    for _ in range(150):
        tree = random_tree(rng, 3, ["0/0", "0/1", "1/1", "1/2", "1/2", "2/4", "3/7", "9/10"])
        counts = {
            name: f"{rng.randrange(11)}/{200 - ord(name[0]) + rng.randrange(2)}"
            for name in named(tree)[0]
        }
        root, winner = rng.choices(["max", "min"], k=2)
        instance = {"tree": tree, "counts": counts, "root": root, "winner": winner}
        constant = rng.choice(["0", "0.5", "1.4"])
        answers, _ = one_round(instance, Decimal(constant))
        asked = question("mcts", EVERY_PART, exploration=constant, **instance)
        assert asked.key == answers | {"ucb": asked.key["ucb"]}
        assert marked(asked, answers["ucb"]).verdict == "correct"


def test_missing_counts_follow_from_the_leaves_and_a_tree_may_have_names():
    tree = '{ A = { B = { D = "2/3", E = "1/2" }, C = "0/0" } }'
    [asked] = drawn("mcts", f'tree = {tree}; winner = "min"; exploration = "sqrt(4)"', count=1)
    assert asked.instance["counts"] == {"A": "3/5", "B": "2/5"}
    assert asked.key == {
        "ucb": {"B": 1.53, "C": "inf"},
        "selected": ["C"],
        "updated": {"A": "4/6", "C": "0/1"},
    }


@pytest.mark.parametrize("settings", ["", 'depth = "2..3"; branching = "2..3"; root = "min"'])
def test_drawn_trees_take_equal_work_and_have_no_near_ties(settings):
    work, ends = set(), set()
    for asked in drawn("mcts", settings, count=12):
        (answers, lead), (children, _) = one_round(asked.instance), named(asked.instance["tree"])
        assert lead > 0.02 and asked.key["updated"] == answers["updated"]
        work.add(sum(len(children.get(node, ())) for node in answers["updated"]))
        ends.add(answers["selected"][-1])
    assert len(work) == 1 and len(ends) > 3


@pytest.mark.parametrize(
    ("part", "typed", "verdict"),
    [
        ("ucb", "1.34, 1.55", "correct"),
        ("ucb", "1,33 1,54", "correct"),
        ("ucb", "b2 = 1.5481 ≈ 1.55, b1 = 1.3375", "correct"),
        ("ucb", "1.32, 1.56", "wrong"),
        ("ucb", "1.55", "invalid"),
        ("updated", "a1: 5 of 10, b2: (3, 5), c4: 1 win, 2 visits", "correct"),
        ("updated", RIGHT["updated"] | {"b1": "2/5", "c4": [1, 2]}, "correct"),
        ("updated", RIGHT["updated"] | {"b1": "2/6"}, "partial"),
        ("updated", COUNTS, "wrong"),
        ("updated", {"a1": "1/2"}, "invalid"),
        ("updated", {"a1": 0.5}, "invalid"),
    ],
)
def test_answers_are_read_in_their_usual_forms(part, typed, verdict):
    assert marked(example(part), typed).verdict == verdict


@pytest.mark.parametrize(
    ("mistake", "part", "answers"),
    [
        ("log-base", "ucb", {"ucb": "1.02, 1.19"}),
        ("log-base", "ucb", {"ucb": "1.53, 1.76"}),
        ("no-exploration", "ucb", {"ucb": "0.4, 0.5"}),
        ("same-for-all", "updated", {"updated": "a1: 6/10, b2: 3/5, c4: 2/2"}),
        ("wins-swapped", "updated", {"updated": "a1: 6/10, b2: 2/5, c4: 2/2"}),
        ("minimise", "selected", {"selected": "b2 c3", "updated": "a1: 5/10, b2: 3/5, c3: 0/2"}),
    ],
)
def test_a_wrong_method_is_named(mistake, part, answers):
    assert marked_together(example(), RIGHT | answers)[part].mistake == mistake


def test_another_logarithm_can_be_accepted():
    settings = f'tree = {TREE}; ask = ["ucb"]; accept = ["log-base"]'
    assert marked(drawn("mcts", settings, count=1)[0], "0.98, 1.42").verdict == "correct"


def test_the_feedback_page_still_shows_the_counts_from_before():
    paper = Paper("0", "Test", "ada", "", [example()])
    page = feedback_html(mark(paper, {"q1": RIGHT}))
    assert ">5/9<" in page and ">5/10<" in page


def test_one_slip_costs_once():
    answers = {"ucb": "1.74, 1.55", "selected": "b1 c2", "updated": "a1: 5/10, b1: 3/6, c2: 1/3"}
    marks = marked_together(example(), answers)
    assert [each.score for each in marks.values()] == [Fraction(1, 2), 1, 1]
    assert "The UCB of b1 is 2/5 + √2 × √(ln(9) / 5) ≈ 1.34." in marks["ucb"].feedback
    marks = marked_together(example(), answers | {"ucb": RIGHT["ucb"]})
    assert [each.score for each in marks.values()] == [1, 0, 1]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('tree = ["3/2"]', 'leaf b1: "3/2" is not a count'),
        ("tree = [0.5]", "is not a count"),
        ('tree = ["1/2"]; counts = { a1 = "0/0" }', "b1 has more visits than its parent"),
        ('tree = ["1/2"]; counts = { b1 = "1/2" }', "b1 is a leaf"),
        ('counts = { a1 = "1/2" }', "Remove counts"),
        ("exploration = -1", "exploration: it cannot be"),
        ('exploration = "sqrt(x)"', "is not a number"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    assert message in refusal("mcts", settings)
