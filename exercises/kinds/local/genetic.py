"""The kind `genetic`: fitness, selection, crossover and mutation, for one generation of queens."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import comb

from ....generator import landscapes
from ....generator.dice import Dice
from ....generator.samples import alike
from ....solutions.errors import InputError, at, listed
from ....solutions.local import genetic
from ....solutions.local.landscape import State
from ....solutions.numbers import Number, shown
from ...answers import NumberRow, Odds, StateRow, Whole
from ...answers.lists import agreement
from ...figures import GridsFigure
from ...jsontext import Fields
from .. import settings
from ..base import Brief, Draw, Hint, Kind, Part
from . import terrains
from .queens import QUEENS_IN_WORDS, attacks_in_words, queens_grid, read_queens

_MOST_BOARDS = 8
_MARGIN = 2
"""The hundredths between a spin and a running total, so that rounded odds pick the same parent."""
_BOARDS = settings.list_of(
    terrains.STATE, 2, _MOST_BOARDS, f'2 to {_MOST_BOARDS} boards, such as ["2413", "1144"]'
)
_SPIN: Fields = {"type": "number", "minimum": 0, "exclusiveMaximum": 1}
_MUTATION: Fields = {"type": "array", "items": {"type": "integer"}}
_DRAWS: Fields = {
    "spins": settings.list_of(
        _SPIN, 2, _MOST_BOARDS, "for each parent, a number from 0 to below 1"
    ),
    "cuts": settings.list_of({"type": "integer"}, 1, _MOST_BOARDS, "a column for each pair"),
    "mutations": settings.list_of(_MUTATION, 2, _MOST_BOARDS, "[column, row] or [] for each child"),
}


class Generation:
    def __init__(self, instance: Fields) -> None:
        self.instance, self.boards = instance, _population(instance["population"])
        self.size = len(self.boards[0])
        _check_draws(instance, self.size)
        self.spins = [Fraction(str(spin)) for spin in instance["spins"]]
        mutations = [tuple(mutation) for mutation in instance["mutations"]]
        self.births = genetic.breed(self.boards, self.spins, instance["cuts"], mutations)
        self.fitness = [genetic.fitness(board) for board in self.boards]

    @property
    def wording(self) -> str:
        rules = (
            f"A genetic algorithm breeds {self.size}-queens boards. {QUEENS_IN_WORDS} A board's "
            "fitness is the number of pairs that do not attack each other, and its odds of being "
            "picked are its share of the total fitness.\n"
            "A spin picks a parent: the first board at which the running total of the odds is "
            "above the spin. A pair of parents has two children. The first takes the columns up to "
            "the cut from the first parent and the rest from the second; the second child does "
            "the opposite. Then each child has its mutation, if any. The draws are:"
        )
        return "\n".join([rules, *map(self._pair_in_words, range(0, len(self.births), 2))])

    def _pair_in_words(self, first: int) -> str:
        spins = listed(map(shown, self.spins[first : first + 2]))
        mutations = " ".join(
            f"Child {child + 1}: {_mutating(self.births[child])}." for child in (first, first + 1)
        )
        return f"Spins {spins}, cut after column {self.births[first].cut}. {mutations}"

    @property
    def figure(self) -> GridsFigure:
        return _pictured("Board", self.boards)

    @property
    def solved_figure(self) -> GridsFigure:
        return _pictured("Child", [birth.child for birth in self.births])

    def explain(self) -> Iterator[str]:
        yield from map(self.scoring, range(len(self.boards)))
        yield from map(self.sharing, range(len(self.boards)))
        yield from map(self.breeding, range(len(self.births)))

    def scoring(self, index: int) -> str:
        pairs, score = comb(self.size, 2), self.fitness[index]
        return (
            f"On board {index + 1}, {attacks_in_words(self.boards[index])}, so its fitness is "
            f"{pairs} − {pairs - score} = {score}."
        )

    def sharing(self, index: int) -> str:
        score, total = self.fitness[index], sum(self.fitness)
        running = sum(self.fitness[: index + 1]) / total
        return (
            f"Board {index + 1} has odds of {score}/{total}, or about {score / total:.1%}, which "
            f"brings the running total to {running:.3f}."
        )

    def breeding(self, index: int) -> str:
        birth = self.births[index]
        return (
            f"Child {index + 1}: the spin {shown(self.spins[index])} picks board {birth.head + 1} "
            f"up to column {birth.cut}, and its partner picks board "
            f"{birth.tail + 1} for the rest. That makes {_written(birth.crossed)}. Then "
            f"{_mutating(birth)}: {_written(birth.child)}."
        )


def _written(board: State) -> str:
    return "".join(map(str, board))


def _mutating(birth: genetic.Birth) -> str:
    if not birth.mutation:
        return "no mutation"
    return f"put the queen of column {birth.mutation[0]} in row {birth.mutation[1]}"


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


def _check_draws(instance: Fields, size: int) -> None:
    spins, cuts, mutations = (instance[name] for name in _DRAWS)
    if not len(spins) == len(mutations) == 2 * len(cuts):
        raise InputError("each pair needs two spins, one cut and two mutations. Make them agree.")
    if not all(0 < cut < size for cut in cuts):
        raise InputError(f"cuts: a cut comes after one of the columns 1 to {size - 1}.")
    if not all(len(pair) in {0, 2} and all(0 < n <= size for n in pair) for pair in mutations):
        raise InputError(f"mutations: give [column, row], each from 1 to {size}, or [] for none.")


def _numbers(prompt: str, row: NumberRow, working: Callable[[int], str]) -> Part[Sequence[Number]]:
    def hint(answer: Sequence[Number]) -> Hint:
        if wrong := row.wrong(answer):
            return Hint(working(wrong[0]), "That is the first that differs.")
        return Hint(f"There are only {len(row.values)} boards.")

    return Part(prompt, row, hint)


def _fitness(problem: Generation) -> Part[Sequence[Number]]:
    prompt = "What is the fitness of each board?"
    return _numbers(prompt, NumberRow(problem.fitness), problem.scoring)


def _odds(problem: Generation) -> Part[Sequence[Number]]:
    prompt = "What are the odds of each board being picked?"
    return _numbers(prompt, Odds(genetic.odds(problem.boards)), problem.sharing)


def _children(problem: Generation) -> Part[Sequence[Whole]]:
    children = [birth.child for birth in problem.births]

    def hint(answer: Sequence[Whole]) -> Hint:
        if (index := agreement(answer, children)) == len(children):
            return Hint(f"There are only {len(children)} children.")
        return Hint(problem.breeding(index), "That is the first that differs.")

    return Part("What are the children, after mutation?", StateRow(children), hint)


def _spins(boards: Sequence[State], count: int, dice: Dice) -> list[float]:
    totals = [round(100 * total) for total in genetic.wheel(boards)]
    safe = [n for n in range(1, 100) if all(abs(n - total) > _MARGIN for total in totals)]
    return [n / 100 for n in dice.choices(safe, count)]


def _draw(given: Fields, dice: Dice) -> Generation:
    population = given.get("population", 4)
    if isinstance(population, int):
        population = [[*landscapes.queens(given.get("size", 6), dice)] for _ in range(population)]
    boards = _population(population)
    size, pairs = len(boards[0]), len(boards) // 2
    lines = range(1, size + 1)
    spared = dice.choice(range(2 * pairs))
    drawn = {
        "spins": _spins(boards, 2 * pairs, dice),
        "cuts": list(dice.choices(lines[:-1], pairs)),
        "mutations": [
            [] if place == spared else list(dice.choices(lines, 2)) for place in range(2 * pairs)
        ],
    }
    draws = settings.with_defaults(given, drawn)
    return Generation({"population": list(map(_written, boards)), **draws})


def _is_fixed(given: Fields) -> bool:
    return isinstance(given.get("population"), list)


def _plan(brief: Brief) -> Draw:
    if _is_fixed(brief.settings):
        settings.refuse_beside(brief.settings, "population", ["size"])
    pick = alike(
        partial(_draw, brief.settings),
        brief.dice,
        effort=lambda problem: len(problem.boards) * problem.size * 4,
        wishes=[
            lambda problem: all(birth.head != birth.tail for birth in problem.births),
            lambda problem: all(b.child != b.crossed for b in problem.births if b.mutation),
        ],
    )
    return lambda dice, lent: pick(dice).instance


_POPULATION: Fields = {
    **settings.whole(2, _MOST_BOARDS),
    **_BOARDS,
    "type": ["integer", "array"],
    "description": f"{_BOARDS['description']}, or how many to draw",
}

KIND = Kind(
    name="genetic",
    settings={"population": _POPULATION, "size": terrains.SIZE, **_DRAWS},
    fields={"population": _BOARDS, **_DRAWS},
    required=["population", *_DRAWS],
    plan=_plan,
    pose=Generation,
    parts={"fitness": _fitness, "odds": _odds, "children": _children},
    asked=["fitness", "odds", "children"],
    cure=lambda _: "Raise size, or ask for children as well.",
    needs_tree=False,
    is_fixed=_is_fixed,
)
