"""What the kinds share that ask for the most, or the least, pruning."""

from ...solutions.errors import counted, listed
from ...solutions.numbers import Number, shown
from ..answers import Quantity
from .alphabeta import AlphaBeta
from .base import Hint, Part


def shortfall(what: str, theirs: AlphaBeta, best: AlphaBeta) -> str:
    """What the search does on a student's tree, and which way the optimum lies."""
    found = theirs.found
    if found.skipped > best.found.skipped:
        reason = theirs.story.why_pruned(found.pruned[0])
        return f"With {what} there is a cutoff that can be avoided: o{reason[1:]}"
    arcs = listed(found.tree.shape.names(found.pruned)) or "nothing"
    skipped = counted(found.skipped, "leaf", "leaves")
    return f"With {what} the search prunes {arcs} and skips {skipped}, but it can skip more."


def count_part(thing: str, goal: str, best: AlphaBeta, advice: str) -> Part[Number]:
    optimum = best.found.skipped

    def hint(count: Number) -> Hint:
        if count == len(best.tree.leaves) - optimum:
            return Hint(f"{shown(count)} is how many are visited.", "Count those that are skipped.")
        if (count > optimum) == (goal == "most"):
            many = "many" if goal == "most" else "few"
            return Hint(f"No {thing} skips as {many} as {shown(count)}.", "Count leaves, not arcs.")
        more = "more" if goal == "most" else "fewer"
        return Hint(f"Some {thing} skips {more} than {shown(count)}.", advice)

    return Part(f"How many leaves does the best {thing} skip?", Quantity(optimum), hint)
