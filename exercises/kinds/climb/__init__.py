"""The kind `climb`: run a local search by hand, with every random draw printed."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial

from ....formats.json_values import Schema
from ....generator.rejection_sampling import plan_by_sampling
from ....generator.seeded_random import Dice
from ....solutions.errors import InputError
from ....solutions.local_search import hill_climbing
from ....solutions.local_search.followed_climb import ClimbChecker, FollowedClimb
from ....solutions.local_search.hill_climbing import ClimbStep
from ....solutions.local_search.landscape import State
from ....solutions.numbers import Number, format_number
from ....solutions.phrases import counted, listed
from ...answers.base import Answer
from ...answers.integer_tuples import IntTuple
from ...answers.node_sequences import agreement
from ...answers.number_rows import Row, Trace
from ...answers.numbers import Quantity
from ...figures import GridsFigure
from ...kind import (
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
from ...local_search import kakuro_problem
from ...local_search.problem import PROBLEM_SIZE, STATE, LocalProblem
from ...local_search.queens_problem import QueensProblem
from ...setting_types import Settings, list_of, one_of, whole_number
from . import random_steps
from .set_cover_problem import SETS, SetCoverProblem
from .tsp_problem import DISTANCES, TspProblem

_PROBLEMS: dict[str, type[LocalProblem]] = {
    "queens": QueensProblem,
    "tsp": TspProblem,
    "set-cover": SetCoverProblem,
    "kakuro": kakuro_problem.KakuroProblem,
}
_STEPS = {"best-neighbour": 3, "random-neighbour": 5, "restarts": 2, "annealing": 5}
_METHOD_SETTINGS = {"restarts": ["restarts"], "annealing": ["temperature", "cooling"]}
_MAX_RESTARTS = 5
_WORKING = ("cost", "trace")
_FIELDS: Mapping[str, Schema] = {
    "problem": one_of(_PROBLEMS),
    "method": one_of(_STEPS),
    "steps": whole_number(1, random_steps.MAX_STEPS),
    "state": STATE,
    "distances": DISTANCES,
    "sets": SETS,
    **kakuro_problem.FIELDS,
}


class Climb:
    def __init__(self, instance: Instance) -> None:
        self.instance, self.method, self.most = instance, instance["method"], instance["steps"]
        problem_type = _PROBLEMS[instance["problem"]]
        if missing := [name for name in problem_type.needs if name not in instance]:
            raise InputError(f"{missing[0]} is missing.")
        self.space = problem_type(instance)
        self.cost, self.written = self.space.landscape.cost, self.space.written
        self.trials = random_steps.read(instance.get("draws", ()), self.space.landscape)
        self.starts = [self.space.start, *map(self.space.read, instance.get("starts", ()))]
        self.is_greedy = self.method in {"best-neighbour", "restarts"}

    @cached_property
    def steps(self) -> list[ClimbStep]:
        if self.is_greedy:
            return hill_climbing.restarts(self.space.landscape, self.starts, self.most)
        return hill_climbing.random_neighbour(self.space.landscape, self.starts[0], self.trials)

    @cached_property
    def visited(self) -> list[State]:
        return [self.starts[0], *(step.after for step in self.steps)]

    @property
    def final(self) -> State:
        return min(self.visited, key=self.cost) if self.is_greedy else self.visited[-1]

    @property
    def statement(self) -> list[Sentence]:
        space = self.space
        start = Sentence(f"The search starts from “{self.written(space.start)}”.")
        method = (
            self._greedy_in_words if self.is_greedy else random_steps.in_words(self.trials, space)
        )
        return [*space.statement, Sentence(space.neighbourhood, "rule"), start, *method]

    @property
    def _greedy_in_words(self) -> list[Sentence]:
        task = Sentence("Climb by best neighbour:")
        climb = listed_rules(
            "A step moves to the neighbour of lowest cost. In a tie, take the first, "
            f"{self.space.order}.",
            "A climb stops when no neighbour costs less than the state itself, or after "
            f"{counted(self.most, 'step')}.",
        )
        if len(self.starts) == 1:
            return [task, *climb]
        starts = ", and then from ".join(f"“{self.written(state)}”" for state in self.starts[1:])
        restarts = listed_rules(
            f"After it stops, restart from {starts}. Each climb has the same limit.",
            "In the list of costs, a restart counts as a step too, so list the cost of its state.",
            "The result is the cheapest state that any climb reached. In a tie, it is the "
            "earliest.",
        )
        return [task, *climb, *restarts]

    @property
    def figure(self) -> GridsFigure:
        restarts = [self.space.grid(state, "Restart") for state in self.starts[1:]]
        return GridsFigure([self.space.grid(self.starts[0], "Start"), *restarts])

    @property
    def solved_figure(self) -> GridsFigure:
        return GridsFigure([*self.figure.grids, self.space.grid(self.final, "Result")])

    def explain(self) -> Iterator[str]:
        yield self.explain_cost(self.starts[0])
        yield from map(self.explain_step, range(len(self.steps)))
        if self.is_greedy:
            yield self.ending
        yield f"The result is {self.written(self.final)}, at a cost of {self.cost(self.final)}."

    @property
    def trace(self) -> Trace:
        start, *costs = map(self.cost, self.visited)
        return Trace(start, costs, stops=self.is_greedy)

    def followed(self, own: OwnAnswers) -> FollowedClimb | None:
        """The search that goes on from a student's own costs, if their list shows any work."""
        right, start = self.trace, own.get("cost", self.trace.start)
        costs = Trace(start, right.values, stops=right.stops).steps(own.get("trace", ()))
        whole = [cost for cost in costs if isinstance(cost, int)]
        if not isinstance(start, int) or len(whole) < len(costs):
            return None
        if len(set(costs)) < min(2, len(set(right.values))):
            return None
        follower = ClimbChecker(self.space.landscape, self.starts, self.most, self.trials)
        return follower.follow(start, whole)

    def explain_cost(self, state: State) -> str:
        working = self.space.explain_cost(state)
        return f"In {self.written(state)}, {working}, so it costs {self.cost(state)}."

    def explain_step(self, index: int) -> str:
        step, head = self.steps[index], f"Step {index + 1}:"
        reached = f"{self.written(step.tried)}, which costs {self.cost(step.tried)}"
        if step.change is None:
            return f"{head} that climb is over, so restart from {reached}."
        change = self.space.change_in_words(step.change)
        if self.is_greedy:
            ties = len(self.space.landscape.best_neighbours(step.before))
            best = "the best change" if ties == 1 else f"the first of {ties} best changes"
            return f"{head} {best} is to {change}. That gives {reached}."
        verdict = random_steps.verdict(self.trials[index], step, self.cost)
        return f"{head} {change}. That gives {reached}. {verdict}"

    @property
    def ending(self) -> str:
        last = self.visited[-1]
        if hill_climbing.best_neighbour(self.space.landscape, last, 1):
            return f"The climb stops there, as it has had its {counted(self.most, 'step')}."
        return f"No neighbour of {self.written(last)} costs less, so the climb stops there."


def _cost(problem: Climb) -> Part[Number]:
    start = problem.starts[0]
    prompt = "What is the cost of the starting state?"
    return Part(prompt, Quantity(problem.cost(start)), lambda _: Hint(problem.explain_cost(start)))


def _trace(problem: Climb) -> Part[Row]:
    right = problem.trace

    def hint(answer: Row) -> Hint:
        costs = right.steps(answer)
        if (index := agreement(costs, right.values)) == len(right.values):
            ending = problem.ending if problem.is_greedy else "There are no more steps."
            return Hint(f"Your list goes on after the search has ended. {ending}")
        theirs = "stops" if index == len(costs) else f"has {_entry_in_words(costs[index])}"
        counting = problem.explain_cost(problem.steps[index].tried)
        return Hint(
            f"At step {index + 1}, your list {theirs}. {problem.explain_step(index)} {counting}"
        )

    def followed(own: OwnAnswers) -> Trace:
        if climb := problem.followed(own):
            return Trace(own.get("cost", right.start), climb.costs, stops=right.stops)
        return right

    stays = "" if problem.is_greedy else ", whether it moves or stays"
    prompt = f"What is the cost of the current state after each step{stays}?"
    return Part(
        prompt,
        right,
        hint,
        labels=["cost", "costs"],
        follow_through=FollowThrough(_WORKING, followed),
    )


def _entry_in_words(cost: Number | None) -> str:
    return "no entry" if cost is None else format_number(cost)


def _final(problem: Climb) -> Part[IntTuple]:
    right = problem.space.answer(problem.final)

    def hint(state: IntTuple) -> Hint:
        path = " → ".join(map(problem.written, problem.visited))
        route = f"The search goes {path}, and its result is {problem.written(problem.final)}."
        if state not in problem.visited and state in (tried := [s.tried for s in problem.steps]):
            return Hint(f"{problem.explain_step(tried.index(state))} {route}")
        return Hint(route)

    def followed(own: OwnAnswers) -> Answer[IntTuple]:
        climb = problem.followed(own) if "trace" in own else None
        answers = map(problem.space.answer, climb.results if climb else ())
        return next((answer for answer in answers if answer.is_right(own["final"])), right)

    prompt = (
        "Which state is the result?" if len(problem.starts) > 1 else "In which state does it end?"
    )
    return Part(prompt, right, hint, follow_through=FollowThrough(_WORKING, followed))


def _draw(given: Settings, dice: Dice) -> Climb:
    problem_type, method = _PROBLEMS[given["problem"]], given["method"]
    steps, own = given.get("steps", _STEPS[method]), problem_type.draw(given, dice)
    space = problem_type(own)
    instance = {"problem": given["problem"], "method": method, "steps": steps, **own}
    instance["state"] = space.written(space.start)
    if method == "restarts":
        starts = (space.random_state(dice) for _ in range(given.get("restarts", 1)))
        instance["starts"] = list(map(space.written, starts))
    elif method != "best-neighbour":
        temperatures = (
            random_steps.schedule(given, space, steps) if method == "annealing" else [None] * steps
        )
        instance["draws"] = list(random_steps.draw(space, temperatures, dice))
    return Climb(instance)


def _moves(problem: Climb) -> int:
    return sum(step.before != step.after for step in problem.steps)


def _costs(problem: Climb) -> tuple[int, tuple[int, ...]]:
    start, *trace = map(problem.cost, problem.visited)
    return start, tuple(trace)


def _uphill_outcomes(problem: Climb) -> set[bool]:
    """For annealing's uphill moves: True if any was accepted, and False if any was rejected."""
    return {step.after == step.tried for step in problem.steps if step.chance is not None}


def _refuse_unused(given: Settings) -> None:
    owners = {"problem": {name: problem_type.own for name, problem_type in _PROBLEMS.items()}}
    for choice, owned in {**owners, "method": _METHOD_SETTINGS}.items():
        for owner, names in owned.items():
            if owner != given[choice] and (unused := [name for name in names if name in given]):
                raise InputError(
                    f'{listed(unused)} would do nothing without {choice} = "{owner}". Set that, or '
                    "remove the setting."
                )


def _plan(plan_input: PlanInput) -> DrawInstance:
    given = {"problem": "queens", "method": "best-neighbour", **plan_input.settings}
    _refuse_unused(given)
    pick = plan_by_sampling(
        partial(_draw, given),
        plan_input.dice,
        effort=lambda p: len(p.space.landscape.changes) * (len(p.steps) * p.is_greedy + 1),
        preferences=[
            lambda problem: _moves(problem) >= 2 * len(problem.starts),
            lambda problem: len(_uphill_outcomes(problem)) == 2,
        ],
        measures=[lambda problem: len(problem.steps)],
        keys=_costs,
    )
    return lambda dice, reused: pick(dice).instance


def _like(instance: Instance) -> Settings:
    like = {name: instance[name] for name in ("problem", "method", "steps")}
    if "starts" in instance:
        like["restarts"] = len(instance["starts"])
    return {**like, **_PROBLEMS[instance["problem"]].like(instance)}


KIND = Kind(
    name="climb",
    settings={
        **_FIELDS,
        "size": PROBLEM_SIZE,
        "grid": kakuro_problem.GRID,
        "restarts": whole_number(1, _MAX_RESTARTS),
        **random_steps.SETTINGS,
    },
    instance_schema={
        **_FIELDS,
        "starts": list_of(STATE, 1, _MAX_RESTARTS, "states to restart from"),
        "draws": random_steps.DRAWS,
    },
    required_fields=["problem", "method", "steps", "state"],
    plan=_plan,
    load=Climb,
    parts={"cost": _cost, "trace": _trace, "final": _final},
    default_parts=["cost", "trace", "final"],
    variety_advice=lambda _: "Raise size, or ask for trace and final together.",
    is_fixed=lambda given: "state" in given,
    like=_like,
    menu=MenuEntry(
        "Hill climbing", "Move queens to the best neighbouring state until none is better."
    ),
)
