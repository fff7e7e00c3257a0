"""Following a student's own list of costs through a local search.

The list shows costs but no states. So this keeps every way in which the student may have got them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .hill_climbing import RandomStep
from .landscape import Landscape, State

_MAX_WAYS = 50


class _ClimbState(NamedTuple):
    """Where a student may be in the search, and what they take that state to cost."""

    state: State
    cost: int
    cheapest: tuple[int, State]
    climb: int = 0
    steps: int = 0
    """How many steps this climb has had."""

    def to(self, state: State, cost: int) -> "_ClimbState":
        cheapest = (cost, state) if cost < self.cheapest[0] else self.cheapest
        return _ClimbState(state, cost, cheapest, self.climb, self.steps + 1)


class FollowedClimb(NamedTuple):
    costs: Sequence[int]
    """For each step, the cost that follows from the student's costs before it."""
    results: Sequence[State]


@dataclass(frozen=True)
class ClimbChecker:
    """A search that climbs from each of `starts` for `most` steps, or else tries `trials`."""

    landscape: Landscape
    starts: Sequence[State]
    most: int
    trials: Sequence[RandomStep]

    def follow(self, start_cost: int, costs: Sequence[int]) -> FollowedClimb | None:
        """None if a cost is too far out to be a slip."""
        start = self.starts[0]
        ways = self._believable([_ClimbState(start, start_cost, (start_cost, start))])
        expected: list[int] = []
        for cost in costs:
            if not (following := [after for way in ways for after in self._next(way) if after]):
                break
            matching = [way for way in following if way.cost == cost]
            expected.append(cost if matching else following[0].cost)
            ways = matching or self._believable(s for way in ways for s in self._slips(way, cost))
            ways = list(dict.fromkeys(ways))[:_MAX_WAYS]
        if not ways:
            return None
        results = [way.cheapest[1] if len(self.starts) > 1 else way.state for way in ways]
        return FollowedClimb([*expected, *self._steps_left(ways)], results)

    def _believable(self, ways: Iterable[_ClimbState]) -> list[_ClimbState]:
        """Leave out costs that are far too low. They stop the search, and so save all the work."""
        true_costs = ((way, self.landscape.cost(way.state)) for way in ways)
        return [way for way, cost in true_costs if way.cost >= cost - max(1, cost // 4)]

    def _steps_left(self, ways: Sequence[_ClimbState]) -> Iterator[int]:
        if not any(None in self._next(way) for way in ways):
            way = ways[0]
            while way := self._next(way)[0]:
                yield way.cost

    def _next(self, way: _ClimbState) -> list[_ClimbState | None]:
        """Each right next step, or None for a stop. A cost may be counted anew or by its change."""
        if (tried := self._tried(way)) is None:
            return [self._restart(way)]
        cost = self.landscape.cost(tried)
        costs = dict.fromkeys([cost, way.cost + cost - self.landscape.cost(way.state)])
        if not self.trials:
            return [way.to(tried, c) if c < way.cost else self._restart(way) for c in costs]
        stay, trial = way.to(way.state, way.cost), self.trials[way.steps]
        return [way.to(tried, c) if trial.accepts(c - way.cost) else stay for c in costs]

    def _slips(self, way: _ClimbState, cost: int) -> Iterator[_ClimbState]:
        """Where a wrong choice or a wrong count may have led, if it gave this cost."""
        if (tried := self._tried(way)) is not None:
            others = [way.state] if self.trials else self.landscape.neighbours(way.state)
            chosen = [state for state in (tried, *others) if self.landscape.cost(state) == cost]
            miscounted = [tried, way.state] if self.trials else [tried]
            yield from (way.to(state, cost) for state in (*chosen, *miscounted))
        if restart := self._restart(way, cost):
            yield restart

    def _tried(self, way: _ClimbState) -> State | None:
        if way.steps >= (len(self.trials) or self.most):
            return None
        if self.trials:
            return self.landscape.changed(way.state, self.trials[way.steps].change)
        return next(iter(self.landscape.best_neighbours(way.state)), None)

    def _restart(self, way: _ClimbState, cost: int | None = None) -> _ClimbState | None:
        if way.climb + 1 == len(self.starts):
            return None
        start = self.starts[way.climb + 1]
        cost = self.landscape.cost(start) if cost is None else cost
        return way.to(start, cost)._replace(climb=way.climb + 1, steps=0)
