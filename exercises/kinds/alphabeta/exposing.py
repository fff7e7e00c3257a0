"""The setting `exposes`: drawing trees on which some known mistakes give a wrong answer."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from ....generator.tree_mutation import Condition
from ....generator.tree_plans import TreeSpec, shared_search
from ....solutions.errors import InputError
from ....solutions.faulty_search import FAULTS, faulty_search, lookalike_moves
from ....solutions.rules import Rules
from ....solutions.search import cut_off
from ....solutions.trees import Tree
from ...mistakes import IN_SEARCH, KnownMistake
from ...trees.problems import Minimax

BOUND_AS_VALUE = KnownMistake(
    "bound-as-value",
    "chose a move that only looks tied, because its search was cut off",
    "take the bound that a cut-off move returns for its true value",
)
EXPOSABLE = [*IN_SEARCH, BOUND_AS_VALUE.name]


def exposing(mistakes: Sequence[str], wanted: TreeSpec) -> dict[str, list[Condition]]:
    for mistake, least in {"shallow": 4, "root-bound": 2}.items():
        if mistake in mistakes and wanted.depth[-1] < least:
            raise InputError(f'"{mistake}" shows only at depth {least} or more. Raise depth.')
    requirements = _pruning_wrongly(mistakes, wanted.rules)
    if BOUND_AS_VALUE.name in mistakes:
        if wanted.rules.ties == "explore":
            raise InputError('no move only looks tied under ties = "explore". Remove one of them.')
        requirements.insert(0, partial(_has_lookalike, wanted.rules))
    return {"exposes": requirements} if requirements else {}


def _pruning_wrongly(mistakes: Sequence[str], rules: Rules) -> list[Condition]:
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


def _has_lookalike(rules: Rules, tree: Tree) -> bool:
    """Whether a tree exposes `bound-as-value` in the part `move`.

    Some move must only look tied, and no other mistake may choose such a move.
    """
    if not (tied := set(lookalike_moves(shared_search(tree, rules, traced=True)))):
        return False
    if tied.intersection(Minimax(tree, rules.flipped("root")).best):
        return False
    faults = (fault for fault in FAULTS if fault != "players")
    return all(faulty_search(tree, rules, fault, traced=False).move not in tied for fault in faults)
