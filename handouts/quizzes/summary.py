"""What an instructor is told about a bank: how each part is asked, and how its marks differ."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...grader.reports.wording import points
from ...solutions.phrases import counted
from ..wording import worth
from .bank import Group, Item
from .controls import Controls, DropDown, NumberBox, TickBoxes

_ONE = {NumberBox: "a number", DropDown: "a drop-down", TickBoxes: "tick boxes"}
_SEVERAL = {NumberBox: "numbers", DropDown: "drop-downs", TickBoxes: "tick boxes"}


def summary(groups: Sequence[Group], *, weighs_parts: bool) -> Iterator[str]:
    """`weighs_parts` says whether the platform can give each control its own points."""
    for group in groups:
        yield f"{group.name}: {counted(len(group.items), 'variant')}, {worth(group.points)}"
        for n, (question, part, controls) in enumerate(group.items[0].parts):
            own = question.scoring.worth[part]
            shares = (
                {own} if weighs_parts else {_share(each, n) * group.points for each in group.items}
            )
            remarks = [
                _asked_as(controls),
                "" if group.is_essay or shares == {own} else _reweighed(own, shares),
                controls.difference if controls else "",
            ]
            yield f"  {question.id}.{part}: {' '.join(filter(None, remarks))}"
    yield from _about_marking([group for group in groups if not group.is_essay])


def _asked_as(controls: Controls | None) -> str:
    if not controls:
        return "an essay with a model answer, for you to mark."
    first, *rest = controls.at.values()
    return f"{(_SEVERAL if rest else _ONE)[type(first)]}."


def _share(item: Item, part: int) -> Fraction:
    counts = [len(controls.at) if controls else 1 for *_, controls in item.parts]
    return Fraction(counts[part], sum(counts))


def _reweighed(own: Fraction, shares: set[Fraction]) -> str:
    ends = dict.fromkeys(points(round(end, 1)) for end in (min(shares), max(shares)))
    return f"Its points are about {' to '.join(ends)}, and not {points(own)}."


def _about_marking(groups: Sequence[Group]) -> Iterator[str]:
    items = [group.items[0] for group in groups]
    parts = [(item.paper, question, name) for item in items for question, name, _ in item.parts]
    if any(paper.follow_through and q.parts[name].follow_through for paper, q, name in parts):
        yield "A quiz has no follow-through, so one slip can cost marks several times."
    for name in dict.fromkeys(question.id for _, question, _ in parts if question.scoring.accept):
        yield f"In {name}, an accepted method earns marks even where it is not used throughout."
