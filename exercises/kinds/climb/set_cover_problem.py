"""Set cover, as a local-search problem."""

from typing import Any

from ....generator import local_search_problems
from ....generator.seeded_random import Dice
from ....solutions.errors import InputError, at
from ....solutions.local_search.landscape import Change, State
from ....solutions.local_search.set_cover import PENALTY, SetCover
from ....solutions.phrases import counted, listed
from ...answers.base import Answer
from ...answers.integer_tuples import IntTuple
from ...figures import Grid, Square
from ...kind import Instance, Sentence, listed_rules
from ...local_search.digit_states import Subset
from ...local_search.problem import MAX_SIZE, LocalProblem, read_state
from ...setting_types import Settings, list_of, refuse_together, with_defaults

SETS = list_of(
    {"type": "string", "pattern": r"^[a-z]{1,26}$(?!\n)"},
    2,
    MAX_SIZE,
    f'2 sets or more, up to the limit of {MAX_SIZE}, each as its letters: ["abc", "cd"]',
)


class SetCoverProblem(LocalProblem):
    own = needs = ("sets",)
    neighbourhood = "A neighbour flips one set: it adds the set, or removes it if it is chosen."
    order = "by the number of the set"

    def __init__(self, instance: Instance) -> None:
        self.landscape = self.covers = SetCover(instance["sets"])
        with at("state"):
            self.start = self.read(instance["state"])

    @staticmethod
    def like(instance: Instance) -> Settings:
        return {"size": len(instance["sets"])}

    @staticmethod
    def draw(given: Settings, dice: Dice) -> Instance:
        refuse_together(given, "sets", ["size"])
        sets = given.get("sets") or local_search_problems.sets(given.get("size", 6), dice)
        drawn = {"sets": sets, "state": [*local_search_problems.chosen_sets(len(sets), dice)]}
        return with_defaults(given, drawn)

    @property
    def statement(self) -> list[Sentence]:
        table = "Each row of the table is a set, with a dot for each letter that it covers."
        rules = listed_rules(
            "A state is a choice of sets, written as their numbers. The chosen sets are shaded.",
            f"It costs 1 for each chosen set, plus {PENALTY} for each letter that none of them "
            "covers.",
        )
        return [Sentence(table), *rules]

    def read(self, given: Any) -> State:
        chosen = tuple(sorted(set(read_state(given))))
        if max(chosen, default=0) > len(self.covers.sets):
            raise InputError(f"give numbers of sets, from 1 to {len(self.covers.sets)}.")
        return chosen

    def random_state(self, dice: Dice) -> State:
        return local_search_problems.chosen_sets(len(self.covers.sets), dice)

    def grid(self, state: State, caption: str) -> Grid:
        """A table of the sets and their letters, with the chosen sets shaded."""
        letters, sets = self.covers.elements, list(enumerate(self.covers.sets, 1))
        rows = [
            [
                Square("●" if x in members else "", "light" if number in state else "none")
                for x in letters
            ]
            for number, members in sets
        ]
        labels = [f"set {number}" for number, _ in sets]
        return Grid(rows, f"{caption}: {self.written(state)}", labels, letters)

    def explain_cost(self, state: State) -> str:
        left = listed(self.covers.uncovered(state), most=26) or "no letter"
        return f"choosing {counted(len(state), 'set')} leaves {left} uncovered"

    def change_in_words(self, change: Change) -> str:
        return f"flip set {change[0]}"

    def answer(self, state: State) -> Answer[IntTuple]:
        return Subset(state, len(self.covers.sets))
