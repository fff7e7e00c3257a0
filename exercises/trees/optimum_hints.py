"""Hints for the kinds that ask for the most pruning, or the least."""

from collections.abc import Callable
from functools import partial

from ...solutions.numbers import Number, format_number
from ...solutions.phrases import counted, listed
from ...solutions.rules import Rules
from ...solutions.search import cut_off
from ...solutions.shapes import ROOT
from ..answers.numbers import Count
from ..kind import Hint, Part
from ..mistakes import under_other_rules
from .problems import AlphaBeta


def explain_not_optimal(theirs: AlphaBeta, best: AlphaBeta) -> str:
    """What the search does on a student's tree, and where an optimal tree does better."""
    found = theirs.found
    if found.skipped > best.found.skipped:
        avoided = (arc for arc in found.pruned if arc not in best.found.pruned)
        reason = theirs.narrator.why_pruned(next(avoided, found.pruned[0]))
        return f"Your tree has a cutoff that can be avoided. {reason}"
    ours, wanted = _visited_under_each_move(theirs), _visited_under_each_move(best)
    move = max(ours, key=lambda name: ours[name] - wanted[name])
    return (
        f"In your tree, the search {_pruning(theirs)}. It visits "
        f"{counted(ours[move], 'leaf', 'leaves')} under {move}, where one best answer visits "
        f"{wanted[move]}."
    )


def _visited_under_each_move(problem: AlphaBeta) -> dict[str, int]:
    shape, skipped = problem.tree.shape, cut_off(problem.tree.shape, problem.found.pruned)
    return {shape.name(n): len(set(shape.span(n)) - skipped) for n in shape.children[ROOT]}


def _pruning(problem: AlphaBeta) -> str:
    arcs = listed(problem.tree.shape.names(problem.found.pruned)) or "nothing"
    return f"prunes {arcs}, and so skips {counted(problem.found.skipped, 'leaf', 'leaves')}"


def count_part(
    noun: str, goal: str, rules: Rules, optimum: Callable[[Rules], AlphaBeta]
) -> Part[Number]:
    """The part that asks how many leaves an optimal tree skips. `noun` is what such a tree is."""
    best = optimum(rules)

    def hint(count: Number) -> Hint:
        example = f"With one optimal {noun}, the search {_pruning(best)}."
        if count == len(best.tree.leaves) - best.found.skipped:
            return Hint(f"{example} {format_number(count)} is the number that it visits.")
        if count == len(best.found.pruned):
            return Hint(example, "Count leaves, not arcs.")
        return Hint(f"{example} No {noun} skips {'more' if goal == 'most' else 'fewer'}.")

    mistakes = partial(under_other_rules, rules, lambda other: Count(optimum(other).found.skipped))
    extreme = "largest" if goal == "most" else "smallest"
    prompt = f"What is the {extreme} number of leaves that can be skipped?"
    return Part(prompt, Count(best.found.skipped), hint, mistakes, labels=["leaf", "leaves"])
