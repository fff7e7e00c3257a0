"""The kind `kakuro`: three costs of a state, its best neighbour, and a solution."""

from collections.abc import Callable, Iterator
from functools import cached_property

from ....generator.dice import Dice
from ....generator.samples import alike
from ....solutions.errors import InputError, listed
from ....solutions.local.kakuro import Block
from ....solutions.local.landscape import State
from ....solutions.numbers import Number, shown
from ...answers import Quantity, Whole
from ...figures import GridsFigure
from ...jsontext import Fields
from ..base import Brief, Draw, Hint, Kind, Part
from . import crosssums, terrains


class CrossSums:
    def __init__(self, instance: Fields) -> None:
        self.instance = instance
        self.terrain = crosssums.KakuroTerrain(instance)
        self.puzzle, self.state = self.terrain.puzzle, self.terrain.start
        self.costs = self.puzzle.costs(self.state)

    @cached_property
    def best(self) -> list[State]:
        return self.puzzle.best_neighbours(self.state)

    @property
    def wording(self) -> str:
        return self.terrain.wording

    @property
    def figure(self) -> GridsFigure:
        return GridsFigure([self.terrain.grid(self.state, "The state")])

    @property
    def solved_figure(self) -> GridsFigure:
        best = [self.terrain.grid(state, "A best neighbour") for state in self.best[:1]]
        solved = self.terrain.grid(self.terrain.solution, "A solution")
        return GridsFigure([*self.figure.grids, *best, solved])

    def explain(self) -> Iterator[str]:
        for block in self.puzzle.columns:
            yield f"{self.terrain.summing(block, self.state).capitalize()}."
        yield f"So {self.weighing(self.state)}."
        changes = self.puzzle.neighbours(self.state)
        if self.best:
            costs = listed(sorted({self.puzzle.cost(state) for state in changes}), "or")
            yield f"Its {len(changes)} neighbours cost {costs}. The best:"
        for state in self.best:
            yield f"  {self.terrain.change_in_words(changes[state])}: {self.weighing(state)}."
        yield f"{self.terrain.written(self.terrain.solution)} meets every clue."

    def weighing(self, state: State) -> str:
        return f"{self.terrain.costing(state)}, for a cost of {self.puzzle.cost(state)}"


def _tally(
    problem: CrossSums, prompt: str, share: Callable[[Block, State], int], advice: str
) -> Part[Number]:
    """A cost that is a total over the column blocks. The hint works out the one that adds most."""
    shares = {block: int(share(block, problem.state)) for block in problem.puzzle.columns}
    total, block = sum(shares.values()), max(shares, key=shares.__getitem__)

    def hint(answer: Number) -> Hint:
        return Hint(
            f"{shown(answer)} is too {'high' if answer > total else 'low'}. For one, "
            f"{problem.terrain.summing(block, problem.state)}, which adds {shares[block]}.",
            advice,
        )

    return Part(prompt, Quantity(total), hint)


def _violated(problem: CrossSums) -> Part[Number]:
    prompt = "What is V, the number of column blocks with the wrong sum?"
    advice = "Only the sum matters here, not equal digits."
    return _tally(problem, prompt, lambda block, state: block.miss(state) > 0, advice)


def _difference(problem: CrossSums) -> Part[Number]:
    prompt = "What is D, their total distance from their clues?"
    return _tally(problem, prompt, Block.miss, "Too much and too little do not cancel out.")


def _duplicates(problem: CrossSums) -> Part[Number]:
    prompt = "What is P, the number of pairs of equal digits?"
    return _tally(problem, prompt, Block.duplicates, "Count pairs, not digits.")


def _cost(problem: CrossSums) -> Part[Number]:
    hint = Hint(f"Here {problem.terrain.costing(problem.state)}.", "Weigh each, and add them up.")
    cost = Quantity(problem.puzzle.cost(problem.state))
    return Part("What is the cost of this state?", cost, lambda _: hint)


def _neighbour(problem: CrossSums) -> Part[Whole]:
    terrain = problem.terrain
    if not problem.best:
        raise InputError("this state has no neighbour. Give a row block two cells or more.")

    def hint(state: Whole) -> Hint:
        if state not in problem.puzzle.neighbours(problem.state):
            return Hint(f"{terrain.written(state)} is not a neighbour.", terrain.neighbourhood)
        return Hint(f"Your neighbour has {problem.weighing(state)}.", "Another costs less.")

    prompt = f"{terrain.neighbourhood} Give any neighbour of the lowest cost."
    return Part(prompt, terrain.any_state(problem.best[0], problem.best.__contains__), hint)


def _solution(problem: CrossSums) -> Part[Whole]:
    terrain, puzzle = problem.terrain, problem.puzzle

    def hint(state: Whole) -> Hint:
        block = puzzle.broken(state) or puzzle.rows[0]
        return Hint(f"In your grid, {terrain.summing(block, state)}.")

    answer = terrain.any_state(terrain.solution, lambda state: not puzzle.broken(state))
    return Part("Give any solution of the puzzle. Every digit may change.", answer, hint)


def _plan(brief: Brief) -> Draw:
    def draw(dice: Dice) -> CrossSums:
        return CrossSums(crosssums.KakuroTerrain.draw(brief.settings, dice))

    pick = alike(
        draw,
        brief.dice,
        effort=lambda problem: len(problem.state) ** 2,
        wishes=[lambda problem: all(problem.costs)],
        measures=[lambda problem: bool(problem.best)] if "neighbour" in brief.asked else [],
    )
    return lambda dice, lent: pick(dice).instance


_STATE: Fields = {"type": "string", "description": 'rows in quotes, such as "19./256/.17"'}

KIND = Kind(
    name="kakuro",
    settings={"grid": crosssums.GRID, "size": terrains.SIZE, "state": _STATE, **crosssums.FIELDS},
    fields={"state": _STATE, **crosssums.FIELDS},
    required=["state", "rows", "columns"],
    plan=_plan,
    pose=CrossSums,
    parts={
        "violated": _violated,
        "difference": _difference,
        "duplicates": _duplicates,
        "cost": _cost,
        "neighbour": _neighbour,
        "solution": _solution,
    },
    asked=["violated", "difference", "duplicates"],
    cure=lambda _: "Ask for difference as well, or leave the grid to be drawn.",
    needs_tree=False,
    is_fixed=lambda given: "state" in given or "grid" in given,
)
