"""Trees in which the players do not take turns, against naive solvers and brute force."""

import itertools
import random

import pytest

import naive
from helpers import random_tree
from plyset.solutions.faulty_search import faulty_search
from plyset.solutions.puzzles.optimal_leaves import Fillings
from plyset.solutions.puzzles.optimal_order import Reordering
from plyset.solutions.puzzles.reordered_trees import reordered
from plyset.solutions.rules import Rules
from plyset.solutions.search import minimax_values, search
from plyset.solutions.trace import steps
from plyset.solutions.tree_fields import tree_fields, tree_of

pytestmark = [
    pytest.mark.parametrize("direction", ["left-to-right", "right-to-left"]),
    pytest.mark.parametrize("ties", ["prune", "explore"]),
]


def cases(count, depth, most_leaves, **rules):
    """Nested lists, the naive search's arguments for them, and the same tree and rules as read."""
    rng = random.Random(str(rules))
    trees = (random_tree(rng, depth, range(5)) for _ in itertools.count())
    small = (tree for tree in trees if 3 < len(naive.leaves(tree)) <= most_leaves)
    for nested in itertools.islice(small, count):
        named = naive.names(nested)
        players = {named[path]: rng.choice(["max", "min"]) for path in named if (*path, 0) in named}
        given = {"root": players["a1"], "players": players, **rules}
        yield nested, given, tree_of({"tree": nested, **given}), Rules.of(given)


def test_the_search_and_its_trace(direction, ties):
    for nested, given, tree, rules in cases(40, 4, 40, direction=direction, ties=ties):
        found, run = search(tree, rules, traced=True), naive.alphabeta(nested, **given)
        assert found.value == run.value == minimax_values(tree, rules)[0]
        assert tree.shape.names(found.pruned) == run.pruned
        entered = [s for s in steps(found) if s.event == "enter" and tree.shape.children[s.node]]
        windows = {tree.shape.name(s.node): (s.alpha.value, s.beta.value) for s in entered}
        assert windows == run.windows
        assert tree_of(tree_fields(tree.shape, tree.leaves)) == tree


def test_the_faulty_searches(direction, ties):
    for nested, given, tree, rules in cases(15, 4, 40, direction=direction, ties=ties):
        for mistake in ("players", "shallow", "root-bound", "shared-bounds", "early"):
            pruned = tree.shape.names(faulty_search(tree, rules, mistake).pruned)
            assert pruned == naive.alphabeta(nested, **given, mistake=mistake).pruned


def test_the_optimal_fillings(direction, ties):
    for nested, given, tree, rules in cases(8, 3, 5, direction=direction, ties=ties):
        skips = [naive.skipped(each, **given) for each in naive.every_filling(nested, range(3))]
        for goal, optimum in {"most": max(skips), "fewest": min(skips)}.items():
            fillings = Fillings(tree.shape, range(3), rules, goal)
            filled = fillings.fill(random.Random(0).choice).nested()
            assert fillings.skipped == naive.skipped(filled, **given) == optimum


def test_the_optimal_order(direction, ties):
    for _, _, tree, rules in cases(10, 3, 6, direction=direction, ties=ties):
        orders = itertools.product(*map(itertools.permutations, tree.shape.children))
        most = max(search(reordered(tree, order.__getitem__), rules).skipped for order in orders)
        best = Reordering(tree, rules)
        assert best.skipped == search(best.best(), rules).skipped == most
