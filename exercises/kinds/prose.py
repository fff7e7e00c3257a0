"""A question that is all words: the instructor's text, and no figure of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

A = TypeVar("A")


@dataclass(frozen=True)
class Prose(Generic[A]):
    answer: A
    wording: str
    solution: str
    figure: None = None
    solved_figure: None = None

    def explain(self) -> Iterator[str]:
        yield self.solution
