import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import naive
from helpers import (
    TEXTBOOK,
    drawn,
    generate,
    graded,
    marked,
    marked_together,
    plyset,
    question,
    read,
    rule_sets,
    rules_of,
    trees,
    write,
)
from plyset.exercises.kinds import known_mistakes
from plyset.exercises.mistakes import IN_SEARCH, search_mistake
from plyset.solutions.rules import Rules

PRUNING = ["ties", "direction", "players", "shallow", "root-bound", "shared-bounds", "early"]


@pytest.mark.parametrize(
    "rules", ["", '; ties = "explore"; root = "min"; direction = "right-to-left"']
)
@pytest.mark.parametrize("mistake", PRUNING)
def test_an_exposed_mistake_is_named_on_every_tree(mistake, rules):
    for asked in drawn("alphabeta", f'depth = 4; values = "0..9"; exposes = ["{mistake}"]{rules}'):
        student = naive.alphabeta(asked.instance["tree"], **rules_of(asked), mistake=mistake)
        mark = marked(asked, student.pruned, "pruned")
        assert (mark.mistake, mark.score < mark.max_score) == (mistake, True)


def test_every_mistake_can_be_exposed_at_once():
    for asked in drawn("alphabeta", f"depth = 4; exposes = {PRUNING}", count=8):
        runs = (naive.alphabeta(asked.instance["tree"], mistake=mistake) for mistake in PRUNING)
        assert [marked(asked, run.pruned, "pruned").mistake for run in runs] == PRUNING


def test_taking_a_bound_for_a_value_is_named_on_every_tree():
    for asked in drawn("alphabeta", 'exposes = ["bound-as-value"]; ask = ["move"]'):
        tree = asked.instance["tree"]
        run = naive.alphabeta(tree)
        move = next(
            f"b{n}"
            for n, child in enumerate(tree, 1)
            if run.returned[f"b{n}"] == run.value != naive.minimax(child, maximising=False)
        )
        assert marked(asked, move).mistake == "bound-as-value"


def test_shared_bounds_is_also_known_where_a_cutoff_returns_before_updating():
    """By hand: c1 sets α = 5, which cuts b1. β stays ∞, 7 raises α to 7, and that cuts b2."""
    asked = question("alphabeta", "pruned", tree=[[[3, 5], [1, 2]], [[7, 2], [8, 1]]])
    assert marked(asked, ["c2", "c4"]).mistake == "shared-bounds"


def describes(mark, mistake):
    """Feedback gives a mistake in words, and never by the name that an instructor uses."""
    known = search_mistake(mistake, Rules()) if mistake in IN_SEARCH else known_mistakes()[mistake]
    return known.if_you in mark.feedback and f"({mistake})" not in mark.feedback


@pytest.mark.parametrize("part", ["visited", "windows", "returned"])
@pytest.mark.parametrize("mistake", PRUNING[:-1])
def test_a_mistake_is_recognised_in_every_part_that_it_changes(part, mistake):
    for asked in drawn("alphabeta", f'depth = 4; branching = 2; ask = ["{part}"]', count=12):
        student = getattr(naive.alphabeta(asked.instance["tree"], mistake=mistake), part)
        if part == "windows":
            student = {node: [*map(str, window)] for node, window in student.items()}
        mark = marked(asked, student)
        assert mark.verdict == "correct" or describes(mark, mistake)


def test_swapped_players_are_named_only_on_a_whole_table():
    asked = question("minimax", "value move nodes", tree=TEXTBOOK)
    swapped = {"value": 6, "move": "b2", "nodes": {"a1": 6, "b1": 12, "b2": 6, "b3": 14}}
    right = asked.key
    for given_, named in [
        (swapped, "players"),
        (swapped | {"nodes": None}, None),
        (right | {"move": "b2"}, None),
        (swapped | {"value": 3}, None),
    ]:
        marks = marked_together(asked, given_).values()
        assert {mark.mistake for mark in marks if mark.feedback} == {named}
        assert any("swap MAX and MIN" in mark.feedback for mark in marks) == bool(named)


def test_a_random_answer_is_named_only_if_that_mistake_alone_reproduces_it():
    rng, named = random.Random(1), 0
    for asked in drawn("alphabeta", 'branching = 2; values = "0..5"; ask = ["pruned"]', count=60):
        tree = asked.instance["tree"]
        outcomes = {
            mistake: naive.leaves_under(tree, naive.alphabeta(tree, mistake=mistake).pruned)
            for mistake in PRUNING
        }
        for _ in range(30):
            arcs = rng.sample(list(naive.names(tree).values())[1:], rng.randrange(3))
            mark = marked(asked, arcs)
            fitting = [
                m for m, skips in outcomes.items() if skips == naive.leaves_under(tree, arcs)
            ]
            if mark.verdict == "correct":
                assert (mark.mistake, mark.feedback) == (None, "")
            elif mark.mistake and (fitting or mark.mistake != "shared-bounds"):  # its other form
                assert fitting == [mark.mistake]
                named += 1
            else:
                assert all(describes(mark, mistake) for mistake in fitting)
    assert named > 20


@pytest.mark.parametrize(
    ("tree", "part", "given", "feedback"),
    [
        (
            [[4, 6, 5], [4, 1, 7], [2, 9, 9]],
            "pruned",
            ["c6", "c8", "c9"],
            "The cutoff at b2 prunes more than you did. Once c4 returns 4, b2 has α = 4 (from b1) "
            "and β = 4 (from c4), so α = β, which prunes c5 and c6. This is the answer you get if "
            "you keep searching when α = β.",
        ),
        (
            TEXTBOOK,
            "pruned",
            ["c5", "c6", "c9"],
            "You pruned c9, but there is no cutoff before it. Just before c9, the search has α = 3 "
            "(from b1) and β = 5 (from c8). With α < β there is no cutoff, so c9 is visited.",
        ),
        (
            [[5], [3, 9], [2, 9]],
            "pruned",
            ["c5"],
            "You missed the cutoff at b2. Once c2 returns 3, b2 has α = 5 (from b1) and β = 3 "
            "(from c2), so α > β, which prunes c3.",
        ),
        (
            TEXTBOOK,
            "windows",
            {"a1": "-inf inf", "b1": "-inf inf", "b2": "3 inf", "b3": "2 inf"},
            "The first wrong entry is b3. The search enters b3 with α = 3 (from b1) and β = ∞ "
            "(from the start).",
        ),
    ],
)
def test_feedback_is_about_the_students_own_tree(tree, part, given, feedback):
    assert marked(question("alphabeta", part, tree=tree), given).feedback == feedback


@given(trees(), rule_sets(), st.data())
def test_every_wrong_answer_gets_at_most_four_sentences(tree, rules, data):
    nodes = st.sampled_from(list(naive.names(tree).values())[1:])
    numbers = st.integers(-4, 4)
    answers = {
        "value": numbers,
        "move": st.sampled_from([f"b{n + 1}" for n in range(len(tree))]),
        "pruned": st.lists(nodes),
        "visited": st.lists(nodes),
        "returned": st.dictionaries(nodes, numbers, min_size=1),
        "windows": st.dictionaries(nodes, st.lists(numbers, min_size=2, max_size=2), min_size=1),
        "nodes": st.dictionaries(nodes, numbers, min_size=1),
    }
    for part, strategy in answers.items():
        kind = "minimax" if part == "nodes" else "alphabeta"
        mark = marked(question(kind, part, tree=tree, **rules), data.draw(strategy))
        assert mark.verdict in {"correct", "partial", "wrong"}, mark.feedback
        sentences = len(re.findall(r"\.(?: |$)", mark.feedback))
        assert sentences in ({0} if mark.verdict == "correct" else {1, 2, 3, 4})


def with_one_slip(tree, rng):
    """The value, move and pruned arcs of a student who slips once, and works rightly after it."""
    names, pruned, returned = naive.names(tree), [], {}
    inner = [path for path in names if (*path, 0) in names]
    slip = rng.choice(["misread leaf", "max for min", "extra cut"])
    place = rng.choice(
        [p for p in names if p not in inner] if slip == "misread leaf" else inner[1:]
    )

    def visit(node, path, alpha, beta):
        here = slip if path == place else None
        if not isinstance(node, list):
            return node + (rng.choice([-6, -3, -1, 1, 3, 6]) if here else 0)
        maximises, seen = (len(path) % 2 == 0) != (here == "max for min"), []
        extra_cut = rng.randrange(1, len(node)) if here == "extra cut" else None
        for index, child in enumerate(node):
            if alpha >= beta or index == extra_cut:
                pruned.extend(names[(*path, later)] for later in range(index, len(node)))
                break
            seen.append(visit(child, (*path, index), alpha, beta))
            alpha, beta = (max(alpha, *seen), beta) if maximises else (alpha, min(beta, *seen))
        returned[names[path]] = max(seen) if maximises else min(seen)
        return returned[names[path]]

    value = visit(tree, (), -naive.INF, naive.INF)
    move = next(f"b{n + 1}" for n in range(len(tree)) if returned[f"b{n + 1}"] == value)
    return {"value": value, "move": move, "pruned": pruned}


def share_blamed(kind, settings, parts):
    rng, blamed = random.Random(1), []
    for seed in "abc":
        for asked in drawn(kind, f"{settings}; ask = {parts}", count=10, seed=seed):
            for _ in range(15):
                answers = with_one_slip(asked.instance["tree"], rng)
                marks = marked_together(asked, {part: answers[part] for part in parts})
                blamed.append(any(mark.mistake for mark in marks.values()))
    return sum(blamed) / len(blamed)


@pytest.mark.parametrize("size", ["depth = 3", "depth = 4; branching = 2"])
def test_one_slip_is_seldom_blamed_on_a_known_mistake(size):
    assert share_blamed("alphabeta", size, ["value", "pruned"]) <= 0.03


@pytest.mark.parametrize("kind", ["minimax", "alphabeta"])
def test_a_value_and_a_move_are_never_enough_to_blame_a_slip_on_one(kind):
    assert share_blamed(kind, "depth = 3", ["value", "move"]) == 0


TIED = [[4, 6, 5], [4, 1, 7], [2, 9, 9]]
EXPLORING = {"pruned": ["c6", "c8", "c9"], "visited": ["c1", "c2", "c3", "c4", "c5", "c7"]}


@pytest.mark.parametrize(
    ("accept", "answers", "scores"),
    [
        (["ties"], EXPLORING, [1, 1]),
        (["ties"], EXPLORING | {"visited": "c1 c2 c3 c4 c5"}, [1, pytest.approx(5 / 6)]),
        (["direction"], EXPLORING, [0.75, pytest.approx(4 / 6)]),
        (["ties"], EXPLORING | {"visited": ["c1", "c2", "c3", "c4", "c7"]}, [0.75, 1]),
    ],
    ids=["throughout", "with a slip", "another mistake", "in one part only"],
)
def test_an_accepted_convention_earns_full_marks_if_it_is_used_throughout(accept, answers, scores):
    asked = question("alphabeta", "pruned visited", tree=TIED, accept=accept)
    assert [mark.score for mark in marked_together(asked, answers).values()] == scores


def test_accept_can_be_added_after_the_deadline_and_check_agrees():
    assignment = f'[[question]]\nkind = "alphabeta"\ntree = {TIED}\nask = ["pruned"]\n'
    generate(assignment)
    blank, shown = read("set/students/ada/answers.json"), plyset("show", "set/students/ada").stdout
    write("ada.json", blank | {"answers": {"q1": {"pruned": EXPLORING["pruned"]}}})
    generate(f'{assignment}accept = ["ties"]')
    assert graded("ada.json")[1]["ada"]["score"] == 1
    assert plyset("show", "set/students/ada").stdout == shown
    plyset("check", "set/students/ada", "ada.json")


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"b1": ">=3"}, "So your number is right, but the sign ≥ is not."),
        ({"b2": 3, "b3": 3, "b4": 1}, "but other entries of yours are fail-hard."),
    ],
)
def test_feedback_on_a_cell_with_the_right_number_says_what_else_is_wrong(cells, reason):
    asked = question("alphabeta", "returned", tree=[[3, 12], [2, 4], [0, 5], [1, 6]])
    assert marked(asked, asked.key["returned"] | cells).feedback.endswith(reason)


def test_a_move_that_loses_only_a_tie_is_not_called_worse():
    mark = marked(question("multiplayer", "move", tree=["(1, 2)", "(1, 3)"]), "b2")
    assert "So a1 chooses b1, not b2." in mark.feedback
