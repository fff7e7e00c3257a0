"""Where a wrong answer first departs from an alpha-beta search."""

from collections.abc import Callable, Sequence

from ...solutions.errors import listed
from ...solutions.numbers import Number, shown
from ...solutions.search import cut_off
from ..answers import Cells, Table
from ..answers.arcs import topmost
from ..answers.lists import agreement
from .backups import move_departure, unreadable_cell, value_hint
from .base import Hint
from .narration import Story

_REDO = "Mend that step first, then follow α and β onward from it."


def in_value(story: Story, answer: Number) -> Hint:
    found = story.found
    values = {node: visit.value for node, visit in found.visits.items()}
    if answer not in values.values() and answer in found.tree.leaves:
        leaf = story.shape.leaves[found.tree.leaves.index(answer)]
        advice = f"So the {shown(answer)} at {story.name(leaf)} cannot reach the root."
        return Hint(story.why_pruned(leaf), advice)

    def ending(node: int) -> str:
        return f", and ends with {story.bounds(story.last_step_at(node))}"

    return value_hint(story.shape, found.rules, values, answer, ending)


def in_move(story: Story, values: dict[int, Number], moves: frozenset[int]) -> Hint:
    move, departure = move_departure(story.shape, story.found.rules, values, moves)
    if move in story.entries:
        departure += f"; the search enters {story.name(move)} with "
        departure += story.bounds(story.entries[move])
    advice = "A node that is cut off returns only a bound, so compare true values."
    return Hint(f"{departure}.", advice)


def in_pruned(story: Story, crossed: frozenset[int]) -> Hint:
    shape, found = story.shape, story.found
    differing = crossed ^ cut_off(shape, found.pruned)
    place = min(differing) if found.rules.forwards else max(differing)
    leaf = shape.leaves[place]
    if place not in crossed:
        return Hint(story.why_pruned(leaf), f"Your answer still searches {story.name(leaf)}.")
    [arc] = topmost(shape, crossed).intersection(shape.lineage(leaf))
    return Hint(story.why_visited(arc), f"Your answer prunes {story.name(arc)}.")


def in_visited(story: Story, answer: Sequence[int]) -> Hint:
    right = story.found.visited
    index = agreement(answer, right)
    theirs = answer[index] if index < len(answer) else None
    if theirs is not None and story.shape.children[theirs]:
        return Hint(f"{story.name(theirs)} is not a leaf.", "List only the leaves, in order.")
    if theirs is not None and theirs not in story.entries:
        return Hint(story.why_pruned(theirs), f"Your list has {story.name(theirs)} in it.")
    if index == len(right):
        return Hint(f"The search ends at {story.name(right[-1])}.", "No leaf is visited twice.")
    instead = "stops there" if theirs is None else f"has {story.name(theirs)} there"
    advice = f"It is leaf number {index + 1} of the search, but your list {instead}."
    return Hint(story.why_visited(right[index]), advice)


def in_windows(story: Story, table: Table, answer: Cells) -> Hint:
    def entering(node: int) -> str:
        return f"The search enters {story.name(node)} with {story.bounds(story.entries[node])}."

    return _in_table(story, table, answer, list(story.entries), entering)


def in_returned(story: Story, table: Table, answer: Cells) -> Hint:
    def returning(node: int) -> str:
        name, value = story.name(node), shown(story.returns[node].value)
        moves = story.found.rules.order(story.shape)[node]
        if not moves:
            return f"{name} is a leaf, and returns {value}."
        seen = listed(shown(story.returns[move].value) for move in moves if move in story.returns)
        ending = story.bounds(story.last_step_at(node))
        return (
            f"{name} is {story.player(node)} and sees {seen}, so it returns {value}, with {ending}."
        )

    return _in_table(story, table, answer, list(story.returns), returning)


def _in_table(
    story: Story, table: Table, answer: Cells, order: list[int], truth: Callable[[int], str]
) -> Hint:
    """The first wrong cell, taking a pruned node at the moment of its cutoff."""
    if hint := unreadable_cell(answer):
        return hint
    rank = {node: index for index, node in enumerate(order)}

    def moment(node: int) -> tuple[int, int]:
        if node in rank:
            return rank[node], 0
        cut = next(above for above in story.shape.lineage(node) if above in rank)
        inside = [rank[other] for other in rank if cut in story.shape.lineage(other)]
        return max(inside) - (rank[cut] == max(inside)), node

    node = min(table.wrong(answer), key=moment)
    if node in rank:
        return Hint(truth(node), _REDO)
    return Hint(story.why_pruned(node), f"Leave {story.name(node)} out of the table.")
