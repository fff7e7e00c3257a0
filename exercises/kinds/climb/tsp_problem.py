"""The travelling salesman, as a local-search problem."""

from typing import Any

from ....generator import local_search_problems
from ....generator.seeded_random import Dice
from ....solutions.errors import InputError, at
from ....solutions.local_search.landscape import Change, State
from ....solutions.local_search.tsp import Tsp, roads
from ...answers.base import Answer
from ...answers.blanks import Tour
from ...answers.integer_tuples import IntTuple
from ...figures import Grid, Square, numbered_grid
from ...kind import Instance, Sentence
from ...local_search.digit_states import AnyState
from ...local_search.problem import MAX_SIZE, LocalProblem, read_state
from ...setting_types import Settings, list_of, refuse_together, whole_number, with_defaults

_ROW = list_of(whole_number(0, 9999), 4, MAX_SIZE, "")
DISTANCES = list_of(
    _ROW,
    4,
    MAX_SIZE,
    f"a square table of whole numbers, for 4 cities up to the limit of {MAX_SIZE}",
)


class TspProblem(LocalProblem):
    own = needs = ("distances",)
    temperature = 10
    neighbourhood = (
        "A neighbour swaps the cities at two places in the tour. Places count from 1, and the city "
        "in place 1 never moves."
    )
    order = "by the earlier place, then by the later"

    def __init__(self, instance: Instance) -> None:
        table = instance["distances"]
        if table != [list(column) for column in zip(*table, strict=False)]:
            raise InputError("distances: give a square table that is the same in both directions.")
        self.landscape = self.tours = Tsp(table)
        with at("state"):
            self.start = self.read(instance["state"])

    @staticmethod
    def like(instance: Instance) -> Settings:
        return {"size": len(instance["distances"])}

    @staticmethod
    def draw(given: Settings, dice: Dice) -> Instance:
        for setting in ("state", "distances"):
            refuse_together(given, setting, ["size"])
        with at("state"):
            cities = len(read_state(given.get("state", ""))) or given.get("size", 6)
        if not 4 <= (cities := len(given.get("distances", ())) or cities) <= MAX_SIZE:
            raise InputError(f"a tour has from 4 cities up to the limit of {MAX_SIZE}.")
        drawn = {"distances": local_search_problems.distances(cities, dice)}
        return with_defaults(given, {**drawn, "state": [*local_search_problems.tour(cities, dice)]})

    @property
    def statement(self) -> list[Sentence]:
        tour = (
            "A tour is written as its cities in order, and its cost is its length by the table, "
            "with the way back. The tour's roads are shaded."
        )
        task = Sentence("A salesman visits every city once and returns to the first.")
        return [task, Sentence(tour, "rule")]

    def read(self, given: Any) -> State:
        cities = len(self.tours.distances)
        if sorted(tour := read_state(given)) != [*range(1, cities + 1)]:
            raise InputError(f"give each of the cities 1 to {cities} once.")
        return tour

    def random_state(self, dice: Dice) -> State:
        return local_search_problems.tour(len(self.start), dice)

    def grid(self, state: State, caption: str) -> Grid:
        """The table of distances, with the tour's roads shaded."""
        used = roads(state)

        def square(one: int, other: int, distance: int) -> Square:
            shade = "light" if frozenset((one, other)) in used else "none"
            return Square(shade="dark") if one == other else Square(str(distance), shade)

        table = enumerate(self.tours.distances, 1)
        rows = [[square(a, b, far) for b, far in enumerate(row, 1)] for a, row in table]
        return numbered_grid(rows, f"{caption}: {self.written(state)}")

    def explain_cost(self, state: State) -> str:
        return f"the legs are {' + '.join(map(str, self.tours.legs(state)))}"

    def change_in_words(self, change: Change) -> str:
        return f"swap the cities in places {change[0]} and {change[1]}"

    def answer(self, state: State) -> Answer[IntTuple]:
        """Accept this tour from any city, in either direction, with or without the return."""

        def is_same(tour: IntTuple) -> bool:
            closed = len(tour) > len(state)
            return roads(tour[:-1] if closed and tour[0] == tour[-1] else tour) == roads(state)

        lengths = [len(state), len(state) + 1]
        return AnyState(
            f"the {len(self.start)} cities in order",
            self.written,
            state,
            is_same,
            lengths,
            Tour(len(state)),
        )
