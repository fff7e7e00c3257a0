"""What a kind of question provides. Nothing outside this folder knows one kind from another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from ...generator.dice import Dice
from ...generator.walks import Measure
from ...solutions.rules import Rules
from ..answers import Answer
from ..figures import Figure
from ..jsontext import Fields

T = TypeVar("T")

Draw: TypeAlias = Callable[[Dice, Fields], Fields]
"""Draws one student's instance, given their dice and whatever a reused question lends."""


class Hint(NamedTuple):
    """Feedback on a wrong answer. A known mistake, where one fits, takes the advice's place."""

    departure: str
    """A sentence on where this answer leaves the right path."""
    advice: str = ""


@dataclass(frozen=True)
class Mistake(Generic[T]):
    name: str
    told: str
    """What the student did, as a phrase to follow "You"."""
    answer: Answer[T]
    """What would be right, if the mistake were the rule."""


@dataclass(frozen=True)
class Part(Generic[T]):
    prompt: str
    answer: Answer[T]
    hint: Callable[[T], Hint]
    mistakes: Callable[[], Iterable[Mistake[T]]] = tuple


class Problem(Protocol):
    """An instance, ready to be worded, pictured and explained."""

    @property
    def wording(self) -> str:
        """All that the answer depends on, apart from the figure."""
        ...

    @property
    def figure(self) -> Figure | None: ...

    @property
    def solved_figure(self) -> Figure | None: ...

    def explain(self) -> Iterable[str]:
        """The worked solution, a line for each step."""
        ...


P = TypeVar("P", bound=Problem)


@dataclass(frozen=True)
class Brief:
    """What a kind is given to plan a question with."""

    settings: Fields
    asked: Sequence[str]
    dice: Dice
    measures: Sequence[Measure] = ()
    """What the questions that reuse this one need to be equal for everyone."""
    borrowed: bool = False
    """Whether any question reuses this one's tree."""


@dataclass(frozen=True)
class Kind(Generic[P]):
    name: str
    settings: Mapping[str, Fields]
    """The JSON Schema of each setting in an assignment."""
    fields: Mapping[str, Fields]
    """The JSON Schema of each field of an instance, on a paper."""
    required: Sequence[str]
    """The fields that every instance has."""
    plan: Callable[[Brief], Draw]
    pose: Callable[[Fields], P]
    parts: Mapping[str, Callable[[P], Part[Any]]]
    asked: Sequence[str]
    """The parts asked by default."""
    cure: Callable[[Fields], str] | None = None
    """How to vary a question with these settings. None if the kind is the same for everyone."""
    lend: Callable[[Fields], Fields] | None = None
    """The tree that an instance hands to a question that reuses it."""
    needs_tree: bool = True
    """Whether `reuse` borrows a tree, or only points at another question."""
    needs_text: bool = False
    """Whether the instructor's own words are the whole question."""
    measure: Callable[[Rules], Measure] | None = None
    """What must be equal on all the trees that this kind borrows."""
    private: Sequence[str] = ()
    """Fields that stay in the set, off the paper."""
    is_fixed: Callable[[Fields], bool] = lambda given: "tree" in given
    """Whether some settings give everyone the same instance on purpose."""
    root: Callable[[Fields], str] | None = None
    """Who moves first in the tree that a game with these settings lends."""
