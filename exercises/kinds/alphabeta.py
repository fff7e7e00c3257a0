"""The kind `alphabeta`: run the search, and say what it finds and what it skips."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

from ...generator.plans import Request, Skipped
from ...generator.walks import Demand
from ...solutions.errors import InputError, at
from ...solutions.faults import FAULTS, faulty_search, lookalike_moves
from ...solutions.numbers import Number
from ...solutions.rules import Rules
from ...solutions.search import Search, search
from ...solutions.trees import Tree
from ..answers import Answer, Arcs, Cells, Move, NodeSequence, Quantity, ValueTable, WindowTable
from ..figures import TreeFigure
from ..jsontext import Fields
from . import departures, settings
from .base import Brief, Hint, Kind, Mistake, Part
from .minimax import Minimax
from .mistakes import MISTAKES, exposing, told
from .narration import Story, rules_in_words
from .replay import Frame, searching

T = TypeVar("T")


@dataclass(frozen=True)
class AlphaBeta:
    tree: Tree
    rules: Rules

    @cached_property
    def found(self) -> Search:
        return search(self.tree, self.rules)

    @cached_property
    def story(self) -> Story:
        return Story(search(self.tree, self.rules, traced=True))

    @property
    def wording(self) -> str:
        return f"Search this tree with alpha-beta pruning. {rules_in_words(self.rules)}"

    @property
    def figure(self) -> TreeFigure:
        return TreeFigure.of(self.tree.shape, self.tree.leaves, self.rules)

    @property
    def solved_figure(self) -> TreeFigure:
        found = self.story.found
        searched = self.figure.solved(_returned_values(found), found.pruned)
        return searched.with_windows(found.visits).choosing([found.move])

    def explain(self) -> Iterator[str]:
        return self.story.lines()

    def replay(self) -> Iterator[Frame]:
        return searching(self.figure, self.story)

    def mistakes(
        self, answer: Callable[[Search], Answer[T]], *, traced: bool = False
    ) -> Iterator[Mistake[T]]:
        """What each faulty search would answer."""
        for fault, name in FAULTS.items():
            run = faulty_search(self.tree, self.rules, fault, traced=traced)
            yield Mistake(name, told(name, self.rules), answer(run))

    def part(
        self,
        prompt: str,
        answer: Callable[[Search], Answer[T]],
        hint: Callable[[Story, T], Hint],
        *,
        traced: bool = False,
    ) -> Part[T]:
        right = answer(self.story.found if traced else self.found)
        mistakes = partial(self.mistakes, answer, traced=traced)
        return Part(prompt, right, lambda wrong: hint(self.story, wrong), mistakes)


def _value(problem: AlphaBeta) -> Part[Number]:
    prompt = "What is the value of the root?"
    return problem.part(prompt, lambda run: Quantity(run.value), departures.in_value)


def _pruned(problem: AlphaBeta) -> Part[frozenset[int]]:
    prompt = "Which arcs are pruned?"
    return problem.part(prompt, lambda run: Arcs(run.tree.shape, run.pruned), departures.in_pruned)


def _visited(problem: AlphaBeta) -> Part[Sequence[int]]:
    def leaves(run: Search) -> NodeSequence:
        return NodeSequence(run.tree.shape, run.visited)

    return problem.part("Which leaves are visited, in order?", leaves, departures.in_visited)


def _move(problem: AlphaBeta) -> Part[frozenset[int]]:
    shape, rules, truth = problem.tree.shape, problem.rules, Minimax(problem.tree, problem.rules)

    def chosen(run: Search) -> Move:
        swapped = run.rules.root != rules.root
        return Move(shape, Minimax(run.tree, run.rules).best if swapped else [run.move])

    def mistakes() -> Iterator[Mistake[frozenset[int]]]:
        yield from problem.mistakes(chosen)
        if tied := lookalike_moves(problem.story.found):
            name = "bound-as-value"
            yield Mistake(name, told(name, rules), Move(shape, tied + truth.best))

    return Part(
        "Which move is best at the root?",
        Move(shape, truth.best),
        lambda moves: departures.in_move(problem.story, truth.values, moves),
        mistakes,
    )


def _windows(problem: AlphaBeta) -> Part[Cells]:
    def table(run: Search) -> WindowTable:
        return WindowTable(run.tree.shape, run.visits)

    def hint(story: Story, answer: Cells) -> Hint:
        return departures.in_windows(story, table(story.found), answer)

    prompt = "What are α and β on entering each inner node that is visited?"
    return problem.part(prompt, table, hint, traced=True)


def _returned(problem: AlphaBeta) -> Part[Cells]:
    def table(run: Search) -> ValueTable:
        return ValueTable(run.tree.shape, _returned_values(run), run.visits)

    def hint(story: Story, answer: Cells) -> Hint:
        return departures.in_returned(story, table(story.found), answer)

    prompt = (
        "What does each visited inner node return? (One that is cut off returns its best so far.)"
    )
    return problem.part(prompt, table, hint, traced=True)


def _returned_values(run: Search) -> dict[int, Number]:
    return {node: visit.value for node, visit in run.visits.items()}


def _request(brief: Brief) -> Request:
    wanted = replace(settings.request(brief), ordering=brief.settings.get("ordering", "random"))
    if "skipped" in brief.settings:
        with at("skipped"):
            wanted = replace(wanted, skipped=settings.read_range(brief.settings["skipped"], 0))
    with at("exposes"):
        wanted = replace(wanted, demands=_exposing(brief.settings.get("exposes", ()), wanted))
    if wanted.ordering != "random":
        return wanted
    return settings.fair_both_ways(settings.spread_out(wanted, brief.asked))


def _exposing(mistakes: Sequence[str], wanted: Request) -> dict[str, list[Demand]]:
    for mistake, least in {"shallow": 4, "root-bound": 2}.items():
        if mistake in mistakes and wanted.depth[-1] < least:
            raise InputError(f'"{mistake}" shows only at depth {least} or more. Raise depth.')
    demands = exposing(mistakes, wanted.rules)
    if "bound-as-value" in mistakes:
        if wanted.rules.ties == "explore":
            raise InputError('no move only looks tied under ties = "explore". Remove one of them.')
        demands.insert(0, partial(_has_lookalike, wanted.rules))
    return {"exposes": demands} if demands else {}


def _has_lookalike(rules: Rules, tree: Tree) -> bool:
    """`bound-as-value` shows in the move: one must look tied, and no other mistake choose it."""
    problem = AlphaBeta(tree, rules)
    if not (tied := lookalike_moves(problem.story.found)):
        return False
    others = [m.answer for m in _move(problem).mistakes() if m.name != "bound-as-value"]
    return not any(other.credit(frozenset([move])) for other in others for move in tied)


def _cure(given: Fields) -> str:
    if given.get("ordering") == "worst":
        return "A worst case prunes nothing, so ask for returned or windows as well."
    if given.get("ordering") == "best":
        return (
            'Best cases of one shape prune the same arcs, so make branching a range such as "2..3",'
            " or ask for returned as well."
        )
    return 'Allow more values, raise depth, or make branching a range such as "2..3".'


KIND = Kind(
    name="alphabeta",
    settings={
        **settings.TREE_SETTINGS,
        "ordering": {"enum": ["random", "best", "worst"]},
        "skipped": settings.count_or_range('"4..6"'),
        "exposes": {
            "type": "array",
            "items": {"enum": list(MISTAKES)},
            "description": 'a list of mistakes, such as ["ties", "shallow"]',
        },
    },
    fields=settings.TREE_FIELDS,
    required=["tree"],
    plan=lambda brief: settings.plan_trees(brief, _request),
    pose=lambda instance: AlphaBeta(*settings.read_tree(instance)),
    parts={
        "value": _value,
        "pruned": _pruned,
        "move": _move,
        "visited": _visited,
        "windows": _windows,
        "returned": _returned,
    },
    asked=["value", "pruned"],
    cure=_cure,
    lend=settings.lend_tree,
    measure=Skipped,
)
