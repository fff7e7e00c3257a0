"""The known mistakes: their names, their descriptions, and how to make a tree expose them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import TypeVar

from ...formats.json_values import Schema
from ...generator.tree_mutation import Condition
from ...generator.tree_plans import shared_search
from ...solutions.faulty_search import FAULTS, FLIPPED_RULES, faulty_search
from ...solutions.rules import Rules
from ...solutions.search import cut_off
from ...solutions.trees import Tree
from ..answers.base import Answer
from ..kind import Mistake
from .narration import direction_in_words

T = TypeVar("T")

SEARCH_MISTAKES = {
    "ties": "used the other rule for α = β",
    "direction": "searched from the other side",
    "players": "swapped MAX and MIN",
    "shallow": "compared with the parent's bound only, missing deep cutoffs",
    "root-bound": "searched each child of the root with a fresh window",
    "shared-bounds": "kept one α and one β for the whole tree, never restoring them",
    "early": "also crossed the arc whose value caused each cutoff",
    "bound-as-value": "chose a move that only looks tied, because its search was cut off",
}
MISTAKES = {
    **SEARCH_MISTAKES,
    "unweighted": "averaged the children of a chance node without their probabilities",
    "chance-as-min": "took each chance node for MIN",
    "chance-as-max": "took each chance node for MAX",
    "unbounded": "did not use the bounds on the leaves",
    "untrimmed": "did not trim a child's window to the bounds on the leaves",
    "same-window": "passed a chance node's own window to its children",
    "fresh-window": "searched each child of a chance node with the starting window",
    "tied-move": "counted a move as chosen when it only ties",
    "first-entry": "let every player maximise the first entry",
    "minimise": "let a player minimise, where every player maximises",
    "turns": "started the players' turns at the bottom of the tree",
    "log-base": "used another logarithm than ln in UCB",
    "no-exploration": "used only wins/visits as the UCB",
    "same-for-all": "gave every node on the path the same result",
    "wins-swapped": "counted the wins of the player who is to move",
    "estimates-ignored": "used the true values of nodes in place of their estimates",
    "no-reordering": "kept the root's moves in the same order at every depth",
    "no-pruning": "counted the pruned nodes too",
    "running-total": "added the earlier depths to each count",
}
_METHODS = {
    "shallow": "compare with the parent's bound only, and so miss deep cutoffs",
    "root-bound": "search each child of the root with a fresh window",
    "shared-bounds": "keep one α and one β for the whole tree, and never restore them",
    "early": "also cross the arc whose value causes each cutoff",
    "bound-as-value": "take the bound that a cut-off move returns for its true value",
    "unweighted": "average the children of a chance node without their probabilities",
    "chance-as-min": "take each chance node for MIN",
    "chance-as-max": "take each chance node for MAX",
    "unbounded": "do not use the bounds on the leaves",
    "untrimmed": "do not trim a child's window to the bounds on the leaves",
    "same-window": "pass a chance node's own α and β to its children unchanged",
    "fresh-window": "search each child of a chance node with the starting window",
    "tied-move": "count a move as chosen when it only ties",
    "estimates-ignored": "use the true value of a node in place of its estimate",
    "no-reordering": "keep the root's moves in the same order at every depth",
    "no-pruning": "count the pruned nodes too",
    "running-total": "add the earlier depths to each count",
}


def mistake_list(names: Iterable[str]) -> Schema:
    description = 'a list of mistakes, such as ["ties", "shallow"]'
    return {"type": "array", "items": {"enum": list(names)}, "description": description}


MISTAKE_LIST = mistake_list(MISTAKES)


@lru_cache(maxsize=256)
def describe_mistake(mistake: str, rules: Rules) -> str:
    """A mistake as a phrase to follow "if you", in terms of the question's rules."""
    if mistake == "ties":
        return "keep searching when α = β" if rules.ties == "prune" else "prune when α = β"
    if mistake == "direction":
        return f"search from {direction_in_words(rules.flipped(mistake))}"
    if mistake == "players":
        return f"swap MAX and MIN, so that the root is {rules.flipped('root').root.upper()}"
    return _METHODS[mistake]


def under_other_rules(rules: Rules, answer: Callable[[Rules], Answer[T]]) -> Iterator[Mistake[T]]:
    """The mistakes that are only another rule, each with the answer under that rule."""
    for name, rule in FLIPPED_RULES.items():
        yield Mistake(name, describe_mistake(name, rules), answer(rules.flipped(rule)))


def exposing(mistakes: Sequence[str], rules: Rules) -> list[Condition]:
    """Conditions on a tree: each mistake must prune wrongly, and unlike any other known mistake."""
    own = [fault for fault, mistake in FAULTS.items() if mistake in mistakes]

    @lru_cache(maxsize=1)
    def outcomes(tree: Tree) -> Callable[[str | None], frozenset[int]]:
        """A cached look-up of the leaves that each search skips, which all the conditions share."""

        def skipped(fault: str | None) -> frozenset[int]:
            run = (
                faulty_search(tree, rules, fault, traced=False)
                if fault
                else shared_search(tree, rules)
            )
            return cut_off(tree.shape, run.pruned)

        return cache(skipped)

    def shows(fault: str, tree: Tree) -> bool:
        return outcomes(tree)(fault) != outcomes(tree)(None)

    def tells_apart(tree: Tree) -> bool:
        skipped = outcomes(tree)
        return all(shows(fault, tree) for fault in own) and all(
            skipped(fault) != skipped(other)
            for other in FAULTS
            for fault in own
            if FAULTS[fault] != FAULTS[other]
        )

    return [*(partial(shows, fault) for fault in own), tells_apart] if own else []
