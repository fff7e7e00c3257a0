"""The kind `climb`: run a local search by hand, with every random draw printed."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from ....generator.dice import Dice
from ....generator.samples import alike
from ....solutions.errors import InputError, counted, listed
from ....solutions.local import climbing
from ....solutions.local.climbing import Step
from ....solutions.local.landscape import State
from ....solutions.numbers import Number, shown
from ...answers import Quantity, Trace, Whole
from ...answers.lists import agreement
from ...figures import GridsFigure
from ...jsontext import Fields
from .. import settings
from ..base import Brief, Draw, Hint, Kind, Part
from . import crosssums, terrains, trials
from .covers import SETS, CoverTerrain
from .queens import QueensTerrain
from .tours import DISTANCES, TourTerrain

_TERRAINS: dict[str, type[terrains.Terrain]] = {
    "queens": QueensTerrain,
    "tsp": TourTerrain,
    "set-cover": CoverTerrain,
    "kakuro": crosssums.KakuroTerrain,
}
_STEPS = {"best-neighbour": 3, "random-neighbour": 5, "restarts": 2, "annealing": 5}
_OWN_TO_METHOD = {"restarts": ["restarts"], "annealing": ["temperature", "cooling"]}
_MOST_RESTARTS = 5
_FIELDS: Fields = {
    "problem": settings.one_of(_TERRAINS),
    "method": settings.one_of(_STEPS),
    "steps": settings.whole(1, trials.MOST_STEPS),
    "state": terrains.STATE,
    "distances": DISTANCES,
    "sets": SETS,
    **crosssums.FIELDS,
}


class Climb:
    def __init__(self, instance: Fields) -> None:
        self.instance, self.method, self.most = instance, instance["method"], instance["steps"]
        sort = _TERRAINS[instance["problem"]]
        if missing := [name for name in sort.needs if name not in instance]:
            raise InputError(f"{missing[0]} is missing.")
        self.terrain = sort(instance)
        self.cost, self.written = self.terrain.landscape.cost, self.terrain.written
        self.trials = trials.read(instance.get("draws", ()), self.terrain.landscape)
        self.starts = [self.terrain.start, *map(self.terrain.read, instance.get("starts", ()))]
        self.is_greedy = self.method in {"best-neighbour", "restarts"}

    @cached_property
    def steps(self) -> list[Step]:
        if self.is_greedy:
            return climbing.restarts(self.terrain.landscape, self.starts, self.most)
        return climbing.random_neighbour(self.terrain.landscape, self.starts[0], self.trials)

    @cached_property
    def visited(self) -> list[State]:
        return [self.starts[0], *(step.after for step in self.steps)]

    @property
    def final(self) -> State:
        return min(self.visited, key=self.cost) if self.is_greedy else self.visited[-1]

    @property
    def wording(self) -> str:
        terrain = self.terrain
        start = f"The search starts from “{self.written(terrain.start)}”."
        method = self._greedy_in_words if self.is_greedy else trials.in_words(self.trials, terrain)
        return f"{terrain.wording} {terrain.neighbourhood} {start}\n{method}"

    @property
    def _greedy_in_words(self) -> str:
        climb = (
            "Climb by best neighbour: a step moves to the neighbour of lowest cost. In a tie, "
            f"take the first, {self.terrain.order}. A climb stops when no neighbour costs less "
            f"than the state itself, or after {counted(self.most, 'step')}."
        )
        if len(self.starts) == 1:
            return climb
        starts = ", and then from ".join(map(self.written, self.starts[1:]))
        return (
            f"{climb} However it ends, restart and climb again, with as many steps, from {starts}. "
            "In the list of costs, a restart counts as a step too, so list the cost of its state. "
            "The result is the cheapest state that any climb reached, or the earliest if they tie."
        )

    @property
    def figure(self) -> GridsFigure:
        restarts = [self.terrain.grid(state, "Restart") for state in self.starts[1:]]
        return GridsFigure([self.terrain.grid(self.starts[0], "Start"), *restarts])

    @property
    def solved_figure(self) -> GridsFigure:
        return GridsFigure([*self.figure.grids, self.terrain.grid(self.final, "Result")])

    def explain(self) -> Iterator[str]:
        yield self.costing(self.starts[0])
        yield from map(self.stepping, range(len(self.steps)))
        if self.is_greedy:
            yield self.ending
        yield f"The result is {self.written(self.final)}, at a cost of {self.cost(self.final)}."

    def costing(self, state: State) -> str:
        working = self.terrain.costing(state)
        return f"In {self.written(state)}, {working}, so it costs {self.cost(state)}."

    def stepping(self, index: int) -> str:
        step, head = self.steps[index], f"Step {index + 1}:"
        reached = f"{self.written(step.tried)}, which costs {self.cost(step.tried)}"
        if step.change is None:
            return f"{head} that climb is over, so restart from {reached}."
        change = self.terrain.change_in_words(step.change)
        if self.is_greedy:
            ties = len(self.terrain.landscape.best_neighbours(step.before))
            best = "the best change" if ties == 1 else f"the first of {ties} best changes"
            return f"{head} {best} is to {change}. That gives {reached}."
        verdict = trials.verdict(self.trials[index], step, self.cost)
        return f"{head} {change}. That gives {reached}. {verdict}"

    @property
    def ending(self) -> str:
        last = self.visited[-1]
        if climbing.best_neighbour(self.terrain.landscape, last, 1):
            return f"The climb stops there, as it has had its {counted(self.most, 'step')}."
        return f"No neighbour of {self.written(last)} costs less, so the climb stops there."


def _cost(problem: Climb) -> Part[Number]:
    start = problem.starts[0]

    def hint(_: Number) -> Hint:
        return Hint(f"At the start, {problem.terrain.costing(start)}.")

    return Part("What is the cost of the starting state?", Quantity(problem.cost(start)), hint)


def _trace(problem: Climb) -> Part[Sequence[Number]]:
    start, *costs = map(problem.cost, problem.visited)

    def hint(answer: Sequence[Number]) -> Hint:
        if (index := agreement(answer, costs)) == len(costs):
            ending = problem.ending if problem.is_greedy else "There are no more draws."
            return Hint(f"Your list goes on after the search has ended. {ending}")
        theirs = f"has {shown(answer[index])}" if index < len(answer) else "stops"
        return Hint(problem.stepping(index), f"Your list {theirs} there.")

    stays = "" if problem.is_greedy else ", whether it moves or stays"
    prompt = f"What is the cost of the current state after each step{stays}?"
    return Part(prompt, Trace(start, costs, stops=problem.is_greedy), hint)


def _final(problem: Climb) -> Part[Whole]:
    def hint(state: Whole) -> Hint:
        if state in problem.visited:
            early = (
                f"The search passes through {problem.written(state)}, but that is not its result."
            )
            return Hint(early, "Check the steps that follow it, and where the search ends.")
        if tried := [index for index, step in enumerate(problem.steps) if step.tried == state]:
            return Hint(problem.stepping(tried[0]))
        first = problem.stepping(0) if problem.steps else problem.ending
        return Hint(f"The search never comes to your state. Check how it begins. {first}")

    prompt = "What is the result?" if len(problem.starts) > 1 else "In which state does it end?"
    return Part(prompt, problem.terrain.answer(problem.final), hint)


def _draw(given: Fields, dice: Dice) -> Climb:
    sort, method = _TERRAINS[given["problem"]], given["method"]
    steps, own = given.get("steps", _STEPS[method]), sort.draw(given, dice)
    terrain = sort(own)
    instance = {"problem": given["problem"], "method": method, "steps": steps, **own}
    instance["state"] = terrain.written(terrain.start)
    if method == "restarts":
        starts = (terrain.random_state(dice) for _ in range(given.get("restarts", 1)))
        instance["starts"] = list(map(terrain.written, starts))
    elif method != "best-neighbour":
        heats = trials.schedule(given, terrain, steps) if method == "annealing" else [None] * steps
        instance["draws"] = trials.draw(terrain, heats, dice)
    return Climb(instance)


def _moves(problem: Climb) -> int:
    return sum(step.before != step.after for step in problem.steps)


def _gambles(problem: Climb) -> set[bool]:
    """What became of the uphill moves that annealing was offered."""
    return {step.after == step.tried for step in problem.steps if step.chance is not None}


def _refuse_idle(given: Fields) -> None:
    owners = {"problem": {name: sort.own for name, sort in _TERRAINS.items()}}
    for choice, owned in {**owners, "method": _OWN_TO_METHOD}.items():
        for owner, names in owned.items():
            if owner != given[choice] and (idle := [name for name in names if name in given]):
                raise InputError(
                    f'{listed(idle)} would do nothing without {choice} = "{owner}". Set that, or '
                    "remove what is idle."
                )


def _plan(brief: Brief) -> Draw:
    given = {"problem": "queens", "method": "best-neighbour", **brief.settings}
    _refuse_idle(given)
    pick = alike(
        partial(_draw, given),
        brief.dice,
        effort=lambda p: len(p.terrain.landscape.changes) * (len(p.steps) * p.is_greedy + 1),
        wishes=[
            lambda problem: _moves(problem) >= 2 * len(problem.starts),
            lambda problem: len(_gambles(problem)) == 2,
        ],
        measures=[lambda problem: len(problem.steps)],
    )
    return lambda dice, lent: pick(dice).instance


KIND = Kind(
    name="climb",
    settings={
        **_FIELDS,
        "size": terrains.SIZE,
        "grid": crosssums.GRID,
        "restarts": settings.whole(1, _MOST_RESTARTS),
        **trials.SETTINGS,
    },
    fields={
        **_FIELDS,
        "starts": settings.list_of(terrains.STATE, 1, _MOST_RESTARTS, "states to restart from"),
        "draws": trials.DRAWS,
    },
    required=["problem", "method", "steps", "state"],
    plan=_plan,
    pose=Climb,
    parts={"cost": _cost, "trace": _trace, "final": _final},
    asked=["cost", "trace", "final"],
    cure=lambda _: "Raise size, or ask for trace and final together.",
    needs_tree=False,
    is_fixed=lambda given: "state" in given,
)
