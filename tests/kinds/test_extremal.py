import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import naive
from helpers import drawn, marked, papers, question, random_tree, rule_sets, trees
from plyset.solutions import InputError

BINARY = naive.filled(naive.even(2, 3), "?" * 8)


def extremal(part, tree=BINARY, goal="most", values="0..1", **rules):
    return question("extremal", part, tree=tree, goal=goal, values=values, **rules)


@pytest.mark.parametrize("direction", ["left-to-right", "right-to-left"])
@pytest.mark.parametrize("ties", ["prune", "explore"])
@pytest.mark.parametrize("goal", ["most", "fewest"])
def test_all_256_fillings_are_marked_as_brute_force_says(goal, ties, direction):
    rules = {"ties": ties, "direction": direction}
    fillings = list(itertools.product((0, 1), repeat=8))
    skips = [naive.skipped(naive.filled(BINARY, leaves), **rules) for leaves in fillings]
    optimum = max(skips) if goal == "most" else min(skips)
    asked = extremal("leaves", goal=goal, **rules)
    verdicts = [marked(asked, list(leaves)).verdict for leaves in fillings]
    assert verdicts == ["correct" if count == optimum else "wrong" for count in skips]


@given(trees(st.just("?"), most=5), rule_sets(-1, 1), st.sampled_from([max, min]))
def test_the_count_is_that_of_brute_force(shape, rules, best):
    count = best(naive.skipped(tree, **rules) for tree in naive.every_filling(shape, (-1, 0, 1)))
    asked = extremal("skipped", shape, "most" if best is max else "fewest", [-1, 0, 1], **rules)
    assert [marked(asked, n).verdict for n in (count, count + 1)] == ["correct", "wrong"]


@pytest.mark.parametrize(
    "given",
    [
        *("10110010", 10110010, "1011 0010", "1, 0, 1, 1, 0, 0, 1, 0"),
        [[[1, 0], [1, 1]], [[0, 0], [1, 0]]],
        {f"d{n}": int(digit) for n, digit in enumerate("10110010", 1)},
    ],
)
def test_spellings_of_a_filling(given):
    assert marked(extremal("leaves"), given).verdict == "correct"


@pytest.mark.parametrize(
    ("given", "why"), [([0, 1], "8 leaves, but this fills 2"), ("10110012", "d8: 2 is not allowed")]
)
def test_a_filling_that_does_not_fit_says_why(given, why):
    mark = marked(extremal("leaves"), given)
    assert (mark.verdict, why in mark.feedback) == ("invalid", True)


def test_students_get_different_shapes_with_the_same_optimum():
    questions = drawn("extremal", 'depth = "3..4"; ties = "explore"; ask = ["leaves"]')
    assert len({question.problem.best.found.skipped for question in questions}) == 1
    assert len({str(question.instance["tree"]) for question in questions}) > 5


@pytest.mark.parametrize("settings", ["", 'values = "0..20"', 'goal = "fewest"; root = "min"'])
def test_fixed_leaves_leave_no_constant_filling_best(settings):
    class_ = drawn("extremal", settings, count=10)
    rows = [naive.leaves(asked.instance["tree"]) for asked in class_]
    assert len({(len(row), row.count("?")) for row in rows}) == 1
    assert len({str(asked.key) for asked in class_}) == 10
    for asked, row in zip(class_, rows, strict=True):
        assert 3 <= len(row) - row.count("?") <= len(row) / 4
        for value in asked.problem.values:
            assert marked(asked, [value if x == "?" else x for x in row]).verdict == "wrong"


def test_no_students_values_serve_most_of_the_class():
    class_ = drawn("extremal", count=16)
    for lender in class_:
        verdicts = []
        for asked in class_:
            pairs = zip(naive.leaves(asked.instance["tree"]), lender.key["leaves"], strict=True)
            verdicts.append(marked(asked, [x if own == "?" else own for own, x in pairs]).verdict)
        assert 1 <= verdicts.count("correct") <= 8


@given(
    trees(st.sampled_from(["?", "?", -1, 2]), most=6).filter(lambda x: str(x).count("?") < 5),
    rule_sets(-1, 2),
    st.sampled_from([max, min]),
)
def test_the_optimum_around_fixed_leaves_is_that_of_brute_force(tree, rules, best):
    choices = [range(-1, 3) if leaf == "?" else [leaf] for leaf in naive.leaves(tree)]
    fillings = (naive.filled(tree, leaves) for leaves in itertools.product(*choices))
    count = best(naive.skipped(filling, **rules) for filling in fillings)
    asked = extremal("leaves skipped", tree, "most" if best is max else "fewest", "-1..2", **rules)
    assert naive.skipped(naive.filled(tree, asked.key["leaves"]), **rules) == count
    assert (asked.key["skipped"], marked(asked, asked.key["leaves"]).verdict) == (count, "correct")


@pytest.mark.parametrize(
    "given", [[1, 1, 0, 0], "1100", [1, 0], "10", "? 1 ? 0", {"c2": "1", "c4": "0"}, "c2=1, c4=0"]
)
def test_fixed_leaves_may_be_copied_or_left_out(given):
    mark = marked(extremal("leaves", [[1, "?"], [0, "?"]]), given)
    assert (mark.verdict, mark.read_as) == ("correct", [1, 1, 0, 0])


def test_a_filling_that_changes_a_fixed_leaf_is_wrong():
    mark = marked(extremal("leaves", [[1, "?"], [0, "?"]]), [0, 0, 0, 0])
    assert (mark.verdict, "On your paper, c1 is 1." in mark.feedback) == ("wrong", True)


@pytest.mark.parametrize("source", ["minimax", "tictactoe"])
def test_the_shape_of_a_drawn_tree_gets_fixed_leaves(source):
    text = f'[[question]]\nkind = "{source}"\n[[question]]\nkind = "extremal"\nreuse = "q1"'
    asked = papers(text, count=1)[0].questions[1]
    leaves = naive.leaves(asked.instance["tree"])
    assert "game" not in asked.instance
    assert len(leaves) - leaves.count("?") == max(len(leaves) // 4, 3)


def test_the_instructors_own_tree_stays_as_it_is():
    assert drawn("extremal", f"tree = {BINARY}", count=1)[0].instance["tree"] == BINARY


def test_it_can_take_the_shape_of_another_question():
    text = '[[question]]\nkind = "minimax"\ntree = [1, [2, 3]]\n'
    [paper] = papers(text + '[[question]]\nkind = "extremal"\nreuse = "q1"', count=1)
    assert paper.questions[1].instance["tree"] == ["?", ["?", "?"]]


def test_a_leaf_that_is_filled_in_is_refused():
    with pytest.raises(InputError, match='leaf b2: "1" is filled in already'):
        drawn("extremal", 'tree = ["?", 1]')


@pytest.mark.parametrize("direction", ["left-to-right", "right-to-left"])
@pytest.mark.parametrize("ties", ["prune", "explore"])
def test_prunable_leaves_are_those_of_brute_force(direction, ties):
    rng = random.Random(direction + ties)
    shapes = (random_tree(rng, 4, "?") for _ in range(400))
    for shape in [each for each in shapes if 3 < len(naive.leaves(each)) < 7][:12]:
        named, values = naive.names(shape), rng.choice([[1], [0, 1], [0, 1], [0, 1, 2]])
        inner = [named[path] for path in named if path and (*path, 0) in named]
        rules = {"direction": direction, "ties": ties, **rng.choice([{}, {"window": [0, 2]}])}
        rules["players"] = dict.fromkeys(inner[-1:], rng.choice(["max", "min"]))
        asked = question("extremal", "prunable", tree=shape, values=values, **rules)
        runs = [naive.alphabeta(tree, **rules) for tree in naive.every_filling(shape, values)]
        always = set.intersection(*(set(run.visited) for run in runs))
        leaves = {named[path] for path in named if (*path, 0) not in named}
        assert set(asked.key["prunable"]) == leaves - always
        for leaf in always:
            assert f"{leaf} is always" in marked(asked, [*asked.key["prunable"], leaf]).feedback


def test_prunable_is_explained_and_diagnosed():
    [small] = drawn("extremal", 'depth = 2; branching = 2; ask = ["prunable"]', count=1)
    assert small.key == {"prunable": ["c4"]}
    assert "as many" not in small.paragraphs[-1]
    assert "  c4 is pruned if b1 is worth 1 and c3 is worth 0." in small.explain()
    shape = naive.filled(naive.even(2, 4), "?" * 16)
    deep = question("extremal", "prunable", tree=shape, values=[0, 1])
    assert marked(deep, "d4, e4, c4, e12").mistake == "shallow"
