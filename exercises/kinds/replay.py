"""A worked solution as frames to step through, each a sentence and the figure at that moment."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol, runtime_checkable

from ...solutions.numbers import Number
from ...solutions.shapes import ROOT
from ..figures import Figure, TreeFigure, is_pictured
from .backups import bottom_up
from .base import Problem
from .narration import Story


class Frame(NamedTuple):
    sentence: str
    figure: Figure | None


@runtime_checkable
class Replayable(Protocol):
    """A problem that can show its figure at each step."""

    def replay(self) -> Iterable[Frame]: ...


def frames(problem: Problem) -> list[Frame]:
    """Any other problem is told line by line, beside its solved figure."""
    solved = problem.solved_figure
    shown = solved if solved and is_pictured(solved) else None
    if shown and isinstance(problem, Replayable):
        return list(problem.replay())
    return [Frame(line.strip(), shown) for line in problem.explain()]


def searching(figure: TreeFigure, story: Story) -> Iterator[Frame]:
    """Each node shows α and β as they stand, not as they were on entering it."""
    shape = figure.shape
    windows: dict[int, tuple[Number, Number]] = {}
    for step in story.steps:
        if step.event == "enter" and not shape.children[step.node]:
            continue
        if step.event == "return":
            figure = figure.solved({step.node: step.value}, [*figure.crossed, *step.pruned])
        if step.event == "return" and step.node == ROOT:
            figure = figure.choosing([story.found.move])
        else:
            owner = step.node if step.event == "enter" else shape.parents[step.node]
            windows[owner] = step.alpha.value, step.beta.value
        yield Frame(story.sentence(step), figure.with_windows(windows).ringing([step.node]))


def backed_up(solved: TreeFigure, lines: Iterable[str]) -> Iterator[Frame]:
    """For a solution whose first lines each give an inner node its value, from the bottom up."""
    waiting = bottom_up(solved.shape)
    for line in lines:
        if waiting:
            node, *waiting = waiting
            known = {n: solved.labels[n] for n in solved.labels.keys() - waiting}
            yield Frame(line, replace(solved, labels=known).choosing(()).ringing([node]))
        else:
            yield Frame(line.strip(), solved)
