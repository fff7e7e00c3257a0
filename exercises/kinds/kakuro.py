"""The kind `kakuro`: three costs of a state, its best neighbour, and a solution."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ...formats.json_values import Schema
from ...generator.rejection_sampling import plan_by_sampling
from ...generator.seeded_random import Dice
from ...solutions.errors import InputError
from ...solutions.local_search.kakuro import Block
from ...solutions.local_search.landscape import State
from ...solutions.numbers import Number
from ...solutions.phrases import listed
from ..answers.integer_tuples import IntTuple
from ..answers.numbers import Count, Quantity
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
)
from ..local_search import kakuro_problem
from ..local_search.problem import PROBLEM_SIZE


class KakuroQuestion:
    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.space = kakuro_problem.KakuroProblem(instance)
        self.puzzle, self.state = self.space.puzzle, self.space.start
        self.costs = self.puzzle.costs(self.state)

    @cached_property
    def best(self) -> list[State]:
        return self.puzzle.best_neighbours(self.state)

    @property
    def statement(self) -> list[Sentence]:
        return self.space.statement

    @property
    def figure(self) -> GridsFigure:
        return GridsFigure([self.space.grid(self.state, "The state")])

    @property
    def solved_figure(self) -> GridsFigure:
        best = [self.space.grid(state, "A best neighbour") for state in self.best[:1]]
        solved = self.space.grid(self.space.solution, "A solution")
        return GridsFigure([*self.figure.grids, *best, solved])

    def explain(self) -> Iterator[str]:
        for block in self.puzzle.columns:
            yield f"In this state, {self.space.explain_block(block, self.state)}."
        yield f"So {self.explain_choice(self.state)}."
        changes = self.puzzle.neighbours(self.state)
        if self.best:
            costs = listed(sorted({self.puzzle.cost(state) for state in changes}), "or")
            yield f"Its {len(changes)} neighbours cost {costs}. The best:"
        for state in self.best:
            yield f"  {self.space.change_in_words(changes[state])}: {self.explain_choice(state)}."
        yield f"{self.space.written(self.space.solution)} meets every clue."

    def other_best_neighbours(self) -> str:
        lowest = f"The lowest cost is {self.puzzle.cost(self.best[0])}."
        if not (tied := [self.space.written(state) for state in self.best[1:]]):
            return f"{lowest} No other neighbour has it."
        return (
            f"{lowest} Also right, row by row: {listed((f'“{x}”' for x in tied), most=len(tied))}."
        )

    def explain_choice(self, state: State) -> str:
        return f"{self.space.explain_cost(state)}, for a cost of {self.puzzle.cost(state)}"


def _tally(
    problem: KakuroQuestion,
    prompt: str,
    share: Callable[[Block, State], int],
    labels: Sequence[str],
) -> Part[Number]:
    """A part that asks for a total over the column blocks. The hint works every block."""
    shares = {block: int(share(block, problem.state)) for block in problem.puzzle.columns}

    def hint(_: Number) -> Hint:
        lines = (
            f"- Count {count}: {problem.space.explain_block(block, problem.state)}."
            for block, count in shares.items()
        )
        return Hint("\n".join(["Compare your count for each block:", *lines]))

    return Part(prompt, Count(sum(shares.values())), hint, labels=labels)


def _violated(problem: KakuroQuestion) -> Part[Number]:
    prompt = "What is V, the number of column blocks with the wrong sum?"
    return _tally(
        problem,
        prompt,
        lambda block, state: block.miss(state) > 0,
        ["v", "block", "blocks", "column", "columns"],
    )


def _difference(problem: KakuroQuestion) -> Part[Number]:
    prompt = "What is D, the total of |sum − clue| over the column blocks?"
    return _tally(problem, prompt, Block.miss, ["d"])


def _duplicates(problem: KakuroQuestion) -> Part[Number]:
    prompt = "What is P, the number of pairs of equal digits within the column blocks?"
    return _tally(problem, prompt, Block.duplicates, ["p", "pair", "pairs"])


def _cost(problem: KakuroQuestion) -> Part[Number]:
    counts, weights = problem.costs._asdict(), problem.puzzle.weights
    cost = problem.puzzle.cost(problem.state)

    def hint(_: Number) -> Hint:
        terms = " + ".join(f"{w} × {n}" for w, n in zip(weights, counts.values(), strict=True))
        working = problem.space.explain_cost(problem.state)
        return Hint(f"Here {working}, so the cost is {terms} = {cost}.")

    def followed(own: OwnAnswers) -> Quantity:
        theirs = (own.get(part, count) for part, count in counts.items())
        return Quantity(sum(w * n for w, n in zip(weights, theirs, strict=True) if w))

    follow_through = FollowThrough(list(counts), followed)
    prompt = "What is the cost of this state?"
    return Part(prompt, Quantity(cost), hint, follow_through=follow_through)


def _neighbour(problem: KakuroQuestion) -> Part[IntTuple]:
    space = problem.space
    if not problem.best:
        raise InputError("this state has no neighbour. Give a row block two cells or more.")

    def hint(state: IntTuple) -> Hint:
        if state not in problem.puzzle.neighbours(problem.state):
            return Hint(f"{space.written(state)} is not a neighbour.", space.neighbourhood)
        best = problem.best[0]
        change = space.change_in_words(problem.puzzle.neighbours(problem.state)[best])
        return Hint(
            f"Your neighbour has {problem.explain_choice(state)}. If you {change}, you get "
            f"{problem.explain_choice(best)}."
        )

    prompt = (
        f"{space.neighbourhood} Give any neighbour of the lowest cost, even if it costs more than "
        "this state."
    )
    answer = space.any_state(problem.best[0], problem.best.__contains__)
    return Part(prompt, answer, hint, other_answers=problem.other_best_neighbours)


def _solution(problem: KakuroQuestion) -> Part[IntTuple]:
    space, puzzle = problem.space, problem.puzzle

    def hint(state: IntTuple) -> Hint:
        block = puzzle.broken(state) or puzzle.rows[0]
        return Hint(f"In your grid, {space.explain_block(block, state)}.")

    answer = space.any_state(space.solution, lambda state: not puzzle.broken(state))
    prompt = "Give any solution of the puzzle. Every digit may change."
    others = "Any grid is right that meets every clue, with no digit twice in a block."
    return Part(prompt, answer, hint, other_answers=lambda: others)


def _plan(plan_input: PlanInput) -> DrawInstance:
    def draw(dice: Dice) -> KakuroQuestion:
        return KakuroQuestion(kakuro_problem.KakuroProblem.draw(plan_input.settings, dice))

    pick = plan_by_sampling(
        draw,
        plan_input.dice,
        effort=lambda problem: len(problem.state) ** 2,
        preferences=[lambda problem: all(problem.costs)],
        measures=[lambda problem: bool(problem.best)] if "neighbour" in plan_input.asked else [],
        spread=lambda problem: problem.costs.violated if "violated" in plan_input.asked else None,
        keys=lambda problem: (problem.costs.violated, problem.costs.duplicates),
    )
    return lambda dice, reused: pick(dice).instance


_STATE: Schema = {"type": "string", "description": 'rows in quotes, such as "19./256/.17"'}

KIND = Kind(
    name="kakuro",
    settings={
        "grid": kakuro_problem.GRID,
        "size": PROBLEM_SIZE,
        "state": _STATE,
        **kakuro_problem.FIELDS,
    },
    instance_schema={"state": _STATE, **kakuro_problem.FIELDS},
    required_fields=["state", "rows", "columns"],
    plan=_plan,
    load=KakuroQuestion,
    parts={
        "violated": _violated,
        "difference": _difference,
        "duplicates": _duplicates,
        "cost": _cost,
        "neighbour": _neighbour,
        "solution": _solution,
    },
    default_parts=["violated", "difference", "duplicates"],
    variety_advice=lambda _: "Ask for difference as well, or leave the grid to be drawn.",
    is_fixed=lambda given: "state" in given or "grid" in given,
    like=kakuro_problem.KakuroProblem.like,
    menu=MenuEntry("Kakuro as local search", "Measure how far a filled grid is from a solution."),
)
