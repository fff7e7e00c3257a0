"""The kind `deepening`: search to depth 1, then to depth 2, and so on, with static estimates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeVar

from ....generator.estimates import EstimateSpec
from ....generator.tree_plans import Skipped
from ....solutions.deepening import Iteration, deepen
from ....solutions.depth_limits import EstimatedTree
from ....solutions.numbers import Number
from ....solutions.phrases import counted, listed
from ....solutions.rules import Rules
from ....solutions.shapes import ROOT
from ...answers.base import Answer, first_wrong
from ...answers.number_rows import Row
from ...figures import TreeFigure
from ...kind import (
    DrawInstance,
    FollowThrough,
    Frame,
    Hint,
    Instance,
    Kind,
    MenuEntry,
    OwnAnswers,
    Part,
    PlanInput,
    Sentence,
    TakesTree,
    Work,
    listed_rules,
)
from ...mistakes import ESTIMATES_IGNORED, KnownMistake, mistaken_answers, other_rules
from ...setting_types import FLAG
from ...trees import estimates, settings
from ...trees.minimax_hints import move_hint
from ...trees.narration import rules_in_words
from ...trees.problems import AlphaBeta, Minimax
from .answers import MovePerDepth, NumberPerDepth

T = TypeVar("T")

_FIELDS = {"estimates": estimates.SCHEMA, "reorder": FLAG}
_REORDERING = (
    "Before each new depth, sort the root's moves by the values that they returned at the depth "
    "before, and search the best one first. Moves with equal values stay in the order in which "
    "that search took them, even if the picture has another. A move that was pruned goes last. "
    "Nothing else is reordered."
)


_NO_REORDERING = KnownMistake(
    "no-reordering",
    "kept the root's moves in the same order at every depth",
    "keep the root's moves in the same order at every depth",
)
_NO_PRUNING = KnownMistake(
    "no-pruning", "counted the pruned nodes too", "count the pruned nodes too"
)
_RUNNING_TOTAL = KnownMistake(
    "running-total",
    "added the earlier depths to each count",
    "add the earlier depths to each count",
)


class Results(NamedTuple):
    """What the parts are marked against. Each field has an entry for each depth."""

    best: Sequence[Sequence[int]]
    values: Sequence[Number]
    evaluated: Sequence[int]


@dataclass(frozen=True)
class Deepening:
    tree: EstimatedTree
    rules: Rules
    reorder: bool

    @cached_property
    def iterations(self) -> list[Iteration]:
        return list(deepen(self.tree, self.rules, reorder=self.reorder))

    def minimax(self, depth: int) -> Minimax:
        return Minimax(self.tree.cut(depth), self.rules)

    @cached_property
    def results(self) -> Results:
        iterations = self.iterations
        best = [
            [each.original(each.found.move), *self.minimax(each.depth).best] for each in iterations
        ]
        values = [each.found.value for each in iterations]
        return Results(best, values, [each.evaluated for each in iterations])

    @cached_property
    def mistaken(self) -> dict[KnownMistake, Results]:
        """The results of each known mistake."""
        others = {
            mistake: replace(self, rules=rules)
            for mistake, rules in other_rules(self.rules).items()
        }
        others[ESTIMATES_IGNORED] = replace(self, tree=self.tree.with_true_values(self.rules))
        if self.reorder:
            others[_NO_REORDERING] = replace(self, reorder=False)
        right, sizes = self.results, [len(each.found.tree.leaves) for each in self.iterations]
        return {mistake: other.results for mistake, other in others.items()} | {
            _NO_PRUNING: right._replace(evaluated=sizes),
            _RUNNING_TOTAL: right._replace(evaluated=list(accumulate(right.evaluated))),
        }

    @property
    def statement(self) -> list[Sentence]:
        task = (
            "Search this tree by iterative deepening: run a new alpha-beta search for each depth "
            f"from 1 to {len(self.iterations)}. Depth 1 is the row below the root."
        )
        own = listed_rules(
            "A search stops at its depth, and evaluates a node there by the static estimate that "
            "is written in it. It evaluates a leaf by its value.",
            _REORDERING if self.reorder else "The order of the moves never changes.",
        )
        return [Sentence(task), *rules_in_words(self.tree.shape, self.rules), *own]

    @property
    def figure(self) -> TreeFigure:
        tree, nodes = self.tree, estimates.below_the_root(self.tree.shape)
        plain = TreeFigure.of(tree.shape, tree.leaves, self.rules)
        return plain.solved({node: tree.estimates[node] for node in nodes})

    @property
    def solved_figure(self) -> TreeFigure:
        return _search_of(self.iterations[-1]).solved_figure

    def explain(self) -> Iterator[str]:
        yield "The tree above shows the search to the last depth."
        for each in self.iterations:
            yield self.order_in_words(each)
            *steps, _ = _search_of(each).explain()
            yield from (f"  {step}" for step in steps)
            yield f"  {self.evaluations(each)}"

    def replay(self) -> Iterator[Frame]:
        for each in self.iterations:
            problem = _search_of(each)
            yield Frame(self.order_in_words(each), problem.figure)
            yield from problem.replay()
            yield Frame(self.evaluations(each), problem.solved_figure)

    def order_in_words(self, done: Iteration) -> str:
        moves = ", ".join(self.tree.shape.names(done.moves))
        return f"At depth {done.depth}, the root's moves are searched in the order {moves}."

    def evaluations(self, done: Iteration) -> str:
        names = done.found.tree.shape.names
        pruned = listed(names(done.found.pruned), most=30) or "nothing"
        nodes = f"{counted(done.evaluated, 'node')}: {listed(names(done.found.visited), most=30)}"
        return f"The search to depth {done.depth} prunes {pruned}, and evaluates {nodes}."

    def part(
        self,
        prompt: str,
        answer: Callable[[Results], Answer[T]],
        hint: Callable[[Iteration, T], str],
    ) -> Part[T]:
        """Build a part. Its hint is about the first depth that is wrong."""
        right = answer(self.results)

        def first_error(given: T) -> Hint:
            done = self.iterations[first_wrong(right.entries(given))]
            return Hint(f"The first wrong entry is for depth {done.depth}. {hint(done, given)}")

        work = Work(sum(self.results.evaluated), "static evaluations")
        return Part(
            prompt, right, first_error, lambda: mistaken_answers(self.mistaken, answer), work=work
        )


def _search_of(done: Iteration) -> AlphaBeta:
    return AlphaBeta(done.found.tree, done.found.rules, done.arranged)


def _moves(problem: Deepening) -> Part[Sequence[int | None]]:
    shape = problem.tree.shape

    def hint(done: Iteration, given: Sequence[int | None]) -> str:
        solved, move = problem.minimax(done.depth), given[done.depth - 1]
        if move is None:
            return f"You have no move there. {solved.explain_node(ROOT)}"
        moves = frozenset([move])
        return move_hint(solved.tree.shape, solved.values, solved.explain_node, moves).first_error

    prompt = "Which move is best at each depth? If several tie, give any one."
    return problem.part(prompt, lambda results: MovePerDepth(shape, results.best), hint)


def _values(problem: Deepening) -> Part[Row]:
    def hint(done: Iteration, _: Row) -> str:
        solved = problem.minimax(done.depth)
        moves = [
            move for move in solved.tree.shape.children[ROOT] if solved.tree.shape.children[move]
        ]
        return " ".join(map(solved.explain_node, [*moves, ROOT]))

    prompt = "What is the value of the root at each depth?"
    part = problem.part(prompt, lambda results: NumberPerDepth(results.values), hint)
    return replace(part, labels=["value"])


def _evaluated(problem: Deepening) -> Part[Row]:
    def hint(done: Iteration, _: Row) -> str:
        return f"{problem.order_in_words(done)} {problem.evaluations(done)}"

    def followed(own: OwnAnswers) -> NumberPerDepth:
        iterations = deepen(
            problem.tree, problem.rules, reorder=problem.reorder, leaders=own["moves"]
        )
        return NumberPerDepth([each.evaluated for each in iterations])

    prompt = "How many nodes are evaluated at each depth? Count each search on its own."
    part = problem.part(prompt, lambda results: NumberPerDepth(results.evaluated), hint)
    labels = ["node", "nodes", "evaluations"]
    return replace(part, labels=labels, follow_through=FollowThrough(["moves"], followed))


def _load(instance: Instance) -> Deepening:
    tree = estimates.read_estimated(instance, estimates.below_the_root)
    return Deepening(tree, Rules.of(instance), instance.get("reorder", False))


def _plan(plan_input: PlanInput) -> DrawInstance:
    rules, reorder = Rules.of(plan_input.settings), plan_input.settings.get("reorder", False)

    @lru_cache(maxsize=1)
    def solved(tree: EstimatedTree) -> Deepening:
        return Deepening(tree, rules, reorder)

    def has_one_best_move(tree: EstimatedTree) -> bool:
        return all(len(set(moves)) == 1 for moves in solved(tree).results.best)

    def changes_its_mind(tree: EstimatedTree) -> bool:
        return len({moves[0] for moves in solved(tree).results.best}) > 1

    def prunes(tree: EstimatedTree) -> bool:
        """Whether each search prunes. The first cannot, as it sees only the root's children."""
        return all(each.found.cutoffs for each in solved(tree).iterations[1:])

    wanted = EstimateSpec(
        rules,
        estimates.below_the_root,
        work=lambda tree: sum(solved(tree).results.evaluated),
        preferences=[prunes, has_one_best_move, changes_its_mind],
        answer=lambda tree: tuple(solved(tree).results.evaluated),
    )
    return estimates.plan_estimated(plan_input, wanted, {"reorder": reorder})


KIND = Kind(
    name="deepening",
    settings={**settings.TREE_SETTINGS, **_FIELDS},
    instance_schema={**settings.TREE_FIELDS, **_FIELDS},
    required_fields=["tree"],
    plan=_plan,
    load=_load,
    parts={"moves": _moves, "values": _values, "evaluated": _evaluated},
    default_parts=["moves", "values"],
    reuse=TakesTree(Skipped, passes_on=True),
    is_fixed=estimates.is_fixed,
    variety_advice=lambda _: (
        "Equal work fixes the sum of evaluated. For moves and values, raise branching or allow "
        "more values."
    ),
    like=settings.same_shape,
    menu=MenuEntry(
        "Iterative deepening",
        "Search one ply deeper each time, and use estimates at the depth limit.",
    ),
    solved_caption=(
        "The search to the last depth, with the root's moves in the order of that search:"
    ),
    mistakes=[_NO_REORDERING, _NO_PRUNING, _RUNNING_TOTAL],
    to_expose={"no-reordering": {"reorder": True}, "ties": {"values": "0..5"}},
)
