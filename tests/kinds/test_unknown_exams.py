"""Unknowns as exams have them: the chosen move, a probability, real values, and several at once."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest

import naive
from helpers import drawn, marked, question, random_odds, random_tree, refusal, solved

CHOSEN = {"tree": [[4, 8], ["A", 6]], "want": "chosen", "move": "b2"}
GAMBLE = {
    "tree": [[0, 10], [4, 6]],
    "layers": ["max", "chance"],
    "probabilities": {"b1": ["p", "1-p"]},
    "move": "b1",
}
PAIR = {"tree": [[4, "A"], ["B", 6]], "arcs": ["c4"]}
RULES = [
    {"direction": direction, "ties": ties}
    for direction, ties in product(["left-to-right", "right-to-left"], ["prune", "explore"])
]


def with_values(tree, values):
    return naive.filled(tree, (values.get(leaf, leaf) for leaf in naive.leaves(tree)))


def hiding(rng, tree, letters):
    leaves = naive.leaves(tree)
    for place, letter in zip(rng.sample(range(len(leaves)), len(letters)), letters, strict=True):
        leaves[place] = letter
    return naive.filled(tree, leaves)


def forked_tree(rng, values):
    return [random_tree(rng, rng.randint(1, 2), values, (2, 2, 3)) for _ in range(2)]


def first_is_only_best(tree, layers, odds):
    first, *rest = (naive.expectiminimax(t, layers, odds, (n,)) for n, t in enumerate(tree))
    return first > max(rest) if layers[0] == "max" else first < min(rest)


def near_ends(numbers, grid):
    ends = [e.number for e in numbers.edges if abs(e.number) != naive.INF]
    return {*grid, *(end + Fraction(step, 10**6) for end in ends for step in (-1, 0, 1))}


def test_the_published_answers():
    assert marked(question("unknown", "range", **CHOSEN), "A > 4").verdict == "correct"
    assert question("unknown", "range", domain="real", **CHOSEN).key == {"range": "A > 4"}
    assert marked(question("unknown", "range", **GAMBLE), "p < 1/2").verdict == "correct"


def test_the_chosen_move_agrees_with_trying_many_values_of_a_leaf():
    rng, proper = random.Random(1), 0
    for _ in range(120):
        tree = hiding(rng, forked_tree(rng, range(6)), rng.choice(["Y", "YY"]))
        layers = [rng.choice(["max", "min"]), *rng.choices(["max", "min", "chance"], k=2)]
        odds, given = random_odds(rng, tree, layers)
        fields = {"probabilities": given} if given else {}
        domain = rng.choice(["real", "integer"])
        asked = question(
            "unknown", "range", tree=tree, layers=layers, move="b1", domain=domain, **fields
        )
        admitted = asked.problem.single.admitted
        for y in near_ends(admitted, [-999, *range(-3, 9), 999]):
            y = y if domain == "real" else y // 1
            assert (y in admitted) == first_is_only_best(with_values(tree, {"Y": y}), layers, odds)
        assert marked(asked, asked.key["range"]).verdict == "correct"
        assert [*asked.problem.explain()]
        proper += asked.key["range"] not in {"any", "none"}
    assert proper > 40


def test_the_chosen_move_agrees_with_trying_many_probabilities():
    rng, proper = random.Random(2), 0
    for _ in range(80):
        layers = [*rng.sample(["max", "min"], 2), "chance"]
        tree = naive.filled(naive.even(2, 3), rng.choices(range(9), k=8))
        asked = question(
            "unknown", "range", tree=tree, layers=layers, probabilities=["p", "1-p"], move="b1"
        )
        admitted = asked.problem.single.admitted
        for p in near_ends(admitted, [Fraction(n, 20) for n in range(21)]):
            odds = dict.fromkeys(product([0, 1], repeat=2), (p, 1 - p))
            assert (p in admitted) == (0 <= p <= 1 and first_is_only_best(tree, layers, odds))
        assert marked(asked, asked.key["range"]).verdict == "correct"
        proper += asked.key["range"] not in {"any", "none"}
    assert proper > 30


def does_it(tree, arc, want, rules, values):
    skipped = naive.leaves_under(tree, naive.alphabeta(with_values(tree, values), **rules).pruned)
    return (naive.leaves_under(tree, [arc]) <= skipped) == (want == "pruned")


def random_puzzle(rng, letters):
    tree = hiding(rng, forked_tree(rng, range(3)), letters)
    return tree, rng.choice([*naive.names(tree).values()][-4:]), rng.choice(["pruned", "searched"])


@pytest.mark.parametrize("rules", RULES)
def test_a_real_range_agrees_with_trying_every_half(rules):
    rng = random.Random(str(rules))
    for _ in range(30):
        tree, arc, want = random_puzzle(rng, "Z")
        asked = question("unknown", "range", tree=tree, arcs=arc, want=want, domain="real", **rules)
        for z in (Fraction(n, 2) for n in range(-2, 7)):
            assert (z in asked.problem.single.admitted) == does_it(tree, arc, want, rules, {"Z": z})


@pytest.mark.parametrize("rules", RULES)
def test_examples_agree_with_trying_every_pair(rules):
    rng, keys = random.Random(str(rules)), []
    for _ in range(20):
        tree, arc, want = random_puzzle(rng, "AB")
        asked = question("unknown", "example", tree=tree, arcs=arc, want=want, **rules)
        answer, pairs = asked.parts["example"].answer, product(range(-2, 5), repeat=2)
        trials = [{"A": a, "B": b} for a, b in pairs]
        works = [does_it(tree, arc, want, rules, values) for values in trials]
        assert [answer.is_right(values) for values in trials] == works
        assert answer.accepts("none") != any(works)
        assert answer.accepts(answer.key)
        assert [*asked.problem.explain()]
        keys.append(answer.key)
    assert 0 < keys.count("none") < len(keys)


def test_an_example_may_need_two_numbers_between_the_same_leaves():
    tree = [1, [2, ["A", 0], ["B", 0], 0]]  # nothing is pruned only if 1 < B < A < 2
    assert question("unknown", "example", tree=tree).key["example"] == "none"
    values = question("unknown", "example", tree=tree, domain="real").key["example"]
    assert 1 < Fraction(values["B"]) < Fraction(values["A"]) < 2


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("A = 9, B = 4", "correct"),
        ("b: -1 and a: 7", "correct"),
        ("A = B = 3", "correct"),
        ("(9, 4)", "correct"),
        ({"B": 0, "A": "0"}, "correct"),
        ("A = 9, B = 5", "wrong"),
        ("none", "wrong"),
        ("A = 9", "invalid"),
        ("A = 9, B = 4, B = 5", "invalid"),
        ("A = 9, B = 2,5", "invalid"),
        ("A = inf, B = 4", "invalid"),
        ("A > 4, B <= 4", "invalid"),
        ("A = 9, B = 4 or 5", "invalid"),
    ],
)
def test_how_an_example_may_be_written(typed, verdict):
    assert marked(question("unknown", "example", **PAIR), typed).verdict == verdict


def test_bare_numbers_are_not_read_if_their_order_is_in_doubt():
    asked = question("unknown", "example", tree=[[4, "B"], ["A", 6]], arcs=["c4"])
    assert marked(asked, "3, 3").verdict == "invalid"


def test_an_example_must_be_inside_the_window():
    mark = marked(question("unknown", "example", window=[0, 9], **PAIR), "A = 10, B = 4")
    assert (mark.verdict, mark.feedback[-12:]) == ("wrong", "0 <= A <= 9.")


def test_an_unlikely_leaf_is_tried_far_from_the_others():
    tree = 'tree = [[0, "A"], [50, "B"]]; probabilities = [0.999, 0.001]; move = "b1"'
    values = solved("unknown", f'{tree}; layers = ["max", "chance"]')["example"]
    assert values["A"] - values["B"] > 50 * 999


def test_a_tie_is_explained_and_may_be_accepted():
    assert marked(question("unknown", "range", **GAMBLE), "p <= 0.5").feedback.endswith(
        "So b1 (5) only ties with b2 (5). So your range must leave out 0.5."
    )
    lenient = question("unknown", "range", accept=["tied-move"], **GAMBLE)
    assert marked(lenient, "p <= 0.5").verdict == "correct"


def test_a_probability_may_be_a_formula_which_limits_p():
    given = GAMBLE | {"tree": [[9, 0, 0], [1, 3]], "probabilities": {"b1": ["2p", "p", "1 - 3p"]}}
    asked = question("unknown", "range", **given)
    assert (asked.key["range"], "0 <= p <= 1/3" in asked.paragraphs[-1]) == ("p > 1/9", True)
    given["probabilities"] = {"b1": ["p", "(1-p)/2", "0.5 - p/2"]}
    assert question("unknown", "range", **given).key["range"] == "p > 2/9"


@pytest.mark.parametrize(
    "settings",
    [
        'want = "chosen"; unknowns = ["Y"]',
        'layers = ["max", "chance"]; probabilities = ["p", "1-p"]; move = "b2"',
        'tree = { R = { S = { T = "?", U = "?" }, V = { W = "A", Z = "?" } } }; domain = "real"',
        'unknowns = ["A", "B"]; labels = "letters"',
    ],
)
def test_drawn_puzzles_differ_and_have_an_answer(settings):
    class_ = drawn("unknown", settings, count=6)
    assert len({len(naive.leaves(q.instance["tree"])) for q in class_}) == 1
    assert len({str(q.instance["tree"]) for q in class_}) == 6
    for asked in class_:
        [key] = asked.key.values()
        assert key not in ("any", "none")
        texts = [*asked.paragraphs, *asked.problem.explain(), marked(asked, "none").feedback]
        assert bool(re.search(r"\b[a-d]\d+\b", " ".join(texts))) != ("labels" in asked.instance)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('tree = [1, "X"]; want = "chosen"', "move is missing"),
        ('tree = [[1, "X"], 2]; move = "c1"', "not a child of the root. Use b1 or b2"),
        ('tree = [1, "X"]; move = "b1"; want = "pruned"', "move goes with"),
        ('tree = [1, "X"]; move = "b1"; arcs = ["b2"]', "Remove arcs"),
        ('tree = [1, "y"]', "as a capital letter"),
        ('tree = ["A", "B"]; ask = ["range"]', "Ask for example"),
        ('tree = [1, "X"]; unknowns = ["A"]', "unknowns would do nothing"),
        ('tree = [0.5, "X"]; window = [0.2, 0.8]', "no integer is inside"),
        ('probabilities = ["p", "1-p"]', 'Put "chance" in layers'),
        ('layers = ["max", "chance"]; want = "pruned"', 'Set want = "chosen"'),
        ('layers = ["chance", "max"]', "no move is best"),
        ('layers = ["max", "chance"]; probabilities = ["p", "p"]', "add up to 2p"),
        ('layers = ["max", "chance"]; probabilities = ["p*p", "1"]', "cannot be read"),
        ('layers = ["max", "chance"]; probabilities = ["p-2", "3-p"]', "makes one negative"),
        ('layers = ["max", "chance", "chance"]; probabilities = ["p", "1-p"]', "also above it"),
    ],
)
def test_bad_settings(settings, message):
    assert message in refusal("unknown", settings)


def test_a_drawn_probability_has_a_threshold_to_work_out():
    class_ = drawn("unknown", 'layers = ["max", "chance"]; probabilities = ["p", "1-p"]', count=60)
    assert not {asked.key["range"] for asked in class_} & {"p > 0", "p < 1"}


def test_letters_pass_over_the_unknown():
    [asked] = drawn("unknown", 'labels = "letters"; depth = 3; branching = 3', count=1)
    assert asked.instance["labels"][21:27] == ["V", "W", "Y", "Z", "AA", "AB"]
