"""Drawing puzzles with unknowns: a tree is drawn, and then some of its leaves are hidden."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, count, groupby
from typing import TypeVar

from ....generator.seeded_random import Dice
from ....generator.tree_plans import TreeSpec
from ....solutions import names
from ....solutions.errors import InputError
from ....solutions.puzzles.unknown_examples import extremes
from ....solutions.puzzles.unknowns import PROBABILITY, OneUnknown, Puzzle
from ....solutions.search import search
from ....solutions.shapes import ROOT
from ....solutions.tree_fields import BLANK, read_leaves
from ....solutions.trees import Tree
from ...kind import DrawInstance, Instance, PlanInput
from ...setting_types import Settings
from ...trees import probabilities, settings
from .puzzles import (
    MAX_UNKNOWNS,
    check_unknowns,
    instance_of,
    letter_of,
    puzzle_of,
    read_goal,
    read_puzzle,
    read_want,
)

T = TypeVar("T")

_PLACES_TRIED, _FEW_LEAVES = 16, 32
_SAMPLES, _STEPS_IF_SLOW = 6, 8
_TRIES_FOR_AN_EXAMPLE = 12


def unknowns_in(given: Settings) -> list[str]:
    """The letters that a question's puzzles will have."""
    has_p = probabilities.has_unknown(given.get("probabilities", "equal"))
    letters = [*_written(given).values()] or given.get("unknowns", [] if has_p else ["X"])
    return [*dict.fromkeys(letters), *([PROBABILITY] if has_p else [])]


def _written(given: Settings) -> dict[int, str]:
    """The letters in the instructor's own tree, by their places from the left."""
    leaves = read_leaves(given, letter_of)[1] if "tree" in given else ()
    return {place: letter for place, letter in enumerate(leaves) if letter}


def plan_unknown(plan_input: PlanInput) -> DrawInstance:
    given, is_drawn = plan_input.settings, settings.is_drawn(plan_input.settings)
    label = str(plan_input.dice.choice(range(10**9))) if "probabilities" in given else ""
    if "unknowns" in given and "tree" in given and (_written(given) or not is_drawn):
        raise InputError(
            "the tree shows its own unknowns, so unknowns would do nothing. Remove it."
        )
    if unknowns_in(given) == [PROBABILITY]:
        settings.refuse_idle(plan_input, "domain", "unless a leaf is unknown")

    def finished(puzzle: Puzzle) -> Instance:
        puzzle = _with_free_letters(puzzle, given)
        if not plan_input.issued:
            _refuse_clashing_names(puzzle)
        return instance_of(puzzle)

    if "tree" in given and not is_drawn:
        return lambda dice, reused: finished(read_puzzle(given, label))
    puzzles = _Puzzles(given, label)
    draw_tree = settings.plan_draw(plan_input, puzzles.tree_spec(plan_input)) if is_drawn else None
    asks_example = "example" in plan_input.asked

    def draw(dice: Dice, reused: Tree | None) -> Instance:
        def drawn() -> Puzzle:
            tree = draw_tree(dice) if draw_tree else settings.given_tree(plan_input, reused)
            return puzzles.pick(tree, dice)

        return finished(_hard_to_guess(drawn, dice) if asks_example else drawn())

    return draw


def _hard_to_guess(draw: Callable[[], Puzzle], dice: Dice) -> Puzzle:
    """One choice of very small and very large values solves most puzzles, so look for another."""
    by_extremes: dict[tuple[bool, ...], Puzzle] = {}
    for puzzle in (draw() for _ in range(_TRIES_FOR_AN_EXAMPLE)):
        by_extremes[tuple(map(puzzle.holds, extremes(puzzle)))] = puzzle
        if len(by_extremes) == 2:
            break
    return dice.choice([*by_extremes.values()])


def _with_free_letters(puzzle: Puzzle, given: Settings) -> Puzzle:
    """Name the nodes with letters that no unknown has, unless the settings count on a name."""
    shape = puzzle.shape
    names_nodes = given.keys() & {"tree", "arcs", "move", "players"}
    by_node = names_nodes or isinstance(given.get("probabilities"), dict)
    if given.get("labels") != "letters" or by_node:
        return puzzle
    free = [x for x in names.letters(shape.node_count + MAX_UNKNOWNS) if x not in puzzle.domains]
    return replace(puzzle, shape=replace(shape, labels=tuple(free[: shape.node_count])))


def _refuse_clashing_names(puzzle: Puzzle) -> None:
    """A leaf may be named after its own unknown, but no other node may."""
    holds = dict(zip(puzzle.shape.leaves, puzzle.leaves, strict=True))
    for node, name in enumerate(map(str.upper, puzzle.shape.labels)):
        if name in puzzle.leaves and holds.get(node) != name:
            raise InputError(
                f"{name} is both an unknown and the name of another node. Use another letter for "
                "the unknown, or change or remove labels."
            )


class _Puzzles:
    """The puzzles that some settings allow on any tree."""

    def __init__(self, given: Settings, label: str) -> None:
        self.given, self.label, self.want = given, label, read_want(given, "pruned")
        self.written = _written(given)
        self.letters = [letter for letter in unknowns_in(given) if letter != PROBABILITY]

    def tree_spec(self, plan_input: PlanInput) -> TreeSpec:
        given = dict(self.given)
        if self.written:  # a value is drawn there too, and then hidden
            shape, leaves = read_leaves(given, lambda leaf: BLANK if letter_of(leaf) else leaf)
            given["tree"] = shape.nest(leaves)
        depth = len(given["layers"]) if "chance" in given.get("layers", ()) else 3
        wanted = settings.tree_spec(replace(plan_input, settings=given), depth=depth)
        is_whole = self.want == "searched" and not given.get("arcs") and not wanted.fixed
        goal = "move and want" if self.want == "chosen" else "arcs and want"
        wanted = probabilities.with_their_branching(wanted, given)
        most_leaves = wanted.branching[-1] ** wanted.depth[-1]
        if self._tries_every_leaf(len(wanted.shape.leaves) if wanted.shape else most_leaves):
            wanted = replace(wanted, most_steps=_STEPS_IF_SLOW)
        return replace(
            wanted,
            ordering="worst" if is_whole else "random",
            requirements={goal: [self.has_good_one]},
            enough_samples=_SAMPLES,  # no counts are chosen from them, and each is slow to test
        )

    def pick(self, tree: Tree, dice: Dice) -> Puzzle:
        if puzzle := next(filter(self.is_good, dice.shuffled(self.candidates(tree))), None):
            return puzzle
        raise InputError(
            "on some student's reused tree, no leaf decides what is asked. Ask for something else, "
            "or remove reuse so that a tree can be drawn to fit."
        )

    def has_good_one(self, tree: Tree) -> bool:
        return any(map(self.is_good, self.candidates(tree)))

    def is_good(self, puzzle: Puzzle) -> bool:
        """With several unknowns, few of the ways to make each one small or large should work."""
        if (unknowns := len(puzzle.domains)) == 1:
            return _has_one_interval(puzzle)
        most = 2**unknowns - 1 if self.written else max(unknowns - 2, 1)
        return 0 < _working_extremes(puzzle) <= most

    def candidates(self, tree: Tree) -> Iterator[Puzzle]:
        """Each goal that a tree may be asked about, with each choice of leaves to hide."""
        named = read_goal(tree.shape, self.given)
        plain = puzzle_of(self.given, tree.shape, tree.leaves, self.want, named, self.label)
        goals, seen = _moves(plain) if self.want == "chosen" else _arcs(plain, tree)
        places = [tree.shape.places[leaf] for leaf in seen]
        if not self._tries_every_leaf(len(tree.leaves)):
            places = _thinned(places)
        puzzles = (
            _hiding(goal, letters) for goal in goals for letters in self._placings(goal, places)
        )
        if first := next(puzzles, None):
            check_unknowns(first)
            yield first
        yield from puzzles

    def _tries_every_leaf(self, leaves: int) -> bool:
        """So few leaves of a large tree matter that several unknowns can spare none of them."""
        return len(self.letters) > 1 and leaves > _FEW_LEAVES and not self.written

    def _placings(self, goal: Puzzle, places: Sequence[int]) -> list[dict[int, str]]:
        """Some ways to put the letters at some of the places."""
        if self.written:
            return [self.written]
        if len(self.letters) > 1:  # few leaves of a random choice would all matter
            places = [place for place in places if _decides(goal, place)]
        choices = _thinned(list(combinations(places, len(self.letters))))
        return [dict(zip(sorted(chosen), self.letters, strict=True)) for chosen in choices]


def _moves(plain: Puzzle) -> tuple[list[Puzzle], Sequence[int]]:
    """A puzzle for each move that may be asked about, and the leaves that count."""
    moves = plain.arcs or plain.shape.children[ROOT]
    return [replace(plain, arcs=(move,)) for move in moves], plain.shape.leaves


def _arcs(plain: Puzzle, tree: Tree) -> tuple[list[Puzzle], Sequence[int]]:
    """A puzzle for each goal that the search already meets, and the leaves that it visits."""
    found, goals = search(tree, plain.rules), [plain]
    if plain.want == "pruned" and not plain.arcs:
        cutoffs = groupby(found.pruned, tree.shape.parents.__getitem__)
        goals = [replace(plain, arcs=tuple(sorted(arcs))) for _, arcs in cutoffs]
    return [goal for goal in goals if goal.obstacle(found) is None], found.visited


def _hiding(puzzle: Puzzle, letters: Mapping[int, str]) -> Puzzle:
    return replace(puzzle, leaves=tuple(map(letters.get, count(), puzzle.leaves)))


def _decides(goal: Puzzle, place: int) -> bool:
    """Whether making one leaf very small or very large changes the outcome."""
    puzzle = _hiding(goal, {place: "X"})
    return 0 < _working_extremes(puzzle) < 2 ** len(puzzle.domains)


def _thinned(items: Sequence[T]) -> Sequence[T]:
    return items[:: len(items) // _PLACES_TRIED + 1]


def _working_extremes(puzzle: Puzzle) -> int:
    return sum(map(puzzle.holds, extremes(puzzle)))


def _has_one_interval(puzzle: Puzzle) -> bool:
    """Whether the answer is one interval, with an end that must be worked out.

    "any", "none" and "p > 0" have no such end.
    """
    if puzzle.want == "chosen" and _working_extremes(puzzle) != 1:  # far quicker than solving it
        return False
    single = OneUnknown(puzzle)
    if single.works(single.stretches[0]) and single.works(single.stretches[-1]):
        return False
    if len(single.admitted.intervals) != 1:
        return False
    [answer], [domain] = single.admitted.intervals, single.domain.intervals
    return any(domain.low < end < domain.high for end in answer[:2])
