import pytest
from hypothesis import given

import naive
from helpers import TEXTBOOK, drawn, marked, papers, question, rule_sets, trees
from plyset.solutions import InputError


@pytest.mark.parametrize(
    ("tree", "skipped"), [(TEXTBOOK, 4), ([[4, [1, 2, 3]], [5, [6, 7]], 2], 4), ([[[2, 0], 2]], 1)]
)
def test_known_puzzles(tree, skipped):
    assert question("reorder", "skipped", tree=tree).key == {"skipped": skipped}


@given(trees(most=7), rule_sets())
def test_every_order_is_marked_as_brute_force_says(tree, rules):
    orders = naive.orders(tree)
    skips = [naive.skipped(order, **rules) for order in orders]
    assert question("reorder", "skipped", tree=tree, **rules).key == {"skipped": max(skips)}
    asked = question("reorder", "tree", tree=tree, **rules)
    assert naive.skipped(asked.key["tree"], **rules) == max(skips)
    for order, count in list(zip(orders, skips, strict=True))[:: len(orders) // 20 + 1]:
        assert marked(asked, order).verdict == ("correct" if count == max(skips) else "wrong")


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ("[[8, 3, 12], [2, 5, 14], [2, 6, 4]]", "correct"),
        ("c1 c2 c3 c9 c8 c7 c4 c5 c6", "correct"),
        ([["c1", "c2", "c3"], ["C9", "c8", "c7"], ["c4", "c5", "c6"]], "correct"),
        (TEXTBOOK, "wrong"),
        ([[3, 12, 8], [2, 4, 5], [2, 6, 14]], "invalid"),
        ("c1 c2 c4 c3 c5 c6 c7 c8 c9", "invalid"),
        ("c1 c2 c3", "invalid"),
    ],
)
def test_an_order_as_lists_or_as_names(given, verdict):
    assert marked(question("reorder", "tree", tree=TEXTBOOK), given).verdict == verdict


def test_everyone_has_room_to_improve_and_the_same_optimum():
    questions = drawn("reorder", 'depth = "2..3"; ties = "explore"; ask = ["tree"]')
    [optimum] = {naive.skipped(question.key["tree"], ties="explore") for question in questions}
    assert all(naive.skipped(q.instance["tree"], ties="explore") < optimum for q in questions)


def test_a_reused_tree_has_the_same_optimum_for_everyone():
    text = '[[question]]\nkind = "alphabeta"\n[[question]]\nkind = "reorder"\nreuse = "q1"'
    assert len({paper.questions[1].key["skipped"] for paper in papers(text)}) == 1


def test_the_limit_is_eight_children():
    assert drawn("reorder", "depth = 2; branching = 8", count=1)[0].key["skipped"] == 64 - 15
    with pytest.raises(InputError, match="up to 8 children"):
        drawn("reorder", "depth = 2; branching = 9")
