"""A tree with unknowns, as a student sees it: its wording, its figure and its solution."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from ....solutions.numbers import format_number
from ....solutions.phrases import listed
from ....solutions.puzzles.number_sets import Integers, Numbers
from ....solutions.puzzles.piecewise import pieces
from ....solutions.puzzles.unknown_examples import find_example
from ....solutions.puzzles.unknowns import PROBABILITY, OneUnknown, Puzzle, Valuation
from ....solutions.search import search
from ....solutions.shapes import ROOT
from ...figures import TreeFigure
from ...kind import Sentence
from ...trees.chance_problem import Chance
from ...trees.minimax_hints import bottom_up
from ...trees.narration import SearchNarrator, bounds_in_words, players_in_words, rules_in_words
from ...trees.probabilities import by_arc, written
from .examples import values_in_words
from .ranges import in_words


@dataclass(frozen=True)
class Unknown:
    puzzle: Puzzle

    @cached_property
    def single(self) -> OneUnknown:
        return OneUnknown(self.puzzle)

    @property
    def goal(self) -> str:
        arcs = self.puzzle.shape.names(self.puzzle.arcs)
        if self.puzzle.want == "chosen":
            return f"{arcs[0]} is the only best move at the root"
        if not arcs:
            return "the whole tree is searched, with nothing pruned"
        verb = "is" if len(arcs) == 1 else "are both" if len(arcs) == 2 else "are all"
        state = "pruned (never visited)" if self.puzzle.want == "pruned" else "visited"
        return f"{listed(arcs, most=len(arcs))} {verb} {state}"

    @property
    def goal_in_brackets(self) -> str:
        return f"({self.goal.replace(' (never visited)', ', that is, never visited')})"

    @property
    def statement(self) -> list[Sentence]:
        return [*map(Sentence, _unknowns_in_words(self.puzzle)), *_rules_in_words(self.puzzle)]

    @property
    def figure(self) -> TreeFigure:
        shape, odds = self.puzzle.shape, self.puzzle.odds
        arcs = {arc: written(line) for arc, line in by_arc(shape, odds).items()}
        return replace(TreeFigure.of(shape, self.puzzle.leaves, self.puzzle.rules), arc_labels=arcs)

    @property
    def solved_figure(self) -> TreeFigure:
        if self.puzzle.want == "chosen":
            return self.figure.choosing(self.puzzle.arcs)
        return self.figure.solved({}, self.puzzle.arcs if self.puzzle.want == "pruned" else ())

    def explain(self) -> Iterator[str]:
        return self._explain_example() if len(self.puzzle.domains) > 1 else self._explain_range()

    def _explain_range(self) -> Iterator[str]:
        single = self.single
        aim = f"We want the {single.letter} for which {self.goal}."
        if self.puzzle.want == "chosen":
            yield f"{aim} First find what each move is worth."
            yield from (f"  {self._formula(move)}" for move in self.puzzle.shape.children[ROOT])
        else:
            yield f"{aim} Only its order among the other leaves matters."
        for works, stretches in groupby(single.stretches, single.works):
            stretch = type(single.domain).union(stretches)
            verdict = "works" if works else "fails"
            yield f"The range “{in_words(stretch, single.domain, single.letter)}” {verdict}."
            yield f"  {self.explain_trial({single.letter: stretch.example()})}"

    def _formula(self, move: int) -> str:
        """A move's value in terms of the unknown, piece by piece."""
        single, cases = self.single, defaultdict[str, Numbers](Numbers)
        [(low, high, _, _)] = single.domain.intervals
        for (start, stop, _, _), lines in pieces(single.turning_points, single.values_at):
            if start <= low < stop or low < start < high:
                cases[lines[move].written(single.letter)] |= Numbers.between(start, stop)
        each = (
            f"{formula} for {in_words(where, Numbers.every(), single.letter)}"
            for formula, where in cases.items()
        )
        worth = ", and ".join(each if len(cases) > 1 else cases)
        return f"{self.puzzle.shape.name(move)} is worth {worth}."

    def _explain_example(self) -> Iterator[str]:
        if not (values := find_example(self.puzzle)):
            yield (
                f"There are no values for which {self.goal}. Only their order among the other "
                "leaves matters, and every order fails. Here is one trial."
            )
            yield f"  {self.explain_trial(self.puzzle.any_values)}"
            return
        yield f"We want values for which {self.goal}. Try {values_in_words(values)}."
        if self.puzzle.want == "chosen":
            yield from map(self._solved(values).explain_node, bottom_up(self.puzzle.shape))
            yield self._verdict(values)
        else:
            yield from self._narrator(values).lines()
        yield "So these values work. Any others that work are right too."

    def explain_trial(self, values: Valuation) -> str:
        """Explain why some values of the unknowns work, or why they do not."""
        taken = values_in_words(values)
        if self.puzzle.want == "chosen":
            compared = sorted({*self.puzzle.arcs, self._rival(values)})
            inner = (move for move in compared if self.puzzle.shape.children[move])
            working = map(self._solved(values).explain_node, inner)
            return " ".join([f"Take {taken}.", *working, self._verdict(values)])
        narrator = self._narrator(values)
        obstacle = self.puzzle.obstacle(narrator.found)
        arc = next(iter(self.puzzle.arcs), None) if obstacle is None else obstacle
        if arc is None:
            return f"With {taken}, no cutoff happens."
        reason = narrator.why_visited(arc) if arc in narrator.entries else narrator.why_pruned(arc)
        return f"Take {taken}. {reason}"

    def _narrator(self, values: Valuation) -> SearchNarrator:
        return SearchNarrator(search(self.puzzle.tree_with(values), self.puzzle.rules, traced=True))

    def _solved(self, values: Valuation) -> Chance:
        puzzle = self.puzzle
        return Chance(puzzle.tree_with(values), puzzle.odds_with(values), puzzle.rules)

    def _rival(self, values: Valuation) -> int:
        """The best of the other moves."""
        worth = self.puzzle.node_values(values)
        best = max if self.puzzle.rules.root == "max" else min
        others = (n for n in self.puzzle.shape.children[ROOT] if n not in self.puzzle.arcs)
        return best(others, key=worth.__getitem__)

    def _verdict(self, values: Valuation) -> str:
        worth, name = self.puzzle.node_values(values), self.puzzle.shape.name
        [move], rival = self.puzzle.arcs, self._rival(values)
        own, other = (f"{name(n)} ({format_number(worth[n])})" for n in (move, rival))
        if worth[move] == worth[rival]:
            return f"So {own} only ties with {other}."
        better, worse = (own, other) if worth[move] == worth[ROOT] else (other, own)
        return f"{self.puzzle.rules.root.upper()} prefers {better} to {worse}."


def _unknowns_in_words(puzzle: Puzzle) -> Iterator[str]:
    shape = puzzle.shape
    marked = {n: x for n, x in zip(shape.leaves, puzzle.leaves, strict=True) if isinstance(x, str)}
    sort = "integer" if puzzle.numbers is Integers else "real number"
    letters = listed(dict.fromkeys(marked.values()))
    if marked and shape.labels:  # a letter may also be the name of a node
        where = listed((f"{x} at the leaf {shape.name(n)}" for n, x in marked.items()), most=128)
        yield f"A letter inside a leaf stands for an unknown {sort}: {where}."
    elif len(marked) == 1:
        yield f"The leaf marked {letters} is worth an unknown {sort}."
    elif marked:
        yield f"The leaves marked {letters} are worth unknown {sort}s."
    if len(set(marked.values())) < len(marked):
        yield "Leaves with the same letter have the same value."
    if domain := puzzle.domains.get(PROBABILITY):
        extent = in_words(domain, Numbers.every(), PROBABILITY)
        yield f"The probability p is an unknown real number, with {extent}."


def _rules_in_words(puzzle: Puzzle) -> list[Sentence]:
    shape, rules = puzzle.shape, puzzle.rules
    if puzzle.want != "chosen":
        return rules_in_words(shape, rules)
    chance = "Use expectiminimax. Each arc from a chance node shows its probability."
    return [
        Sentence(chance if puzzle.odds else "Use minimax."),
        *bounds_in_words(rules),
        Sentence("A move that ties with another is not the only best move."),
        players_in_words(shape, rules),
    ]
