"""The kind `genetic`: fitness, selection, crossover and mutation, for one generation of queens."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import comb
from typing import TypeVar

from ...formats.json_values import Schema
from ...generator import local_search_problems
from ...generator.rejection_sampling import plan_by_sampling
from ...generator.seeded_random import Dice
from ...solutions.errors import InputError, at
from ...solutions.local_search import genetic
from ...solutions.local_search.landscape import State
from ...solutions.numbers import Number, format_number
from ...solutions.phrases import listed
from ..answers.base import EntryByEntry, first_wrong
from ..answers.integer_tuples import IntTuple
from ..answers.number_rows import NumberRow, Odds, Row
from ..figures import GridsFigure
from ..kind import (
    DrawInstance,
    FollowThrough,
    Hint,
    Instance,
    Kind,
    MenuEntry,
    OwnAnswers,
    Part,
    PlanInput,
    Sentence,
    listed_rules,
)
from ..local_search.digit_states import StateRow
from ..local_search.problem import PROBLEM_SIZE, STATE
from ..local_search.queens_problem import (
    QUEENS_IN_WORDS,
    attacks_in_words,
    queens_grid,
    read_queens,
)
from ..setting_types import Settings, list_of, refuse_together, whole_number, with_defaults

T = TypeVar("T")

_WORKING = ("fitness", "odds")
_LARGEST_SLIP_IN_ODDS = Fraction(1, 4)
_MAX_BOARDS = 8
_MARGIN = 2
"""A spin is more than this many hundredths from each running total.

That way, rounded odds pick the same parent as exact odds.
"""
_BOARDS = list_of(STATE, 2, _MAX_BOARDS, f'2 to {_MAX_BOARDS} boards, such as ["2413", "1144"]')
_SPIN: Schema = {"type": "number", "minimum": 0, "exclusiveMaximum": 1}
_MUTATION: Schema = {"type": "array", "items": {"type": "integer"}}
_DRAWS: Mapping[str, Schema] = {
    "spins": list_of(_SPIN, 2, _MAX_BOARDS, "for each parent, a number from 0 to below 1"),
    "cuts": list_of({"type": "integer"}, 1, _MAX_BOARDS, "a column for each pair"),
    "mutations": list_of(_MUTATION, 2, _MAX_BOARDS, "[column, row] or [] for each child"),
}


class Generation:
    def __init__(self, instance: Instance) -> None:
        self.instance, self.boards = instance, _population(instance["population"])
        self.size = len(self.boards[0])
        _check_draws(instance, self.size)
        self.spins = [Fraction(str(spin)) for spin in instance["spins"]]
        self.fitness = [genetic.fitness(board) for board in self.boards]
        self.odds = genetic.odds(self.fitness)
        self.children = self.bred(self.odds)

    def bred(self, odds: Sequence[Number]) -> list[genetic.Child]:
        mutations = [tuple(mutation) for mutation in self.instance["mutations"]]
        return genetic.breed(self.boards, odds, self.spins, self.instance["cuts"], mutations)

    def own_odds(self, own: OwnAnswers) -> Sequence[Number]:
        """The odds that follow from a student's own fitness values, if a board can have them."""
        scores = NumberRow(self.fitness).completed(own.get("fitness", ()))
        are_possible = all(0 <= score <= comb(self.size, 2) for score in scores) and any(scores)
        return genetic.odds(scores) if are_possible else self.odds

    @property
    def statement(self) -> list[Sentence]:
        rules = listed_rules(
            *QUEENS_IN_WORDS,
            "A board's fitness is the number of pairs that do not attack each other, and its "
            "probability of being picked is its share of the total fitness.",
            "A spin picks a parent: the first board at which the running total of these is "
            "above the spin.",
            "A pair of parents has two children. The first takes the columns up to the cut from "
            "the first parent and the rest from the second; the second child does the opposite. "
            "Then each child has its mutation, if any.",
        )
        pairs = map(self._pair_in_words, range(0, len(self.children), 2))
        return [
            Sentence(f"A genetic algorithm breeds {self.size}-queens boards."),
            *rules,
            Sentence("The draws are:"),
            *(Sentence(pair, "item") for pair in pairs),
        ]

    def _pair_in_words(self, first: int) -> str:
        spins = listed(map(format_number, self.spins[first : first + 2]))
        mutations = " ".join(
            f"Child {index + 1}: {_mutating(self.children[index])}." for index in (first, first + 1)
        )
        return f"Spins {spins}, cut after column {self.children[first].cut}. {mutations}"

    @property
    def figure(self) -> GridsFigure:
        return _pictured("Board", self.boards)

    @property
    def solved_figure(self) -> GridsFigure:
        children = _pictured("Child", [child.board for child in self.children])
        return GridsFigure([*self.figure.grids, *children.grids])

    def explain(self) -> Iterator[str]:
        yield from map(self.explain_fitness, range(len(self.boards)))
        yield from map(self.explain_odds, range(len(self.boards)))
        yield from map(self.explain_child, range(len(self.children)))

    def explain_fitness(self, index: int) -> str:
        pairs, score = comb(self.size, 2), self.fitness[index]
        return (
            f"On board {index + 1}, {attacks_in_words(self.boards[index])}, so its fitness is "
            f"{pairs} − {pairs - score} = {score}."
        )

    def explain_odds(self, index: int) -> str:
        score, total = self.fitness[index], sum(self.fitness)
        running = sum(self.fitness[: index + 1]) / total
        return (
            f"Board {index + 1} has probability {score}/{total}, or about {score / total:.1%}, "
            f"which brings the running total to {running:.3f}."
        )

    def explain_child(self, index: int) -> str:
        child, spin = self.children[index], format_number(self.spins[index])
        return (
            f"Child {index + 1}: the spin {spin} picks board {child.head + 1} up to column "
            f"{child.cut}, and the other spin picks board {child.tail + 1} for the rest. That "
            f"makes {_written(child.crossed)}. Then {_mutating(child)}: {_written(child.board)}."
        )


def _written(board: State) -> str:
    return "".join(map(str, board))


def _mutating(child: genetic.Child) -> str:
    if not child.mutation:
        return "no mutation"
    return f"put the queen of column {child.mutation[0]} in row {child.mutation[1]}"


def _pictured(noun: str, boards: Sequence[State]) -> GridsFigure:
    numbered = enumerate(boards, 1)
    return GridsFigure([queens_grid(b, f"{noun} {n}: {_written(b)}") for n, b in numbered])


def _population(given: Sequence[object]) -> list[State]:
    with at("population"):
        size = len(read_queens(given[0]))
        boards = [read_queens(board, size) for board in given]
        if not any(map(genetic.fitness, boards)):
            raise InputError("every fitness is 0, so there are no odds. Use larger boards.")
    return boards


def _check_draws(instance: Instance, size: int) -> None:
    spins, cuts, mutations = (instance[name] for name in _DRAWS)
    if not len(spins) == len(mutations) == 2 * len(cuts):
        raise InputError("each pair needs two spins, one cut and two mutations. Make them agree.")
    if not all(0 < cut < size for cut in cuts):
        raise InputError(f"cuts: a cut comes after one of the columns 1 to {size - 1}.")
    if not all(len(pair) in {0, 2} and all(0 < n <= size for n in pair) for pair in mutations):
        raise InputError(f"mutations: give [column, row], each from 1 to {size}, or [] for none.")


def _first_wrong(answer: EntryByEntry[T], explain: Callable[[int], str]) -> Callable[[T], Hint]:
    def hint(given: T) -> Hint:
        place = first_wrong(answer.entries(given))
        return Hint(f"The first wrong or missing entry is number {place + 1}. {explain(place)}")

    return hint


def _fitness(problem: Generation) -> Part[Row]:
    row = NumberRow(problem.fitness, "Board")
    hint = _first_wrong(row, problem.explain_fitness)
    return Part("What is the fitness of each board?", row, hint, labels=["pairs"])


def _odds(problem: Generation) -> Part[Row]:
    row = Odds(problem.odds, "Board")
    return Part(
        "What is the probability of each board being picked by one spin?",
        row,
        _first_wrong(row, problem.explain_odds),
        labels=["probabilities"],
        follow_through=FollowThrough(_WORKING, lambda own: Odds(problem.own_odds(own))),
    )


def _children(problem: Generation) -> Part[Sequence[IntTuple]]:
    row = StateRow([child.board for child in problem.children], "Child")

    def followed(own: OwnAnswers) -> StateRow:
        odds = Odds(problem.own_odds(own)).completed(own.get("odds", ()))
        if abs(sum(odds) - 1) > _LARGEST_SLIP_IN_ODDS:
            return row
        return StateRow([child.board for child in problem.bred(odds)])

    return Part(
        "What are the children, after mutation?",
        row,
        _first_wrong(row, problem.explain_child),
        follow_through=FollowThrough(_WORKING, followed),
    )


def _spins(boards: Sequence[State], count: int, dice: Dice) -> list[float]:
    totals = [
        round(100 * total) for total in genetic.wheel(genetic.odds([*map(genetic.fitness, boards)]))
    ]
    safe = [n for n in range(1, 100) if all(abs(n - total) > _MARGIN for total in totals)]
    return [n / 100 for n in dice.choices(safe, count)]


def _draw(given: Settings, dice: Dice) -> Generation:
    population = given.get("population", 4)
    if isinstance(population, int):
        population = [
            [*local_search_problems.queens(given.get("size", 6), dice)] for _ in range(population)
        ]
    boards = _population(population)
    size, pairs = len(boards[0]), len(boards) // 2
    lines = range(1, size + 1)
    unmutated = dice.choice(range(2 * pairs))
    drawn = {
        "spins": _spins(boards, 2 * pairs, dice),
        "cuts": list(dice.choices(lines[:-1], pairs)),
        "mutations": [
            [] if place == unmutated else list(dice.choices(lines, 2)) for place in range(2 * pairs)
        ],
    }
    draws = with_defaults(given, drawn)
    return Generation({"population": list(map(_written, boards)), **draws})


def _is_fixed(given: Settings) -> bool:
    return isinstance(given.get("population"), list)


def _plan(plan_input: PlanInput) -> DrawInstance:
    if _is_fixed(plan_input.settings):
        refuse_together(plan_input.settings, "population", ["size"])
    pick = plan_by_sampling(
        partial(_draw, plan_input.settings),
        plan_input.dice,
        effort=lambda problem: len(problem.boards) * problem.size * 4,
        preferences=[
            lambda problem: all(child.head != child.tail for child in problem.children),
            lambda problem: all(b.board != b.crossed for b in problem.children if b.mutation),
        ],
    )
    return lambda dice, reused: pick(dice).instance


_POPULATION: Schema = {
    **whole_number(2, _MAX_BOARDS),
    **_BOARDS,
    "type": ["integer", "array"],
    "description": f"{_BOARDS['description']}, or how many to draw",
}


def _like(instance: Instance) -> Settings:
    boards = _population(instance["population"])
    return {"population": len(boards), "size": len(boards[0])}


KIND = Kind(
    name="genetic",
    settings={"population": _POPULATION, "size": PROBLEM_SIZE, **_DRAWS},
    instance_schema={"population": _BOARDS, **_DRAWS},
    required_fields=["population", *_DRAWS],
    plan=_plan,
    load=Generation,
    parts={"fitness": _fitness, "odds": _odds, "children": _children},
    default_parts=["fitness", "odds", "children"],
    variety_advice=lambda _: "Raise size, or ask for children as well.",
    is_fixed=_is_fixed,
    like=_like,
    menu=MenuEntry(
        "Genetic algorithm", "Make one generation by fitness, selection, crossover and mutation."
    ),
)
