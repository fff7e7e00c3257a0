"""What a problem provides for a local search to be set on it: its words and its picture."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from ....generator.dice import Dice
from ....solutions.local.landscape import Change, Landscape, State
from ...answers import Answer, Whole
from ...figures import Grid
from ...jsontext import Fields
from .. import settings

LARGEST = 9
"""So that a state is a row of digits."""
SIZE = settings.whole(2, LARGEST)
STATE: Fields = {
    "type": ["string", "array", "integer"],
    "description": 'digits in quotes, such as "2413", or a list of them',
}


class Terrain(ABC):
    """One problem, with a state to start from. It is made from the fields of an instance."""

    own: Sequence[str] = ()
    """The settings that belong to this problem alone."""
    needs: Sequence[str] = ()
    """The fields that an instance of it must have, beside the state."""
    neighbourhood: str
    order: str
    """The order of the changes, as a phrase."""
    temperature = 2
    """About as much as a change raises the cost."""
    landscape: Landscape
    start: State

    @abstractmethod
    def __init__(self, instance: Fields) -> None: ...

    @staticmethod
    @abstractmethod
    def draw(given: Fields, dice: Dice) -> Fields:
        """Its fields, with whatever the settings leave out drawn."""

    @property
    @abstractmethod
    def wording(self) -> str:
        """The problem, its states and their cost."""

    @abstractmethod
    def read(self, given: Any) -> State:
        """A state from the settings or the paper, checked."""

    @abstractmethod
    def random_state(self, dice: Dice) -> State: ...

    @abstractmethod
    def grid(self, state: State, caption: str) -> Grid: ...

    @abstractmethod
    def costing(self, state: State) -> str:
        """How a state's cost comes about, as a clause."""

    @abstractmethod
    def change_in_words(self, change: Change) -> str: ...

    @abstractmethod
    def answer(self, state: State) -> Answer[Whole]:
        """What is right when a search ends at a state."""

    def written(self, state: State) -> str:
        return " ".join(map(str, state)) or "none"
