"""Crosses are judged as the student made them."""

import random
import re
from fractions import Fraction

import pytest

from helpers import TEXTBOOK, marked, question, random_odds, random_tree
from plyset.handouts.answer_overlay import answered_figure

NAMES = r"((?:[a-z]\d+(?:, | and )?)+)"
NAMED_AS_AN_ARC = re.compile(rf"(?:You pruned|prunes|and so) {NAMES}")


def searches(kind, count=120):
    """Questions on uneven trees with one-child nodes, under every rule."""
    rng = random.Random(kind)
    for _ in range(count):
        instance = {
            "tree": random_tree(rng, 4, range(-3, 4)),
            "direction": rng.choice(["left-to-right", "right-to-left"]),
            "ties": rng.choice(["prune", "explore"]),
            **rng.choice([{}, {"window": [-3, 3]}]),
        }
        if kind == "chance":
            layers = rng.sample(["max", "min", "chance"], 3) + rng.choices(["max", "chance"], k=2)
            instance["layers"] = layers
            instance["probabilities"] = random_odds(rng, instance["tree"], layers)[1]
        else:
            instance["root"] = rng.choice(["max", "min"])
        asked = question(kind, "pruned", **instance)
        answer = asked.parts["pruned"].answer
        yield rng, asked, answer.shape, {*answer.pruned}


def leaves_under(shape, arcs):
    return {leaf for leaf in shape.leaves if not arcs.isdisjoint(shape.lineage(leaf))}


@pytest.mark.parametrize("kind", ["alphabeta", "chance"])
def test_one_extra_cross_costs_one_arcs_share(kind):
    tried = 0
    for _, asked, shape, key in searches(kind):
        skipped = leaves_under(shape, key)
        for extra in range(1, shape.node_count):
            lost = leaves_under(shape, {extra})
            if lost <= skipped:  # it is below a cross, or is one
                share = 1
            elif lost | skipped == {*shape.leaves}:
                share = 0
            else:  # the crosses below it are ignored
                kept = sum(extra not in shape.lineage(arc) for arc in key)
                share = Fraction(kept, len(key) + 1)
            answer = asked.parts["pruned"].answer
            assert answer.credit(asked.read("pruned", shape.names([*key, extra]))) == share
            tried += 0 < share == Fraction(len(key), len(key) + 1)
    assert tried > 300


@pytest.mark.parametrize("kind", ["alphabeta", "chance"])
def test_feedback_and_rings_name_only_the_students_arcs_and_the_keys(kind):
    sentences = 0
    for rng, asked, shape, key in searches(kind):
        arcs = range(1, shape.node_count)
        crossed = {arc for arc in key if rng.random() < 0.7} | {*rng.choices(arcs, k=3)}
        given = shape.names(crossed)
        mark, figure = marked(asked, given), answered_figure(asked, {"pruned": given})
        assert (mark.read_as, figure.crossed) == (given, crossed)
        assert figure.ringed_arcs <= crossed | key
        assert bool(figure.ringed_arcs) == (mark.verdict != "correct")
        for found in NAMED_AS_AN_ARC.finditer(mark.feedback):
            named = {*map(shape.node, re.findall(r"[a-z]\d+", found[1]))}
            if found[0].startswith("You"):
                assert named <= crossed - key
            elif not mark.feedback[found.end() :].startswith(" is visited"):
                assert named <= key
            sentences += 1
    assert sentences > 80


def test_crossing_every_child_of_a_node_is_not_crossing_the_node():
    mark = marked(question("alphabeta", "pruned", tree=TEXTBOOK), "c4 c5 c6")
    assert (mark.score, mark.feedback[:14]) == (Fraction(2, 3), "You pruned c4,")
    assert mark.marking.startswith("Arcs: 2 right, 0 missing and 1 extra.")


def test_crosses_that_cut_off_just_what_one_arc_does_count_as_that_arc():
    asked = question("alphabeta", "pruned", tree=[[5, 6], [1, [7, [8, 9]]]])
    assert asked.key == {"pruned": ["c4"]}
    assert marked(asked, ["d1", "e1", "e2", "c2"]).score == Fraction(1, 2)
